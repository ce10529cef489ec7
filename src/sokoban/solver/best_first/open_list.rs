//! The open list of the best-first search: the moves that it has yet to make, nearest the end first
//! and, mostly, novel ones first.
//!
//! Distance alone would keep the search among countless positions that differ in nothing that
//! matters. A move is *novel* (after Lipovetzky and Geffner) if it puts a box where none has been
//! with as many boxes on targets, and half so if none has been there together with one of the
//! others.

use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, BucketQueue, Spot};

/// One move in this many is chosen by its distance alone.
const GREEDY_EVERY: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) parent: u32,
    pub(super) from: u16,
    pub(super) side: u8,
}

pub(super) struct OpenList<const N: usize> {
    /// The novel moves, the half novel, and the rest.
    queues: [BucketQueue<Move>; 3],
    /// By the number of boxes on targets, then by spot: one more than the place in `seen_with`, or 0.
    places: Vec<Vec<u32>>,
    /// The boxes that a box on a spot has been seen with.
    seen_with: Vec<Bits<N>>,
    spots: usize,
    popped: usize,
    lease: Lease,
}

impl<const N: usize> OpenList<N> {
    pub(super) fn new(spots: usize, memory: &Memory) -> Self {
        Self {
            queues: std::array::from_fn(|_| BucketQueue::new(memory)),
            places: Vec::new(),
            seen_with: Vec::new(),
            spots,
            popped: 0,
            lease: memory.lease(),
        }
    }

    /// Adds a move that takes a box to `to` while the `others` stand still, and leaves `placed`
    /// boxes on targets.
    pub(super) fn push(
        &mut self,
        entry: Move,
        distance: usize,
        placed: usize,
        others: &Bits<N>,
        to: Spot,
    ) -> Result<(), Limit> {
        let novelty_rank = self.novelty_rank(placed, others, to)?;
        self.queues[novelty_rank].push(distance as u64, entry)
    }

    pub(super) fn pop(&mut self) -> Option<Move> {
        self.popped += 1;
        let mut filled = self.queues.iter_mut().filter(|queue| queue.len() > 0);
        let queue = if self.popped.is_multiple_of(GREEDY_EVERY) {
            filled.min_by_key(|queue| queue.least())?
        } else {
            filled.next()?
        };
        queue.pop()
    }

    /// Records a move, and gives its queue: 0 if it is novel, 1 if half novel, and 2 otherwise.
    fn novelty_rank(&mut self, placed: usize, others: &Bits<N>, to: Spot) -> Result<usize, Limit> {
        while self.places.len() <= placed {
            self.lease.push(&mut self.places, Vec::new())?;
        }
        if self.places[placed].is_empty() {
            self.places[placed] = self.lease.filled(0, self.spots)?;
        }
        let Some(place) = self.places[placed][to].checked_sub(1) else {
            self.lease.push(&mut self.seen_with, *others)?;
            self.places[placed][to] = self.seen_with.len() as u32;
            return Ok(0);
        };
        let seen = &mut self.seen_with[place as usize];
        let is_stale = others.is_within(seen);
        *seen |= *others;
        Ok(1 + usize::from(is_stale))
    }
}
