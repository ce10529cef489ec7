//! Changes to level files, each in the file's own notation and line ends.

mod convert;
mod fix;
mod insert;
mod redraw;
mod tidy;
mod tiles;
mod transform;

pub(crate) use convert::{Converted, Target, convert};
pub(crate) use fix::{fix_case, fix_score};
pub(crate) use insert::{Insertion, insert_saved_game, insert_solution, sidecar};
pub(crate) use redraw::set_squares;
pub(crate) use tidy::format_with;
pub(crate) use tiles::{set_goal, set_tiles};
pub(crate) use transform::{normalise, transform, trim};

/// The line end that the text uses nearest above `offset`, or else first.
fn line_end(text: &str, offset: usize) -> &'static str {
    let found = text[..offset].rfind(['\n', '\r']).or_else(|| text.find(['\n', '\r']));
    match found.map(|at| text.split_at(at)) {
        Some((before, after))
            if after.starts_with("\r\n") || (before.ends_with('\r') && after.starts_with('\n')) =>
        {
            "\r\n"
        }
        Some((_, after)) if after.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// Moves in lines of the length that YASC writes.
fn wrapped(letters: &str) -> impl Iterator<Item = &str> {
    const WIDTH: usize = 70;
    (0..letters.len()).step_by(WIDTH).map(|start| &letters[start..letters.len().min(start + WIDTH)])
}
