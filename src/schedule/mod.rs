//! Decides what the solvers work on, runs them on their own threads and remembers the results.
//!
//! The owner requests puzzles and hands back each [`Finished`] job. Every request is expanded into
//! steps, one for each round of each task in [`tasks`], and the steps run in order of priority.
//! Nothing here blocks, and nothing knows where in a text a puzzle stands.

mod allowance;
mod cache;
mod known;
mod long_search;
mod request;
mod task;
mod tasks;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::puzzle::Solution;
pub(crate) use allowance::Allowance;
use cache::Cache;
pub(crate) use cache::Key;
pub(crate) use known::Known;
use long_search::LongSearch;
pub(crate) use request::{Inquiry, SolveRequest, Urgency};
use task::{Candidate, Job, Priority, Round, Task};
use tasks::{TASKS, watcher_for};
pub(crate) use workers::Finished;
use workers::{Runner, Running, Workers};

/// How long background work goes on after the user last did something.
pub(crate) const IDLE_TIMEOUT: Duration = Duration::from_secs(120);

pub(crate) struct Scheduler {
    cache: Cache,
    workers: Workers,
    /// The most urgent first.
    requests: Vec<SolveRequest>,
    /// For each puzzle, the index of its most urgent request.
    most_urgent: FxHashMap<Key, usize>,
    /// In order of priority. A step stays here while its job runs, and until it is no longer due.
    queue: VecDeque<Step>,
    /// When background work stops. `None` while paused.
    idle_at: Option<Instant>,
    long_search: Option<LongSearch>,
}

/// One round of one task for one request.
#[derive(Clone, Copy)]
struct Step {
    /// An index into `Scheduler::requests`.
    request: usize,
    task: &'static Task,
    round: Round,
    priority: Priority,
}

impl Scheduler {
    /// `report` is called on a worker's thread, and must get its argument to [`Self::finish`].
    pub(crate) fn new(report: impl Fn(Finished) + Send + Sync + 'static) -> Self {
        Self::with_runner(Arc::new(|job, budget| (job.task.run)(job, budget)), report)
    }

    fn with_runner(runner: Runner, report: impl Fn(Finished) + Send + Sync + 'static) -> Self {
        Self {
            cache: Cache::default(),
            workers: Workers::new(runner, Arc::new(report)),
            requests: Vec::new(),
            most_urgent: FxHashMap::default(),
            queue: VecDeque::new(),
            idle_at: Some(Instant::now() + IDLE_TIMEOUT),
            long_search: None,
        }
    }

