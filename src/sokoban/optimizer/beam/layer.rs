//! The nodes that compete for a place in the beam's next layer.

use crate::random::Random;
use crate::sokoban::exact::Move;

/// An entry has the node's index in its low bits, then a random tie-break, then the rank.
const INDEX_BITS: u32 = 24;
const TIE_BITS: u32 = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) cost: u64,
    /// The cost at the guide's prices.
    pub(super) spent: i32,
    pub(super) parent: u32,
    pub(super) stage: u16,
    /// The last move.
    pub(super) spot: u16,
    pub(super) side: u8,
    /// The target of the moved box before and after the move. A stage of the script has none.
    pub(super) targets: Option<[u8; 2]>,
}

impl Node {
    #[inline]
    pub(super) fn last_move(&self) -> Move {
        Move { spot: self.spot.into(), side: self.side.into() }
    }
}

/// Gives its nodes lowest rank first. It sorts them a batch at a time, since few are wanted.
pub(super) struct Candidates {
    nodes: Vec<Node>,
    entries: Vec<u64>,
    taken: usize,
    sorted: usize,
    batch: usize,
    random: Random,
}

impl Candidates {
    /// What a candidate takes, with room for the vectors to double.
    pub(super) const BYTES: usize = 2 * (size_of::<Node>() + size_of::<u64>());

    pub(super) fn new(width: usize, seed: u64) -> Self {
        let (nodes, entries, random) = (Vec::new(), Vec::new(), Random::new(seed));
        Self { nodes, entries, taken: 0, sorted: 0, batch: width + width / 2, random }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.entries.clear();
        (self.taken, self.sorted) = (0, 0);
    }

    #[inline]
    pub(super) fn push(&mut self, rank: i32, node: Node) {
        let order = (rank.max(0) as u64) << TIE_BITS | self.random.next() >> (64 - TIE_BITS);
        self.entries.push(order << INDEX_BITS | self.nodes.len() as u64);
        self.nodes.push(node);
    }

    pub(super) fn pop(&mut self) -> Option<Node> {
        if self.taken == self.sorted {
            let rest = &mut self.entries[self.taken..];
            let batch = rest.len().min(self.batch + self.sorted);
            if batch < rest.len() {
                rest.select_nth_unstable(batch);
            }
            rest[..batch].sort_unstable();
            self.sorted += batch;
        }
        let entry = *self.entries.get(self.taken)?;
        self.taken += 1;
        Some(self.nodes[entry as usize & ((1 << INDEX_BITS) - 1)])
    }
}
