//! Test play: where some moves lead, what a click means, and the hint in a solution.

use std::collections::VecDeque;

use crate::diagnostic::Finding;
use crate::grid::{Cell, Direction};
use crate::puzzle::{Game, Puzzle, Solution};
use crate::sokoban::{Drawing, Square};
use crate::{sliding, sokoban};

/// A game, and the moves that led to it.
pub(crate) struct Play {
    pub(crate) game: Game,
    /// Properly cased.
    pub(crate) moves: String,
    /// Why the last step asked for was not taken.
    pub(crate) blocked: Option<String>,
}

/// The moves up to and including the next push, and the box or tile that it moves.
#[derive(Debug, PartialEq)]
pub(crate) struct Hint {
    pub(crate) moves: String,
    pub(crate) cell: Cell,
    pub(crate) direction: Direction,
}

impl Play {
    /// Plays `moves` as far as they are legal.
    pub(crate) fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let mut play = Self { game: Game::new(puzzle), moves: String::new(), blocked: None };
        play.take(moves);
        play
    }

    pub(crate) fn take(&mut self, moves: &str) {
        for letter in moves.chars().filter(|letter| !letter.is_whitespace()) {
            if self.blocked.is_some() {
                return;
            }
            let direction =
                Direction::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a move"));
            match direction.and_then(|direction| self.game.step(direction)) {
                Ok(letter) => self.moves.push(letter),
                Err(reason) => self.blocked = Some(reason),
            }
        }
    }

    /// Walks to the cell, pushes the box there, or slides the tiles between it and the blank.
    pub(crate) fn click(&mut self, cell: Cell) {
        let steps = match &self.game {
            Game::Sokoban(game) => walk(game.board(), cell),
            Game::Sliding(board) => slides(board, cell),
        };
        match steps {
            Ok(steps) => self.take(&steps.into_iter().map(Direction::letter).collect::<String>()),
            Err(reason) => _ = self.blocked.get_or_insert(reason.into()),
        }
    }

    /// `None` for tiles.
    pub(crate) fn pushes(&self) -> Option<usize> {
        match &self.game {
            Game::Sokoban(game) => Some(game.score().pushes),
            Game::Sliding(_) => None,
        }
    }

    /// What shows, without search, that the game can no longer be won.
    pub(crate) fn deadlock(&self) -> Option<Finding> {
        (!self.game.is_solved()).then(|| self.game.position().lint().into_iter().next())?
    }
}

/// The hint in a solution of `position`.
pub(crate) fn hint(position: &Puzzle, solution: &Solution) -> Option<Hint> {
    let moves = &solution.letters()[..=solution.letters().find(char::is_uppercase)?];
    let direction = Direction::from_letter(moves.chars().next_back()?)?;
    let cell = match Play::new(position, moves).game {
        Game::Sokoban(game) => game.board().player(),
        Game::Sliding(board) => board.blank(),
    };
    Some(Hint { moves: moves.into(), cell, direction })
}

/// The level as drawn, decoration included, with the player and the boxes as they are on `now`.
pub(crate) fn dressed(drawing: &Drawing, now: &sokoban::Board) -> Drawing {
    let mut dressed = drawing.clone();
    for (cell, square) in now.squares().squares().filter(|&(_, square)| square != Square::Wall) {
        dressed.set(cell, square);
    }
    dressed
}

/// XSB rows of equal width, with `_` for the floor that is open to the edge. Where a gap lets
/// the player out, only what lies before the first wall in its row or column counts as outside.
pub(crate) fn rows(drawing: &Drawing) -> Vec<String> {
    let (width, height) = (drawing.width(), drawing.height());
    let on_edge =
        |cell: Cell| Direction::ALL.iter().any(|&way| drawing.get(cell.step(way)).is_none());
    let edge: Vec<Cell> = drawing.squares().map(|(cell, _)| cell).filter(|&c| on_edge(c)).collect();
    let open = flood(drawing, &edge, |square| square != Square::Wall);
    let is_open = |cell: Cell| open[drawing.index(cell)].is_some();
    let leaks = drawing.cells_where(Square::has_player).into_iter().any(is_open);
    let symbol = |cell: Cell| match drawing.get(cell).unwrap_or(Square::Floor) {
        Square::Floor if is_open(cell) && (!leaks || sees_edge(drawing, cell)) => '_',
        square => square.symbol(),
    };
    (0..height)
        .map(|row| (0..width).map(|column| symbol(Cell::new(row, column))).collect())
        .collect()
}

fn sees_edge(drawing: &Drawing, cell: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let line = std::iter::successors(Some(cell), |at| Some(at.step(way)));
        line.map_while(|at| drawing.get(at)).all(|square| square != Square::Wall)
    })
}

