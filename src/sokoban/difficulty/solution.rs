//! The solution that an estimate is based on, and what is measured on it.

use super::graph::Positions;
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Effort, Objective, Outcome, Request};
use crate::sokoban::solve::first_solution;
use crate::sokoban::{Board, Game, Score, optimize};

/// About two seconds of the first-solution solver.
const SOLVER_NODES: u64 = 12_000_000;

/// About a fifth of a second of the optimizer.
const OPTIMIZER_NODES: u64 = 100_000;

pub(super) enum Reference {
    Found(Vec<Direction>),
    NotFound,
    Unsolvable,
}

/// A solution with few pushes: on a small level, the fewest.
pub(super) fn find(board: &Board, budget: &Budget) -> Reference {
    let steps = match first_solution(board, &budget.clone().with_nodes(SOLVER_NODES)) {
        Ok(Some(steps)) => steps,
        Ok(None) => return Reference::Unsolvable,
        Err(_) => return Reference::NotFound,
    };
    let effort = Some(Effort::Optimal);
    let request = Request { objective: Objective::Pushes, effort, ..Request::default() };
    match optimize(
        board,
        std::slice::from_ref(&steps),
        &request,
        &budget.clone().with_nodes(OPTIMIZER_NODES),
    ) {
        Outcome::Found { steps, .. } => Reference::Found(steps),
        _ => Reference::Found(steps),
    }
}

/// What a short solution shows of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits {
    /// How often the player turns to another box. The first counts.
    pub(crate) box_changes: usize,
    /// Runs of pushes of one box in one direction.
    pub(crate) box_lines: usize,
    /// The pushes that leave the boxes further from the goals than they were.
    pub(crate) detours: usize,
}

impl Traits {
    pub(super) fn of(
        board: &Board,
        steps: &[Direction],
        positions: &mut dyn Positions,
    ) -> Result<Self, Limit> {
        let mut game = Game::new(board);
        for &step in steps {
            game.step(step).map_err(|_| Limit::Fault)?;
        }
        if !game.is_solved() {
            return Err(Limit::Fault);
        }
        let Score { box_changes, box_lines, .. } = game.score();
        let distances = positions.distances_along(steps)?;
        let detours = distances.windows(2).filter(|pair| pair[1] > pair[0]).count();
        Ok(Self { box_changes, box_lines, detours })
    }
}
