//! A solution, which only a replay can make.

use super::game::Played;
use super::{Game, Puzzle};
use crate::grid::Direction;
use crate::search::Objective;
use crate::sliding;
use crate::sokoban::Score;

/// Moves that a plain replay has shown to solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    letters: String,
    detail: Detail,
    /// A proved lower bound on the length of any solution, and the metric that it is in.
    bound: Option<(Objective, usize)>,
    /// Whether it was wanted for its box lines. Only then are they a reason to store it.
    is_for_box_lines: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Detail {
    Sokoban(Score),
    /// The board at the start, from which the later ones are played again when asked for.
    Sliding(sliding::Board),
}

/// Why some moves are not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// A step cannot be taken.
    #[error("step {step}: {reason}")]
    #[non_exhaustive]
    IllegalMove {
        /// Counted from 1.
        step: usize,
        /// What is in the way.
        reason: String,
    },
    /// Every step is legal, but the puzzle is not solved at the end.
    #[error("the moves end before the puzzle is solved")]
    Incomplete,
}

impl Solution {
    pub(super) fn replay(puzzle: &Puzzle, moves: &str) -> Result<Self, VerifyError> {
        let mut game = Game::new(puzzle);
        let Played { letters, stopped_by } = game.play(moves);
        if let Some(illegal) = stopped_by {
            let step = letters.len() + 1;
            return Err(VerifyError::IllegalMove { step, reason: illegal.to_string() });
        }
        if !game.is_solved() {
            return Err(VerifyError::Incomplete);
        }
        let detail = match (game, puzzle) {
            (Game::Sokoban(game), _) => Detail::Sokoban(game.score()),
            (_, Puzzle::Sliding(start)) => Detail::Sliding(start.clone()),
            _ => unreachable!("a game is of its puzzle's kind"),
        };
        Ok(Self { letters, detail, bound: None, is_for_box_lines: false })
    }

    /// The moves. For Sokoban they are LURD with capitals for pushes; for tiles each letter is
    /// the direction that a tile slides.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// The number of moves, pushes included.
    pub fn moves(&self) -> usize {
        self.letters.len()
    }

    /// The number of pushes; `None` for tiles.
    pub fn pushes(&self) -> Option<usize> {
        self.score().map(|score| score.pushes)
    }

    /// The metric in which the solution is proved shortest, if it is.
    pub fn optimal(&self) -> Option<Objective> {
        let (objective, bound) = self.bound?;
        (bound == self.length(objective)).then_some(objective)
    }

    /// Every board from the start to the goal; `None` for Sokoban.
    pub fn boards(&self) -> Option<impl Iterator<Item = sliding::Board> + '_> {
        let start = self.sliding_start()?;
        let later = self
            .directions()
            .scan(start.clone(), |board, direction| board.slide(direction).map(|_| board.clone()));
        Some(std::iter::once(start.clone()).chain(later))
    }

    /// The tiles moved, in order; `None` for Sokoban.
    pub(crate) fn tiles(&self) -> Option<Vec<u16>> {
        let mut board = self.sliding_start()?.clone();
        self.directions().map(|direction| board.slide(direction)).collect()
    }

    /// The six scores; `None` for tiles.
    pub(crate) fn score(&self) -> Option<Score> {
        match self.detail {
            Detail::Sokoban(score) => Some(score),
            Detail::Sliding(_) => None,
        }
    }

    pub(crate) fn steps(&self) -> Vec<Direction> {
        self.directions().collect()
    }

    /// The length in the objective's metric.
    pub(crate) fn length(&self, objective: Objective) -> usize {
        self.rank(objective)[0]
    }

    /// Whether this is strictly better, with the field's tie-breaks.
    pub(crate) fn beats(&self, other: &Self, objective: Objective) -> bool {
        self.rank(objective) < other.rank(objective)
    }

    /// Whether it beats all the others in moves or in pushes, or in box lines if it is for those.
    pub(crate) fn is_record_among(&self, others: &[Self]) -> bool {
        let counts =
            |&objective: &Objective| objective != Objective::BoxLines || self.is_for_box_lines;
        let mut objectives = Objective::ALL.into_iter().filter(counts);
        objectives.any(|objective| others.iter().all(|other| self.beats(other, objective)))
    }

    /// This solution, wanted for whatever another was.
    pub(crate) fn in_place_of(self, other: &Self) -> Self {
        Self { is_for_box_lines: other.is_for_box_lines, ..self }
    }

    /// The best of several; the first of them, if some are equally good.
    pub(crate) fn best<'a>(
        solutions: impl IntoIterator<Item = &'a Self>,
        objective: Objective,
    ) -> Option<&'a Self> {
        solutions.into_iter().min_by_key(|solution| solution.rank(objective))
    }

    pub(super) fn lower_bound(&self) -> Option<usize> {
        self.bound.map(|(_, bound)| bound)
    }

    /// Attaches a proved lower bound. One that the replay refutes is dropped.
    pub(super) fn with_bound(mut self, objective: Objective, bound: Option<usize>) -> Self {
        // Tiles have no pushes, so their bound is always in moves.
        let objective = if self.score().is_some() { objective } else { Objective::Moves };
        self.is_for_box_lines = objective == Objective::BoxLines;
        debug_assert!(bound.is_none_or(|bound| bound <= self.length(objective)));
        self.bound =
            bound.filter(|&bound| bound <= self.length(objective)).map(|bound| (objective, bound));
        self
    }

    /// A key that sorts better solutions first: the objective's score, then the five others.
    pub(crate) fn rank(&self, objective: Objective) -> [usize; 6] {
        self.score().map_or([self.moves(); 6], |score| score.rank(objective))
    }

    fn directions(&self) -> impl Iterator<Item = Direction> {
        self.letters.chars().filter_map(Direction::from_letter)
    }

    fn sliding_start(&self) -> Option<&sliding::Board> {
        match &self.detail {
            Detail::Sliding(start) => Some(start),
            Detail::Sokoban(_) => None,
        }
    }
}
