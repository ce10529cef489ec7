//! The board while it is solved line by line: which cells are finished, and what a move costs.
//! A locked border surrounds it, so a step never needs a test for the edge.

use crate::grid::{Cell, Direction};
use crate::sliding::position::{Path, Position, Shape};

/// Within this many rows and columns of its target, a tile is left to an exact search.
pub(super) const NEAR: usize = 2;

/// The most rows and columns of a walk that are planned at once, since that takes their product.
const LEG: usize = 32;

/// The cost of one move.
const MOVE: i32 = 256;

/// What it is worth to have a waiting tile one cell nearer its home, as the crow flies.
const NEARER: f32 = 2.5 * MOVE as f32;

pub(super) struct Site {
    shape: Shape,
    cells: Vec<(i32, i32)>,
    homes: Vec<u32>,
    /// By home, where its tile is now.
    places: Vec<u32>,
    /// By offset from its home, what a waiting tile is expected to cost.
    burdens: Vec<i32>,
    pub(super) locked: Vec<bool>,
    pub(super) blank: usize,
    pub(super) path: Path,
}

impl Site {
    pub(super) fn new(start: &Position) -> Self {
        let shape = Shape { width: start.shape.width + 2, height: start.shape.height + 2 };
        let cells = Vec::from_iter(
            (0..shape.cells())
                .map(|cell| shape.cell(cell))
                .map(|cell| (cell.row as i32, cell.column as i32)),
        );
        let burden = |&(rows, columns): &(i32, i32)| {
            (NEARER * (rows as f32 * rows as f32 + columns as f32 * columns as f32).sqrt()) as i32
        };
        let mut site = Self {
            shape,
            burdens: cells.iter().map(burden).collect(),
            cells,
            homes: vec![0; shape.cells()],
            places: vec![0; shape.cells()],
            locked: vec![true; shape.cells()],
            blank: 0,
            path: Path::new(),
        };
        for cell in 0..start.shape.cells() {
            let [cell, home] =
                [cell, start.home(cell)].map(|cell| site.index(start.shape.cell(cell)));
            (site.homes[cell], site.places[home], site.locked[cell]) =
                (home as u32, cell as u32, false);
        }
        site.blank = site.index(start.shape.cell(start.blank));
        site
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        self.shape.index(Cell::new(cell.row + 1, cell.column + 1))
    }

    /// Where the tile that belongs at `home` is.
    pub(super) fn find(&self, home: usize) -> usize {
        self.places[home] as usize
    }

    pub(super) fn beside(&self, cell: usize, way: Direction) -> usize {
        cell.wrapping_add(self.shape.strides()[way as usize])
    }

