//! Looks for solutions that differ in essence from a given one, or proves that there are none.
//!
//! The `baseline` says what the given solution does, and judges how another differs from it.
//! Each [`Question`] is answered by a few *trials*, which take turns: `walled` has those for a box
//! left alone and a room never entered, and `other_goals` has those for boxes going to other goals.

mod areas;
mod baseline;
mod labelled;
mod other_goals;
#[cfg(test)]
mod tests;
mod usage;
mod walled;

use std::time::Duration;

use super::solve::part;
use super::{Board, optimize};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Effort, Objective, Outcome, Request};

pub(crate) use baseline::{Baseline, Difference, Goals, Question};

/// What each question gets at first. Each later turn is twice as long.
const FIRST_TURN: Duration = Duration::from_millis(40);

/// What shortening may add to a find.
const POLISH: Duration = Duration::from_millis(300);

/// The answer to one question, with a solution of the type `S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer<S> {
    Found(S),
    /// Proved without a search: the level has no box, goal or room that could make the difference.
    NoCandidate,
    /// Proved by searches that ran to their end.
    Impossible,
    Undecided(Limit),
}

/// Unchecked steps, or `None` if a trial has ended without any.
type Attempt = Result<Option<Vec<Direction>>, Limit>;

/// Works for about the given time, and may be called again if that runs out.
type Turn<'a> = Box<dyn FnMut(Duration, &Budget) -> Attempt + 'a>;

struct Trial<'a> {
    take_turn: Turn<'a>,
    /// The answer is "no" once all complete trials have ended without a solution.
    is_complete: bool,
}

/// The work on one question.
struct Inquiry<'a> {
    trials: Vec<Trial<'a>>,
    /// What made a complete trial give up, after which "no" cannot be proved.
    gave_up: Option<Limit>,
    answer: Option<Answer<Vec<Direction>>>,
}

/// The answers, in the order of [`Question::ALL`]. The steps that they hold are unchecked.
pub(crate) fn shortcuts(
    baseline: &Baseline,
    objective: Objective,
    budget: &Budget,
) -> [Answer<Vec<Direction>>; 3] {
    let mut inquiries = [
        walled::trials(baseline, baseline.spare_boxes(), objective),
        other_goals::trials(baseline, objective, budget),
        walled::trials(baseline, baseline.spare_rooms(), objective),
    ]
    .map(Inquiry::new);
    let mut turn = FIRST_TURN;
    while inquiries.iter().any(|inquiry| inquiry.answer.is_none()) {
        for inquiry in inquiries.iter_mut().filter(|inquiry| inquiry.answer.is_none()) {
            inquiry.answer = inquiry.take_turn(turn, budget);
            if inquiry.answer.is_some() {
                // The searches that are left give their memory back to the other questions.
                inquiry.trials.clear();
            }
        }
        turn = turn.saturating_mul(2);
    }
    inquiries.map(|inquiry| inquiry.answer.expect("the loop has ended"))
}

impl<'a> Inquiry<'a> {
    fn new(trials: Vec<Trial<'a>>) -> Self {
        Self { answer: trials.is_empty().then_some(Answer::NoCandidate), trials, gave_up: None }
    }

    /// Shares the time among the trials, and gives the answer if there is one by then.
    fn take_turn(&mut self, time: Duration, budget: &Budget) -> Option<Answer<Vec<Direction>>> {
        let share = time / self.trials.len() as u32;
        let mut index = 0;
        while let Some(trial) = self.trials.get_mut(index) {
            // Only the end of the whole budget ends the inquiry; the end of a turn does not.
            if let Err(limit) = budget.spend(0) {
                return Some(Answer::Undecided(limit));
            }
            match (trial.take_turn)(share, budget) {
                Ok(Some(steps)) => return Some(Answer::Found(steps)),
                Ok(None) => drop(self.trials.remove(index)),
                Err(Limit::Time | Limit::Nodes | Limit::Cancelled) => index += 1,
                Err(limit) if self.trials.remove(index).is_complete => self.gave_up = Some(limit),
                Err(_) => {}
            }
            if self.gave_up.is_none() && !self.trials.iter().any(|trial| trial.is_complete) {
                return Some(Answer::Impossible);
            }
        }
        self.gave_up.filter(|_| self.trials.is_empty()).map(Answer::Undecided)
    }
}

/// A solution of `board` that is no longer than `steps`. A first solution wanders too much to watch.
fn polished(
    board: &Board,
    steps: &[Direction],
    objective: Objective,
    budget: &Budget,
) -> Vec<Direction> {
    let request = Request { objective, effort: Some(Effort::Polish), ..Request::default() };
    match optimize(board, &[steps.to_vec()], &request, &part(budget, POLISH)) {
        Outcome::Found { steps, .. } => steps,
        _ => steps.to_vec(),
    }
}
