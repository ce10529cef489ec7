//! What a search shows besides deadlocks: a par that nobody can meet, or no verdict at all.

use crate::analysis::status::amount;
use crate::budget::Limit;
use crate::config::Settings;
use crate::diagnostic::{Cause, Code, Diagnostic, Finding};
use crate::puzzle::Verdict;
use crate::search::Objective;
use crate::syntax::{Kind, Level};

/// The objectives whose minimum has to be known to judge the level's par.
pub(crate) fn par_objectives(level: &Level, settings: &Settings) -> Vec<Objective> {
    let is_on = settings.severity(Code::WrongPar).is_some();
    figures(level, settings).filter(|_| is_on).map(|(_, unit)| unit).collect()
}

/// Each figure of the par, with what it counts.
fn figures(level: &Level, settings: &Settings) -> impl Iterator<Item = (usize, Objective)> {
    // Nobody states a par in box lines, so a bare figure is in moves then.
    let unnamed = match settings.request().objective {
        Objective::BoxLines => Objective::Moves,
        objective => objective,
    };
    level.par.iter().flat_map(|par| &par.figures).map(move |&(figure, unit)| match level.kind {
        Kind::Sokoban => (figure, unit.unwrap_or(unnamed)),
        Kind::Sliding => (figure, Objective::Moves),
    })
}

pub(super) fn wrong_par(
    level: &Level,
    verdicts: &[&Verdict],
    settings: &Settings,
) -> Option<Diagnostic> {
    figures(level, settings).find_map(|(par, unit)| {
        let least = verdicts.iter().filter_map(|verdict| bound(verdict, unit)).max()?;
        let least_in_words = amount(least, unit);
        let message = format!(
            "nobody can meet a par of {par}: every solution takes at least {least_in_words}"
        );
        Some(Diagnostic::new(Code::WrongPar, level.par.as_ref()?.span, message))
            .filter(|_| par < least)
    })
}

/// What the verdict proves that no solution can beat.
fn bound(verdict: &Verdict, unit: Objective) -> Option<usize> {
    match unit {
        // Each push or box line takes a move, so a bound in any objective holds for moves.
        Objective::Moves => verdict.lower_bound(),
        Objective::Pushes | Objective::BoxLines => {
            Some(verdict.solution().filter(|found| found.optimal() == Some(unit))?.length(unit))
        }
    }
}

/// For a level of which neither a solution nor a deadlock is known.
pub(super) fn undecided(verdicts: &[&Verdict]) -> Option<Finding> {
    verdicts.iter().find_map(|verdict| match verdict {
        Verdict::Undecided { limit, .. } => {
            let was_searched = *limit != Limit::Cancelled;
            Some(Finding::new(Cause::Undecided { was_searched }, Vec::new()))
        }
        _ => None,
    })
}
