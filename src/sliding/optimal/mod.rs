//! Shortest solutions, and the proofs that they are.

mod automaton;
mod conflicts;
mod deepening;

use super::position::{Position, opposite};
use crate::budget::Budget;
use crate::search::Outcome;
use automaton::Automaton;
use conflicts::Conflicts;
use deepening::Explorer;

pub(super) fn solve(start: &Position, budget: &Budget) -> Outcome {
    let automaton = Automaton::plain();
    let mut explorer = Conflicts::new(start, &automaton);
    let mut bound = explorer.estimate();
    loop {
        let lower_bound = Some(bound);
        match explorer.explore(&[], bound, budget) {
            Ok(Some(path)) => return Outcome::Found { steps: opposite(&path), lower_bound },
            Ok(None) => bound += 2,
            Err(limit) => return Outcome::Undecided { limit, lower_bound },
        }
    }
}

/// Runs `work` on this thread and `threads - 1` others.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(&work)).collect();
        let own = work();
        let join = |other: std::thread::ScopedJoinHandle<T>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        std::iter::once(own).chain(others.into_iter().map(join)).collect()
    })
}
