//! The cells of a search, each with its own queue, and whose turn it is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use crate::budget::{Lease, Limit, Memory};

/// Each queue gives its least entry first.
pub(super) struct Frontier<Entry> {
    /// By a cell's coordinates: its index in `cells`.
    numbers: FxHashMap<u64, u32>,
    /// Those past the last number are spares, kept for the memory of their queues.
    cells: Vec<Cell<Entry>>,
    /// The cells that may have entries, in the order of their turns.
    rotation: VecDeque<u32>,
    /// The cell that is being served until it yields a new node.
    serving: Option<u32>,
    turn: u32,
    lease: Lease,
}

struct Cell<Entry> {
    queue: BinaryHeap<Reverse<Entry>>,
    best_score: u64,
    in_rotation: bool,
}

impl<Entry: Ord> Frontier<Entry> {
    pub(super) fn new(memory: &Memory) -> Self {
        Self {
            numbers: FxHashMap::default(),
            cells: Vec::new(),
            rotation: VecDeque::new(),
            serving: None,
            turn: 0,
            lease: memory.lease(),
        }
    }

    /// Forgets all cells and keeps the memory.
    pub(super) fn clear(&mut self) {
        for cell in &mut self.cells[..self.numbers.len()] {
            cell.queue.clear();
            cell.best_score = u64::MAX;
            cell.in_rotation = false;
        }
        self.numbers.clear();
        self.rotation.clear();
        self.serving = None;
    }

    /// The number of the cell with these coordinates, which holds a node with this score.
    pub(super) fn cell(&mut self, coordinates: u64, score: u64) -> u32 {
        let unused = self.numbers.len() as u32;
        let number = *self.numbers.entry(coordinates).or_insert(unused);
        match self.cells.get_mut(number as usize) {
            Some(cell) => cell.best_score = cell.best_score.min(score),
            None => self.cells.push(Cell {
                queue: BinaryHeap::new(),
                best_score: score,
                in_rotation: false,
            }),
        }
        number
    }

    /// A cell that was empty is next in the rotation, so that progress is followed at once.
    pub(super) fn push(&mut self, number: u32, entry: Entry) -> Result<(), Limit> {
        let cell = &mut self.cells[number as usize];
        // The heap is grown by hand, so that the memory is charged before it is taken.
        if cell.queue.len() == cell.queue.capacity() {
            let more = cell.queue.len() / 2 + 8;
            self.lease.grow(more * size_of::<Entry>())?;
            cell.queue.reserve_exact(more);
        }
        cell.queue.push(Reverse(entry));
        if !std::mem::replace(&mut cell.in_rotation, true) {
            self.rotation.push_front(number);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end_turn(&mut self) {
        self.serving = None;
        self.turn = self.turn.wrapping_add(1);
    }

    /// The next entry. Every other turn goes to the best cell, and the rest go round the rotation.
    pub(super) fn pop(&mut self) -> Option<Entry> {
        loop {
            if let Some(Reverse(entry)) =
                self.serving.and_then(|cell| self.cells[cell as usize].queue.pop())
            {
                return Some(entry);
            }
            let filled = |&number: &u32| !self.cells[number as usize].queue.is_empty();
            if self.turn.is_multiple_of(2) {
                let cells = self.rotation.iter().copied().filter(filled);
                self.serving =
                    Some(cells.min_by_key(|&number| self.cells[number as usize].best_score)?);
                continue;
            }
            let number = self.rotation.pop_front()?;
            if filled(&number) {
                self.rotation.push_back(number);
                self.serving = Some(number);
            } else {
                self.cells[number as usize].in_rotation = false;
            }
        }
    }
}
