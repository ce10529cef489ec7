//! Turns the paths on the command line into parsed files, each with its own settings.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

use anyhow::{Context, anyhow, ensure};
use encoding_rs::UTF_8;

use super::Status;
use super::flags::LevelRange;
use crate::budget::{Lease, Memory};
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::syntax::file::{self, Source};
use crate::syntax::{self, Document, Format, Level};
use crate::text::LineIndex;

/// The bytes that a parsed file takes for each byte of its text, as measured on real collections.
const PARSED_SIZE: usize = 8;

pub(super) struct Inputs {
    pub(super) files: Vec<Input>,
    /// `CouldNotRun` if a path was left out, which the user has been told.
    pub(super) status: Status,
}

pub(super) struct Input {
    pub(super) name: String,
    /// `None` for standard input.
    pub(super) path: Option<PathBuf>,
    pub(super) source: Source,
    pub(super) document: Document,
    pub(super) settings: Settings,
    /// The indices of the levels to work on.
    pub(super) selected: Range<usize>,
    lines: OnceLock<LineIndex>,
}

/// One level of one file.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) input: &'a Input,
    pub(super) index: usize,
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether a walk through a folder opens the file.
pub(super) fn may_hold_levels(path: &Path) -> bool {
    syntax::is_level_path(path)
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

impl Inputs {
    /// Reads every file before any work starts. One that cannot be used costs only itself.
    pub(super) fn load(
        paths: &[PathBuf],
        levels: Option<LevelRange>,
        flags: &Settings,
    ) -> anyhow::Result<Self> {
        let mut inputs = Self { files: Vec::new(), status: Status::Success };
        for path in paths {
            if !is_standard_input(path) && path.is_dir() {
                inputs.add_folder(path, flags)?;
            } else {
                let settings = flags.over(&Settings::discover(path)?);
                inputs.add(Input::read(path, settings).and_then(Input::with_levels));
            }
        }
        let mut seen = HashSet::new();
        inputs.files.retain(|input| seen.insert(input.identity()));
        if let Some(levels) = levels {
            inputs.select(levels)?;
        }
        Ok(inputs)
    }

    fn add_folder(&mut self, folder: &Path, flags: &Settings) -> anyhow::Result<()> {
        let before = self.files.len();
        for entry in ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build() {
            match entry
                .map(|entry| entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned())
            {
                Ok(path) if may_hold_levels(&path) && path.is_file() => {
                    match Input::read(&path, flags.over(&Settings::discover(&path)?)) {
                        Ok(input) if !input.belongs_in_walk(&path) => {}
                        input => self.add(input),
                    }
                }
                Ok(_) => {}
                Err(error) => self.add(Err(error.into())),
            }
        }
        if self.files.len() == before {
            self.add(Err(anyhow!("{} holds no level file", folder.display())));
        }
        Ok(())
    }

    fn add(&mut self, input: anyhow::Result<Input>) {
        match input {
            Ok(input) => self.files.push(input),
            Err(error) => self.status = Status::report(&error),
        }
    }

    /// A range may run past the end of a file, so that a batch can be cut into equal parts.
    fn select(&mut self, levels: LevelRange) -> anyhow::Result<()> {
        let longest = self.files.iter().max_by_key(|input| input.selected.end);
        if let Some(Input { name, selected, .. }) = longest {
            let LevelRange { first, .. } = levels;
            ensure!(
                first <= selected.end,
                "there is no level {first}: {name} has {}",
                selected.end
            );
        }
        for input in &mut self.files {
            input.selected = levels.first - 1..levels.last.min(input.selected.end);
        }
        Ok(())
    }

    /// Leaves out, with an error, the files whose levels could not be read.
    pub(super) fn readable(mut self) -> Self {
        for input in std::mem::take(&mut self.files) {
            self.add(match input.blocker() {
                Some(problem) => {
                    let (line, _) = input.position(problem.span.start);
                    Err(anyhow!(
                        "{}:{line}: {} [{}]",
                        input.name,
                        problem.message,
                        problem.code.name()
                    ))
                }
                None => Ok(input),
            });
        }
        self
    }

    pub(super) fn jobs(&self) -> Vec<Job<'_>> {
        self.files.iter().flat_map(Input::jobs).collect()
    }

    /// Threads and memory belong to the process, so the first file's settings decide them.
    pub(super) fn thread_count(&self) -> usize {
        self.files.first().map_or(1, |input| input.settings.thread_count())
    }

    /// The process's one allowance, and the part of it that the parsed files take.
    pub(super) fn memory(&self) -> (Memory, Lease) {
        let memory = self.files.first().map_or(Memory::new(0), |input| input.settings.memory());
        let text: usize = self.files.iter().map(|input| input.text().len()).sum();
        let mut lease = memory.lease();
        lease.grow((text * PARSED_SIZE).min(memory.available())).expect("that much is available");
        (memory, lease)
    }
}

