//! The threads that run jobs, within one allowance of memory. A job that panics costs one result.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use super::task::{Job, Outcome};
use crate::budget::{Budget, Cancel, Lease, Memory};

/// Carries out a job. Tests put a stand-in here.
pub(super) type Runner = Arc<dyn Fn(&Job, &Budget) -> Box<dyn Outcome> + Send + Sync>;
pub(super) type Reporter = Arc<dyn Fn(Finished) + Send + Sync>;

/// A worker's result, to be handed back to the scheduler.
pub(crate) struct Finished {
    pub(super) job: Arc<Job>,
    pub(super) outcome: Box<dyn Outcome>,
    /// False if it was cancelled before its allowance was spent.
    pub(super) complete: bool,
}

pub(super) struct Running {
    pub(super) job: Arc<Job>,
    pub(super) cancel: Cancel,
    threads: usize,
}

pub(super) struct Workers {
    pub(super) threads: usize,
    pub(super) running: Vec<Running>,
    /// The limit that `memory` was made for.
    mebibytes: usize,
    /// Shared by all running jobs.
    memory: Memory,
    /// The bytes that the scheduler's owner holds.
    owner_bytes: usize,
    /// The part of `memory` that is set aside for them.
    owner_lease: Lease,
    runner: Runner,
    reporter: Reporter,
}

impl Workers {
    pub(super) fn new(runner: Runner, reporter: Reporter) -> Self {
        let memory = Memory::new(0);
        Self {
            threads: 1,
            running: Vec::new(),
            mebibytes: 0,
            owner_bytes: 0,
            owner_lease: memory.lease(),
            memory,
            runner,
            reporter,
        }
    }

    pub(super) fn reserve_memory(&mut self, bytes: usize) {
        self.owner_bytes = bytes;
        self.owner_lease.set(self.reserved_bytes());
    }

    /// At most three quarters are reserved, so that easy levels are solved in any file.
    fn reserved_bytes(&self) -> usize {
        self.owner_bytes.min(self.memory.limit() / 4 * 3)
    }

    pub(super) fn free_threads(&self) -> usize {
        self.threads.saturating_sub(self.running.iter().map(|running| running.threads).sum())
    }

    pub(super) fn start(&mut self, job: Job, threads: usize) {
        let memory = self.pool(job.allowance.mebibytes).clone();
        let (job, cancel) = self.spawn(job, memory, threads);
        self.running.push(Running { job, cancel, threads });
    }

    /// Starts a job that is not counted among the running ones, so it keeps none of them waiting.
    /// It leaves them a quarter of the searches' memory too.
    pub(super) fn start_apart(&mut self, job: Job) -> (Arc<Job>, Cancel) {
        let pool = self.pool(job.allowance.mebibytes).clone();
        let part = pool.part((pool.limit() - self.reserved_bytes()) / 4 * 3);
        self.spawn(job, part, self.threads)
    }

    /// Frees the threads of a job that has finished, and says whether it was among the running ones.
    pub(super) fn retire(&mut self, job: &Arc<Job>) -> bool {
        self.running.extract_if(.., |running| Arc::ptr_eq(&running.job, job)).count() > 0
    }

    fn spawn(&self, job: Job, memory: Memory, threads: usize) -> (Arc<Job>, Cancel) {
        let started = (Arc::new(job), Cancel::default());
        let (job, cancel) = started.clone();
        let budget = budget(&job, memory).with_threads(threads).with_cancel(cancel.clone());
        let runner = self.runner.clone();
        let reporter = self.reporter.clone();
        thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| runner(&job, &budget)));
            let outcome = outcome.unwrap_or_else(|_| (job.task.after_panic)(&job));
            reporter(Finished { job, outcome, complete: !cancel.is_cancelled() });
        });
        started
    }

    /// A pool's limit is fixed, so a changed setting takes a new pool.
    fn pool(&mut self, mebibytes: usize) -> &Memory {
        if self.mebibytes != mebibytes {
            self.mebibytes = mebibytes;
            self.memory = Memory::for_process(mebibytes);
            self.owner_lease = self.memory.lease();
            self.reserve_memory(self.owner_bytes);
        }
        &self.memory
    }
}

fn budget(job: &Job, memory: Memory) -> Budget {
    let mut budget = Budget::new(memory).with_time(job.allowance.time);
    if let Some(nodes) = job.allowance.nodes {
        budget = budget.with_node_limit(nodes);
    }
    if let Some(watcher) = &job.watcher {
        budget = budget.with_watcher(watcher.clone());
    }
    budget
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.running.iter().for_each(|running| running.cancel.cancel());
    }
}