/// For each square that can be reached from `starts`, the square before it on a shortest way.
fn flood(drawing: &Drawing, starts: &[Cell], passes: impl Fn(Square) -> bool) -> Vec<Option<Cell>> {
    let mut before = vec![None; drawing.width() * drawing.height()];
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, start)).collect();
    while let Some((from, cell)) = queue.pop_front() {
        if drawing.get(cell).is_some_and(&passes) && before[drawing.index(cell)].is_none() {
            before[drawing.index(cell)] = Some(from);
            queue.extend(Direction::ALL.map(|way| (cell, cell.step(way))));
        }
    }
    before
}

fn walk(board: &sokoban::Board, target: Cell) -> Result<Vec<Direction>, &'static str> {
    let towards = |from: Cell, to| Direction::ALL.into_iter().find(|&way| from.step(way) == to);
    if board.at(target).has_box() {
        let push = towards(board.player(), target);
        return push.map(|way| vec![way]).ok_or("the player has to stand next to a box to push it");
    }
    let squares = board.squares();
    let before = flood(squares, &[board.player()], |at| at != Square::Wall && !at.has_box());
    let before = |cell: Cell| squares.get(cell).and_then(|_| before[squares.index(cell)]);
    let (mut steps, mut cell) = (Vec::new(), target);
    while cell != board.player() {
        let from = before(cell).ok_or("the player cannot walk there")?;
        steps.extend(towards(from, cell));
        cell = from;
    }
    steps.reverse();
    Ok(steps)
}

fn slides(board: &sliding::Board, tile: Cell) -> Result<Vec<Direction>, &'static str> {
    let blank = board.blank();
    let on_board = tile.row < board.height() && tile.column < board.width();
    let way = match (tile.row.cmp(&blank.row), tile.column.cmp(&blank.column)) {
        _ if !on_board => return Err("there is no tile there"),
        (row, column) if row.is_eq() && column.is_lt() => Direction::Right,
        (row, _) if row.is_eq() => Direction::Left,
        (row, column) if column.is_eq() && row.is_lt() => Direction::Down,
        (_, column) if column.is_eq() => Direction::Up,
        _ => return Err("only a tile in the blank's row or column can slide"),
    };
    Ok(vec![way; tile.row.abs_diff(blank.row) + tile.column.abs_diff(blank.column)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level() -> Puzzle {
        Puzzle::Sokoban(sokoban::Board::picture(
            "
            ######
            #@   #
            # $ .#
            ######",
        ))
    }

    fn tiles() -> Puzzle {
        let goal = sliding::Goal::BlankLast.tiles(3, 2);
        Puzzle::Sliding(sliding::Board::with_goal(3, vec![1, 2, 3, 0, 4, 5], goal).unwrap())
    }

    fn click(puzzle: &Puzzle, moves: &str, row: usize, column: usize) -> Result<String, String> {
        let mut play = Play::new(puzzle, moves);
        play.click(Cell::new(row, column));
        play.blocked.map_or(Ok(play.moves), Err)
    }

    #[test]
    fn play_stops_at_the_first_illegal_step() {
        let play = Play::new(&level(), "D r d r");
        assert_eq!((play.moves.as_str(), play.pushes()), ("dR", Some(1)));
        assert_eq!(play.blocked.unwrap(), "the player walks down into a wall");
    }

    #[test]
    fn a_click_walks_round_boxes_and_pushes_only_a_neighbour() {
        assert_eq!(click(&level(), "", 2, 3).unwrap(), "rrd");
        assert_eq!(click(&level(), "d", 2, 2).unwrap(), "dR");
        for (row, column) in [(2, 2), (0, 0), (99, 99)] {
            assert!(click(&level(), "", row, column).is_err());
        }
    }

    #[test]
    fn a_click_slides_a_whole_line_of_tiles() {
        assert_eq!(click(&tiles(), "", 1, 2).unwrap(), "LL");
        assert_eq!(click(&tiles(), "", 0, 0).unwrap(), "D");
        assert!(click(&tiles(), "", 0, 1).is_err());
    }

    #[test]
    fn the_hint_names_what_moves_next() {
        let next = |puzzle: &Puzzle, moves| hint(puzzle, &puzzle.verify(moves).unwrap()).unwrap();
        let push = Hint { moves: "dR".into(), cell: Cell::new(2, 2), direction: Direction::Right };
        assert_eq!(next(&level(), "dRR"), push);
        assert_eq!(next(&tiles(), "LL").cell, Cell::new(1, 1));
    }

    #[test]
    fn the_outside_is_told_from_the_floor_even_with_a_gap_in_the_wall() {
        let rows = |picture| rows(&Drawing::picture(picture));
        assert_eq!(rows(" ####\n##@ #\n####"), ["_####", "##@ #", "####_"]);
        assert_eq!(rows("### #\n#@  #\n#####"), ["###_#", "#@ _#", "#####"]);
    }
}
