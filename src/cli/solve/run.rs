//! What `solve` and `optimize` share: a verdict for each level, reported and stored in file order.

use std::time::{Duration, Instant};

use anyhow::Context;

use super::write::{self, Writer};
use super::{Format, text};
use crate::analysis::diagnostics::stored_solutions;
use crate::budget::{Budget, Cancel, Limit};
use crate::cli::batch::Batch;
use crate::cli::input::{Inputs, Job};
use crate::cli::{Status, terminal};
use crate::collection::disk;
use crate::puzzle::{Solution, Verdict};
use crate::search::{Algorithm, Heuristic, Request};

pub(in crate::cli) const TIME_LIMIT: Duration = Duration::from_secs(10);

pub(in crate::cli) struct Run {
    pub(in crate::cli) format: Format,
    pub(in crate::cli) write: bool,
    /// Whether to start from the stored solutions, where there are any.
    pub(in crate::cli) from_stored: bool,
    pub(in crate::cli) algorithm: Algorithm,
    pub(in crate::cli) heuristic: Heuristic,
}

/// What became of one level.
pub(in crate::cli) struct Answer<'a> {
    pub(in crate::cli) job: Job<'a>,
    /// `None` for an invalid level.
    pub(super) verdict: Option<Verdict>,
    /// The best of the stored solutions that the search started from.
    pub(super) given: Option<Solution>,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl Run {
    pub(in crate::cli) fn over(&self, inputs: &Inputs) -> anyhow::Result<Status> {
        if self.write {
            inputs.files.iter().try_for_each(write::check_writable)?;
        }
        let cancel = cancel_on_interrupt()?;
        let (memory, _files) = inputs.memory();
        let jobs = inputs.jobs();
        let mut statuses = Vec::new();
        let mut writer = Writer::default();
        let mut all_answered = true;
        Batch { threads: inputs.thread_count(), cancel: &cancel }.run(
            &jobs,
            |job, threads| {
                let budget = job.input.settings.budget(&memory, TIME_LIMIT);
                self.answer(*job, &budget.with_threads(threads).with_cancel(cancel.clone()))
            },
            |_, answer| {
                statuses.push(answer.status());
                all_answered &= self.format.is_answered_by(&answer);
                let is_noise = self.format != Format::Json && answer.was_never_begun();
                let printed = if is_noise { Ok(()) } else { self.format.print(&answer) };
                if self.write {
                    writer.take(&answer);
                }
                printed
            },
        )?;
        if self.format.is_for_people() && jobs.len() > 1 {
            terminal::print(text::summary(&statuses))?;
        }
        Ok(inputs.status.max(writer.status).max(Status::from_success(all_answered)))
    }

    fn answer<'a>(&self, job: Job<'a>, budget: &Budget) -> Answer<'a> {
        let request = Request {
            algorithm: self.algorithm,
            heuristic: self.heuristic,
            ..job.input.settings.request()
        };
        let stored = if self.from_stored { stored_solutions(job.level()) } else { Vec::new() };
        Answer::find(job, &stored, &request, budget)
    }
}

impl<'a> Answer<'a> {
    /// Shortens the `stored` solutions into one, or without any searches afresh.
    pub(in crate::cli) fn find(
        job: Job<'a>,
        stored: &[Solution],
        request: &Request,
        budget: &Budget,
    ) -> Self {
        let start = Instant::now();
        let given = Solution::best(stored, request.objective).cloned();
        let verdict = job.level().puzzle().map(|puzzle| match (&given, budget.check()) {
            (Some(given), Err(Limit::Cancelled)) => Verdict::Solved(given.clone()),
            (None, Err(limit @ Limit::Cancelled)) => {
                Verdict::Undecided { limit, lower_bound: None }
            }
            (Some(given), _) => puzzle.shorten_with(given, stored, request, budget),
            (None, _) => puzzle.search(request, budget),
        });
        Self { job, verdict, given, nodes: budget.nodes(), time: start.elapsed() }
    }

    pub(in crate::cli) fn status(&self) -> &'static str {
        match self.verdict {
            Some(Verdict::Solved(_)) => "solved",
            Some(Verdict::Unsolvable(_)) => "unsolvable",
            Some(Verdict::Undecided { .. }) => "undecided",
            None => "invalid",
        }
    }

    pub(in crate::cli) fn solution(&self) -> Option<&Solution> {
        self.verdict.as_ref()?.solution()
    }

    fn was_never_begun(&self) -> bool {
        self.nodes == 0
            && matches!(self.verdict, Some(Verdict::Undecided { limit: Limit::Cancelled, .. }))
    }
}

/// The first Ctrl-C ends the searches, which keep what they have. A second ends the process.
pub(in crate::cli) fn cancel_on_interrupt() -> anyhow::Result<Cancel> {
    let cancel = Cancel::default();
    let flag = cancel.clone();
    let handler = move || {
        if flag.is_cancelled() {
            disk::exit_between_writes();
        }
        flag.cancel();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")?;
    Ok(cancel)
}
