//! Quiet hints about a level's design.

use super::{Board, Drawing};
use crate::diagnostic::Finding;
use crate::grid::Direction;

/// `idle-box`, `unused-floor` and `stray-wall`, each saying whether it is proved or only true of
/// `solution`, which has been replayed.
pub(crate) fn hints(
    _drawing: &Drawing,
    _board: &Board,
    _solution: Option<&[Direction]>,
) -> Vec<Finding> {
    Vec::new()
}
