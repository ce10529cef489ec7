//! The schedule of the annealing: rounds that begin hot and end cold, each longer than the last.
//!
//! Short rounds come first, since the optimizer may be stopped at any time. A round that would
//! outlast the budget cools faster, so that it ends with the budget.

use std::time::Duration;

use crate::budget::Budget;
use crate::search::Objective;

/// The nodes of the first round, for each push of the solution.
const FIRST_ROUND: u64 = 40;
const FEWEST_PUSHES: u64 = 25;
const GROWTH: u64 = 6;

/// Searches grow with the root of the nodes spent, counted in so many for each push.
const MATURE: u64 = 2000;
const LARGEST_SCALE: u64 = 100;

/// The last part of a round, which is quite cold.
const COLD: f64 = 0.1;

pub(super) struct Cooling {
    pushes: u64,
    /// The budget's count of nodes before the first round.
    birth: u64,
    /// The length of this round.
    nodes: u64,
    start: Moment,
}

/// What a budget has spent and has left.
struct Moment {
    nodes: u64,
    nodes_left: u64,
    time_left: Option<Duration>,
}

impl Cooling {
    pub(super) fn new(aim: Objective, pushes: usize, budget: &Budget) -> Self {
        let pushes = FEWEST_PUSHES.max(pushes as u64);
        // Heat costs no pushes, so with that aim there is no need to cool early.
        let rounds_skipped = if aim == Objective::Pushes { 2 } else { 0 };
        let nodes = FIRST_ROUND * pushes * GROWTH.pow(rounds_skipped);
        Self { pushes, birth: budget.nodes(), nodes, start: Moment::of(budget) }
    }

    /// From 1 down to 0, or `None` once the round is over.
    pub(super) fn heat(&self, budget: &Budget) -> Option<f64> {
        let (start, now) = (&self.start, Moment::of(budget));
        let by_nodes = (now.nodes - start.nodes) as f64 / self.nodes.min(start.nodes_left) as f64;
        let times = now.time_left.zip(start.time_left);
        let by_time = times.map_or(0.0, |(now, start)| 1.0 - now.div_duration_f64(start));
        let left = 1.0 - by_nodes.max(by_time);
        (left > 0.0).then(|| (left - COLD).max(0.0) / (1.0 - COLD))
    }

    pub(super) fn next_round(&mut self, budget: &Budget) {
        self.nodes = self.nodes.saturating_mul(GROWTH);
        self.start = Moment::of(budget);
    }

    /// How many times their usual size the searches are to be. Once the small ones have been
    /// tried everywhere, only larger ones can find anything new.
    pub(super) fn scale(&self, budget: &Budget) -> usize {
        let age = (budget.nodes() - self.birth) / (self.pushes * MATURE);
        (1 + age).isqrt().min(LARGEST_SCALE) as usize
    }
}

impl Moment {
    fn of(budget: &Budget) -> Self {
        Self {
            nodes: budget.nodes(),
            nodes_left: budget.nodes_left(),
            time_left: budget.time_left(),
        }
    }
}
