//! Spends a budget on a level: lint, first solution or proof, then shortening.

use super::Board;
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Objective, Outcome, Request};

pub(crate) fn solve(_board: &Board, _request: &Request, _budget: &Budget) -> Outcome {
    Outcome::Undecided { limit: Limit::Fault, lower_bound: None }
}

/// A solution no worse than `steps`, which has been replayed.
pub(crate) fn optimize(
    _board: &Board,
    steps: &[Direction],
    _request: &Request,
    _budget: &Budget,
) -> Outcome {
    Outcome::Found { steps: steps.to_vec(), lower_bound: None }
}
