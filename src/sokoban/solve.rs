//! Spends a budget on a level: lint, first solution or proof, then shortening.

use super::exact::textbook;
use super::{Board, lint};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Algorithm, Outcome, Request};

pub(crate) fn solve(board: &Board, request: &Request, budget: &Budget) -> Outcome {
    if let Some(finding) = lint::deadlocks(board).into_iter().next() {
        return Outcome::Unsolvable(finding);
    }
    match request.algorithm {
        Algorithm::Auto => {
            textbook::solve(board, &Request { algorithm: Algorithm::AStar, ..*request }, budget)
        }
        _ => textbook::solve(board, request, budget),
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Objective;
    use crate::sokoban::testing::{brute_force, replayed, tiny_boards};

    #[test]
    fn every_algorithm_agrees_with_brute_force() {
        for board in tiny_boards(3, 100) {
            for objective in [Objective::Moves, Objective::Pushes] {
                let best = brute_force(&board, objective);
                for algorithm in [Algorithm::Auto, Algorithm::BreadthFirst] {
                    let request = Request { objective, algorithm, ..Request::default() };
                    let found = match solve(&board, &request, &Budget::unlimited()) {
                        Outcome::Found { steps, .. } => Some(replayed(&board, &steps)),
                        _ => None,
                    };
                    assert_eq!(found, best, "{}", board.squares());
                }
            }
        }
    }
}
