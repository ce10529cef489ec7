//! Deadlocks that show without search, quickly enough for every keystroke.

use super::Board;
use crate::diagnostic::Finding;
use crate::grid::{Cell, Direction};

/// Each finding proves the position unsolvable.
pub(crate) fn deadlocks(_board: &Board) -> Vec<Finding> {
    Vec::new()
}

/// Floor from which a lone box can reach no goal.
pub(crate) fn dead_squares(_board: &Board) -> Vec<Cell> {
    Vec::new()
}

/// The goals that the box on `cell` could reach with the other boxes lifted off.
pub(crate) fn reachable_goals(_board: &Board, _cell: Cell) -> Vec<Cell> {
    Vec::new()
}

/// The index of the first step after which the position is dead, and why.
pub(crate) fn first_dead_step(_board: &Board, _steps: &[Direction]) -> Option<(usize, Finding)> {
    None
}
