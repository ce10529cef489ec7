//! Finds the levels that are the same puzzle, across open files and files on disk.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{self as lsp, Location, Range, Url};

use super::{file_name, path_of};
use crate::analysis::diagnostics::best_stored;
use crate::analysis::duplicates::{self, Fingerprint};
use crate::diagnostic::{Code, Diagnostic};
use crate::lsp::document::Place;
use crate::lsp::positions::to_lsp;
use crate::lsp::session::Session;
use crate::puzzle::Solution;
use crate::text::Span;

#[derive(Default)]
pub(super) struct Twins {
    prints: HashMap<Url, Vec<Option<Fingerprint>>>,
    levels: FxHashMap<u128, Vec<Twin>>,
}

#[derive(Clone)]
struct Twin {
    file: Rc<Url>,
    index: usize,
    print: Fingerprint,
}

impl Twins {
    pub(super) fn enter(&mut self, file: &Url, new: Vec<Option<Fingerprint>>) -> BTreeSet<Url> {
        let old = self.prints.remove(file).unwrap_or_default();
        let shared = Rc::new(file.clone());
        let mut sharing = BTreeSet::new();
        for index in 0..old.len().max(new.len()) {
            let [was, is] = [&old, &new].map(|prints| prints.get(index).copied().flatten());
            if let Some(was) = was.filter(|_| was != is) {
                self.leave(was.hash, file, index);
            }
            if let Some(print) = is.filter(|_| was != is) {
                let twin = Twin { file: shared.clone(), index, print };
                self.levels.entry(print.hash).or_default().push(twin);
            }
            // Even an unchanged twin may have moved, which changes the link to it.
            let prints = [is, was.filter(|_| was != is)];
            for twin in prints.iter().flatten().flat_map(|print| self.of(print)) {
                if *twin.file != *file && !sharing.contains(&*twin.file) {
                    sharing.insert(Url::clone(&twin.file));
                }
            }
        }
        if !new.is_empty() {
            self.prints.insert(file.clone(), new);
        }
        sharing
    }

    fn leave(&mut self, hash: u128, file: &Url, index: usize) {
        let twins = self.levels.entry(hash).or_default();
        twins.retain(|twin| twin.index != index || *twin.file != *file);
        if twins.is_empty() {
            self.levels.remove(&hash);
        }
    }

    fn of(&self, print: &Fingerprint) -> &[Twin] {
        self.levels.get(&print.hash).map_or(&[], Vec::as_slice)
    }
}

impl Session {
    /// `duplicate-level` on each level of the file that has an earlier twin. Open files count as
    /// later than the rest, so that the warning shows where the author is working.
    pub(in crate::lsp) fn duplicates(&self, file: &Url) -> Vec<lsp::Diagnostic> {
        let twins = &self.workspace.twins;
        let prints = twins.prints.get(file).into_iter().flatten().enumerate();
        let found = prints.filter_map(|(index, print)| {
            let all = Some(twins.of(print.as_ref()?)).filter(|all| all.len() > 1)?;
            let others = all.iter().filter(|twin| !are_companions(file, &twin.file));
            let first = others.min_by_key(|twin| {
                (self.buffers.contains_key(&twin.file), twin.file.as_str(), twin.index)
            })?;
            let is_itself = *first.file == *file && first.index == index;
            self.duplicate(file, index, print.as_ref()?, Some(first).filter(|_| !is_itself)?)
        });
        found.collect()
    }

    /// The stored solutions of a level's twins, turned to fit it, each with its twin's name.
    pub(in crate::lsp) fn twin_solutions(
        &self,
        file: &Url,
        place: Place,
    ) -> Vec<(String, Solution)> {
        let twins = place.slot.fingerprint.iter().flat_map(|print| self.workspace.twins.of(print));
        let others = twins.filter(|twin| *twin.file != *file || twin.index != place.index);
        let carried = others.filter_map(|twin| {
            let (puzzle, solution) = match self.buffers.get(&twin.file) {
                Some(buffer) => {
                    let level = buffer.place(twin.index)?.level;
                    let stored = best_stored(level, buffer.settings().request().objective)?;
                    (level.puzzle()?.clone(), stored)
                }
                None => *self.workspace.file(&twin.file)?.levels.get(twin.index)?.solved.clone()?,
            };
            let carried = duplicates::carry_solution(&puzzle, place.level.puzzle()?, &solution)?;
            Some((twin.name(file), carried))
        });
        carried.take(8).collect()
    }

    fn duplicate(
        &self,
        file: &Url,
        index: usize,
        print: &Fingerprint,
        twin: &Twin,
    ) -> Option<lsp::Diagnostic> {
        let settings = match self.buffers.get(file) {
            Some(buffer) => buffer.settings(),
            None => &self.workspace.file(file)?.settings,
        };
        let message = duplicates::message(&twin.name(file), print.symmetry != twin.print.symmetry);
        let graded =
            settings.grade(Diagnostic::new(Code::DuplicateLevel, Span::default(), message))?;
        let uri = self.buffers.get(&twin.file).map_or(&*twin.file, |buffer| &buffer.uri);
        let location = Location::new(uri.clone(), self.board_range(&twin.file, twin.index)?);
        let link = lsp::DiagnosticRelatedInformation { location, message: "its twin".into() };
        Some(to_lsp(self.board_range(file, index)?, vec![link], graded))
    }

    fn board_range(&self, file: &Url, index: usize) -> Option<Range> {
        match self.buffers.get(file) {
            Some(buffer) => Some(buffer.place(index)?.range()),
            None => Some(self.workspace.file(file)?.levels.get(index)?.range),
        }
    }
}

impl Twin {
    fn name(&self, seen_from: &Url) -> String {
        match *self.file == *seen_from {
            true => format!("level {}", self.index + 1),
            false => format!("level {} of {}", self.index + 1, file_name(&self.file)),
        }
    }
}

/// Whether two files differ only in their extension, as a file and its solutions or its
/// conversion do. Those are meant to hold the same levels.
fn are_companions(one: &Url, other: &Url) -> bool {
    let stem = |file| path_of(file).map(|path| path.with_extension(""));
    one != other && stem(one).is_some_and(|stem_of_one| Some(stem_of_one) == stem(other))
}
