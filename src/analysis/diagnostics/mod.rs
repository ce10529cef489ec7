//! Everything to be said about one level, the same in the editor and on the command line.

mod beside;
mod lost_games;
mod notation;
mod records;
mod redundant;
mod reverse;
mod shortlist;
mod verdicts;

use std::cell::OnceCell;

use crate::config::Settings;
use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::puzzle::{Puzzle, Solution, Verdict};
use crate::search::Objective;
use crate::sokoban;
use crate::syntax::{Level, Record};

pub(crate) use lost_games::{FatalStep, fatal_step, unfinished_games};
pub(crate) use records::{length_by, length_in_words};
pub(crate) use shortlist::shortlist;
pub(crate) use verdicts::par_objectives;

/// The level's diagnostics, at the severities that the settings give them. They depend only on
/// the level's own text, so they can be reused, shifted, while it is unchanged.
pub(crate) fn for_level(
    level: &Level,
    verdicts: &[&Verdict],
    settings: &Settings,
) -> Vec<Diagnostic> {
    let earlier = EarlierWork { lint: &OnceCell::new(), fatal_step: &fatal_step };
    for_level_reusing(level, verdicts, settings, earlier)
}

/// Where the slow parts of a level's diagnostics come from.
#[derive(Clone, Copy)]
pub(crate) struct EarlierWork<'a> {
    /// The puzzle's lint, which is left here if it has to be run.
    pub(crate) lint: &'a OnceCell<Vec<Finding>>,
    /// Stands for [`fatal_step`], which searches. The editor gives what its workers have found.
    pub(crate) fatal_step: &'a dyn Fn(&Puzzle, &str) -> Option<FatalStep>,
}

/// The same as [`for_level`], without the work that has been done elsewhere.
pub(crate) fn for_level_reusing(
    level: &Level,
    verdicts: &[&Verdict],
    settings: &Settings,
    earlier: EarlierWork,
) -> Vec<Diagnostic> {
    let mut all = level.problems.clone();
    if let Some(puzzle) = level.puzzle() {
        all.extend(for_puzzle(level, puzzle, verdicts, settings, earlier));
        all.extend(beside::faults(level, puzzle));
    }
    all.sort_by_key(|diagnostic| diagnostic.span.start);
    all.into_iter().filter_map(|diagnostic| settings.grade(diagnostic)).collect()
}

/// The level's stored solutions that replay, those kept beside its file included.
pub(crate) fn stored_solutions(level: &Level) -> Vec<Solution> {
    let Some(puzzle) = level.puzzle() else { return Vec::new() };
    level.stored_moves().filter_map(|letters| puzzle.verify(letters).ok()).collect()
}

/// The best of the level's stored solutions that replay.
pub(crate) fn best_stored(level: &Level, objective: Objective) -> Option<Solution> {
    Solution::best(&stored_solutions(level), objective).cloned()
}

fn for_puzzle(
    level: &Level,
    puzzle: &Puzzle,
    verdicts: &[&Verdict],
    settings: &Settings,
    earlier: EarlierWork,
) -> Vec<Diagnostic> {
    let objective = settings.request().objective;
    let replays: Vec<_> =
        forward_records(level).map(|record| (record, puzzle.verify(&record.letters))).collect();
    let stored = replays.iter().filter_map(|(_, replay)| replay.as_ref().ok());
    let found = Solution::best(verdicts.iter().filter_map(|verdict| verdict.solution()), objective);
    let solution = Solution::best(stored.chain(found), objective);

    // A solution that replays shows that there is no deadlock, so the lint need not run.
    let mut findings = match solution {
        Some(_) => Vec::new(),
        None => deadlocks(earlier.lint.get_or_init(|| puzzle.lint()), verdicts),
    };
    let starts_dead = !findings.is_empty();
    if settings.gives_design_hints() && !starts_dead {
        findings = design_hints(level, puzzle, solution);
    }
    if solution.is_none() && !starts_dead {
        findings.extend(verdicts::undecided(verdicts));
    }
    let mut all: Vec<_> = findings.iter().flat_map(|finding| level.locate(finding)).collect();
    for (record, replay) in &replays {
        let faults = records::faults(puzzle, record, replay);
        all.extend(notation::explain(record, replay.is_ok(), faults));
        if !starts_dead && replay.is_err() && settings.severity(Code::DeadPosition).is_some() {
            let step = (earlier.fatal_step)(puzzle, &record.letters);
            all.extend(step.map(|step| step.diagnostic(record)));
        }
    }
    all.extend(level.records.iter().filter_map(|record| reverse::fault(puzzle, record)));
    all.extend(found.and_then(|found| records::shorter_solution(&replays, found, objective)));
    all.extend(redundant::solutions(&replays));
    all.extend(verdicts::wrong_par(level, verdicts, settings));
    all
}

/// The records that are played from the start. A reverse game pulls boxes back from the goals.
fn forward_records(level: &Level) -> impl Iterator<Item = &Record> {
    level.records.iter().filter(|record| !record.reverse)
}

/// What the lint finds, or failing that, what a search proved.
fn deadlocks(lint: &[Finding], verdicts: &[&Verdict]) -> Vec<Finding> {
    if !lint.is_empty() {
        return lint.to_vec();
    }
    Vec::from_iter(verdicts.iter().find_map(|verdict| match verdict {
        Verdict::Unsolvable(proof) => Some(proof.finding.clone()),
        _ => None,
    }))
}

fn design_hints(level: &Level, puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<Finding> {
    let (Puzzle::Sokoban(board), Some(drawing)) = (puzzle, &level.drawing) else {
        return Vec::new();
    };
    sokoban::design::hints(drawing, board, solution.map(Solution::steps).as_deref())
}
