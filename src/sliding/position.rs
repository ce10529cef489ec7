//! The solvers' view of a board, in which the goal has vanished: a tile is named by its *home*, the
//! cell where it belongs. Every goal is then the same, but for the home of the blank.
//!
//! A [`Path`] lists the directions in which the *blank* goes, the opposite of a solution's letters.

use super::Board;
use crate::grid::{Cell, Direction, Symmetry};

/// The steps of the blank.
pub(super) type Path = Vec<Direction>;

/// Turns steps of the blank into steps of tiles, or back.
pub(super) fn opposite(steps: &[Direction]) -> Vec<Direction> {
    steps.iter().map(|step| step.opposite()).collect()
}

/// A rectangle whose cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Shape {
    #[inline]
    pub(super) fn cells(self) -> usize {
        self.width * self.height
    }

    /// Whether it is one cell wide, so that no tile can pass another.
    pub(super) fn is_line(self) -> bool {
        self.width.min(self.height) == 1
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    #[inline]
    pub(super) fn index(self, cell: Cell) -> usize {
        cell.row * self.width + cell.column
    }

    /// The neighbouring cell, if it is on the board.
    #[inline]
    pub(super) fn step(self, from: usize, direction: Direction) -> Option<usize> {
        let (down, right) = direction.offset();
        self.at_offset(from, (right, down))
    }

    /// The columns to the right and the rows down from one cell to another.
    #[inline]
    pub(super) fn offset(self, from: usize, to: usize) -> (isize, isize) {
        let (from, to) = (self.cell(from), self.cell(to));
        (to.column as isize - from.column as isize, to.row as isize - from.row as isize)
    }

    /// The cell at that [`Self::offset`], if it is on the board.
    #[inline]
    pub(super) fn at_offset(self, from: usize, (right, down): (isize, isize)) -> Option<usize> {
        let Cell { row, column } = self.cell(from);
        let to = Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        (to.row < self.height && to.column < self.width).then(|| self.index(to))
    }

    /// What a step in each direction adds to a cell's number, with wrapping.
    #[inline]
    pub(super) fn strides(self) -> [usize; 4] {
        [usize::MAX, self.width.wrapping_neg(), 1, self.width]
    }

    /// For each cell, a bit for each direction that stays on the board.
    pub(super) fn exits(self) -> Vec<u8> {
        let bit =
            |cell, direction| u8::from(self.step(cell, direction).is_some()) << direction as u8;
        (0..self.cells())
            .map(|cell| Direction::ALL.map(|direction| bit(cell, direction)).iter().sum::<u8>())
            .collect()
    }

    /// The Manhattan distance: the rows plus the columns between two cells.
    #[inline]
    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.cell(from), self.cell(to));
        from.row.abs_diff(to.row) + from.column.abs_diff(to.column)
    }

    /// A shortest path of the blank, down or up first.
    pub(super) fn walk(self, from: usize, to: usize) -> Path {
        let (from, to) = (self.cell(from), self.cell(to));
        let vertical = if from.row < to.row { Direction::Down } else { Direction::Up };
        let sideways = if from.column < to.column { Direction::Right } else { Direction::Left };
        let mut path = vec![vertical; from.row.abs_diff(to.row)];
        path.resize(path.len() + from.column.abs_diff(to.column), sideways);
        path
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Self {
        let (width, height) = symmetry.size(self.width, self.height);
        Self { width, height }
    }

    /// The number that a cell has in the turned shape.
    pub(super) fn image(self, index: usize, symmetry: Symmetry) -> usize {
        self.turned(symmetry).index(symmetry.cell(self.cell(index), self.width, self.height))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) shape: Shape,
    /// For each cell, where its tile belongs. The blank has a home too.
    pub(super) homes: Vec<u16>,
    pub(super) blank: usize,
}

impl Position {
    pub(super) fn of(board: &Board) -> Self {
        Self::towards(board, board.goal())
    }

    /// The board's tiles with another goal.
    pub(super) fn towards(board: &Board, goal: &[u16]) -> Self {
        let shape = Shape { width: board.width(), height: board.height() };
        let places = inverse(goal);
        let homes = board.tiles().iter().map(|&tile| places[usize::from(tile)]).collect();
        Self { shape, homes, blank: shape.index(board.blank()) }
    }

    pub(super) fn solved(shape: Shape, blank: usize) -> Self {
        Self { shape, homes: (0..shape.cells()).map(|cell| cell as u16).collect(), blank }
    }

    #[inline]
    pub(super) fn home(&self, cell: usize) -> usize {
        usize::from(self.homes[cell])
    }

    pub(super) fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    /// Each tile's cell and home, in reading order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.homes.len()).filter(|&cell| cell != self.blank).map(|cell| (cell, self.home(cell)))
    }

    /// A lower bound on the moves left, since a move takes one tile one step.
    pub(super) fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.shape.distance(cell, home)).sum()
    }

    /// Moves the blank, which must stay on the board.
    #[inline]
    pub(super) fn step(&mut self, direction: Direction) {
        let to = self.blank.wrapping_add(self.shape.strides()[direction as usize]);
        self.homes.swap(self.blank, to);
        self.blank = to;
    }

    pub(super) fn follow(&mut self, path: &[Direction]) {
        path.iter().for_each(|&direction| self.step(direction));
    }

    /// The smallest rectangle, at least 2×2, that holds the blank and every tile out of place.
    pub(super) fn cropped(&self) -> Self {
        let misplaced =
            (0..self.homes.len()).filter(|&cell| cell == self.blank || self.home(cell) != cell);
        let misplaced = Vec::from_iter(misplaced.map(|cell| self.shape.cell(cell)));
        // The first line and the number of lines, which the starting values keep at two or more.
        let span = |coordinate: fn(&Cell) -> usize, size: usize| {
            let first = misplaced.iter().map(coordinate).fold(size - 2, usize::min);
            (first, misplaced.iter().map(coordinate).fold(first + 1, usize::max) + 1 - first)
        };
        let (top, height) = span(|cell| cell.row, self.shape.height);
        let (left, width) = span(|cell| cell.column, self.shape.width);
        let shape = Shape { width, height };
        let inner = |cell| {
            let Cell { row, column } = self.shape.cell(cell);
            shape.index(Cell::new(row - top, column - left))
        };
        let outer = |Cell { row, column }| self.shape.index(Cell::new(row + top, column + left));
        let homes = (0..shape.cells()).map(|cell| inner(self.home(outer(shape.cell(cell)))) as u16);
        Self { shape, homes: homes.collect(), blank: inner(self.blank) }
    }

    /// The same puzzle, goal and all, turned or mirrored.
    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        let image = |cell| self.shape.image(cell, symmetry);
        let mut homes = vec![0; self.homes.len()];
        for cell in 0..homes.len() {
            homes[image(cell)] = image(self.home(cell)) as u16;
        }
        Self { shape: self.shape.turned(symmetry), homes, blank: image(self.blank) }
    }
}

/// Where each value is in a permutation.
pub(super) fn inverse(permutation: &[u16]) -> Vec<u16> {
    let mut places = vec![0; permutation.len()];
    for (place, &value) in permutation.iter().enumerate() {
        places[usize::from(value)] = place as u16;
    }
    places
}
