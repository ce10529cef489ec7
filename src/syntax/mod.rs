//! Reads level files of every format into one model, and writes changes back as edits.

mod model;

pub use model::{Document, Level};
pub(crate) use model::{Format, Kind, Legend, ParseOptions, Record};

use crate::grid::Cell;
use crate::puzzle::Solution;
use crate::sokoban::Square;
use crate::text::Edit;

/// Reads a level file of any supported format, told by its content. It never fails: a level
/// that is not playable has no puzzle.
pub fn parse(text: &str) -> Document {
    parse_with(text, &ParseOptions::default())
}

pub(crate) fn parse_with(_text: &str, _options: &ParseOptions) -> Document {
    Document { format: Format::Sok, levels: Vec::new(), problems: Vec::new() }
}

/// Tidies a level file without changing a puzzle or dropping a note.
pub fn format(text: &str) -> String {
    text.to_owned()
}

/// What storing a solution takes.
pub(crate) enum Insertion {
    Edits(Vec<Edit>),
    /// The level already holds this solution or a better one.
    NotBetter,
    /// The format has no place for solutions: they go in a .sok file beside it.
    NeedsSidecar,
}

pub(crate) fn insert_solution(
    _text: &str,
    _document: &Document,
    _level: &Level,
    _solution: &Solution,
) -> Insertion {
    Insertion::NotBetter
}

/// Edits that redraw some squares of a Sokoban level in the file's own notation.
pub(crate) fn set_squares(
    _text: &str,
    _document: &Document,
    _level: &Level,
    _changes: &[(Cell, Square)],
) -> Vec<Edit> {
    Vec::new()
}
