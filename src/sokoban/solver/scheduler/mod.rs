//! Shares out the work among the searches: in turns on one thread, side by side on several.
//!
//! The next turn always goes to the search that is furthest behind its share of the nodes. Any
//! number of threads is kept busy, by adding copies of the searches with seeds of their own. A
//! search that is refused memory is dropped, and later starts afresh with a new seed.

mod runner;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::search::{Search, Step};
use crate::budget::{Budget, Cancel, Limit};
use crate::grid::Direction;
use runner::{Entry, Runner};

/// A solution, or `None` for a proof that there is none.
type Answer = Option<Vec<Direction>>;

/// Most levels are solved within this many nodes, sooner than a thread could start.
const NODES_BEFORE_THREADS: u64 = 20_000;

#[derive(Default)]
pub(super) struct Scheduler {
    entries: Vec<Entry>,
    /// How many runners there are, and how many of them are starved.
    runners: usize,
    starved: AtomicUsize,
    /// The runners that no thread has taken.
    waiting: Mutex<Vec<Runner>>,
    next_seed: AtomicU64,
    answer: OnceLock<Answer>,
}

impl Scheduler {
    /// Adds a search that gets `share` parts of the work. It starts once a search of share 1 would
    /// have had `delay` nodes, so that easy levels do not pay for its preparations.
    pub(super) fn add(
        &mut self,
        share: u64,
        delay: u64,
        start: impl Fn(u64, &Budget) -> Result<Box<dyn Search>, Limit> + Send + Sync + 'static,
    ) {
        self.entries.push(Entry { start: Arc::new(start), share, delay });
    }

    /// Ends with [`Limit::Memory`] only when every search is starved.
    pub(super) fn run(&mut self, budget: &Budget) -> Result<Answer, Limit> {
        self.recruit(1);
        let so_far = self.waiting().iter().map(Runner::nodes).sum::<u64>();
        let alone = match budget.threads() {
            1 => u64::MAX,
            _ => NODES_BEFORE_THREADS.saturating_sub(so_far),
        };
        let mut limit = self.take_turns(&budget.clone().with_nodes(alone));
        if limit == Limit::Nodes && budget.nodes_left() > 0 {
            self.recruit(budget.threads());
            limit = self.take_turns_in_parallel(budget);
        }
        self.answer.get().cloned().ok_or(limit)
    }

    /// Adds copies of all the searches until no share is more than one of the threads can give.
    fn recruit(&mut self, threads: usize) {
        let shares = || self.entries.iter().map(|entry| entry.share as usize);
        let copies = (threads * shares().max().unwrap_or(0)).div_ceil(shares().sum::<usize>());
        let mut waiting = self.waiting.lock().expect("no search runs under the lock");
        // A newcomer is owed nothing for the time before it came.
        let now = waiting.iter().map(|runner| runner.rank().1).min().unwrap_or(0);
        while self.runners < copies * self.entries.len() {
            let mut entry = self.entries[self.runners % self.entries.len()].clone();
            entry.delay += now;
            waiting.push(Runner::new(entry));
            self.runners += 1;
        }
    }

    fn take_turns_in_parallel(&self, budget: &Budget) -> Limit {
        let done = Cancel::default();
        let threads = budget.threads();
        let budget = budget.clone().with_cancel(done.clone());
        let work = || {
            let limit = self.take_turns(&budget);
            if self.answer.get().is_some() {
                done.cancel();
            }
            limit
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, fewer will do.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others = Vec::from_iter((1..threads).map_while(spawn));
            let own = work();
            let limits = others.into_iter().map(|thread| thread.join().unwrap_or(Limit::Fault));
            // A thread that only found no search left to run says `Memory`; any other limit wins.
            limits.fold(own, |first, other| if first == Limit::Memory { other } else { first })
        })
    }

    /// Runs until there is an answer or a limit. With no search left, the limit was the memory.
    fn take_turns(&self, budget: &Budget) -> Limit {
        while let Some(mut runner) = self.next_runner() {
            let was_starved = runner.is_starved();
            let result = runner.take_turn(budget, &self.next_seed);
            match (was_starved, runner.is_starved()) {
                (false, true) => _ = self.starved.fetch_add(1, Relaxed),
                (true, false) => _ = self.starved.fetch_sub(1, Relaxed),
                _ => {}
            }
            self.waiting().push(runner);
            match result {
                Ok(Step::Solved(steps)) => drop(self.answer.set(Some(steps))),
                Ok(Step::ProvedUnsolvable) => drop(self.answer.set(None)),
                Ok(Step::Going) | Err(Limit::Memory) => {}
                Err(limit) => return limit,
            }
        }
        Limit::Memory
    }

    fn next_runner(&self) -> Option<Runner> {
        let mut waiting = self.waiting();
        let behind = (0..waiting.len()).min_by_key(|&index| waiting[index].rank())?;
        let is_over = self.answer.get().is_some() || self.starved.load(Relaxed) == self.runners;
        (!is_over).then(|| waiting.remove(behind))
    }

    fn waiting(&self) -> std::sync::MutexGuard<'_, Vec<Runner>> {
        self.waiting.lock().expect("no search runs under the lock")
    }
}
