//! Finds a first solution quickly, by letting unlike searches take turns.
//!
//! Each search is a resumable *lane*. Forward lanes push and backward lanes pull, and any two
//! that cross have solved the level. docs/sokoban-solver.md explains how the parts fit.

mod course;
mod deadlock;
mod feeders;
mod lane;
mod meeting;
mod sweep;
mod turns;

use std::sync::Arc;

use super::Board;
use super::engine::{Way, sized};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use course::Level;
use sweep::Sweep;
use turns::Turns;

/// All lanes of one level.
pub(crate) struct Portfolio {
    board: Board,
    turns: Option<Turns>,
}

impl Portfolio {
    /// Nothing is computed or charged until the first run.
    pub(crate) fn new(board: &Board, _budget: &Budget) -> Self {
        Self { board: board.clone(), turns: None }
    }

    /// Searches on from where the last call stopped. `None` proves that there is no solution.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let turns = match &mut self.turns {
            Some(turns) => turns,
            None => self.turns.insert(sized!(&self.board, N => lanes::<N>(&self.board, budget)?, else return Err(Limit::Memory))),
        };
        turns.run(budget)
    }
}

fn lanes<const N: usize>(board: &Board, budget: &Budget) -> Result<Turns, Limit> {
    let level = Arc::new(Level::<N>::new(board, budget)?);
    let mut turns = Turns::default();
    for way in [Way::Push, Way::Pull] {
        let level = level.clone();
        turns.add(1, 0, move |budget| Ok(Box::new(Sweep::new(level.clone(), way, budget)?)));
    }
    Ok(turns)
}

fn tune(_name: &str, default: i64) -> i64 {
    default
}
