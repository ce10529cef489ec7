//! Sliding-tile puzzles of any size and with any goal.

mod board;
mod goal;
mod optimal;
mod parity;
mod position;
#[cfg(test)]
mod testing;
mod textbook;

use crate::budget::Budget;
use crate::grid::Direction;
use crate::search::{Algorithm, Outcome, Request};

pub use board::{Board, BoardError};
pub(crate) use goal::Goal;
pub(crate) use parity::{lint, parity_swap, reachable_goals, shuffled};

pub(crate) fn solve(board: &Board, request: &Request, budget: &Budget) -> Outcome {
    if request.algorithm != Algorithm::Auto {
        return textbook::solve(board, request, budget);
    }
    match lint(board) {
        Some(finding) => Outcome::Unsolvable(finding),
        None => optimal::solve(&position::Position::of(board), budget),
    }
}

/// A solution no longer than `steps`, which has been replayed.
pub(crate) fn optimize(
    _board: &Board,
    steps: &[Direction],
    _request: &Request,
    _budget: &Budget,
) -> Outcome {
    Outcome::Found { steps: steps.to_vec(), lower_bound: None }
}
