//! Edits.

use crate::{grid::*, sliding::Goal, sokoban::Square, syntax::model::*, text::Edit};
pub(crate) fn fix_case(_level: &Level, _record: &Record) -> Vec<Edit> {
    Vec::new()
}
pub(crate) fn fix_score(_text: &str, _level: &Level, _record: &Record) -> Vec<Edit> {
    Vec::new()
}
