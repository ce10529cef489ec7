//! Side files, which hold the solutions of a file that has no place for them, each below a copy of
//! its board.

mod merge;
mod name;

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::canonical::{carry_solution, fingerprint};
use super::change::{Checked, Origin, Proposal, Refusal};
use super::disk::{self, Reading};
use super::store::{LevelFile, Solved, StoreError};
use crate::puzzle::{Puzzle, Solution};
use crate::search::Objective;
use crate::syntax::{self, Format, Kind, Level};
pub(super) use name::family;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SideFile {
    pub(crate) path: PathBuf,
    /// What a new one starts with.
    first_line: Option<String>,
}

impl SideFile {
    /// Stores the solutions on disk, making the file if need be. Says whether it changed.
    pub(crate) fn save(&self, reading: &Reading, solved: &[Solved]) -> Result<bool, StoreError> {
        disk::update(&self.path, reading, |file| self.change(file, solved))
    }

    /// The change that stores the solutions in `file`, which is this side file as it is now. It
    /// adds the levels that are missing, and then the moves.
    pub(crate) fn change(
        &self,
        file: &LevelFile,
        solved: &[Solved],
    ) -> Result<Checked, StoreError> {
        self.change_by(file, solved, &|grown| {
            let placed = place(grown.document.levels(), solved)?;
            let placed = Vec::from_iter(placed.iter().map(|(level, solution)| (*level, solution)));
            grown.add_solutions(&placed).ok_or(StoreError::OtherLevels)
        })
    }

    /// The same, with the moves that `add_moves` proposes once the file has all the levels.
    pub(super) fn change_by(
        &self,
        file: &LevelFile,
        solved: &[Solved],
        add_moves: &dyn Fn(&LevelFile) -> Result<Proposal, StoreError>,
    ) -> Result<Checked, StoreError> {
        let Some((first, _)) = solved.first() else { return Ok(Checked::default()) };
        check_kind(file, first.kind)?;
        let boards = self.add_boards(file, solved)?;
        let text = boards.apply(file.text);
        let document = &syntax::parse_with(&text, &file.options);
        let grown = LevelFile { text: &text, document, ..file.clone() };
        let moves = grown.check(add_moves(&grown)?)?;
        Ok(boards.then(&moves, file.text))
    }

    fn add_boards(&self, file: &LevelFile, solved: &[Solved]) -> Result<Checked, StoreError> {
        let old = file.document.levels();
        let mut known: FxHashSet<u128> = old.iter().filter_map(hash).collect();
        // A level that starts solved has no moves to store.
        let with_moves = solved.iter().filter(|(_, solution)| solution.moves() > 0);
        let levels = with_moves.map(|&(level, _)| level);
        let missing: Vec<&Level> =
            levels.filter(|level| hash(level).is_some_and(|hash| known.insert(hash))).collect();
        let mut titles = missing.iter().filter_map(|level| level.title());
        if titles.any(|title| title.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(StoreError::GarbledTitle);
        }
        let first_line = self.first_line.as_deref();
        let edit = syntax::append_levels(file.text, file.document, first_line, &missing);
        let order = (0..old.len()).map(Origin::Kept).chain(missing.iter().map(|_| Origin::New));
        match file.check(Proposal::arrangement(Vec::from_iter(edit), order.collect())) {
            Err(Refusal::AltersFormat) => Err(StoreError::OtherLevels),
            checked => Ok(checked?),
        }
    }
}

/// Fails for a file of another game, or in a format that takes no moves.
fn check_kind(file: &LevelFile, kind: Kind) -> Result<(), StoreError> {
    let format = if kind == Kind::Sliding { Format::Tiles } else { Format::Sok };
    let is_empty = file.document.levels().is_empty() && file.document.format == Format::Sok;
    if is_empty || file.document.format == format { Ok(()) } else { Err(StoreError::OtherLevels) }
}

/// The level of the side file that each solution goes below, with the moves turned to fit it. The
/// very same puzzle is preferred to a twin, and a level takes the best of several solutions.
fn place<'a>(
    levels: &'a [Level],
    solved: &[Solved],
) -> Result<Vec<(&'a Level, Solution)>, StoreError> {
    let mut twins: FxHashMap<u128, Vec<(usize, &Puzzle)>> = FxHashMap::default();
    for (index, level) in levels.iter().enumerate() {
        let Some(puzzle) = level.puzzle() else { continue };
        twins.entry(fingerprint(puzzle).hash).or_default().push((index, puzzle));
    }
    let fit = |&(level, solution): &Solved| {
        let puzzle = level.puzzle()?;
        let twins = twins.get(&fingerprint(puzzle).hash)?;
        match twins.iter().find(|(_, twin)| *twin == puzzle) {
            Some(&(index, _)) => Some((index, solution.clone())),
            None => Some((
                twins[0].0,
                carry_solution(puzzle, twins[0].1, solution)?.in_place_of(solution),
            )),
        }
    };
    let with_moves = solved.iter().filter(|(_, solution)| solution.moves() > 0);
    // A board that was just added can be unplayable there, as it is under `Game: Hexoban`.
    let mut placed: Vec<_> =
        with_moves.map(fit).collect::<Option<_>>().ok_or(StoreError::OtherLevels)?;
    placed.sort_by_key(|(index, solution)| (*index, solution.rank(Objective::Moves)));
    placed.dedup_by_key(|(index, _)| *index);
    Ok(placed.into_iter().map(|(index, solution)| (&levels[index], solution)).collect())
}

fn hash(level: &Level) -> Option<u128> {
    Some(fingerprint(level.puzzle()?).hash)
}
