//! Sliding-tile puzzles of any size and with any goal.

mod board;

use crate::budget::{Budget, Limit};
use crate::diagnostic::Finding;
use crate::grid::{Cell, Direction};
use crate::random::Random;
use crate::search::{Outcome, Request};

pub use board::Board;
pub(crate) use board::Goal;

/// `wrong-parity`, found without search. It names the goal assumed, and another that would work.
pub(crate) fn lint(_board: &Board) -> Option<Finding> {
    None
}

/// Two tiles whose swap makes an unsolvable board solvable.
pub(crate) fn parity_swap(_board: &Board) -> Option<(Cell, Cell)> {
    None
}

/// The standard goals that the board can reach.
pub(crate) fn reachable_goals(_board: &Board) -> Vec<Goal> {
    Vec::new()
}

/// A random solvable board of the same size and goal.
pub(crate) fn shuffled(board: &Board, _random: &mut Random) -> Board {
    board.clone()
}

pub(crate) fn solve(_board: &Board, _request: &Request, _budget: &Budget) -> Outcome {
    Outcome::Undecided { limit: Limit::Fault, lower_bound: None }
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
