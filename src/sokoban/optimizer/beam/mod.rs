//! Plans the chosen boxes of a stretch afresh, walks included, by beam search.
//!
//! Each layer is one move of a chosen box, or one stage of the script, further on, and keeps only
//! the positions that look best. The solution's own next move is always kept, so the search may
//! leave the solution and join it again any number of times, and the gains add up.

mod expand;
mod hauls;
mod layer;
mod script;

use rustc_hash::FxHashMap;

use super::neighbourhood::Scope;
use super::prices::Prices;
use super::route::{Change, Route};
use super::stretch::Stretch;
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, PlayDirection, is_frozen_off_goal};
use crate::sokoban::exact::Walks;
use hauls::Hauls;
use layer::{Candidates, Node};
use script::Script;

/// What the table of positions spends on each place, with room for it to double.
const SEEN_BYTES: usize = 60;

/// How wide a search is, and how it judges positions.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) width: usize,
    /// Small prices to rank by. Those below are on the same scale.
    pub(super) guide: Prices,
    /// What a push that is still to come is taken to cost.
    pub(super) push: i32,
    /// The same for each step from a target back to a box that is waiting for it.
    pub(super) step_back: i32,
    /// For having to come to a box at all.
    pub(super) visit: i32,
    /// And for each step from the box in hand's target to where the script goes on.
    pub(super) step_on: i32,
}

/// The boxes of one layer's positions.
#[derive(Default)]
struct Layer<const N: usize> {
    /// The number of its first node.
    first: usize,
    boxes: Vec<Bits<N>>,
    /// For each position, by target: the state of the chosen box that is meant for it.
    states: Vec<u32>,
}

/// The node that joins the solution with the greatest gain, and furthest on.
#[derive(Clone, Copy, Default)]
struct Best {
    gain: u64,
    node: u32,
    /// The index of the solution's next move.
    index: usize,
}

struct Beam<'a, const N: usize> {
    stretch: &'a Stretch<N>,
    plan: &'a Plan,
    prices: &'a Prices,
    /// What the solution pays for the stretch, at the guide's prices.
    to_beat: i32,
    hauls: Hauls,
    script: Script,
    live: Bits<N>,
    /// Every node that has had a place in a layer.
    trail: Vec<Node>,
    layer: Layer<N>,
    children: Candidates,
    /// The least cost at which each position has been taken, by a digest.
    seen: FxHashMap<u64, u64>,
    best: Best,
    walks: Walks,
    /// By target, for the position in hand: the cost of its box, and of trading that box.
    costs: Vec<i32>,
    trades: Vec<i32>,
    lease: Lease,
}

/// A change that is no dearer, though it may change nothing.
pub(super) fn find<const N: usize>(
    route: &Route<N>,
    scope: &Scope<N>,
    prices: &Prices,
    plan: &Plan,
    seed: u64,
    budget: &Budget,
) -> Result<Change, Limit> {
    let stretch = &Stretch::new(route, scope, prices);
    let linked = scope.times.start..route.len().min(scope.times.end + 1);
    let hauls = Hauls::new(stretch, plan, budget)?;
    let live: Bits<N> = stretch.maze.floor.into_iter().filter(|&at| hauls.is_live(at)).collect();
    let count = hauls.targets.len();
    let mut lease = budget.memory().lease();
    // For two layers and their children.
    let node_bytes = 2 * (size_of::<Bits<N>>() + 4 * count) + (4 * count + 1) * Candidates::BYTES;
    lease.grow(2 * plan.width * node_bytes)?;
    let mut beam = Beam {
        stretch,
        plan,
        prices,
        to_beat: route.price(linked, &plan.guide) as i32,
        hauls,
        script: Script::new(stretch, &plan.guide, budget)?,
        live: live | stretch.tracks(),
        trail: Vec::new(),
        layer: Layer::default(),
        children: Candidates::new(plan.width, seed),
        seen: FxHashMap::default(),
        best: Best::default(),
        walks: Walks::new(&stretch.maze),
        costs: vec![0; count],
        trades: vec![0; count],
        lease,
    };
    beam.run(Candidates::new(plan.width, !seed), budget)?;
    Ok(beam.change())
}

