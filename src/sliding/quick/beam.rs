//! Beam search: breadth-first, keeping only the most promising boards at each depth. It proves
//! nothing, so its score need not be a lower bound and boards are told apart by hash alone.
//!
//! A depth takes three passes: `expand` scores every child without making its board, `select` finds
//! the best by counting scores, and `grow` makes boards for those alone. Whether a child is kept is
//! close to random, which branches handle badly. So the loops write every item, and then move the
//! write position on by 0 or 1.

use std::ops::Range;

use super::patterns::Patterns;
use super::score::Scorer;
use crate::budget::{Budget, Lease, Limit};
use crate::grid::Direction;
use crate::sliding::cpu::{Instructions, prefetch};
use crate::sliding::position::{Path, Position};

/// A tile is a byte.
pub(super) const MOST_CELLS: usize = 256;

/// Moves that a node carries before they are written to the trail: two bits each fill a `u32`.
const MOVES_PER_ENTRY: usize = 16;

/// Nodes handled together, few enough to stay in the nearest cache.
const BATCH: usize = 256;

/// Scores are told apart within this much of the last depth's best, on either side.
const SPREAD: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Node {
    /// 0 for the goal.
    hash: u64,
    score: i32,
    /// The moves since the last entry in the trail, the latest lowest.
    moves: u32,
    trail: u32,
    blank: u8,
    /// A bit for each direction in which the blank may go on.
    directions: u8,
}

#[derive(Clone, Copy, Default)]
struct Child {
    score: i32,
    /// `parent << 2 | direction`.
    origin: u32,
}

struct Layer {
    nodes: Vec<Node>,
    /// The nodes' boards, end to end.
    boards: Vec<u8>,
}

pub(super) struct Beam<'a> {
    scorer: Scorer<'a>,
    cells: usize,
    strides: [usize; 4],
    exits: Vec<u8>,
    depth: usize,
    layer: Layer,
    next: Layer,
    children: Vec<Child>,
    /// How many children have each score, around `best`.
    counts: Box<[u32; 2 * SPREAD]>,
    best: i32,
    /// Parts of the hashes of recent boards; a newcomer overwrites.
    recent: Vec<u16>,
    /// The paths, as a tree: each entry is a run of moves, and the index of the entry before it.
    trail: Vec<(u32, u32)>,
    _lease: Lease,
}

impl<'a> Beam<'a> {
    /// The bytes that each unit of width needs, to go `length` moves deep.
    pub(super) fn bytes(cells: usize, length: usize) -> usize {
        let layers = 2 * (size_of::<Node>() + cells);
        let children = 3 * size_of::<Child>();
        let recent = 16 * size_of::<u16>();
        let trail = size_of::<(u32, u32)>() * (length / MOVES_PER_ENTRY + 1);
        layers + children + recent + trail
    }

    pub(super) fn new(
        start: &Position,
        patterns: &'a Patterns,
        variant: usize,
        width: usize,
        length: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let cells = start.shape.cells();
        let mut lease = budget.memory().lease();
        lease.grow(width * Self::bytes(cells, length) + Scorer::bytes(cells))?;
        let scorer = Scorer::new(start, patterns, variant);
        let exits = start.shape.exits();
        let empty_layer = || Layer {
            nodes: Vec::with_capacity(width),
            boards: vec![0; width * cells + MOST_CELLS],
        };
        let mut layer = empty_layer();
        let next = empty_layer();
        layer.boards.iter_mut().zip(&start.homes).for_each(|(tile, &home)| *tile = home as u8);
        let hashes =
            start.tiles().map(|(cell, home)| scorer.rehash(home as u8, home as u8, cell as u8));
        let hash = hashes.fold(0, u64::wrapping_add);
        let directions = exits[start.blank];
        layer.nodes.push(Node { hash, blank: start.blank as u8, directions, ..Node::default() });
        Ok(Self {
            scorer,
            cells,
            strides: start.shape.strides(),
            exits,
            depth: 0,
            layer,
            next,
            // No board steps straight back, so only the first has over three children.
            children: vec![Child::default(); 3 * width + 2],
            counts: Box::new([0; _]),
            best: 0,
            recent: vec![0; (8 * width).max(4096).next_power_of_two()],
            trail: Vec::with_capacity(width * (length / MOVES_PER_ENTRY + 1)),
            _lease: lease,
        })
    }

    /// Goes a move deeper, keeping at most `width` boards. A node is a board generated.
    pub(super) fn advance(&mut self, width: usize, budget: &Budget) -> Result<(), Limit> {
        if self.depth.is_multiple_of(MOVES_PER_ENTRY) {
            for node in &mut self.layer.nodes {
                self.trail.push((node.moves, node.trail));
                node.trail = self.trail.len() as u32 - 1;
            }
        }
        Instructions::best().run(
            #[inline(always)]
            || {
                let parents = self.layer.nodes.len();
                let mut count = 0;
                for first in (0..parents).step_by(BATCH) {
                    let before = count;
                    count = self.expand(first..parents.min(first + BATCH), count);
                    budget.spend((count - before) as u64)?;
                }
                count = self.select(count, width);
                self.next.nodes.clear();
                for first in (0..count).step_by(BATCH) {
                    self.grow(first..count.min(first + BATCH));
                    budget.check()?;
                }
                Ok(())
            },
        )?;
        std::mem::swap(&mut self.layer, &mut self.next);
        self.depth += 1;
        Ok(())
    }

    /// The best score at this depth, relative to the start's.
    pub(super) fn best(&self) -> i32 {
        self.best
    }

    /// The path to a board that hashes like the goal, if there is one.
    pub(super) fn path_to_goal(&self) -> Option<Path> {
        self.layer.nodes.iter().find(|node| node.hash == 0).map(|node| self.path_to(node))
    }

