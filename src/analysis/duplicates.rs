//! Finds levels that are the same puzzle: turned, mirrored, moved on the page, decorated
//! differently, or with the player elsewhere in the same area.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grid::{Cell, Direction, Symmetry};
use crate::puzzle::{Puzzle, Solution};
use crate::sokoban::{Drawing, Square};
use crate::{sliding, sokoban};

/// Twins have the same `hash`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub(crate) hash: u128,
    /// What takes the puzzle to the orientation that was hashed.
    pub(crate) symmetry: Symmetry,
}

pub(crate) fn fingerprint(puzzle: &Puzzle) -> Fingerprint {
    match puzzle {
        Puzzle::Sokoban(board) => {
            let essence = Essence::of(board);
            least_image(|symmetry| essence.squares.transformed(symmetry))
        }
        Puzzle::Sliding(board) => least_image(|symmetry| destinations(board, symmetry)),
    }
}

/// What `duplicate-level` says of a `twin` named in words, such as "level 3 of a.sok".
pub(crate) fn message(twin: &str, turned: bool) -> String {
    let how = if turned { ", turned or mirrored" } else { "" };
    format!("this is the same puzzle as {twin}{how}")
}

/// A solution of `from` as a replayed solution of its twin `to`.
pub(crate) fn carry_solution(from: &Puzzle, to: &Puzzle, solution: &Solution) -> Option<Solution> {
    let (there, back) = (fingerprint(from).symmetry, fingerprint(to).symmetry.inverse());
    let mut steps = solution.steps();
    let mut walk = Vec::new();
    if let (Puzzle::Sokoban(from), Puzzle::Sokoban(to)) = (from, to) {
        let first_push = solution.letters().find(char::is_uppercase)?;
        let stand = steps.drain(..first_push).fold(from.player(), Cell::step);
        let stand = Essence::of(to).cell_from(Essence::of(from).cell_in(stand, there), back)?;
        walk = Walks::on(to).to(stand)?;
    }
    let turned = steps.into_iter().map(|step| back.direction(there.direction(step)));
    to.verify(&walk.into_iter().chain(turned).map(Direction::letter).collect::<String>()).ok()
}

fn least_image<T: Ord + Hash>(image: impl Fn(Symmetry) -> T) -> Fingerprint {
    let images = Symmetry::all().map(|symmetry| (image(symmetry), symmetry));
    let (least, symmetry) = images.min_by(|a, b| a.0.cmp(&b.0)).expect("there are eight");
    let half = |salt: u8| {
        let mut hasher = DefaultHasher::new();
        (salt, &least).hash(&mut hasher);
        u128::from(hasher.finish())
    };
    Fingerprint { hash: half(0) << 64 | half(1), symmetry }
}

/// The image's width, its blank, and where each of its tiles has to go. Numbers are only names.
fn destinations(board: &sliding::Board, symmetry: Symmetry) -> (usize, Cell, Vec<usize>) {
    let (width, height) = (board.width(), board.height());
    let image_width = symmetry.size(width, height).0;
    let image = |place: usize| {
        let cell = symmetry.cell(Cell::new(place / width, place % width), width, height);
        cell.row * image_width + cell.column
    };
    let mut homes = vec![0; width * height];
    for (place, &tile) in board.goal().iter().enumerate() {
        homes[usize::from(tile)] = image(place);
    }
    let mut destinations = vec![0; width * height];
    for (place, &tile) in board.tiles().iter().enumerate() {
        destinations[image(place)] = homes[usize::from(tile)];
    }
    (image_width, symmetry.cell(board.blank(), width, height), destinations)
}

/// A board cropped to its floor, with a player on every square that the player can walk to.
struct Essence {
    squares: Drawing,
    /// Where its top left is on the board.
    origin: Cell,
}

impl Essence {
    fn of(board: &sokoban::Board) -> Self {
        let floor = board.squares().cells_where(|square| square != Square::Wall);
        let (mut origin, mut last) = (board.player(), board.player());
        for cell in &floor {
            origin = Cell::new(origin.row.min(cell.row), origin.column.min(cell.column));
            last = Cell::new(last.row.max(cell.row), last.column.max(cell.column));
        }
        let (width, height) = (last.column - origin.column + 1, last.row - origin.row + 1);
        let mut squares = Drawing::filled(width, height, Square::Wall);
        let walks = Walks::on(board);
        for cell in floor {
            let square = board.at(cell);
            let square =
                if walks.last_step(cell).is_some() { square.with_player() } else { square };
            squares.set(Cell::new(cell.row - origin.row, cell.column - origin.column), square);
        }
        Self { squares, origin }
    }

