//! One level of one file: the unit of work, and how it is named to the user.

use std::fmt;

use super::Input;
use crate::diagnostic::Diagnostic;
use crate::search::Objective;
use crate::syntax::{Kind, Level};

#[derive(Clone, Copy)]
pub(in crate::cli) struct Job<'a> {
    pub(in crate::cli) input: &'a Input,
    pub(in crate::cli) index: usize,
}

impl<'a> Job<'a> {
    pub(in crate::cli) fn level(&self) -> &'a Level {
        &self.input.document.levels()[self.index]
    }

    pub(in crate::cli) fn number(&self) -> usize {
        self.index + 1
    }

    /// The settings' objective as it applies to this level: tiles have only moves.
    pub(in crate::cli) fn objective(&self) -> Objective {
        match self.level().kind {
            Kind::Sokoban => self.input.settings.request().objective,
            Kind::Sliding => Objective::Moves,
        }
    }

    /// "Level 3 (Its title)".
    pub(in crate::cli) fn heading(&self) -> String {
        crate::render::heading(self.level(), self.index)
    }

    /// Why the level is not playable, if it is not.
    pub(in crate::cli) fn problem(&self) -> Option<&'a Diagnostic> {
        let problems = self.level().problems.iter().filter(|_| self.level().puzzle().is_none());
        problems.min_by_key(|problem| problem.severity)
    }

    pub(in crate::cli) fn is_first(&self) -> bool {
        self.input.selected.first() == Some(&self.index)
    }

    pub(in crate::cli) fn is_last(&self) -> bool {
        self.input.selected.last() == Some(&self.index)
    }
}

impl fmt::Display for Job<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {} of {}", self.number(), self.input.name)
    }
}
