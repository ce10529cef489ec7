//! Run-length encoding, as SOK uses it for rows and for moves: `3#` and `2(#-)`.

use super::limits::{self, Allowance};
use crate::text::Span;

/// Why some text cannot be expanded.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// The count or bracket at this place is wrong, in the way described.
    Misplaced(Span, &'static str),
    TooLarge(String),
}

struct Group {
    first: usize,
    count: usize,
    bracket: Span,
}

/// The offsets of the characters that `source` stands for, at most `limit` of them.
pub(super) fn expand(
    source: impl Iterator<Item = (usize, char)>,
    limit: usize,
    allowance: &mut Allowance,
) -> Result<Vec<u32>, Fault> {
    let mut output = Output { offsets: Vec::new(), limit, allowance };
    let mut groups: Vec<Group> = Vec::new();
    let mut count: Option<(usize, Span)> = None;
    for (at, symbol) in source {
        let here = Span::new(at, at + symbol.len_utf8());
        if let Some(digit) = symbol.to_digit(10) {
            let (value, span) = count.unwrap_or((0, here));
            count =
                Some((value.saturating_mul(10).saturating_add(digit as usize), span.cover(here)));
            continue;
        }
        let first = output.offsets.len();
        match (symbol, count.take()) {
            (_, Some((0, span))) => return Err(Fault::Misplaced(span, ZERO)),
            (')', Some((_, span))) => return Err(Fault::Misplaced(span, DANGLING)),
            ('(', _) if groups.len() == limits::NESTING => return Err(too_deep()),
            ('(', count) => groups.push(Group { first, count: times(count), bracket: here }),
            (')', None) => {
                let group = groups.pop().ok_or(Fault::Misplaced(here, UNOPENED))?;
                output.repeat(group.first, group.count)?;
            }
            (_, count) => {
                output.offsets.push(at as u32);
                output.repeat(first, times(count))?;
            }
        }
    }
    match (count, groups.pop()) {
        (Some((_, span)), _) => Err(Fault::Misplaced(span, DANGLING)),
        (_, Some(group)) => Err(Fault::Misplaced(group.bracket, UNCLOSED)),
        _ => Ok(output.offsets),
    }
}

const ZERO: &str = "a count cannot be 0: remove it";
const DANGLING: &str = "this count repeats nothing: put it before a character, or remove it";
const UNOPENED: &str = "this bracket closes nothing: remove it";
const UNCLOSED: &str = "this bracket is never closed: add a ) or remove it";

fn times(count: Option<(usize, Span)>) -> usize {
    count.map_or(1, |count| count.0)
}

fn too_deep() -> Fault {
    Fault::TooLarge(format!("brackets nest more than {} deep: write some out", limits::NESTING))
}

struct Output<'a> {
    offsets: Vec<u32>,
    limit: usize,
    allowance: &'a mut Allowance,
}

impl Output<'_> {
    /// Makes everything from `first` on appear `count` times.
    fn repeat(&mut self, first: usize, count: usize) -> Result<(), Fault> {
        let end = self.offsets.len();
        let added = (end - first).saturating_mul(count - 1);
        if end.saturating_add(added) > self.limit {
            let message = format!("this is over {} long when written out: shorten it", self.limit);
            return Err(Fault::TooLarge(message));
        }
        self.allowance.expansion =
            self.allowance.expansion.checked_sub(added).ok_or_else(|| {
                let what = "squares and moves in run lengths";
                Fault::TooLarge(limits::split_the_file(limits::FILE_EXPANSION, what))
            })?;
        while self.offsets.len() < end + added {
            self.offsets.extend_from_within(first..end);
        }
        Ok(())
    }
}

/// Writes each run of three or more as a count and a character.
pub(super) fn compress(text: &str) -> String {
    let symbols: Vec<char> = text.chars().collect();
    let run = |run: &[char]| match run.len() {
        ..3 => run.iter().collect(),
        count => format!("{count}{}", run[0]),
    };
    symbols.chunk_by(|a, b| a == b).map(run).collect()
}
