//! The solution store: where a level's moves go, and the change that puts them there.
//!
//! Moves go below their level, or into a side file if the level's own file has no place for them.
//! The store proposes the change. Once that is checked, the server hands it to the editor, or the
//! command line saves it.

pub(crate) mod import;
pub(crate) mod order;

use std::path::Path;

use super::change::{Checked, Intent, Proposal, Refusal};
use super::difference::difference;
use super::disk::{self, Reading};
use super::side_file::SideFile;
use crate::puzzle::Solution;
use crate::syntax::file::WriteError;
use crate::syntax::{self, Document, Format, Insertion, Level, ParseOptions};

/// A level and a solution of it.
pub(crate) type Solved<'a> = (&'a Level, &'a Solution);

/// A level file as it is now, on disk or in an editor.
#[derive(Clone)]
pub(crate) struct LevelFile<'a> {
    /// `None` for a text that has never been saved.
    pub(crate) path: Option<&'a Path>,
    pub(crate) text: &'a str,
    pub(crate) document: &'a Document,
    /// What `document` was read with.
    pub(crate) options: ParseOptions,
}

/// Where a file's solutions go.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    BelowTheLevel,
    SideFile(SideFile),
}

/// Why nothing was stored. The message reads on from "cannot write FILE: ".
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("its format has no place for solutions")]
    NoPlace,
    #[error(
        "it is not in SOK format, or is for another game, so it cannot be the side file for these \
         levels: rename it"
    )]
    OtherLevels,
    #[error(
        "a level's title was read in the wrong encoding, and would be stored garbled: correct the \
         XML declaration, or name the encoding with --encoding"
    )]
    GarbledTitle,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl LevelFile<'_> {
    pub(crate) fn destination(&self) -> Result<Destination, StoreError> {
        if self.takes_moves() {
            return Ok(Destination::BelowTheLevel);
        }
        self.side_file().map(Destination::SideFile).ok_or(StoreError::NoPlace)
    }

    /// Puts each solution below its level, if it beats those stored there by some objective.
    /// `None` if the file has no place for them.
    pub(crate) fn add_solutions(&self, solved: &[Solved]) -> Option<Proposal> {
        let add = |&(level, solution): &Solved| {
            let insertion = syntax::insert_solution(self.text, self.document, level, solution);
            propose(insertion, level, solution.letters())
        };
        self.takes_moves().then(|| solved.iter().map(add).collect())?
    }

    /// Puts an unfinished game below its level, unless the same moves are there already.
    /// `None` if the file has no place for it.
    pub(crate) fn add_saved_game(&self, level: &Level, moves: &str) -> Option<Proposal> {
        let insertion = || syntax::insert_saved_game(self.text, self.document, level, moves);
        self.takes_moves().then(|| propose(insertion(), level, moves))?
    }

    /// The formatter's change. Source code is left to its own language's formatter.
    pub(crate) fn tidy(&self) -> Proposal {
        if self.document.format != Format::Slc && self.is_source_code() {
            return Proposal::default();
        }
        Proposal::layout(difference(self.text, &syntax::format_with(self.text, &self.options)))
    }

    /// Saves solutions below their levels in the file on disk, and gives the number stored. The
    /// file may have changed since it was read, as long as it still has those levels.
    pub(crate) fn save_solutions(
        &self,
        reading: &Reading,
        solved: &[Solved],
    ) -> Result<usize, StoreError> {
        let mut stored = 0;
        let plan = |now: &LevelFile| -> Result<Checked, StoreError> {
            let found = self.find_again(now, solved).ok_or(WriteError::Changed)?;
            let addition = now.add_solutions(&found).ok_or(WriteError::Changed)?;
            stored = addition.added_records();
            Ok(now.check(addition)?)
        };
        disk::update(self.path.ok_or(StoreError::NoPlace)?, reading, plan)?;
        Ok(stored)
    }

    /// The same puzzles in a later state of this file, each as near as can be to its old place.
    fn find_again<'a>(
        &self,
        now: &LevelFile<'a>,
        solved: &[Solved<'a>],
    ) -> Option<Vec<Solved<'a>>> {
        let mut free: Vec<Option<&Level>> = now.document.levels().iter().map(Some).collect();
        let find = |&(level, solution): &Solved<'a>| {
            let place = self.document.level_at(level.board_span.start)?;
            // An index below 0 wraps round to one that no level has, like those past the end.
            let steps = 0..=place.max(free.len());
            let mut outwards = steps.flat_map(|step| [place + step, place.wrapping_sub(step)]);
            let is_it = |other: &Level| other.puzzle == level.puzzle;
            let found = outwards.find_map(|at| free.get_mut(at)?.take_if(|other| is_it(other)))?;
            Some((found, solution))
        };
        solved.iter().map(find).collect()
    }

    fn takes_moves(&self) -> bool {
        match self.document.format {
            _ if self.is_source_code() => false,
            Format::Sok | Format::Tiles => true,
            Format::Slc | Format::Source => false,
            // A grid of digits is a game's data, which a line of moves could break. It takes
            // moves only if it holds some already, or is a scratch text that no game can read.
            Format::Numeric => {
                self.path.is_none()
                    || self.document.levels().iter().any(|level| !level.records.is_empty())
            }
        }
    }
}

fn propose(insertion: Insertion, level: &Level, letters: &str) -> Option<Proposal> {
    match insertion {
        Insertion::Edits(edits) => {
            Some(Proposal::new(edits, level, Intent::AddRecord(letters.replace(['[', ']'], ""))))
        }
        Insertion::NotBetter => Some(Proposal::default()),
        Insertion::NeedsSideFile => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const XSB: &str = "#####\n#@$.#\n#####\n";
    const DIGITS: &str =
        "Legend: 1=wall,2=player,3=box,4=goal\n\n1 1 1 1 1\n1 2 3 4 1\n1 1 1 1 1\n";

    fn destination(path: Option<&str>, text: &str) -> String {
        let (document, options) = (&syntax::parse(text), ParseOptions::default());
        match (LevelFile { path: path.map(Path::new), text, document, options }).destination() {
            Ok(Destination::BelowTheLevel) => "below".into(),
            Ok(Destination::SideFile(side_file)) => side_file.path.display().to_string(),
            Err(_) => "nowhere".into(),
        }
    }

    #[test]
    fn a_games_data_gets_a_side_file_unless_it_holds_moves() {
        assert_eq!(destination(Some("a.txt"), XSB), "below");
        assert_eq!(destination(Some("a.txt"), DIGITS), "a.sok");
        assert_eq!(destination(Some("a.txt"), &format!("{DIGITS}\nSolution\nR\n")), "below");
        assert_eq!(destination(Some("a.sok"), DIGITS), "nowhere");
    }

    #[test]
    fn source_code_is_known_by_its_name_or_its_opening() {
        assert_eq!(destination(Some("a.PY"), XSB), "a.sok");
        assert_eq!(destination(Some("a.json"), "[[1,2],[0,3]]"), "a.tiles");
        for opening in ["#!/bin/sh", "const a = `", "A = \"\"\"\\", "load(r#\"", "a = R\"("] {
            assert_eq!(destination(Some("a"), &format!("{opening}\n{XSB}")), "a.sok", "{opening}");
            assert_eq!(destination(None, &format!("{opening}\n{XSB}")), "nowhere", "{opening}");
        }
        for opening in ["name = \"Hall\"", "```", "(see `Hall`", "He said \""] {
            assert_eq!(destination(Some("a.md"), &format!("{opening}\n{XSB}")), "below");
        }
    }
}
