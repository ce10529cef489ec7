//! What the owner asks of the scheduler: which puzzle, how urgently, and within what limits.

use std::sync::Arc;
use std::time::Duration;

use super::allowance::Allowance;
use super::cache::Key;
use crate::improve::Brief;
use crate::puzzle::Solution;
use crate::search::{Objective, Request};
use crate::sokoban::Drawing;

/// A puzzle that the owner wants to know about.
#[derive(Clone, Debug)]
pub(crate) struct SolveRequest {
    pub(crate) key: Key,
    pub(crate) urgency: Urgency,
    pub(crate) request: Request,
    /// The limits of the longest round.
    pub(crate) limits: Allowance,
    /// The level as drawn, if repairs are to be looked for.
    pub(crate) drawing: Option<Drawing>,
    /// The letters of the level's games that are to be searched for the push that lost them.
    pub(crate) games: Vec<Arc<str>>,
    /// The letters of the level's stored solutions that no longer work, and are to be mended.
    pub(crate) broken: Vec<Arc<str>>,
    /// The letters of the best solution that the level had before it was edited.
    pub(crate) previous: Option<Arc<str>>,
    /// The author's solution, if its shortcuts are to be looked for.
    pub(crate) intended: Option<Solution>,
    /// The stored solutions, if their good parts are to be joined.
    pub(crate) stored: Vec<Solution>,
    pub(crate) inquiry: Option<Inquiry>,
}

/// A study of a level that is to go on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inquiry {
    pub(crate) brief: Arc<Brief>,
    /// It stops once it has had this much time in all.
    pub(crate) time: Duration,
}

impl SolveRequest {
    /// The objective that was asked for, as it applies to this kind of puzzle.
    pub(super) fn objective(&self) -> Objective {
        self.key.metric(self.request.objective)
    }
}

/// Why a puzzle is requested, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// A position being played in a preview.
    Play,
    /// Named by the command `solve`.
    Solve,
    /// Named by the command `optimize`.
    Optimize,
    /// Named by the command `mend`.
    Mend,
    /// Named by the command `shortcuts`.
    Shortcuts,
    /// Last edited or under the cursor.
    Focus,
    /// In a file that is to be sorted by difficulty.
    Rate,
    /// In the file named by the command `solveAll`.
    SolveAll,
    /// Close to the cursor or the screen.
    Near,
    /// Anywhere else in an open file.
    Far,
    /// The subject of an inquiry, which waits for the verdicts although the user asked for it.
    Improve,
    /// Not to be solved, but what is known of it is kept.
    Keep,
}

impl Urgency {
    /// Whether the user asked for it, so that it goes on however long they are away.
    pub(crate) fn is_explicit(self) -> bool {
        !matches!(self, Self::Focus | Self::Near | Self::Far | Self::Keep)
    }

    /// Whether running jobs are cancelled to make room for it.
    pub(super) fn preempts(self) -> bool {
        self <= Self::SolveAll
    }

    /// Whether it gets all the workers' threads for one search.
    pub(super) fn runs_alone(self) -> bool {
        matches!(self, Self::Solve | Self::Optimize)
    }
}
