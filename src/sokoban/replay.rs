//! The rules of play, one step at a time. Every solution is replayed here before it is shown.
//!
//! The solvers have the same rules on bitboards, in `engine`. This copy shares nothing with them on
//! purpose, so that one mistake cannot both make a wrong solution and pass it.

use super::{Board, Square};
use crate::grid::{Cell, Direction};
use crate::search::Objective;

/// The six scores by which Sokoban programs compare solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    /// Every step, pushes included.
    pub(crate) moves: usize,
    pub(crate) pushes: usize,
    /// Runs of pushes of one box in one direction.
    pub(crate) box_lines: usize,
    /// Pushes of another box than the one pushed last. The first push counts.
    pub(crate) box_changes: usize,
    /// Runs of pushes with no walking between them.
    pub(crate) pushing_sessions: usize,
    /// Runs of steps in one direction.
    pub(crate) player_lines: usize,
}

impl Score {
    /// A key that sorts better solutions first, in the order that Sokoban YASC compares them.
    pub(crate) fn rank(self, objective: Objective) -> [usize; 6] {
        let [first, second, third] = match objective {
            Objective::Moves => [self.moves, self.pushes, self.box_lines],
            Objective::Pushes => [self.pushes, self.moves, self.box_lines],
            Objective::BoxLines => [self.box_lines, self.moves, self.pushes],
        };
        [first, second, third, self.box_changes, self.pushing_sessions, self.player_lines]
    }
}

/// What stands in the way of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocked {
    Wall,
    BoxAgainstWall,
    BoxAgainstBox,
}

/// A level being played.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    board: Board,
    score: Score,
    boxes_off_goal: usize,
    /// The last step, and whether it pushed.
    last_step: Option<(Direction, bool)>,
    /// Where the box that was pushed last now stands.
    last_box: Option<Cell>,
}

impl Game {
    pub(crate) fn new(board: &Board) -> Self {
        let boxes_off_goal = board.squares.count(|square| square == Square::Box);
        Self {
            board: board.clone(),
            score: Score::default(),
            boxes_off_goal,
            last_step: None,
            last_box: None,
        }
    }

    /// Takes a step and says whether it pushed a box. A blocked step changes nothing.
    pub(crate) fn step(&mut self, direction: Direction) -> Result<bool, Blocked> {
        let here = self.board.player;
        let next = here.step(direction);
        let pushes = self.board.at(next).has_box();
        if self.board.at(next) == Square::Wall {
            return Err(Blocked::Wall);
        }
        if pushes {
            self.push(next, direction)?;
        }
        self.board.squares.set(here, self.board.at(here).cleared());
        self.board.squares.set(next, self.board.at(next).with_player());
        self.board.player = next;
        self.score.moves += 1;
        self.score.player_lines +=
            usize::from(self.last_step.is_none_or(|(way, _)| way != direction));
        self.last_step = Some((direction, pushes));
        Ok(pushes)
    }

    /// Puts the box on its new square. The player then takes its old one, which removes it there.
    fn push(&mut self, from: Cell, direction: Direction) -> Result<(), Blocked> {
        let to = from.step(direction);
        match self.board.at(to) {
            Square::Wall => return Err(Blocked::BoxAgainstWall),
            square if square.has_box() => return Err(Blocked::BoxAgainstBox),
            square => self.board.squares.set(to, square.with_box()),
        }
        self.boxes_off_goal += usize::from(self.board.at(from).is_goal());
        self.boxes_off_goal -= usize::from(self.board.at(to).is_goal());
        self.score.pushes += 1;
        self.score.box_lines += usize::from(self.last_step != Some((direction, true)));
        self.score.pushing_sessions += usize::from(!matches!(self.last_step, Some((_, true))));
        self.score.box_changes += usize::from(self.last_box != Some(from));
        self.last_box = Some(to);
        Ok(())
    }

    /// Every box is on a goal. A level that starts that way needs a push first.
    pub(crate) fn is_solved(&self) -> bool {
        self.boxes_off_goal == 0 && self.score.pushes > 0
    }

    /// The position now.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(picture: &str, letters: &str) -> Result<Game, Blocked> {
        let mut game = Game::new(&Board::picture(picture));
        for letter in letters.chars() {
            game.step(Direction::from_letter(letter).unwrap())?;
        }
        Ok(game)
    }

    #[test]
    fn all_six_scores_are_counted() {
        let game = play("######\n#@$ .#\n# $ .#\n######", "RRlldRR").unwrap();
        assert!(game.is_solved());
        let expected = Score {
            moves: 7,
            pushes: 4,
            box_lines: 2,
            box_changes: 2,
            pushing_sessions: 2,
            player_lines: 4,
        };
        assert_eq!(game.score(), expected);
    }

    #[test]
    fn walls_and_boxes_block() {
        assert_eq!(play("#####\n#@$.#\n#####", "l").unwrap_err(), Blocked::Wall);
        assert_eq!(play("#####\n#@$.#\n#####", "RR").unwrap_err(), Blocked::BoxAgainstWall);
        assert_eq!(play("######\n#@$*.#\n######", "R").unwrap_err(), Blocked::BoxAgainstBox);
    }

    #[test]
    fn a_level_that_starts_solved_needs_a_push() {
        assert!(!play("#####\n#@ *#\n#####", "r").unwrap().is_solved());
    }
}
