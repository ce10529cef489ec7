//! Edits.

use crate::{grid::*, sliding::Goal, sokoban::Square, syntax::model::*, text::Edit};
pub(crate) fn set_tiles(_text: &str, _level: &Level, _tiles: &[u16]) -> Vec<Edit> {
    Vec::new()
}
pub(crate) fn set_goal(_text: &str, _level: &Level, _goal: Goal) -> Vec<Edit> {
    Vec::new()
}