impl<const N: usize> Beam<'_, N> {
    fn run(&mut self, mut candidates: Candidates, budget: &Budget) -> Result<(), Limit> {
        let stretch = self.stretch;
        self.layer.states = self.first_states();
        self.layer.boxes.push(stretch.maze.boxes);
        self.lease.push(&mut self.trail, Node::default())?;
        self.expand(stretch.entry, Stretch::key(&stretch.maze.boxes, 0));
        let mut parents = Layer::default();
        // A cheaper plan may have somewhat more pushes than the solution.
        for _ in 0..stretch.milestones.len() * 5 / 4 + 8 {
            if self.children.is_empty() {
                break;
            }
            std::mem::swap(&mut candidates, &mut self.children);
            std::mem::swap(&mut parents, &mut self.layer);
            self.children.clear();
            self.layer.first = self.trail.len();
            self.layer.boxes.clear();
            self.layer.states.clear();
            self.lease.reserve(&mut self.trail, self.plan.width)?;
            let (seen, mut work) = (self.seen.capacity(), 0);
            while self.layer.boxes.len() < self.plan.width
                && let Some(node) = candidates.pop()
            {
                self.take(node, &parents);
                work += 1;
                if work % 64 == 0 {
                    budget.check()?;
                }
            }
            if self.seen.capacity() > seen {
                self.lease.grow((self.seen.capacity() - seen) * SEEN_BYTES)?;
            }
            budget.spend(self.layer.boxes.len() as u64 / 3 + 1)?;
        }
        Ok(())
    }

    /// Each chosen box begins with the target that the solution gives it, or a better one.
    fn first_states(&self) -> Vec<u32> {
        let Stretch { maze, play, moves, chosen, .. } = self.stretch;
        let mut states = vec![0; self.hauls.targets.len()];
        for start in *chosen {
            let (mut spot, mut first_side) = (start, None);
            for by in moves {
                if by.spot == spot {
                    first_side.get_or_insert(by.side);
                    spot = maze.moved(*play, spot, by.side);
                }
            }
            let target = self.hauls.targets.binary_search(&spot).expect("it ends on a target");
            states[target] = (4 * start + first_side.unwrap_or(0)) as u32;
        }
        self.hauls.trade(&mut states);
        states
    }

    /// Gives a candidate a place in the layer, unless it is known or hopeless.
    fn take(&mut self, node: Node, parents: &Layer<N>) {
        let Stretch { maze, play, .. } = self.stretch;
        let (parent, last) = (node.parent as usize - parents.first, node.last_move());
        let from = match node.targets {
            Some(_) => last.spot,
            None => self.stretch.script(usize::from(node.stage) - 1)[0].spot,
        };
        let to = maze.moved(*play, last.spot, last.side);
        let boxes = parents.boxes[parent].without(from).with(to);
        let state = 4 * to + last.side;
        let key = Stretch::key(&boxes, node.stage.into());
        let digest = key ^ (state as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let known = self.seen.entry(digest).or_insert(u64::MAX);
        if *known <= node.cost {
            return;
        }
        *known = node.cost;
        if *play == PlayDirection::Push && is_frozen_off_goal(maze, &self.live, &boxes, to) {
            return;
        }
        let (count, start) = (self.hauls.targets.len(), self.layer.states.len());
        self.layer.states.extend_from_slice(&parents.states[parent * count..][..count]);
        if let Some([old, new]) = node.targets.map(|pair| pair.map(|at| start + usize::from(at))) {
            self.layer.states[old] = state as u32;
            self.layer.states.swap(old, new);
        }
        self.layer.boxes.push(boxes);
        self.trail.push(node);
        if !self.expand(Some((maze.beside(to, last.side), to)), key) {
            self.layer.states.truncate(start);
            self.layer.boxes.pop();
            self.trail.pop();
        }
    }

    fn change(&self) -> Change {
        let mut moves = Vec::new();
        let mut number = self.best.node;
        while number != 0 {
            let node = self.trail[number as usize];
            match node.targets {
                Some(_) => moves.push(node.last_move()),
                None => moves.extend(self.stretch.script(usize::from(node.stage) - 1).iter().rev()),
            }
            number = node.parent;
        }
        moves.reverse();
        self.stretch.change(moves, self.best.index)
    }
}
