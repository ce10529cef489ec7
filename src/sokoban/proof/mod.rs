//! Proves a level unsolvable, and finds the smallest cause.

mod blame;
mod fatal_step;
mod subset;
#[cfg(test)]
mod tests;
mod trials;
mod unravel;

use super::Board;
use super::engine::Maze;
use super::exact::{MOST_BOXES, Metric, Move, Search};
use crate::budget::{Budget, Limit};
use crate::diagnostic::{Cause, Finding};
use subset::{Relaxation, Subset};
use trials::Trials;
use unravel::Unravelling;

pub(super) use blame::all_tried;
pub(crate) use fatal_step::first_dead_step;

/// How a level came to be decided.
pub(super) enum Decision<const N: usize> {
    /// The complete search came upon a solution.
    Solved(Vec<Move>),
    Dead(Evidence<N>),
}

/// What proved a level dead. The default is a complete search of which nothing more is known.
#[derive(Default)]
pub(super) struct Evidence<const N: usize> {
    dead_subset: Option<Subset<N>>,
    positions: Option<usize>,
    /// Whether it was shown by unravelling, which a plain search may be too slow to repeat.
    is_tangled: bool,
}

/// Three resumable attempts at a proof, for a level that the lint has passed. Each is set up on its
/// first turn, so a level that is solved at once pays for none. They are boxed, since on the
/// largest boards they would crowd the stack.
pub(super) struct Prover<'a, const N: usize> {
    board: &'a Board,
    relaxation: Option<Box<Relaxation<N>>>,
    trials: Option<Trials>,
    unravelling: Option<Box<Unravelling<N>>>,
    search: Option<Box<Search<N>>>,
    lower_bound: Option<usize>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self {
            board,
            relaxation: None,
            trials: None,
            unravelling: None,
            search: None,
            lower_bound: None,
        }
    }

    /// Looks for a dead subset. `None` when there is nothing left to try.
    pub(super) fn try_subsets(&mut self, budget: &Budget) -> Result<Option<Decision<N>>, Limit> {
        let relaxation =
            self.relaxation.get_or_insert_with(|| Box::new(Relaxation::new(self.board)));
        let trials = match &mut self.trials {
            Some(trials) => trials,
            None => self.trials.insert(Trials::new(relaxation, budget)?),
        };
        Ok(trials.run(relaxation, budget)?.map(|(dead_subset, positions)| {
            let (dead_subset, positions) = (Some(dead_subset), Some(positions));
            Decision::Dead(Evidence { dead_subset, positions, is_tangled: false })
        }))
    }

    /// Tries to unravel the level. `None` if that shows nothing, or it has too many boxes.
    pub(super) fn unravel(&mut self, budget: &Budget) -> Result<Option<Decision<N>>, Limit> {
        let relaxation =
            self.relaxation.get_or_insert_with(|| Box::new(Relaxation::new(self.board)));
        let boxes = relaxation.maze.boxes;
        let mut unravelling = match self.unravelling.take() {
            Some(unravelling) => unravelling,
            None if boxes.count() > MOST_BOXES => return Ok(None),
            None => Box::new(Unravelling::new(relaxation, boxes, budget)?),
        };
        let result = unravelling.run(relaxation, budget);
        self.unravelling = result.is_err_and(|limit| limit != Limit::Memory).then_some(unravelling);
        Ok(result?.map(|dead_subset| {
            Decision::Dead(Evidence {
                dead_subset: Some(dead_subset),
                positions: None,
                is_tangled: true,
            })
        }))
    }

    /// Searches the whole level from both ends. `None` if it has too many boxes.
    pub(super) fn search(&mut self, budget: &Budget) -> Result<Option<Decision<N>>, Limit> {
        let mut search = match self.search.take() {
            Some(search) => search,
            None if self.board.boxes().len() > MOST_BOXES => return Ok(None),
            None => Box::new(Search::new(&Maze::new(self.board), Metric::PUSHES_ONLY, budget)?),
        };
        let result = search.run(budget);
        let decision = match search.solution() {
            Some(pushes) => Some(Decision::Solved(pushes)),
            None => result.is_ok().then(|| {
                Decision::Dead(Evidence {
                    positions: Some(search.positions()),
                    ..Evidence::default()
                })
            }),
        };
        self.lower_bound = Some(search.lower_bound());
        // A search that has run out of memory cannot be resumed, so it is dropped.
        self.search = (result != Err(Limit::Memory)).then_some(search);
        if decision.is_some() { Ok(decision) } else { result.map(|()| None) }
    }

    /// No solution has fewer pushes, and so none has fewer moves.
    pub(super) fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }
}

impl<const N: usize> Evidence<N> {
    /// The smallest cause that a little more search finds.
    pub(super) fn explain(self, board: &Board, budget: &Budget) -> Finding {
        if board.boxes() == board.goals() {
            return Finding::new(Cause::StartsSolved, vec![]);
        }
        blame::explain(&mut Relaxation::new(board), self, budget)
    }
}
