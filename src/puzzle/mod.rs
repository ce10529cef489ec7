//! The two puzzle kinds behind one door, and the replay that every solution must pass.

mod best_board;
mod game;
#[cfg(test)]
mod memory_tests;
mod mend;
mod options;
#[cfg(feature = "cli")]
mod rating;
mod shortcuts;
mod solution;
mod verdict;

use crate::budget::Budget;
use crate::diagnostic::Finding;
use crate::search::{Algorithm, Request, Workload};
use crate::{sliding, sokoban};

pub(crate) use best_board::BestBoard;
pub(crate) use game::Game;
pub use options::SolveOptions;
#[cfg(feature = "cli")]
pub(crate) use rating::Rating;
pub(crate) use shortcuts::{Shortcut, Shortcuts};
pub use solution::{Solution, VerifyError};
pub use verdict::{Proof, Verdict};

/// A playable level of either kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// A Sokoban level.
    Sokoban(sokoban::Board),
    /// A sliding-tile board.
    Sliding(sliding::Board),
}

impl Puzzle {
    /// Searches within the options' limits. A solution in the verdict has been replayed.
    pub fn solve(&self, options: &SolveOptions) -> Verdict {
        self.search(&options.request, &options.budget())
    }

    /// Replays `moves`: the letters `l`, `u`, `r` and `d` in either case, which give the way that
    /// the player or the tile moves. White space is skipped.
    pub fn verify(&self, moves: &str) -> Result<Solution, VerifyError> {
        Solution::replay(self, moves)
    }

    /// Shortens `moves`, which must solve the puzzle, within the options' limits. The result has
    /// been replayed, and is never worse than `moves`.
    pub fn optimize(&self, moves: &str, options: &SolveOptions) -> Result<Solution, VerifyError> {
        let given = self.verify(moves)?;
        let verdict = self.shorten(&given, &options.request, &options.budget());
        Ok(verdict.solution().cloned().unwrap_or(given))
    }

    /// What proves the puzzle unsolvable without search.
    pub(crate) fn lint(&self) -> Vec<Finding> {
        match self {
            Self::Sokoban(board) => sokoban::lint::deadlocks(board),
            Self::Sliding(board) => Vec::from_iter(sliding::lint(board)),
        }
    }

    pub(crate) fn search(&self, request: &Request, budget: &Budget) -> Verdict {
        let verdict = Verdict::confirm(self, request.objective, || match self {
            Self::Sokoban(board) => {
                // Tile tables that no search is using would only take this one's memory.
                sliding::make_room(budget.memory());
                sokoban::solve(board, request, budget)
            }
            Self::Sliding(board) => sliding::solve(board, request, budget),
        });
        verdict.log("search", budget);
        verdict
    }

    /// A search, with the counts of its queue if it is by a textbook method.
    pub(crate) fn study(&self, request: &Request, budget: &Budget) -> (Verdict, Option<Workload>) {
        if request.algorithm == Algorithm::Auto {
            return (self.search(request, budget), None);
        }
        let mut work = Workload::default();
        let verdict = Verdict::confirm(self, request.objective, || match self {
            Self::Sokoban(board) => sokoban::study(board, request, budget, &mut work),
            Self::Sliding(board) => sliding::study(board, request, budget, &mut work),
        });
        (verdict, Some(work))
    }

    /// Shortens a solution of this puzzle. The verdict is solved, and never worse.
    pub(crate) fn shorten(&self, given: &Solution, request: &Request, budget: &Budget) -> Verdict {
        self.shorten_with(given, &[], request, budget)
    }

    /// The same, with any parts of `others` that are better. Those are no better as a whole, and
    /// help only with Sokoban.
    pub(crate) fn shorten_with(
        &self,
        given: &Solution,
        others: &[Solution],
        request: &Request,
        budget: &Budget,
    ) -> Verdict {
        let verdict = Verdict::confirm(self, request.objective, || match self {
            Self::Sokoban(board) => {
                sliding::make_room(budget.memory());
                let others = others.iter().filter(|other| other.letters() != given.letters());
                let all = Vec::from_iter(std::iter::once(given).chain(others).map(Solution::steps));
                sokoban::optimize(board, &all, request, budget)
            }
            Self::Sliding(board) => sliding::optimize(board, &given.steps(), request, budget),
        });
        verdict.log("shortening", budget);
        match verdict.solution() {
            Some(found) if !given.beats(found, request.objective) => verdict,
            _ => {
                Verdict::Solved(given.clone().with_bound(request.objective, verdict.lower_bound()))
            }
        }
    }
}
