//! Edits.

use crate::{grid::*, sliding::Goal, sokoban::Square, syntax::model::*, text::Edit};
pub(crate) fn transform(_text: &str, _level: &Level, _symmetry: Symmetry) -> Vec<Edit> {
    Vec::new()
}
pub(crate) fn trim(_text: &str, _level: &Level) -> Vec<Edit> {
    Vec::new()
}
pub(crate) fn normalise(_text: &str, _level: &Level) -> Vec<Edit> {
    Vec::new()
}
