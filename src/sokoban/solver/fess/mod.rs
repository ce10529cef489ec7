//! Feature-space search (FESS, by Shoham and Schaeffer) over whole-box moves.
//!
//! Positions fall into cells by their features, and the cells take turns. Within a cell, the
//! path with the fewest moves that no advisor named goes first.

mod advisor;
mod children;
mod frontier;

pub(super) use advisor::Advisor;
pub(super) use children::{Child, Gauge};

use super::feature::Values;
use super::recipe::Strategy;
use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, Position, Positions, Spot};
use frontier::{Entry, Frontier};

/// Few children are ever tried, so a node keeps this many and makes the next ones on demand.
const WINDOW: usize = 6;

pub(super) struct Fess<const N: usize> {
    strategy: Strategy,
    gauge: Gauge<N>,
    roots: Vec<Position<N>>,
    positions: Positions<N>,
    nodes: Vec<Node>,
    moves: Vec<Move>,
    frontier: Frontier,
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
        strategy: Strategy,
        gauge: Gauge<N>,
        roots: &[Position<N>],
        memory: &Memory,
    ) -> Self {
        Self {
            strategy,
            gauge,
            roots: roots.to_vec(),
            positions: Positions::new(memory),
            nodes: Vec::new(),
            moves: Vec::new(),
            frontier: Frontier::default(),
            best: None,
            lease: memory.lease(),
        }
    }

    /// `None` when every move has been tried.
    pub(super) fn propose(&mut self, work: &mut u64) -> Result<Option<Proposal<N>>, Limit> {
        if let Some(Position { boxes, player }) = self.roots.pop() {
            return Ok(Some(Proposal { parent: None, boxes, player, moved: None, weight: 0 }));
        }
        let Some(Entry { node: number, weight, .. }) = self.frontier.pop() else { return Ok(None) };
        let node = &mut self.nodes[number as usize];
        let Move { from, to, side, .. } = self.moves[node.next as usize];
        node.next += 1;
        let position = self.positions.get(number);
        if node.next == node.end && node.windowed.is_some() {
            let reach = self.gauge.maze().reach(&position.boxes, position.player);
            self.gauge.measure(&position);
            self.gauge.make_children(&position, &reach, &self.strategy, work);
            self.open_window(number)?;
        }
        self.enqueue(number)?;
        let (boxes, to) = (position.boxes.without(from.into()).with(to.into()), usize::from(to));
        Ok(Some(Proposal {
            parent: Some(number),
            boxes,
            player: self.gauge.maze().beside(to, side.into()),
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

    /// Queues the moves of an admitted position. Advisors name only children that `is_viable`.
    pub(super) fn expand(
        &mut self,
        number: u32,
        reach: &Bits<N>,
        work: &mut u64,
        mut is_viable: impl FnMut(&Bits<N>, &Bits<N>, Spot, &mut u64) -> Result<bool, Limit>,
    ) -> Result<(), Limit> {
        let position = self.positions.get(number);
        let Some(values) = self.gauge.measure(&position) else { return Ok(()) };
        self.gauge.make_children(&position, reach, &self.strategy, work);
        self.file(number, &values);
        let first = self.moves.len();
        let positions = &self.positions;
        let parent = positions.get(self.nodes[number as usize].parent);
        let advised = self.gauge.advise(
            &self.strategy,
            &parent,
            &position,
            reach,
            &values,
            self.nodes[number as usize].cell,
            work,
            |boxes, reach, moved, work| {
                if super::tune(2, 0) == 1 && positions.find(&Position::new(*boxes, reach)).is_some()
                {
                    return Ok(false);
                }
                is_viable(boxes, reach, moved, work)
            },
        )?;
        for child in advised {
            self.lease.push(&mut self.moves, Move::new(child, true))?;
        }
        self.moves[first..].sort_unstable_by_key(|advised| advised.score);
        self.open_window(number)?;
        self.nodes[number as usize].next = first as u32;
        self.frontier.end_turn();
        self.enqueue(number)
    }

    fn file(&mut self, number: u32, values: &Values) {
        let score = values.packed(self.strategy.order);
        let parent = self.nodes[self.nodes[number as usize].parent as usize];
        let node = &mut self.nodes[number as usize];
        (node.path_score, node.cell) = if node.parent == number || score < parent.path_score {
            (score, self.frontier.cell(values.packed(self.strategy.cell), score))
        } else {
            (parent.path_score, parent.cell)
        };
        if self.best.is_none_or(|(best, _)| score < best) && !self.gauge.children().is_empty() {
            self.best = Some((score, number));
        }
    }

    /// Stores the best of the gauge's children that the node has not had yet.
    fn open_window(&mut self, number: u32) -> Result<(), Limit> {
        let (node, children) = (&mut self.nodes[number as usize], self.gauge.children());
        let start = (node.windowed.unwrap_or(0) as usize).min(children.len());
        let end = (start * 4 + WINDOW).min(children.len());
        let rank = |child: &Child| (child.score, child.from, child.to, child.side);
        if end < children.len() {
            children.select_nth_unstable_by_key(end, rank);
        }
        children[..end].sort_unstable_by_key(rank);
        node.windowed = (end < children.len()).then_some(end as u32);
        node.next = self.moves.len() as u32;
        self.lease.reserve(&mut self.moves, end - start)?;
        self.moves.extend(children[start..end].iter().map(|child| Move::new(child, false)));
        node.end = u32::try_from(self.moves.len()).map_err(|_| Limit::Memory)?;
        Ok(())
    }

    fn enqueue(&mut self, number: u32) -> Result<(), Limit> {
        let node = self.nodes[number as usize];
        if node.next == node.end {
            return Ok(());
        }
        let next = self.moves[node.next as usize];
        let entry = Entry {
            weight: if self.strategy.advisors.is_empty() { 0 } else { node.weight + u32::from(!next.is_advised) },
            score: next.score,
            node: number,
        };
        self.frontier.push(node.cell, entry, &mut self.lease)
    }

    pub(super) fn is_known(&self, position: &Position<N>) -> bool {
        self.positions.find(position).is_some()
    }

    pub(super) fn children(&mut self) -> &[Child] {
        self.gauge.children()
    }

    pub(super) fn position(&self, number: u32) -> Position<N> {
        self.positions.get(number)
    }

    /// The node with the best score.
    pub(super) fn best(&self) -> Option<u32> {
        self.best.map(|(_, number)| number)
    }

    /// The node and its ancestors.
    pub(super) fn lineage(&self, number: u32) -> impl Iterator<Item = u32> {
        let parent = |&number: &u32| {
            Some(self.nodes[number as usize].parent).filter(|&parent| parent != number)
        };
        std::iter::successors(Some(number), parent)
    }

    pub(super) fn report(&mut self) -> String {
        let best = self.best().map(|b| self.position(b));
        let v = best.and_then(|b| self.gauge.measure(&b));
        let mut s = format!(
            "nodes {} best {:?} w {:?}\n",
            self.nodes.len(),
            v,
            self.best().map(|b| self.nodes[b as usize].weight)
        );
        if let Some(b) = best
            && super::tune(0, 0) > 1
        {
            s += &super::show(self.gauge.maze(), &b.boxes, b.player);
        }
        s
    }
}

impl Move {
    fn new(child: &Child, is_advised: bool) -> Self {
        Self { score: child.score, from: child.from, to: child.to, side: child.side, is_advised }
    }
}
