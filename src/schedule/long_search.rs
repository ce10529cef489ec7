//! The search with no time limit, and the best board that any search has reached.
//!
//! A long search takes no place in the queue. There it would either hold a worker for good, or be
//! cancelled for each edit and lose its work. It has threads of its own and a part of the memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::known::Stored;
use super::task::Job;
use super::tasks::VERDICT;
use super::{Allowance, Key, Known, Scheduler, SolveRequest};
use crate::budget::{Cancel, Limit, Watcher};
use crate::puzzle::{BestBoard, Verdict};
use crate::search::Effort;

/// The one that is running. Dropping it cancels its job.
pub(super) struct LongSearch {
    job: Arc<Job>,
    cancel: Cancel,
    started: Instant,
}

/// Marks a puzzle that has been given a long search.
#[derive(Debug)]
struct SearchedAtLength;

impl Scheduler {
    /// Takes the place of any other long search. Of the request's limits only the memory holds.
    pub(crate) fn start_long_search(&mut self, request: SolveRequest) {
        self.stop_long_search();
        let key = &request.key;
        self.cache.update(key, |known| known.store(SearchedAtLength));
        let is_outdone = |job: &Job| job.request.key == *key && job.task.search == VERDICT.search;
        self.background_jobs().filter(|it| is_outdone(&it.job)).for_each(|it| it.cancel.cancel());
        // With no time limit, a search for the optimum would keep its solution to itself for ever.
        let effort = request.limits.effort.unwrap_or(Effort::Polish).min(Effort::Polish);
        let job = Job {
            task: &VERDICT,
            known: self.known_or_empty(key).clone(),
            objective: request.objective(),
            allowance: Allowance {
                time: Duration::MAX,
                nodes: None,
                effort: Some(effort),
                ..request.limits
            },
            watcher: Some(Watcher::default()),
            request,
        };
        let (job, cancel) = self.workers.start_apart(job);
        self.long_search = Some(LongSearch { job, cancel, started: Instant::now() });
    }

    /// Keeps the best board. Unless the puzzle has a better verdict, it is undecided.
    pub(crate) fn stop_long_search(&mut self) {
        let Some(search) = self.long_search.take() else { return };
        let job = &search.job;
        // The user is told of the best board now, so it must not change as the threads end.
        job.watcher.iter().for_each(Watcher::close);
        self.collect_best_board(job);
        self.cache.update(&job.request.key, |known| {
            let lower_bound =
                known.verdicts()[job.objective as usize].and_then(Verdict::lower_bound);
            known.merge(job.objective, Verdict::Undecided { limit: Limit::Time, lower_bound });
        });
    }

    /// The time spent so far, if the long search is on this puzzle.
    pub(crate) fn long_search_time(&self, key: &Key) -> Option<Duration> {
        let search = self.long_search.as_ref().filter(|it| it.job.request.key == *key)?;
        Some(search.started.elapsed())
    }

    /// Brings the long search's best board up to date.
    pub(crate) fn poll_long_search(&mut self) {
        if let Some(job) = self.long_search.as_ref().map(|search| search.job.clone()) {
            self.collect_best_board(&job);
        }
    }

    /// Takes note of a job that has come to its end, whether in the queue or apart from it.
    pub(super) fn wind_up(&mut self, job: &Arc<Job>) {
        self.long_search.take_if(|search| Arc::ptr_eq(&search.job, job));
        self.collect_best_board(job);
    }

    /// Replays the steps that the job's watcher holds, and keeps the board if it is the best yet.
    fn collect_best_board(&mut self, job: &Job) {
        let Some(watcher) = &job.watcher else { return };
        let key = &job.request.key;
        let to_beat = self.known_or_empty(key).best_board().map(BestBoard::boxes_on_goals);
        let reached = BestBoard::replay(key.puzzle(), &watcher.steps());
        if let Some(best) = reached.filter(|best| Some(best.boxes_on_goals()) > to_beat) {
            self.cache.update(key, |known| known.store(best));
        }
    }
}

impl Drop for LongSearch {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Known {
    pub(crate) fn best_board(&self) -> Option<&BestBoard> {
        self.stored()
    }

    pub(super) fn was_searched_at_length(&self) -> bool {
        self.stored::<SearchedAtLength>().is_some()
    }
}

impl Stored for SearchedAtLength {
    fn bytes(&self) -> usize {
        0
    }
}

impl Stored for BestBoard {
    fn bytes(&self) -> usize {
        let squares = self.board().squares();
        self.letters().len() + squares.width() * squares.height()
    }
}