impl Input {
    pub(super) fn read(path: &Path, settings: Settings) -> anyhow::Result<Self> {
        let path = Some(path).filter(|path| !is_standard_input(path));
        let name = path.map_or("-".into(), |path| path.display().to_string());
        let encoding = settings.encoding.unwrap_or(UTF_8);
        let source = match path {
            Some(path) => file::read(path, encoding),
            None => file::read_from(io::stdin().lock(), encoding),
        };
        let source = source.with_context(|| format!("cannot read {name}"))?;
        let mut document = syntax::parse_with(&source.text, &settings.parse_options());
        document.problems.extend(source.problem.clone());
        let (path, selected) = (path.map(Path::to_owned), 0..document.levels().len());
        Ok(Self { name, path, source, document, settings, selected, lines: OnceLock::new() })
    }

    /// An error if there is neither a level nor a diagnostic that says why not.
    fn with_levels(self) -> anyhow::Result<Self> {
        let name = if self.path.is_some() { &self.name } else { "standard input" };
        ensure!(!self.selected.is_empty() || self.blocker().is_some(), "{name} holds no level");
        Ok(self)
    }

    /// The error that kept a file's levels from being read.
    fn blocker(&self) -> Option<&Diagnostic> {
        let mut problems = self.document.problems.iter();
        problems.find(|problem| {
            problem.severity == Severity::Error && self.document.levels().is_empty()
        })
    }

    fn belongs_in_walk(&self, path: &Path) -> bool {
        if syntax::is_level_path(path) {
            !self.selected.is_empty() || self.blocker().is_some()
        } else {
            syntax::holds_levels(self.text(), &self.settings.parse_options())
        }
    }

    /// The same for two names of one file.
    fn identity(&self) -> Option<PathBuf> {
        self.path.as_ref().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()))
    }

    pub(super) fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.selected.clone().map(|index| Job { input: self, index })
    }

    /// Where the solutions go, if the file's own format has no place for them.
    pub(super) fn sidecar(&self) -> Option<PathBuf> {
        let needs_one = matches!(self.document.format, Format::Slc | Format::Numeric);
        self.path.as_ref().filter(|_| needs_one).map(|path| path.with_extension("sok"))
    }

    pub(super) fn text(&self) -> &str {
        &self.source.text
    }

    pub(super) fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text()))
    }

    /// The line and the column in characters, both from 1.
    pub(super) fn position(&self, offset: usize) -> (usize, usize) {
        let number = self.lines().line_of(offset);
        let start = self.lines().line(number).map_or(offset, |line| line.start);
        (number + 1, self.text()[start..offset].chars().count() + 1)
    }
}

impl<'a> Job<'a> {
    pub(super) fn level(&self) -> &'a Level {
        &self.input.document.levels()[self.index]
    }

    pub(super) fn number(&self) -> usize {
        self.index + 1
    }

    /// "Level 3 (Its title)".
    pub(super) fn heading(&self) -> String {
        let plain = format!("Level {}", self.number());
        match self.level().title() {
            Some(title) if title != plain && title != self.number().to_string() => {
                format!("{plain} ({title})")
            }
            _ => plain,
        }
    }

    /// Why the level is not playable, if it is not.
    pub(super) fn problem(&self) -> Option<&'a Diagnostic> {
        let problems = self.level().problems.iter().filter(|_| self.level().puzzle().is_none());
        problems.min_by_key(|problem| problem.severity)
    }

    pub(super) fn is_first(&self) -> bool {
        self.index == self.input.selected.start
    }

    pub(super) fn is_last(&self) -> bool {
        self.index + 1 == self.input.selected.end
    }
}

impl fmt::Display for Job<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {} of {}", self.number(), self.input.name)
    }
}
