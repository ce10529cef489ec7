//! What every kind of search tells the scheduler about itself. The kinds are listed in `tasks`.
//!
//! A [`Task`] is a kind of search. It is tried on a puzzle in [`Round`]s of growing length, each
//! of which is a [`Candidate`] until it is found to be due, and then runs as a [`Job`].

use std::time::Duration;

use super::allowance::Allowance;
use super::cache::Cache;
use super::known::Known;
use super::request::{SolveRequest, Urgency};
use crate::budget::{Budget, Watcher};
use crate::puzzle::{Puzzle, Solution};
use crate::search::{Effort, Objective};

/// One kind of search.
pub(super) struct Task {
    /// Names the computation. Tasks that share a name can take over each other's running job, if
    /// its objective and allowance are theirs.
    pub(super) search: &'static str,
    /// Whether a level shows as being solved, and a command waits, while this task is due.
    pub(super) decides_verdict: bool,
    /// Whether its job is cancelled as soon as any step ahead of it needs the thread.
    pub(super) gives_way: bool,
    /// The rounds that a puzzle of this urgency gets, each with its priority.
    pub(super) rounds: fn(Urgency) -> &'static [(Priority, Round)],
    pub(super) objective: fn(&SolveRequest) -> Objective,
    /// What one round may spend.
    pub(super) allowance: fn(&SolveRequest, Round) -> Allowance,
    /// Whether a round could add to what is known. It must turn false once the round's outcome
    /// has been recorded, or the round would run for ever.
    pub(super) is_due: fn(&Candidate) -> bool,
    /// Does the work, on a worker's thread.
    pub(super) run: fn(&Job, &Budget) -> Box<dyn Outcome>,
    /// What is recorded if `run` panics, so that it is not tried again.
    pub(super) after_panic: fn(&Job) -> Box<dyn Outcome>,
}

/// What a job found, and where that is kept.
pub(super) trait Outcome: Send {
    /// `complete` is false if the job was cancelled before its allowance was spent.
    fn record(self: Box<Self>, job: &Job, complete: bool, cache: &mut Cache);
}

/// Lower numbers run first. Among equals, the order is by urgency, by request, then by task.
pub(super) type Priority = u8;

/// Most levels are decided at once, so all get a quick try before any gets a long one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Round {
    Quick,
    Short,
    Full,
}

/// A round of a task on one puzzle, as the task sees it when asked whether it is due.
pub(super) struct Candidate<'a> {
    pub(super) request: &'a SolveRequest,
    pub(super) known: &'a Known,
    pub(super) round: Round,
    pub(super) objective: Objective,
    pub(super) allowance: Allowance,
}

/// A round that has been started. It owns its inputs, since it runs on another thread.
pub(super) struct Job {
    pub(super) task: &'static Task,
    pub(super) request: SolveRequest,
    /// What was known of the puzzle when the job started.
    pub(super) known: Known,
    pub(super) objective: Objective,
    pub(super) allowance: Allowance,
    /// Where the search leaves its best board, if that is wanted.
    pub(super) watcher: Option<Watcher>,
}

impl Job {
    /// The best solution by the job's objective that was known when it started.
    pub(super) fn best_solution(&self) -> Option<&Solution> {
        self.known.best(self.objective)
    }
}

/// The rounds of a task that every requested puzzle gets.
pub(super) fn usual_rounds(urgency: Urgency) -> &'static [(Priority, Round)] {
    use Round::{Full, Quick, Short};
    match urgency {
        Urgency::Play => &[(0, Quick), (0, Full)],
        Urgency::Solve | Urgency::Optimize => &[(1, Full)],
        // The long round waits for the quick ones of the other levels on the screen.
        Urgency::Focus => &[(2, Quick), (3, Short), (7, Full)],
        Urgency::Rate | Urgency::SolveAll => &[(4, Quick), (5, Full)],
        Urgency::Near => &[(6, Quick), (8, Short)],
        Urgency::Far => &[(9, Quick)],
        Urgency::Improve => &[(7, Full)],
        Urgency::Mend | Urgency::Shortcuts | Urgency::Keep => &[],
    }
}

/// The rounds of a task whose result matters only for the levels that the user is looking at.
pub(super) fn rounds_in_view(urgency: Urgency) -> &'static [(Priority, Round)] {
    match urgency {
        Urgency::Focus | Urgency::Near => usual_rounds(urgency),
        _ => &[],
    }
}

/// The request's limits, with the time cut to the round's length.
pub(super) fn usual_allowance(request: &SolveRequest, round: Round) -> Allowance {
    let limits = request.limits;
    let time = match round {
        Round::Quick => limits.time.min(Duration::from_millis(50)),
        Round::Short => limits.time.min(Duration::from_secs(1)),
        Round::Full => limits.time,
    };
    match request.urgency {
        Urgency::Optimize => Allowance { time, effort: Some(Effort::Optimal), ..limits },
        // A Sokoban level's difficulty does not depend on which solution is known.
        Urgency::Rate if matches!(request.key.puzzle(), Puzzle::Sokoban(_)) => {
            Allowance { time, effort: Some(Effort::First), ..limits }
        }
        _ => Allowance { time, ..limits },
    }
}
