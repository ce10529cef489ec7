//! `--write`: gathers a file's solutions, and saves them once its last level is known.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Answer;
use crate::cli::input::Input;
use crate::cli::{Status, terminal};
use crate::diagnostic::count;
use crate::puzzle::Solution;
use crate::syntax::file::{self, WriteError};
use crate::syntax::{self, Format, Insertion, Level};
use crate::text;

#[derive(Default)]
pub(super) struct Store {
    /// By level index, for the file in hand.
    found: Vec<(usize, Solution)>,
    /// Those written so far. One that is an input too has changed since it was read, by our hand.
    sidecars: Vec<PathBuf>,
    pub(super) status: Status,
}

/// Refuses, before any time is spent on search, a file that could not be saved afterwards.
pub(super) fn check_writable(input: &Input) -> anyhow::Result<()> {
    let path = input.path.as_ref().context("--write needs a file, not standard input")?;
    match input.sidecar() {
        Some(sidecar) => {
            ensure!(
                sidecar != *path,
                "cannot write {}: its format has no place for solutions",
                input.name
            );
            Ok(())
        }
        None if path.metadata()?.permissions().readonly() => {
            Err(WriteError::ReadOnly).context(cannot_write(path))
        }
        None => input.source.check_writable().context(cannot_write(path)),
    }
}

impl Store {
    pub(super) fn take(&mut self, answer: &Answer) {
        let job = answer.job;
        self.found.extend(answer.solution().map(|solution| (job.index, solution.clone())));
        if job.is_last() && !self.found.is_empty() {
            match self.save(job.input) {
                Ok(outcome) => terminal::note(outcome),
                Err(error) => self.status = Status::report(&error),
            }
        }
    }

    /// Says what it did.
    fn save(&mut self, input: &Input) -> anyhow::Result<String> {
        let found = std::mem::take(&mut self.found);
        let levels = input.document.levels();
        let solved =
            Vec::from_iter(found.iter().map(|(index, solution)| (&levels[*index], solution)));
        let path = input.path.as_ref().expect("it was checked for writing");
        let sidecar =
            input.sidecar().or_else(|| self.sidecars.contains(path).then(|| path.clone()));
        let target = sidecar.as_ref().unwrap_or(path);
        let stored = match &sidecar {
            Some(sidecar) => save_beside(input, sidecar, &solved),
            None => save_within(input, path, &solved),
        };
        let outcome = match stored.with_context(|| cannot_write(target))? {
            Some(what) => format!("stored {what} in {}", target.display()),
            None => format!("{} already holds solutions as good as these", target.display()),
        };
        self.sidecars.extend(sidecar);
        Ok(outcome)
    }
}

fn save_within(
    input: &Input,
    path: &Path,
    solved: &[(&Level, &Solution)],
) -> anyhow::Result<Option<String>> {
    let insertions = solved.iter().filter_map(|(level, solution)| {
        match syntax::insert_solution(input.text(), &input.document, level, solution) {
            Insertion::Edits(edits) => Some(edits),
            Insertion::NotBetter | Insertion::NeedsSidecar => None,
        }
    });
    let insertions = Vec::from_iter(insertions);
    if insertions.is_empty() {
        return Ok(None);
    }
    input.source.clone().save(path, &text::apply(input.text(), &insertions.concat()))?;
    Ok(Some(count(insertions.len(), "solution", "solutions")))
}

fn save_beside(
    input: &Input,
    path: &Path,
    solved: &[(&Level, &Solution)],
) -> anyhow::Result<Option<String>> {
    let old = path.try_exists()?.then(|| Input::read(path, input.settings.clone())).transpose()?;
    ensure!(old.iter().all(|old| old.document.format == Format::Sok), "it is not in SOK format");
    let Some(text) = syntax::sidecar(old.as_ref().map_or("", Input::text), solved) else {
        return Ok(None);
    };
    match old {
        Some(mut old) => old.source.save(path, &text)?,
        None => file::write(path, text.as_bytes())?,
    }
    Ok(Some("the solutions".into()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
