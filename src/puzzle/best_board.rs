//! How far a search has got with a level that it has not solved.

use super::{Game, Puzzle};
use crate::grid::Direction;
use crate::sokoban::{Board, Square};

/// A Sokoban position with more boxes on goals than the start has, but not all. Only a replay
/// makes one, so the player can reach it. Nothing says that it can be solved from there.
#[derive(Clone, Debug)]
pub(crate) struct BestBoard {
    letters: String,
    board: Board,
}

impl BestBoard {
    /// `None` if a step is illegal, or if the steps gain nothing or solve the level.
    pub(crate) fn replay(puzzle: &Puzzle, steps: &[Direction]) -> Option<Self> {
        let Puzzle::Sokoban(start) = puzzle else { return None };
        let mut game = Game::new(puzzle);
        let letters = steps.iter().map(|&step| game.step(step).ok()).collect::<Option<_>>()?;
        let Puzzle::Sokoban(board) = game.position() else { return None };
        (on_goals(&board) > on_goals(start) && !game.is_solved()).then_some(Self { letters, board })
    }

    /// The moves that lead here from the start.
    pub(crate) fn letters(&self) -> &str {
        &self.letters
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn boxes(&self) -> usize {
        self.board.squares().count(Square::has_box)
    }

    pub(crate) fn boxes_on_goals(&self) -> usize {
        on_goals(&self.board)
    }
}

fn on_goals(board: &Board) -> usize {
    board.squares().count(|square| square.has_box() && square.is_goal())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replay(letters: &str) -> Option<(String, usize, usize)> {
        let puzzle = Puzzle::Sokoban(Board::picture("######\n#@$ .#\n# $ .#\n######"));
        let steps: Vec<_> = letters.chars().filter_map(Direction::from_letter).collect();
        let best = BestBoard::replay(&puzzle, &steps)?;
        Some((best.letters().into(), best.boxes_on_goals(), best.boxes()))
    }

    #[test]
    fn the_boxes_are_counted_after_a_replay() {
        assert_eq!(replay("rrl"), Some(("RRl".into(), 1, 2)));
    }

    #[test]
    fn illegal_steps_no_gain_and_a_solution_make_no_best_board() {
        assert_eq!(["rrr", "r", "rrlldrr"].map(replay), [None, None, None]);
    }
}