    /// Replaces the whole set of requests, and cancels the jobs that serve none of the new ones.
    pub(crate) fn set_requests(&mut self, mut requests: Vec<SolveRequest>, threads: usize) {
        requests.sort_by_key(|request| request.urgency);
        self.most_urgent.clear();
        let mut steps = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            self.most_urgent.entry(request.key.clone()).or_insert(index);
            for task in TASKS {
                for &(priority, round) in (task.rounds)(request.urgency) {
                    steps.push(Step { request: index, task, round, priority });
                }
            }
        }
        // The sort is stable, so steps of one priority stay in the order in which they were made.
        steps.sort_by_key(|step| step.priority);
        self.requests = requests;
        self.workers.threads = threads.max(1);
        self.cancel_all_but(&steps, |_| true);
        self.queue = steps.into();
        self.cache.evict(|key| self.most_urgent.contains_key(key));
        self.dispatch();
    }

    /// Leaves the searches less memory by the bytes that the owner now holds in all.
    pub(crate) fn reserve_memory(&mut self, bytes: usize) {
        self.workers.reserve_memory(bytes);
    }

    /// Records a worker's result and starts the next jobs. Says whether the user could see a
    /// change, which they cannot when one job has merely given way to another.
    pub(crate) fn finish(&mut self, finished: Finished) -> bool {
        let is_queued = self.workers.retire(&finished.job);
        // A long search has no allowance to spend, so it makes no later round needless.
        finished.outcome.record(&finished.job, finished.complete && is_queued, &mut self.cache);
        self.wind_up(&finished.job);
        self.dispatch();
        finished.complete || !self.is_busy()
    }

    /// Takes in a solution that was not searched for: a stored one, or one from before an edit.
    pub(crate) fn add_solution(&mut self, key: &Key, solution: &Solution) {
        self.cache.update(key, |known| known.add_solution(key, solution));
    }

    pub(crate) fn known(&self, key: &Key) -> Option<&Known> {
        self.cache.get(key)
    }

    /// Whether no further search would be made for this request's verdict.
    pub(crate) fn is_settled(&self, request: &SolveRequest) -> bool {
        !TASKS.iter().any(|task| task.decides_verdict && self.has_round_due(request, task))
    }

    /// Whether any search at all would still be made for this request.
    pub(crate) fn has_work(&self, request: &SolveRequest) -> bool {
        TASKS.iter().any(|task| self.has_round_due(request, task))
    }

    /// Whether a search for this puzzle's verdict is running or still to come.
    pub(crate) fn is_solving(&self, key: &Key) -> bool {
        self.long_search_time(key).is_some() || self.is_queued_for_verdict(key)
    }

    /// The same, leaving out the long search.
    pub(crate) fn is_queued_for_verdict(&self, key: &Key) -> bool {
        let Some(&index) = self.most_urgent.get(key) else { return false };
        let request = &self.requests[index];
        self.is_busy() && self.may_run(request) && !self.is_settled(request)
    }

    /// Whether a command waits for this puzzle's difficulty.
    pub(crate) fn is_rating(&self, key: &Key) -> bool {
        self.most_urgent.get(key).is_some_and(|&at| self.requests[at].urgency == Urgency::Rate)
    }

    /// Whether any job of the queue is running. The long search does not count.
    pub(crate) fn is_busy(&self) -> bool {
        !self.workers.running.is_empty()
    }

    /// Stops background work until [`Self::resume`]. Like the next two, it takes effect at the
    /// next [`Self::set_requests`].
    pub(crate) fn pause(&mut self) {
        self.idle_at = None;
    }

    pub(crate) fn resume(&mut self) {
        self.idle_at = Some(Instant::now() + IDLE_TIMEOUT);
    }

    /// Notes that the user did something, which puts off the idle timeout but ends no pause.
    pub(crate) fn note_activity(&mut self) {
        if self.idle_at.is_some() {
            self.resume();
        }
    }

    /// When [`Self::stop_if_idle`] has to be called even if nothing happens.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        // Looking through the queue costs too much to be done for every event.
        let is_due = |idle_at: &Instant| *idle_at <= Instant::now();
        self.idle_at.filter(|idle_at| {
            if is_due(idle_at) { self.background_jobs().next().is_some() } else { self.is_busy() }
        })
    }

    /// Cancels the background jobs once the user has been away, whatever their time limit.
    pub(crate) fn stop_if_idle(&self) {
        if self.idle_at.is_some_and(|idle_at| idle_at <= Instant::now()) {
            self.background_jobs().for_each(|running| running.cancel.cancel());
        }
    }

    /// The jobs that go on although nobody asked for them. A job can outlive the request that
    /// started it, so what counts is the step that it serves now.
    fn background_jobs(&self) -> impl Iterator<Item = &Running> {
        self.workers.running.iter().filter(|running| {
            let is_asked_for = |step: &Step| {
                self.requests[step.request].urgency.is_explicit()
                    && self.is_served_by(step, &running.job)
            };
            !running.cancel.is_cancelled() && !self.queue.iter().any(is_asked_for)
        })
    }

    /// Starts the first steps of the queue. For an urgent one, other jobs are cancelled.
    fn dispatch(&mut self) {
        let next = self.next_steps();
        for step in &next {
            let running = &self.workers.running;
            if running.iter().any(|running| self.is_served_by(step, &running.job)) {
                continue;
            }
            let request = &self.requests[step.request];
            let threads = self.threads_for(request);
            // One job at a time works on a puzzle, so that each starts from the last one's result.
            let is_taken = running.iter().any(|running| running.job.request.key == request.key);
            if !is_taken && threads <= self.workers.free_threads() {
                self.workers.start(self.job(step), threads);
                continue;
            }
            self.cancel_all_but(&next, |task| task.gives_way || request.urgency.preempts());
            // Later steps wait too, or they would take the threads that this one is waiting for.
            return;
        }
    }

    /// The steps that should be running now, one for a puzzle. Those not due leave the queue.
    fn next_steps(&mut self) -> Vec<Step> {
        let mut next: Vec<Step> = Vec::new();
        let mut threads = 0;
        let mut index = 0;
        while threads < self.workers.threads
            && let Some(&step) = self.queue.get(index)
        {
            let request = &self.requests[step.request];
            let waits =
                next.iter().any(|earlier| self.requests[earlier.request].key == request.key);
            if waits {
                // Whether it is due depends on the result of the earlier step.
                index += 1;
            } else if self.may_run(request) && self.is_due(request, step.task, step.round) {
                threads += self.threads_for(request);
                next.push(step);
                index += 1;
            } else {
                self.queue.remove(index);
            }
        }
        next
    }

    fn cancel_all_but(&self, steps: &[Step], may_cancel: impl Fn(&Task) -> bool) {
        for running in self.workers.running.iter().filter(|it| may_cancel(it.job.task)) {
            if !steps.iter().any(|step| self.is_served_by(step, &running.job)) {
                running.cancel.cancel();
            }
        }
    }

    fn has_round_due(&self, request: &SolveRequest, task: &Task) -> bool {
        (task.rounds)(request.urgency).iter().any(|&(_, round)| self.is_due(request, task, round))
    }

    fn is_due(&self, request: &SolveRequest, task: &Task, round: Round) -> bool {
        (task.is_due)(&Candidate {
            request,
            known: self.known_or_empty(&request.key),
            round,
            objective: (task.objective)(request),
            allowance: (task.allowance)(request, round),
        })
    }

    fn job(&self, step: &Step) -> Job {
        let request = &self.requests[step.request];
        let allowance = (step.task.allowance)(request, step.round);
        Job {
            task: step.task,
            request: request.clone(),
            known: self.known_or_empty(&request.key).clone(),
            objective: (step.task.objective)(request),
            allowance,
            watcher: watcher_for(step.task, request, allowance),
        }
    }

    /// Whether a running job does the work of a step. The job may be older than the request.
    fn is_served_by(&self, step: &Step, job: &Job) -> bool {
        let request = &self.requests[step.request];
        request.key == job.request.key
            && self.may_run(request)
            && step.task.search == job.task.search
            && (step.task.decides_verdict || request.inquiry == job.request.inquiry)
            && (step.task.objective)(request) == job.objective
            && (step.task.allowance)(request, step.round) == job.allowance
    }

    fn known_or_empty(&self, key: &Key) -> &Known {
        static EMPTY: LazyLock<Known> = LazyLock::new(Known::default);
        self.cache.get(key).unwrap_or(&EMPTY)
    }

    fn may_run(&self, request: &SolveRequest) -> bool {
        request.urgency.is_explicit()
            || self.idle_at.is_some_and(|idle_at| Instant::now() < idle_at)
    }

    fn threads_for(&self, request: &SolveRequest) -> usize {
        if request.urgency.runs_alone() { self.workers.threads } else { 1 }
    }
}
