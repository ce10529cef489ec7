//! Edits.

use crate::{grid::*, sliding::Goal, sokoban::Square, syntax::model::*, text::Edit};
pub(crate) fn set_squares(
    _text: &str,
    _document: &Document,
    _level: &Level,
    _changes: &[(Cell, Square)],
) -> Vec<Edit> {
    Vec::new()
}