    /// The path to the best board, unless the beam has died out.
    pub(super) fn path_to_best(&self) -> Option<Path> {
        self.layer.nodes.iter().min_by_key(|node| node.score).map(|node| self.path_to(node))
    }

    /// A random board at this depth and its score, unless the beam has died out.
    #[cfg(test)]
    pub(super) fn any_board(
        &self,
        shape: crate::sliding::position::Shape,
        random: &mut crate::random::Random,
    ) -> Option<(Position, i32)> {
        let index = random.below(self.layer.nodes.len().max(1));
        let node = self.layer.nodes.get(index)?;
        let tiles = &self.layer.boards[index * self.cells..][..self.cells];
        let homes = tiles.iter().map(|&tile| tile.into()).collect();
        Some((Position { shape, homes, blank: node.blank.into() }, node.score))
    }

    /// Scores the parents' children and lists them after the first `count`.
    #[inline(always)]
    fn expand(&mut self, parents: Range<usize>, first: usize) -> usize {
        let Layer { nodes, boards } = &self.layer;
        let children = &mut self.children[..];
        let mut count = first;
        for (parent, node) in parents.clone().zip(&nodes[parents]) {
            let changes = self.scorer.changes(board(boards, parent * self.cells), node.blank);
            for (direction, change) in changes.into_iter().enumerate() {
                children[count] =
                    Child { score: node.score + change, origin: (parent << 2 | direction) as u32 };
                count += usize::from(node.directions >> direction & 1);
            }
        }
        for child in &children[first..count] {
            self.counts[bucket(child, self.best)] += 1;
        }
        count
    }

    /// Moves the `width` best children to the front.
    #[inline(always)]
    fn select(&mut self, count: usize, width: usize) -> usize {
        let base = self.best;
        let mut spare = width.min(count);
        // Find the bucket in which the width runs out, and how many of it there is room for.
        let mut cut = self.counts.iter().position(|&count| count > 0).unwrap_or(SPREAD);
        self.best += cut as i32 - SPREAD as i32;
        while (self.counts[cut] as usize) < spare {
            spare -= self.counts[cut] as usize;
            cut += 1;
        }
        self.counts.fill(0);
        let children = &mut self.children[..count];
        let mut kept = 0;
        for index in 0..count {
            let child = children[index];
            let is_spared = (bucket(&child, base) == cut) & (spare > 0);
            spare -= usize::from(is_spared);
            children[kept] = child;
            kept += usize::from((bucket(&child, base) < cut) | is_spared);
        }
        kept
    }

    /// Makes nodes and boards of those chosen children that have not been seen lately.
    #[inline(always)]
    fn grow(&mut self, chosen: Range<usize>) {
        let Layer { nodes, boards } = &self.layer;
        let chosen = &self.children[chosen];
        let shift = u64::BITS - self.recent.len().ilog2();
        let mut batch = [(Node::default(), 0_u32); BATCH];
        for (child, made) in chosen.iter().zip(&mut batch) {
            let index = child.origin as usize >> 2;
            let direction = child.origin as usize & 3;
            let Node { hash, moves, trail, blank: to, .. } = nodes[index];
            let blank = to.wrapping_add(self.strides[direction] as u8);
            let tile = boards[index * self.cells + usize::from(blank)];
            let hash = hash.wrapping_add(self.scorer.rehash(tile, blank, to));
            prefetch(&self.recent[(hash >> shift) as usize]);
            let directions = self.exits[usize::from(blank)] & !(1 << (direction ^ 2));
            let moves = moves << 2 | direction as u32;
            *made =
                (Node { hash, score: child.score, moves, trail, blank, directions }, index as u32);
        }
        let mut fresh = 0;
        for index in 0..chosen.len() {
            let hash = batch[index].0.hash;
            // The complement keeps the goal, whose hash is 0, from matching an empty slot.
            let mark = !(hash >> 16) as u16;
            batch[fresh] = batch[index];
            let old_mark = std::mem::replace(&mut self.recent[(hash >> shift) as usize], mark);
            fresh += usize::from(old_mark != mark);
        }
        for &(node, parent) in &batch[..fresh] {
            let source = board(boards, parent as usize * self.cells);
            let target = &mut self.next.boards[self.next.nodes.len() * self.cells..][..MOST_CELLS];
            // Whole vectors are quickest to copy, and the next board overwrites the excess.
            match self.cells {
                ..=32 => target[..32].copy_from_slice(&source[..32]),
                33..=64 => target[..64].copy_from_slice(&source[..64]),
                65..=128 => target[..128].copy_from_slice(&source[..128]),
                _ => target.copy_from_slice(source),
            }
            let from = usize::from(node.blank);
            let to = usize::from(nodes[parent as usize].blank);
            target[to] = source[from];
            target[from] = source[to];
            self.next.nodes.push(node);
        }
    }

    fn path_to(&self, node: &Node) -> Path {
        let mut moves = node.moves;
        let mut before = node.trail;
        let mut path = vec![Direction::Up; self.depth];
        for (index, direction) in path.iter_mut().enumerate().rev() {
            *direction = Direction::ALL[moves as usize & 3];
            moves >>= 2;
            if index % MOVES_PER_ENTRY == 0 {
                (moves, before) = self.trail[before as usize];
            }
        }
        path
    }
}

/// A board with enough of what follows it that any byte is an index.
#[inline(always)]
fn board(boards: &[u8], start: usize) -> &[u8; MOST_CELLS] {
    boards[start..].first_chunk().expect("the boards end in padding")
}

/// A child's index in `counts`.
#[inline(always)]
fn bucket(child: &Child, best: i32) -> usize {
    (child.score - best + SPREAD as i32).clamp(0, 2 * SPREAD as i32 - 1) as usize
}
