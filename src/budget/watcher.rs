//! Where a search leaves the best position that it has reached, for another thread to look at.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::grid::Direction;

/// Keeps the steps with the highest score. Clones share them. A watcher never steers a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watcher(Arc<Best>);

#[derive(Debug, Default)]
struct Best {
    /// Outside the lock, since a search asks about every position. It changes only under the lock.
    score: AtomicUsize,
    steps: Mutex<Vec<Direction>>,
}

impl Watcher {
    /// The score to beat. It is zero at first, and only rises.
    #[inline]
    pub(crate) fn score(&self) -> usize {
        self.0.score.load(Relaxed)
    }

    /// Keeps the steps, unless another thread has offered as good a score meanwhile.
    pub(crate) fn offer(&self, score: usize, steps: Vec<Direction>) {
        let mut kept = self.0.steps.lock().unwrap_or_else(PoisonError::into_inner);
        if self.0.score.fetch_max(score, Relaxed) < score {
            *kept = steps;
        }
    }

    /// Takes no more offers, so that the steps are final even while a search is still winding down.
    pub(crate) fn close(&self) {
        let _kept = self.0.steps.lock().unwrap_or_else(PoisonError::into_inner);
        self.0.score.store(usize::MAX, Relaxed);
    }

    /// The steps from the start to the best position. Nobody has replayed them yet.
    pub(crate) fn steps(&self) -> Vec<Direction> {
        self.0.steps.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_watcher_keeps_what_it_has() {
        let watcher = Watcher::default();
        watcher.offer(1, vec![Direction::Up]);
        watcher.close();
        watcher.offer(2, vec![Direction::Down]);
        assert_eq!(watcher.steps(), [Direction::Up]);
    }

    #[test]
    fn only_a_higher_score_replaces_the_steps() {
        let watcher = Watcher::default();
        watcher.clone().offer(2, vec![Direction::Left]);
        watcher.offer(2, vec![Direction::Right]);
        watcher.offer(1, vec![Direction::Up]);
        assert_eq!((watcher.score(), watcher.steps()), (2, vec![Direction::Left]));
    }
}