    /// Where a cell of the board is in an image of the essence.
    fn cell_in(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        let cell = Cell::new(cell.row - self.origin.row, cell.column - self.origin.column);
        symmetry.cell(cell, self.squares.width(), self.squares.height())
    }

    /// The way back, for the image that `inverse` undoes.
    fn cell_from(&self, cell: Cell, inverse: Symmetry) -> Option<Cell> {
        let (width, height) = inverse.size(self.squares.width(), self.squares.height());
        (cell.row < height && cell.column < width).then(|| {
            let cell = inverse.cell(cell, width, height);
            Cell::new(cell.row + self.origin.row, cell.column + self.origin.column)
        })
    }
}

/// The shortest walks from the player that push nothing.
struct Walks<'a> {
    board: &'a sokoban::Board,
    last_steps: Vec<Option<Direction>>,
}

impl<'a> Walks<'a> {
    fn on(board: &'a sokoban::Board) -> Self {
        let squares = board.squares();
        let mut last_steps = vec![None; squares.width() * squares.height()];
        let mut queue = VecDeque::from([board.player()]);
        while let Some(cell) = queue.pop_front() {
            for way in Direction::ALL {
                let next = cell.step(way);
                let is_free = matches!(board.at(next), Square::Floor | Square::Goal);
                if is_free && last_steps[squares.index(next)].is_none() {
                    last_steps[squares.index(next)] = Some(way);
                    queue.push_back(next);
                }
            }
        }
        Self { board, last_steps }
    }

    /// `None` for the player's own square too.
    fn last_step(&self, cell: Cell) -> Option<Direction> {
        self.last_steps[self.board.squares().index(cell)]
    }

    fn to(&self, mut cell: Cell) -> Option<Vec<Direction>> {
        let mut steps = Vec::new();
        while cell != self.board.player() {
            let step = self.last_step(cell)?;
            steps.push(step);
            cell = cell.step(step.opposite());
        }
        steps.reverse();
        Some(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "
        ######
        #@  ##
        # $ .#
        #   ##
        #####";

    fn sokoban(picture: &str) -> Puzzle {
        Puzzle::Sokoban(sokoban::Board::picture(picture))
    }

    fn are_twins(a: &Puzzle, b: &Puzzle) -> bool {
        fingerprint(a).hash == fingerprint(b).hash
    }

    #[test]
    fn a_solution_carries_to_every_image_of_a_redecorated_level() {
        let dressed = Drawing::picture(
            "
            * #######
              ##   ###
              ## $ .##
              ##  @# #
              ########",
        );
        let level = sokoban(LEVEL);
        let solution = level.verify("dRR").unwrap();
        for symmetry in Symmetry::all() {
            let twin = sokoban::Board::new(&dressed.transformed(symmetry)).unwrap();
            let twin = Puzzle::Sokoban(twin);
            assert!(are_twins(&level, &twin));
            let carried = carry_solution(&level, &twin, &solution).unwrap();
            assert_eq!((carried.moves(), carried.pushes()), (5, Some(2)));
            assert_eq!(carry_solution(&twin, &level, &carried), Some(solution.clone()));
        }
    }

    #[test]
    fn a_player_on_the_other_side_of_a_box_makes_another_puzzle() {
        let (left, right) = ("#######\n#@$ . #\n#######", "#######\n# $@. #\n#######");
        assert!(!are_twins(&sokoban(left), &sokoban(right)));
        let solution = sokoban(LEVEL).verify("dRR").unwrap();
        assert_eq!(carry_solution(&sokoban(LEVEL), &sokoban(right), &solution), None);
    }

    #[test]
    fn tiles_reflected_in_the_diagonal_are_twins() {
        let tiles = |tiles: [u16; 9]| {
            let goal = sliding::Goal::BlankLast.tiles(3, 3);
            Puzzle::Sliding(sliding::Board::with_goal(3, tiles.into(), goal).unwrap())
        };
        let (row, column) =
            (tiles([1, 2, 3, 4, 5, 6, 0, 7, 8]), tiles([1, 2, 0, 4, 5, 3, 7, 8, 6]));
        assert!(are_twins(&row, &column));
        assert!(!are_twins(&row, &tiles([1, 2, 3, 4, 0, 6, 7, 5, 8])));
        let carried = carry_solution(&row, &column, &row.verify("LL").unwrap());
        assert_eq!(carried.unwrap().letters(), "UU");
    }
}
