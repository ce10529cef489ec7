//! One search's turns: how long they are, when the next is due, and what happens when it is refused
//! memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::super::search::{Search, Step, Work};
use crate::budget::{Budget, Limit};

/// Makes a search from a seed.
type Start = dyn Fn(u64, &Budget) -> Result<Box<dyn Search>, Limit> + Send + Sync;

/// A turn is an eighth of the nodes that its search has had, within these bounds. Short turns keep
/// the shares even on easy levels, and long ones save switching on hard ones.
const SHORTEST_TURN: u64 = 2_000;
const LONGEST_TURN: u64 = 200_000;

/// A search that is refused memory within this many nodes of its start is *starved*. It waits as
/// long for each share before it tries again, and twice as long each time that this fails.
const FAIR_RUN: u64 = 100_000;

/// The budget is polled after this many nodes. Threads that all poll after each step hold each
/// other up, since they share one counter.
const NODES_PER_REPORT: u64 = 256;

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) start: Arc<Start>,
    pub(super) share: u64,
    pub(super) delay: u64,
}

/// One copy of an entry's search, and the work that it has had.
pub(super) struct Runner {
    entry: Entry,
    search: Option<Box<dyn Search>>,
    nodes: u64,
    /// Where the current turn ends, so that being interrupted does not change the order of turns.
    turn_end: u64,
    /// The value of `nodes` when the search was made.
    started_at: u64,
    /// How many times in a row it has been starved.
    starvations: u32,
}

impl Runner {
    pub(super) fn new(entry: Entry) -> Self {
        Self { entry, search: None, nodes: 0, turn_end: 0, started_at: 0, starvations: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn is_starved(&self) -> bool {
        self.starvations > 0
    }

    /// The lowest goes next: a search that was interrupted, or else the one that is most behind.
    pub(super) fn rank(&self) -> (bool, u64) {
        (self.nodes >= self.turn_end, self.entry.delay + self.nodes / self.entry.share)
    }

    /// After [`Limit::Memory`], its next turn makes a new search with the next seed.
    pub(super) fn take_turn(
        &mut self,
        budget: &Budget,
        next_seed: &AtomicU64,
    ) -> Result<Step, Limit> {
        let result = self.search_on(budget, next_seed);
        self.note_memory(matches!(result, Err(Limit::Memory)));
        result
    }

    fn search_on(&mut self, budget: &Budget, next_seed: &AtomicU64) -> Result<Step, Limit> {
        // Spending nothing still fails if a limit has been reached.
        budget.spend(0)?;
        let search = match &mut self.search {
            Some(search) => search,
            None => {
                self.started_at = self.nodes;
                self.search.insert((self.entry.start)(next_seed.fetch_add(1, Relaxed), budget)?)
            }
        };
        if self.nodes >= self.turn_end {
            self.turn_end = self.nodes + (self.nodes / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
        }
        while self.nodes < self.turn_end {
            let enough = NODES_PER_REPORT.min(self.turn_end - self.nodes).min(budget.nodes_left());
            let (step, nodes) = take_steps(&mut **search, enough, budget);
            self.nodes += nodes;
            // An answer counts even if the step that found it used up the budget.
            let allowed = budget.spend(nodes);
            if !matches!(step, Ok(Step::Going)) {
                return step;
            }
            allowed?;
            if budget.nodes_left() == 0 {
                return Err(Limit::Nodes);
            }
        }
        Ok(Step::Going)
    }

    /// Drops a search that was refused memory, which frees what it holds for the others.
    fn note_memory(&mut self, was_refused: bool) {
        if self.nodes - self.started_at >= FAIR_RUN {
            self.starvations = 0;
        } else if was_refused {
            self.entry.delay += FAIR_RUN << self.starvations.min(20);
            self.starvations += 1;
        }
        if was_refused {
            self.search = None;
            self.turn_end = self.nodes;
        }
    }
}

/// Steps until something happens or `enough` nodes have been spent, and gives their number.
fn take_steps(search: &mut dyn Search, enough: u64, budget: &Budget) -> (Result<Step, Limit>, u64) {
    let mut nodes = 0;
    loop {
        let mut work = Work::new(budget);
        let step = search.step(&mut work);
        nodes += work.nodes;
        if nodes >= enough || !matches!(step, Ok(Step::Going)) {
            return (step, nodes);
        }
    }
}
