//! Feature-space search (FESS, by Shoham and Schaeffer) over whole-box moves, which take one box
//! any distance.
//!
//! No single number tells how near a position is to the end, so a few *features* describe it, such
//! as the boxes packed and the regions of free floor. Positions with the same features share a
//! *cell*, and the cells take turns, so that progress of any kind is followed up. *Advisors* name
//! promising moves. Within a cell, the path with the least *weight* goes first: the one with the
//! fewest moves that no advisor named.
//!
//! The caller drives it: `propose` gives the next position, `admit` numbers it if it is new, and
//! `expand` queues its moves. Between them the caller may test the position, or change it.

mod advisor;
mod children;

pub(super) use advisor::Advisor;
pub(super) use children::{Child, ChildEvaluator};

use super::deadlock::DeadlockQuery;
use super::feature::Values;
use super::frontier::Frontier;
use super::search::Work;
use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, Position, Positions, Spot};
use advisor::Situation;

/// Few children are ever tried, so a node keeps this many and makes the next ones on demand.
const WINDOW: usize = 6;

pub(super) struct Fess<const N: usize> {
    evaluator: ChildEvaluator<N>,
    roots: Vec<Position<N>>,
    positions: Positions<N>,
    nodes: Vec<Node>,
    moves: Vec<Move>,
    frontier: Frontier<Entry>,
    /// The lowest score so far, and its node.
    best: Option<(u64, u32)>,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    weight: u32,
    /// The best score on the path here, and the cell of the position that had it. A move that
    /// makes things worse stays in that cell, or bad positions would crowd out the good ones.
    path_score: u64,
    cell: u32,
    /// Its untried moves in `Fess::moves`.
    next: u32,
    end: u32,
    /// The children that have had a place in a window, if there are more.
    windowed: Option<u32>,
}

/// A node, keyed by the weight and then the score of its next move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    weight: u32,
    score: u64,
    node: u32,
}

#[derive(Clone, Copy)]
struct Move {
    score: u64,
    from: u16,
    to: u16,
    side: u8,
    is_advised: bool,
}

/// A position that the search would like to expand.
pub(super) struct Proposal<const N: usize> {
    pub(super) parent: Option<u32>,
    pub(super) boxes: Bits<N>,
    pub(super) player: Spot,
    pub(super) moved: Option<Spot>,
    weight: u32,
}

impl<const N: usize> Fess<N> {
    pub(super) fn new(
        evaluator: ChildEvaluator<N>,
        roots: Vec<Position<N>>,
        memory: &Memory,
    ) -> Self {
        Self {
            evaluator,
            roots,
            positions: Positions::new(memory),
            nodes: Vec::new(),
            moves: Vec::new(),
            frontier: Frontier::new(memory),
            best: None,
            lease: memory.lease(),
        }
    }

    /// `None` when every move has been tried.
    pub(super) fn propose(&mut self, work: &mut Work) -> Result<Option<Proposal<N>>, Limit> {
        if let Some(Position { boxes, player }) = self.roots.pop() {
            return Ok(Some(Proposal { parent: None, boxes, player, moved: None, weight: 0 }));
        }
        let Some(Entry { node: number, weight, .. }) = self.frontier.pop() else { return Ok(None) };
        let node = &mut self.nodes[number as usize];
        let Move { from, to, side, .. } = self.moves[node.next as usize];
        node.next += 1;
        let position = self.positions.get(number);
        if node.next == node.end && node.windowed.is_some() {
            let reach = self.evaluator.maze().reach(&position.boxes, position.player);
            self.evaluator.enter(&position, &reach, work)?;
            self.open_window(number)?;
        }
        self.enqueue(number)?;
        let boxes = position.boxes.without(from.into()).with(to.into());
        let to = usize::from(to);
        Ok(Some(Proposal {
            parent: Some(number),
            boxes,
            player: self.evaluator.maze().beside(to, side.into()),
            moved: Some(to),
            weight,
        }))
    }

    /// Numbers the position that a proposal came to, unless it is known.
    pub(super) fn admit(
        &mut self,
        proposal: &Proposal<N>,
        position: &Position<N>,
    ) -> Result<Option<u32>, Limit> {
        let (number, is_new) = self.positions.insert(position)?;
        if is_new {
            let node = Node {
                parent: proposal.parent.unwrap_or(number),
                weight: proposal.weight,
                ..Node::default()
            };
            self.lease.push(&mut self.nodes, node)?;
        }
        Ok(is_new.then_some(number))
    }

