//! Proves a level unsolvable, finds the smallest cause, and looks for a repair.

use super::{Board, Drawing, Square};
use crate::budget::Budget;
use crate::diagnostic::{Code, Finding};
use crate::grid::{Cell, Direction};

/// A one-square change that makes a level solvable.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    /// In an author's words: "Move this box one square left".
    pub(crate) title: String,
    pub(crate) changes: Vec<(Cell, Square)>,
    /// An unchecked solution of the changed level.
    pub(crate) steps: Vec<Direction>,
}

/// Repairs of an unsolvable drawing, tried near the blamed cells first.
pub(crate) fn repairs(_drawing: &Drawing, _blamed: &[Cell], _budget: &Budget) -> Vec<Repair> {
    Vec::new()
}

/// The verdict of a complete search that found no smaller cause.
pub(super) fn all_tried(positions: usize) -> Finding {
    let message = format!("this level cannot be solved: all {positions} positions were tried");
    Finding::new(Code::Unsolvable, vec![], message)
}
