//! The threads that run jobs, within one allowance of memory. A job that panics costs one verdict.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use super::job::{Job, Output, Task};
use crate::budget::{Budget, Cancel, Lease, Limit, Memory};
use crate::puzzle::Verdict;

pub(super) type Runner = Arc<dyn Fn(&Job, &Budget) -> Output + Send + Sync>;
pub(super) type Reporter = Arc<dyn Fn(Finished) + Send + Sync>;

/// A worker's result, to be handed back to the scheduler.
pub(crate) struct Finished {
    id: u64,
    pub(super) output: Output,
    /// False if it was cancelled before its allowance was spent.
    pub(super) complete: bool,
}

pub(super) struct Running {
    id: u64,
    pub(super) job: Arc<Job>,
    pub(super) cancel: Cancel,
    threads: usize,
}

pub(super) struct Workers {
    pub(super) threads: usize,
    pub(super) running: Vec<Running>,
    mebibytes: usize,
    memory: Memory,
    /// The bytes that the owner holds, and their part of `memory`.
    held: (usize, Lease),
    started: u64,
    runner: Runner,
    reporter: Reporter,
}

impl Workers {
    pub(super) fn new(runner: Runner, reporter: Reporter) -> Self {
        let memory = Memory::new(0);
        let (running, held) = (Vec::new(), (0, memory.lease()));
        Self { threads: 1, running, mebibytes: 0, memory, held, started: 0, runner, reporter }
    }

    /// At most three quarters are charged, so that easy levels are solved in any file.
    pub(super) fn charge(&mut self, bytes: usize) {
        self.held.0 = bytes;
        self.held.1.set(bytes.min(self.memory.limit() / 4 * 3));
    }

    pub(super) fn free_threads(&self) -> usize {
        self.threads.saturating_sub(self.running.iter().map(|running| running.threads).sum())
    }

    pub(super) fn start(&mut self, job: Job, threads: usize) {
        self.started += 1;
        let (id, job, cancel) = (self.started, Arc::new(job), Cancel::default());
        let budget = self.budget(&job).with_threads(threads).with_cancel(cancel.clone());
        self.running.push(Running { id, job: job.clone(), cancel: cancel.clone(), threads });
        let (runner, reporter) = (self.runner.clone(), self.reporter.clone());
        thread::spawn(move || {
            let output = catch_unwind(AssertUnwindSafe(|| runner(&job, &budget)));
            let output = output.unwrap_or_else(|_| fault(&job));
            reporter(Finished { id, output, complete: !cancel.is_cancelled() });
        });
    }

    pub(super) fn retire(&mut self, finished: &Finished) -> Arc<Job> {
        let place = self.running.iter().position(|running| running.id == finished.id);
        self.running.remove(place.expect("a job finishes once")).job
    }

    fn budget(&mut self, job: &Job) -> Budget {
        let allowance = job.allowance;
        if self.mebibytes != allowance.mebibytes {
            self.mebibytes = allowance.mebibytes;
            self.memory = Memory::for_process(allowance.mebibytes);
            self.held.1 = self.memory.lease();
            self.charge(self.held.0);
        }
        let budget = Budget::new(self.memory.clone()).with_time(allowance.time);
        match allowance.nodes {
            Some(nodes) => budget.with_node_limit(nodes),
            None => budget,
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.running.iter().for_each(|running| running.cancel.cancel());
    }
}

fn fault(job: &Job) -> Output {
    match job.task {
        Task::Repair { .. } => Output::Repairs(Vec::new()),
        _ => Output::Verdict(Verdict::Undecided { limit: Limit::Fault, lower_bound: None }),
    }
}
