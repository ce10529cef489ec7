//! Any text can be parsed, and formatting it is idempotent and changes no level.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzle_ls::{Puzzle, format, parse};

fn puzzles(text: &str) -> Vec<Option<Puzzle>> {
    parse(text).levels().iter().map(|level| level.puzzle().cloned()).collect()
}

fuzz_target!(|text: &str| {
    let tidy = format(text);
    assert_eq!(puzzles(&tidy), puzzles(text));
    assert_eq!(format(&tidy), tidy);
});
