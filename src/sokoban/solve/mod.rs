//! Spends a budget on a level: lint, first solution or proof, then shortening.
//! Repairs of an unsolvable level are here too, since each candidate has to be solved.

mod alternatives;
#[cfg(test)]
mod corpus_tests;
mod decide;
mod partner;
mod repair;
mod shorten;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::engine::sized;
use super::exact::textbook::{self, Ending};
use super::{Board, lint, proof};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Algorithm, Effort, Objective, Outcome, Request, Workload};
use decide::{Answer, decide};
use shorten::shorten;

pub(crate) use repair::{Repair, repairs};

/// What polishing may add to a first solution.
const POLISH: Duration = Duration::from_secs(1);

pub(crate) fn solve(board: &Board, request: &Request, budget: &Budget) -> Outcome {
    if request.algorithm != Algorithm::Auto {
        return study(board, request, budget, &mut Workload::default());
    }
    if let Some(finding) = lint::all_deadlocks(board).into_iter().next() {
        return Outcome::Unsolvable(finding);
    }
    let too_large = Outcome::Undecided { limit: Limit::Memory, lower_bound: None };
    sized!(board, N => search::<N>(board, request, budget), else too_large)
}

/// Solves the level by a textbook method, and counts the work.
pub(crate) fn study(
    board: &Board,
    request: &Request,
    budget: &Budget,
    work: &mut Workload,
) -> Outcome {
    if let Some(finding) = lint::all_deadlocks(board).into_iter().next() {
        return Outcome::Unsolvable(finding);
    }
    match textbook::solve(board, request, budget, work) {
        Ok(Ending::Solved { steps, lower_bound }) => Outcome::Found { steps, lower_bound },
        Ok(Ending::Exhausted { positions }) => {
            Outcome::Unsolvable(proof::all_tried(Some(positions)))
        }
        Err(limit) => Outcome::Undecided { limit, lower_bound: None },
    }
}

fn search<const N: usize>(board: &Board, request: &Request, budget: &Budget) -> Outcome {
    let (answer, lower_bound) = decide::<N>(board, budget);
    // That bound is on pushes. It holds for moves too, but a box line may have many pushes.
    match (answer, lower_bound.filter(|_| request.objective != Objective::BoxLines)) {
        (Ok(Answer::Steps(steps)), lower_bound) => {
            let effort = request.effort.unwrap_or(Effort::Polish);
            let budget = match effort {
                Effort::First => return Outcome::Found { steps, lower_bound },
                Effort::Polish => part(budget, POLISH),
                Effort::Optimal => budget.clone(),
            };
            shorten::<N>(board, &[steps], lower_bound, request.objective, effort, &budget)
        }
        (Ok(Answer::Dead(evidence)), _) => Outcome::Unsolvable(evidence.explain(board, budget)),
        (Err(limit), lower_bound) => Outcome::Undecided { limit, lower_bound },
    }
}

/// A solution no worse than the `given` ones, which have been replayed and come best first. Unless
/// the request names a lesser effort, it goes on until the solution is proved optimal or the
/// budget is spent.
pub(crate) fn optimize(
    board: &Board,
    given: &[Vec<Direction>],
    request: &Request,
    budget: &Budget,
) -> Outcome {
    let effort = request.effort.unwrap_or(Effort::Optimal);
    let budget = if effort == Effort::Optimal { budget.clone() } else { part(budget, POLISH) };
    sized!(
        board,
        N => shorten::<N>(board, given, None, request.objective, effort, &budget),
        else Outcome::Found { steps: given[0].clone(), lower_bound: None }
    )
}

/// Any solution, or `None` if there is proved to be none. No time goes on saying why.
pub(crate) fn first_solution(
    board: &Board,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Limit> {
    if !lint::deadlocks(board).is_empty() {
        return Ok(None);
    }
    sized!(board, N => decide::<N>(board, budget).0.map(Answer::steps), else Err(Limit::Memory))
}

/// The next `time` of a budget. Where results must repeat, a node stands for two microseconds.
pub(super) fn part(budget: &Budget, time: Duration) -> Budget {
    budget.clone().with_about(time, time.as_micros() as u64 / 2)
}

/// The same for the first-solution solver, which counts six nodes to the microsecond.
pub(super) fn solver_part(budget: &Budget, time: Duration) -> Budget {
    budget.clone().with_about(time, (time.as_micros() as u64).saturating_mul(6))
}
