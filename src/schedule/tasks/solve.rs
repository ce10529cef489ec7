//! The tasks that solve a puzzle, shorten its solution, or prove that it has none.

use crate::budget::{Budget, Limit, Watcher};
use crate::diagnostic::Code;
use crate::puzzle::Verdict;
use crate::schedule::allowance::Allowance;
use crate::schedule::cache::Cache;
use crate::schedule::request::{SolveRequest, Urgency};
use crate::schedule::task::{
    Candidate, Job, Outcome, Round, Task, rounds_in_view, usual_allowance, usual_rounds,
};
use crate::search::{Effort, Objective, Request};

/// Decides the puzzle by the objective that was asked for.
pub(in crate::schedule) const VERDICT: Task = Task {
    search: "solve",
    decides_verdict: true,
    gives_way: false,
    rounds: usual_rounds,
    objective: SolveRequest::objective,
    allowance: usual_allowance,
    is_due: is_verdict_due,
    run,
    after_panic: |_| Box::new(Verdict::Undecided { limit: Limit::Fault, lower_bound: None }),
};

/// Finds a solved level's best solution by the other objective, so that both can be offered.
pub(super) const OTHER_OBJECTIVE: Task = Task {
    decides_verdict: false,
    rounds: rounds_in_view,
    objective: other_objective,
    is_due: is_other_objective_due,
    ..VERDICT
};

/// Working out each better board's moves takes time, so only the longest round of the level that
/// the user is waiting for is watched.
pub(in crate::schedule) fn watcher_for(
    task: &Task,
    request: &SolveRequest,
    allowance: Allowance,
) -> Option<Watcher> {
    let is_awaited = matches!(request.urgency, Urgency::Solve | Urgency::Focus);
    let is_longest = allowance.time == request.limits.time;
    (task.search == VERDICT.search && is_awaited && is_longest).then(Watcher::default)
}

fn is_verdict_due(candidate: &Candidate) -> bool {
    let Some(proof) = candidate.known.proof() else { return could_improve(candidate) };
    // A quick round can prove a level unsolvable and yet lack the time to narrow down the cause.
    candidate.round == Round::Short
        && proof.finding.code() == Code::Unsolvable
        && !is_spent(candidate)
}

fn is_other_objective_due(candidate: &Candidate) -> bool {
    // A tile board has only one objective.
    candidate.objective != candidate.request.objective()
        && candidate.known.proof().is_none()
        && candidate.known.best(candidate.objective).is_some()
        && could_improve(candidate)
}

fn other_objective(request: &SolveRequest) -> Objective {
    request.key.metric(request.request.objective.other())
}

fn could_improve(candidate: &Candidate) -> bool {
    let is_solved = candidate.known.best(candidate.objective).is_some();
    // A player who asked for a hint needs a solution now, and not a shorter one later.
    let any_solution_will_do = candidate.request.urgency == Urgency::Play
        || candidate.allowance.effort == Some(Effort::First);
    if is_solved && any_solution_will_do {
        return false;
    }
    // Beside a long search a round adds nothing, and after one it would undo the user's "stop".
    let is_background = !candidate.request.urgency.is_explicit();
    if !is_solved && is_background && candidate.known.was_searched_at_length() {
        return false;
    }
    match candidate.known.verdicts()[candidate.objective as usize] {
        Some(Verdict::Solved(solution)) if solution.optimal().is_some() => false,
        Some(Verdict::Undecided { limit: Limit::Fault, .. }) => false,
        _ => !is_spent(candidate),
    }
}

/// Whether a search with at least this allowance has already run to its end.
fn is_spent(candidate: &Candidate) -> bool {
    let spent = candidate.known.spent[candidate.objective as usize];
    spent.is_some_and(|spent| spent.covers(&candidate.allowance))
}

fn run(job: &Job, budget: &Budget) -> Box<dyn Outcome> {
    let puzzle = job.request.key.puzzle();
    let request =
        Request { objective: job.objective, effort: job.allowance.effort, ..job.request.request };
    Box::new(match job.best_solution() {
        Some(solution) => puzzle.shorten_with(solution, &job.request.stored, &request, budget),
        None => puzzle.search(&request, budget),
    })
}

impl Outcome for Verdict {
    fn record(self: Box<Self>, job: &Job, complete: bool, cache: &mut Cache) {
        // A search that was cancelled may still have found a solution, which is kept.
        let found_nothing = matches!(*self, Verdict::Undecided { limit: Limit::Cancelled, .. });
        if found_nothing && !complete {
            return;
        }
        cache.update(&job.request.key, |known| {
            known.merge(job.objective, *self);
            if complete {
                known.spent[job.objective as usize] = Some(job.allowance);
            }
        });
    }
}
