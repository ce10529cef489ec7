//! Finds a first solution quickly, by letting unlike searches take turns.
//!
//! Each search is a resumable *lane*. Forward lanes push and backward lanes pull, and any two
//! that cross have solved the level. docs/sokoban-solver.md explains how the parts fit.

mod campaign;
mod course;
mod deadlock;
mod feature;
mod feeders;
mod fess;
mod lane;
mod meeting;
mod plan;
mod recipe;
mod sweep;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::Arc;

use super::Board;
use super::engine::sized;
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use campaign::Campaign;
use course::Level;
use recipe::{LANES, Method};
use sweep::Sweep;
use turns::Turns;

/// All lanes of one level.
pub(crate) struct Portfolio {
    board: Board,
    turns: Option<Turns>,
}

impl Portfolio {
    /// Nothing is computed or charged until the first run.
    pub(crate) fn new(board: &Board) -> Self {
        Self { board: board.clone(), turns: None }
    }

    /// Searches on from where the last call stopped. `None` proves that there is no solution.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let board = &self.board;
        let turns = match &mut self.turns {
            Some(turns) => turns,
            None => self
                .turns
                .insert(sized!(board, N => lanes::<N>(board, budget), else Err(Limit::Memory))?),
        };
        turns.run(budget)
    }
}

fn lanes<const N: usize>(board: &Board, budget: &Budget) -> Result<Turns, Limit> {
    let level = Arc::new(Level::<N>::new(board, budget)?);
    let mut turns = Turns::default();
    for (seed, entry) in (0..).zip(LANES) {
        let level = level.clone();
        turns.add(entry.share, entry.delay, move |budget| {
            Ok(match entry.method {
                Method::Sweep => Box::new(Sweep::new(level.clone(), entry.way, budget)?),
                Method::Campaign(recipes) => {
                    Box::new(Campaign::new(level.clone(), entry.way, recipes, seed, budget))
                }
            })
        });
    }
    Ok(turns)
}
