//! A sliding-tile position with its goal, and the one rule of play.

use std::sync::Arc;

use crate::grid::{Cell, Direction};

/// A standard goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    #[default]
    BlankLast,
    BlankFirst,
    Snail,
}

impl Goal {
    pub(crate) const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    pub(crate) fn name(self) -> &'static str {
        ["blank-last", "blank-first", "snail"][self as usize]
    }

    /// The goal's tiles in reading order.
    pub(crate) fn tiles(self, width: usize, height: usize) -> Vec<u16> {
        let cells = width * height;
        match self {
            Self::BlankLast => (1..cells).chain([0]).map(|tile| tile as u16).collect(),
            Self::BlankFirst => (0..cells).map(|tile| tile as u16).collect(),
            Self::Snail => snail(width, height),
        }
    }
}

fn snail(width: usize, height: usize) -> Vec<u16> {
    let mut tiles = vec![0; width * height];
    let (mut cell, mut way) = (Cell::new(0, 0), Direction::Right);
    for tile in 1..tiles.len() {
        tiles[cell.row * width + cell.column] = tile as u16;
        let free = |at: Cell| {
            at.row < height && at.column < width && tiles[at.row * width + at.column] == 0
        };
        while !free(cell.step(way)) {
            way = Direction::ALL[(way as usize + 1) % 4];
        }
        cell = cell.step(way);
    }
    tiles
}

/// A sliding-tile position, and the goal that it is to reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    tiles: Vec<u16>,
    blank: usize,
    goal: Arc<[u16]>,
}

impl Board {
    /// `None` unless both are whole rows holding each of `0..cells` once, 0 being the blank.
    pub(crate) fn with_goal(width: usize, tiles: Vec<u16>, goal: Vec<u16>) -> Option<Self> {
        let is_permutation = |tiles: &[u16]| {
            let mut sorted = tiles.to_vec();
            sorted.sort_unstable();
            sorted.iter().enumerate().all(|(place, &tile)| usize::from(tile) == place)
        };
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let fits = tiles.len().is_multiple_of(width) && goal.len() == tiles.len();
        (fits && is_permutation(&tiles) && is_permutation(&goal)).then(|| Self {
            width,
            tiles,
            blank,
            goal: goal.into(),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// In reading order.
    pub(crate) fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    pub(crate) fn goal(&self) -> &[u16] {
        &self.goal
    }

    pub(crate) fn blank(&self) -> Cell {
        Cell::new(self.blank / self.width, self.blank % self.width)
    }

    /// Whether every tile is in its place.
    pub fn is_goal(&self) -> bool {
        self.tiles[..] == self.goal[..]
    }

    /// Slides a tile that way into the blank and names it; `None` if there is no such tile.
    pub(crate) fn slide(&mut self, direction: Direction) -> Option<u16> {
        let from = self.blank().step(direction.opposite());
        if from.row >= self.height() || from.column >= self.width {
            return None;
        }
        let from = from.row * self.width + from.column;
        let tile = self.tiles[from];
        self.tiles.swap(from, self.blank);
        self.blank = from;
        Some(tile)
    }
}
