//! The optimal search as the optimizer's partner: it has only to rule out anything better.

use std::time::Duration;

use super::part;
use crate::budget::{Budget, Limit};
use crate::sokoban::engine::Maze;
use crate::sokoban::exact::{MOST_BOXES, Metric, Search};
use crate::sokoban::optimizer::Optimizer;

/// A search may be refused memory that other levels hold only for a while. It begins again, up to
/// so many times in all, once this many times more is free than it had.
const ATTEMPTS: usize = 3;
const MORE_MEMORY: usize = 4;

pub(super) struct Partner<'a, const N: usize> {
    maze: &'a Maze<N>,
    metric: Metric,
    search: Option<Search<N>>,
    attempts_left: usize,
    /// What must be free for the next attempt.
    bytes_needed: usize,
    pub(super) lower_bound: Option<usize>,
}

impl<'a, const N: usize> Partner<'a, N> {
    pub(super) fn new(maze: &'a Maze<N>, metric: Metric) -> Self {
        let attempts_left = if maze.boxes.count() <= MOST_BOXES { ATTEMPTS } else { 0 };
        Self { maze, metric, search: None, attempts_left, bytes_needed: 0, lower_bound: None }
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Says whether the optimizer's best solution is now proved to be the cheapest.
    pub(super) fn take_turn(
        &mut self,
        optimizer: &Optimizer<N>,
        time: Duration,
        budget: &Budget,
    ) -> bool {
        let memory = budget.memory();
        if self.search.is_none()
            && self.attempts_left > 0
            && memory.available() >= self.bytes_needed
        {
            self.attempts_left -= 1;
            self.search = Search::new(self.maze, self.metric, budget).ok();
        }
        let Some(search) = &mut self.search else { return false };
        search.beat(optimizer.cost(self.metric));
        let mut result = search.run(&part(budget, time));
        self.lower_bound = self.lower_bound.max(Some(search.lower_bound()));
        if let Some(pushes) = search.solution() {
            // A solution in hand is worth playing through even if the time has just run out.
            result = optimizer.offer(pushes, &Budget::new(memory.clone())).and(result);
        }
        if result == Err(Limit::Memory) {
            let before = memory.available();
            self.search = None;
            self.bytes_needed =
                memory.available().saturating_sub(before).saturating_mul(MORE_MEMORY);
        }
        result.is_ok()
    }
}