    /// Queues the moves of an admitted position. Advisors name no child that `is_dead`.
    pub(super) fn expand(
        &mut self,
        number: u32,
        reach: &Bits<N>,
        work: &mut Work,
        is_dead: impl FnMut(&DeadlockQuery<N>, &mut u64) -> Result<bool, Limit>,
    ) -> Result<(), Limit> {
        let position = &self.positions.get(number);
        let Some(values) = &self.evaluator.enter(position, reach, work)? else { return Ok(()) };
        self.assign_cell(number, values);
        let Node { parent, cell, .. } = self.nodes[number as usize];
        let parent = &self.positions.get(parent);
        let cell = cell as usize;
        let first = self.moves.len();
        self.evaluator.advise(
            &Situation { position, reach, values, parent, cell },
            work,
            is_dead,
        )?;
        for child in self.evaluator.advised() {
            self.lease.push(&mut self.moves, Move::new(child, true))?;
        }
        sort_by_score(&mut self.moves[first..]);
        self.open_window(number)?;
        // The advised moves lie just before the window, and are tried first.
        self.nodes[number as usize].next = first as u32;
        self.frontier.end_turn();
        self.enqueue(number)
    }

    /// Puts a node in its cell, and notes whether it is the best so far.
    fn assign_cell(&mut self, number: u32, values: &Values) {
        let score = values.packed(self.evaluator.strategy.order);
        let parent = self.nodes[self.nodes[number as usize].parent as usize];
        let node = &mut self.nodes[number as usize];
        if node.parent == number || score < parent.path_score {
            node.path_score = score;
            node.cell = self.frontier.cell(values.packed(self.evaluator.strategy.cell), score);
        } else {
            node.path_score = parent.path_score;
            node.cell = parent.cell;
        }
        if self.best.is_none_or(|(best, _)| score < best) && !self.evaluator.children.is_empty() {
            self.best = Some((score, number));
        }
    }

    /// Stores the best of the evaluator's children that the node has not had yet.
    fn open_window(&mut self, number: u32) -> Result<(), Limit> {
        let node = &mut self.nodes[number as usize];
        let children = &mut self.evaluator.children;
        let start = (node.windowed.unwrap_or(0) as usize).min(children.len());
        // Windows grow quickly, since each one costs making all the children again.
        let end = (start * 4 + WINDOW).min(children.len());
        sort_best(children, end);
        node.windowed = (end < children.len()).then_some(end as u32);
        node.next = self.moves.len() as u32;
        self.lease.reserve(&mut self.moves, end - start)?;
        self.moves.extend(children[start..end].iter().map(|child| Move::new(child, false)));
        node.end = u32::try_from(self.moves.len()).map_err(|_| Limit::Memory)?;
        Ok(())
    }

    /// Puts a node in its cell's queue under its next move, if it has one left.
    fn enqueue(&mut self, number: u32) -> Result<(), Limit> {
        let node = self.nodes[number as usize];
        if node.next == node.end {
            return Ok(());
        }
        let next = self.moves[node.next as usize];
        let is_free = next.is_advised || self.evaluator.strategy.advisors.is_empty();
        let entry =
            Entry { weight: node.weight + u32::from(!is_free), score: next.score, node: number };
        self.frontier.push(node.cell, entry)
    }

    pub(super) fn is_known(&self, position: &Position<N>) -> bool {
        self.positions.find(position).is_some()
    }

    pub(super) fn position(&self, number: u32) -> Position<N> {
        self.positions.get(number)
    }

    /// The node with the best score.
    pub(super) fn best(&self) -> Option<u32> {
        self.best.map(|(_, number)| number)
    }

    /// The node and its ancestors.
    pub(super) fn ancestry(&self, number: u32) -> impl Iterator<Item = u32> {
        let parent = |&number: &u32| {
            Some(self.nodes[number as usize].parent).filter(|&parent| parent != number)
        };
        std::iter::successors(Some(number), parent)
    }
}

// The sorts stand outside `Fess<N>`, so that they are compiled once and not for each `N`.

fn sort_by_score(moves: &mut [Move]) {
    moves.sort_unstable_by_key(|entry| entry.score);
}

/// Brings the best `count` children to the front, in order. No two have the same rank, so every
/// window of a node sees the same order.
fn sort_best(children: &mut [Child], count: usize) {
    let rank = |child: &Child| (child.score, child.from, child.to, child.side);
    if count < children.len() {
        children.select_nth_unstable_by_key(count, rank);
    }
    children[..count].sort_unstable_by_key(rank);
}

impl Move {
    fn new(child: &Child, is_advised: bool) -> Self {
        Self { score: child.score, from: child.from, to: child.to, side: child.side, is_advised }
    }
}