    /// The side of the cell on which the blank is, if it is next to it.
    pub(super) fn side_of(&self, cell: usize) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.beside(cell, way) == self.blank)
    }

    pub(super) fn distance(&self, from: usize, to: usize) -> usize {
        let (rows, columns) = self.offset(from, to);
        rows + columns
    }

    /// The rows or the columns between two cells, whichever are more.
    pub(super) fn span(&self, from: usize, to: usize) -> usize {
        let (rows, columns) = self.offset(from, to);
        rows.max(columns)
    }

    /// The unlocked cells within `reach` rows and columns of one.
    pub(super) fn around(&self, centre: usize, reach: usize) -> Vec<usize> {
        let Cell { row, column } = self.shape.cell(centre);
        let range =
            |middle: usize, size: usize| middle.saturating_sub(reach)..size.min(middle + reach + 1);
        let in_row = |row| {
            range(column, self.shape.width)
                .map(move |column| self.shape.index(Cell::new(row, column)))
        };
        range(row, self.shape.height).flat_map(in_row).filter(|&cell| !self.locked[cell]).collect()
    }

    /// Moves the blank for good. A step straight back cancels the last.
    pub(super) fn step(&mut self, way: Direction) {
        let to = self.blank;
        self.shift(way);
        self.places[self.homes[to] as usize] = to as u32;
        if self.path.pop_if(|last| *last == way.opposite()).is_none() {
            self.path.push(way);
        }
    }

    pub(super) fn is_open(&self, mut ways: impl Iterator<Item = Direction>) -> bool {
        let step = |cell, way| Some(self.beside(cell, way)).filter(|&next| !self.locked[next]);
        ways.try_fold(self.blank, step).is_some()
    }

    /// The cost of up to five moves that carry the tile in `carried`, plus what `then` says of the
    /// board after them. The moves are taken back.
    pub(super) fn try_out(
        &mut self,
        ways: impl Iterator<Item = Direction>,
        carried: usize,
        then: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        let (mut taken, mut count, mut cost) = ([Direction::Up; 5], 0, 0);
        for way in ways {
            let from = self.beside(self.blank, way);
            cost += MOVE + if from == carried { 0 } else { self.disturbance(from, self.blank) };
            self.shift(way);
            taken[count] = way;
            count += 1;
        }
        cost += then(self);
        taken[..count].iter().rev().for_each(|way| self.shift(way.opposite()));
        cost
    }

    /// With the blank behind it on `side`, a tile takes 3 moves for a step that turns and 5 for
    /// one that goes straight on.
    pub(super) fn carrying_cost(&self, tile: usize, target: usize, side: Direction) -> i32 {
        let (rows, columns) = self.offset(tile, target);
        let (along, across) = if side.offset().0 == 0 { (columns, rows) } else { (rows, columns) };
        let turns = 2 * along.min(across) + usize::from(across > along);
        (5 * (along + across) - 2 * turns) as i32 * MOVE
    }

    /// Where the first leg of the blank's walk to a cell ends.
    pub(super) fn waypoint(&self, end: usize) -> usize {
        let legs = self.span(self.blank, end).div_ceil(LEG).max(1) as i32;
        let (from, to) = (self.cells[self.blank], self.cells[end]);
        let part = |from: i32, to: i32| (from + (to - from) / legs) as usize;
        let waypoint = self.shape.index(Cell::new(part(from.0, to.0), part(from.1, to.1)));
        if self.locked[waypoint] { end } else { waypoint }
    }

    /// Of the blank's shortest walks to a cell, the one best for the tiles that it passes. The
    /// unlocked cells are a rectangle less some of one side, so a walk need never turn back.
    pub(super) fn kindest_walk(&self, end: usize) -> Path {
        let ((row, column), (end_row, end_column)) = (self.cells[self.blank], self.cells[end]);
        let vertical = if row < end_row { Direction::Down } else { Direction::Up };
        let sideways = if column < end_column { Direction::Right } else { Direction::Left };
        let (rows, columns) = self.offset(self.blank, end);
        // From the end backwards: the cost onwards from each cell of a row, and the way to go.
        let mut costs = vec![i32::MAX / 2; columns + 2];
        let mut ways = Vec::with_capacity((rows + 1) * (columns + 1));
        let mut row_end = end;
        for _ in 0..=rows {
            let mut cell = row_end;
            for back in 1..=columns + 1 {
                let onward = |way, cost: i32| cost + self.disturbance(self.beside(cell, way), cell);
                let (down, along) =
                    (onward(vertical, costs[back]), onward(sideways, costs[back - 1]));
                ways.push(if down < along { vertical } else { sideways });
                costs[back] = if self.locked[cell] {
                    i32::MAX / 2
                } else if cell == end {
                    0
                } else {
                    down.min(along)
                };
                cell = self.beside(cell, sideways.opposite());
            }
            row_end = self.beside(row_end, vertical.opposite());
        }
        let onward =
            |&at: &usize| at.checked_sub(if ways[at] == vertical { columns + 1 } else { 1 });
        std::iter::successors(Some(ways.len() - 1), onward)
            .take(rows + columns)
            .map(|at| ways[at])
            .collect()
    }

    /// How much worse off a waiting tile is for sliding between two cells.
    fn disturbance(&self, from: usize, to: usize) -> i32 {
        let burden = |cell| {
            let (rows, columns) = self.offset(cell, self.homes[from] as usize);
            self.burdens[rows * self.shape.width + columns]
        };
        burden(to) - burden(from)
    }

    fn shift(&mut self, way: Direction) {
        let from = self.beside(self.blank, way);
        self.homes.swap(from, self.blank);
        self.blank = from;
    }

    fn offset(&self, from: usize, to: usize) -> (usize, usize) {
        let (from, to) = (self.cells[from], self.cells[to]);
        (from.0.abs_diff(to.0) as usize, from.1.abs_diff(to.1) as usize)
    }
}
