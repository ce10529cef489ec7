//! What every search of the portfolio can do.

use crate::budget::{Budget, Limit};
use crate::grid::Direction;

/// A resumable search.
pub(super) trait Lane: Send {
    /// Does a small piece of work. After an error other than [`Limit::Memory`] it can go on.
    fn step(&mut self, budget: &Budget) -> Result<Step, Limit>;
}

pub(super) enum Step {
    /// The nodes looked at. Lanes weigh them so that a node takes about as long in each.
    Worked(u64),
    Solved(Vec<Direction>),
    /// Only for a lane that compared whole positions and pruned by proved rules alone.
    ProvedUnsolvable,
    /// A lane that prunes on guesses has nothing left to try. That proves nothing.
    GaveUp,
}
