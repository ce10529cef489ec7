//! A puzzle of either kind being played, one step at a time.

use super::Puzzle;
use crate::grid::Direction;
use crate::sokoban::Blocked;
use crate::{sliding, sokoban};

#[derive(Clone, Debug)]
pub(crate) enum Game {
    Sokoban(sokoban::Game),
    Sliding(sliding::Board),
}

impl Game {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Sokoban(board) => Self::Sokoban(sokoban::Game::new(board)),
            Puzzle::Sliding(board) => Self::Sliding(board.clone()),
        }
    }

    /// Takes a step and gives its proper letter, or says why it cannot be taken.
    pub(crate) fn step(&mut self, direction: Direction) -> Result<char, String> {
        let (letter, way) = (direction.letter(), direction.name());
        match self {
            Self::Sokoban(game) => match game.step(direction) {
                Ok(false) => Ok(letter),
                Ok(true) => Ok(letter.to_ascii_uppercase()),
                Err(Blocked::Wall) => Err(format!("the player walks {way} into a wall")),
                Err(Blocked::BoxAgainstWall) => {
                    Err(format!("the box cannot be pushed {way}: a wall is behind it"))
                }
                Err(Blocked::BoxAgainstBox) => {
                    Err(format!("the box cannot be pushed {way}: another box is behind it"))
                }
            },
            Self::Sliding(board) => match board.slide(direction) {
                Some(_) => Ok(letter.to_ascii_uppercase()),
                None => Err(format!("no tile can slide {way}: the blank is at the edge")),
            },
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        match self {
            Self::Sokoban(game) => game.is_solved(),
            Self::Sliding(board) => board.is_goal(),
        }
    }

    /// The position now, as a puzzle of its own.
    pub(crate) fn position(&self) -> Puzzle {
        match self {
            Self::Sokoban(game) => Puzzle::Sokoban(game.board().clone()),
            Self::Sliding(board) => Puzzle::Sliding(board.clone()),
        }
    }
}
