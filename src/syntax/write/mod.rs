//! Changes to level files, each in the file's own notation and line ends.

mod collection;
mod convert;
mod fix;
mod insert;
mod redraw;
mod slc;
mod sok;
mod tidy;
mod tiles;
mod transform;

use crate::text::{Edit, Span};

pub(crate) use convert::{Converted, Target, convert};
pub(crate) use fix::{fix_case, fix_score};
pub(crate) use insert::{Insertion, insert_saved_game, insert_solution, sidecar};
pub(crate) use redraw::set_squares;
pub(crate) use tidy::format_with;
pub(crate) use tiles::{set_goal, set_tiles};
pub(crate) use transform::{normalise, transform, trim};

/// The line end that the text uses nearest above `offset`, or else first.
pub(super) fn line_end(text: &str, offset: usize) -> &'static str {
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

/// The smallest edit that turns a span into `new`; `None` if it is that already.
fn replace(text: &str, span: Span, new: &str) -> Option<Edit> {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let old = Some(&text[span.range()]).filter(|&old| old != new)?;
    // An edit must not end between the two halves of a line end.
    let start = old[..shared(old.chars(), new.chars())].trim_end_matches('\r').len();
    let same_end = shared(old[start..].chars().rev(), new[start..].chars().rev());
    let end = old[old.len() - same_end..].trim_start_matches('\n').len();
    Some(Edit {
        span: Span::new(span.start + start, span.end - end),
        text: new[start..new.len() - end].into(),
    })
}

/// The length at which YASC wraps moves.
const WRAP: usize = 70;

/// Moves in lines, with a `*` after the first `mark` of them.
fn wrapped(letters: &str, mark: Option<usize>) -> impl Iterator<Item = String> {
    (0..letters.len()).step_by(WRAP).map(move |start| {
        let end = letters.len().min(start + WRAP);
        let mut line = letters[start..end].to_owned();
        if let Some(mark) =
            mark.filter(|&mark| (start + 1..=end).contains(&mark) || mark + start == 0)
        {
            line.insert(mark - start, '*');
        }
        line
    })
}
