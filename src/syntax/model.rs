//! A parsed file: its levels, where each stands in the text, and what is wrong with them.

use crate::diagnostic::{Diagnostic, Finding};
use crate::grid::{Cell, Direction};
use crate::puzzle::Puzzle;
use crate::sliding::Goal;
use crate::sokoban::{Drawing, Square};
use crate::text::Span;

/// What the settings say about reading. A line in the file wins over either.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ParseOptions {
    pub(crate) goal: Goal,
    pub(crate) legend: Option<Legend>,
}

/// A private alphabet, such as `0=floor,1=wall,2=goal,3=box,4=player,5=box-on-goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend(Vec<(char, Square)>);

impl std::str::FromStr for Legend {
    type Err = String;

    fn from_str(_text: &str) -> Result<Self, String> {
        Ok(Self(Vec::new()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// XSB, SOK and their relatives.
    Sok,
    Slc,
    Numeric,
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sokoban,
    Sliding,
}

/// A level file.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) format: Format,
    pub(crate) levels: Vec<Level>,
    /// Problems that belong to no level.
    pub(crate) problems: Vec<Diagnostic>,
}

impl Document {
    /// The levels in file order, playable or not.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The index of the level that a cursor at `offset` is in or nearest below.
    pub(crate) fn level_at(&self, offset: usize) -> Option<usize> {
        let after = self.levels.partition_point(|level| level.span.start <= offset);
        (!self.levels.is_empty()).then(|| after.saturating_sub(1))
    }
}

/// One level of a file.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) kind: Kind,
    /// From its title to its last note or stored solution.
    pub(crate) span: Span,
    pub(crate) board_span: Span,
    pub(crate) title: Option<String>,
    /// A Sokoban level as drawn, playable or not.
    pub(crate) drawing: Option<Drawing>,
    /// `None` while the level is unplayable; `problems` then says why.
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) records: Vec<Record>,
}

impl Level {
    /// The level's title, if the file gives one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The puzzle, unless the level is not playable.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// The text that draws a cell; `None` past the end of a short row.
    pub(crate) fn cell_span(&self, _cell: Cell) -> Option<Span> {
        None
    }

    pub(crate) fn cell_at(&self, _offset: usize) -> Option<Cell> {
        None
    }

    /// A finding at its places in the text: one diagnostic for each blamed cell.
    pub(crate) fn locate(&self, _finding: &Finding) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// A stored solution or saved game.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The title and the moves.
    pub(crate) span: Span,
    pub(crate) moves_span: Span,
    pub(crate) title: Option<String>,
    /// The moves with run lengths expanded, in the case that they were typed in.
    pub(crate) letters: String,
    /// The number of steps before a `*` mark.
    pub(crate) mark: Option<usize>,
    /// Whether its title calls it a solution, so that it must finish the level.
    pub(crate) claims_solution: bool,
    /// Reverse play, which is never replayed forwards.
    pub(crate) reverse: bool,
    /// The figures in its title, moves first, and where they stand.
    pub(crate) claimed_score: Option<(Vec<usize>, Span)>,
}

impl Record {
    /// The letter that gives a step, counted from 0.
    pub(crate) fn step_span(&self, _step: usize) -> Span {
        self.moves_span
    }

    pub(crate) fn step_at(&self, _offset: usize) -> Option<usize> {
        None
    }
}
