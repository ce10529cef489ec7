//! Plans the chosen boxes of a stretch afresh for fewer pushes, by A*.
//!
//! Walks are free here, so a position has only the player's region and there are few of them.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::reach::reach_after;
use super::route::{Change, walk_to};
use super::stretch::Stretch;
use super::vicinity::Vicinity;
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{
    Bits, BucketQueue, Distances, Matching, PlayDirection, Spot, is_frozen_off_goal,
};
use crate::sokoban::exact::{Move, list_moves};

/// Nodes are reported to the budget so many at a time.
const BATCH: usize = 8;

/// What the table of layouts spends on each, at worst.
const LAYOUT_BYTES: usize = 40;

/// How to search.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) nodes: usize,
    /// If set, no more boxes than this may be away from where the solution has them.
    pub(super) most_differing: Option<usize>,
    /// By how many sixteenths the estimate is overrated, which makes for a quicker plunge.
    pub(super) greed: u64,
}

#[derive(Clone, Copy)]
enum Action {
    Start,
    Move(Move),
    Script,
}

/// A position is worked out only when its node is taken, which most never are.
#[derive(Clone, Copy)]
struct Node {
    pushes: u64,
    /// The number of the position that it comes from.
    parent: u32,
    stage: u32,
    action: Action,
}

struct Taken<const N: usize> {
    node: u32,
    boxes: Bits<N>,
    player: Spot,
    reach: Bits<N>,
    /// An earlier position with the same layout, and the player in another region.
    sibling: Option<u32>,
}

struct Replanner<'a, const N: usize> {
    stretch: &'a Stretch<N>,
    plan: Plan,
    live: Bits<N>,
    /// By stage: the script's boxes before it, and its pushes from there on.
    scripted: Vec<(Bits<N>, u64)>,
    distances: Distances<N>,
    matching: Matching,
    vicinity: Option<Vicinity<N>>,
    nodes: Vec<Node>,
    frontier: BucketQueue<u32>,
    /// The positions that have been expanded.
    taken: Vec<Taken<N>>,
    /// The last of them with each layout at each stage, by [`Stretch::key`].
    layouts: FxHashMap<u64, u32>,
    moves: Vec<Move>,
    lease: Lease,
}

/// A way with fewer pushes through the stretch, or through a first part of it. The stretch has
/// been priced at one for each push.
pub(super) fn find<const N: usize>(
    stretch: &Stretch<N>,
    plan: Plan,
    budget: &Budget,
) -> Result<Option<Change>, Limit> {
    let distances = Distances::new(&stretch.maze, stretch.play, &stretch.targets, None, budget)?;
    let mut matching = Matching::new(&distances);
    let memory = budget.memory();
    let mut lease = memory.lease();
    lease.grow(stretch.moves.len() * size_of::<Bits<N>>() + plan.nodes * LAYOUT_BYTES)?;
    let vicinity = plan.most_differing.map(|most_differing| {
        let estimate = |boxes: &Bits<N>, player| matching.cost(&distances, boxes, player);
        Vicinity::new(stretch, most_differing, estimate, budget)
    });
    Replanner {
        stretch,
        plan,
        live: distances.live | stretch.tracks(),
        scripted: scripted(stretch),
        vicinity: vicinity.transpose()?,
        distances,
        matching,
        nodes: Vec::new(),
        frontier: BucketQueue::new(memory),
        taken: Vec::new(),
        layouts: FxHashMap::with_capacity_and_hasher(plan.nodes, FxBuildHasher),
        moves: Vec::new(),
        lease,
    }
    .run(budget)
}

fn scripted<const N: usize>(stretch: &Stretch<N>) -> Vec<(Bits<N>, u64)> {
    let mut boxes = stretch.maze.boxes - stretch.chosen;
    let mut to_come = stretch.stages.iter().map(|stage| stage.len() as u64).sum();
    let mut scripted = Vec::new();
    for stage in 0..stretch.stages.len() {
        scripted.push((boxes, to_come));
        for by in stretch.script(stage) {
            boxes = by.apply(&stretch.maze, stretch.play, &boxes).0;
            to_come -= 1;
        }
    }
    scripted
}

impl<const N: usize> Replanner<'_, N> {
    fn run(mut self, budget: &Budget) -> Result<Option<Change>, Limit> {
        let stretch = self.stretch;
        self.add(Node { pushes: 0, parent: 0, stage: 0, action: Action::Start }, 0)?;
        while let Some(number) = self.frontier.pop().filter(|_| self.taken.len() < self.plan.nodes)
        {
            let node = self.nodes[number as usize];
            let Some((boxes, player)) = self.play(node) else { continue };
            let key = Stretch::key(&boxes, node.stage as usize);
            let sibling = self.layouts.get(&key).copied();
            let mut siblings =
                std::iter::successors(sibling, |&it| self.taken[it as usize].sibling);
            if siblings.any(|it| self.taken[it as usize].reach.contains(player)) {
                continue;
            }
            let reach = match self.taken.get(node.parent as usize) {
                Some(before) => reach_after(&stretch.maze, &before.reach, &boxes, player),
                None => stretch.maze.reach(&boxes, player),
            };
            if self.taken.len().is_multiple_of(BATCH) {
                budget.spend(BATCH as u64)?;
            }
            let parent = self.taken.len() as u32;
            self.layouts.insert(key, parent);
            self.lease
                .push(&mut self.taken, Taken { node: number, boxes, player, reach, sibling })?;
            if let Some(milestone) = stretch.milestones.get(&key)
                && node.pushes < milestone.cost
                && stretch.start_of(milestone.index).is_none_or(|(stand, _)| reach.contains(stand))
            {
                return Ok(Some(stretch.change(self.moves_to(number), milestone.index)));
            }
            self.expand(Node { parent, ..node })?;
        }
        Ok(None)
    }

    /// The boxes and the player after a node's action, unless it is illegal or freezes boxes.
    fn play(&self, node: Node) -> Option<(Bits<N>, Spot)> {
        let Stretch { maze, play, .. } = self.stretch;
        if matches!(node.action, Action::Start) {
            return Some((maze.boxes, maze.player));
        }
        let Taken { mut boxes, mut player, .. } = self.taken[node.parent as usize];
        for (index, &by) in self.moves_of(&node).iter().enumerate() {
            // The first move was checked when the node was made.
            if index > 0 {
                walk_to(maze, *play, &boxes, player, by)?;
            }
            (boxes, player) = by.apply(maze, *play, &boxes);
        }
        let is_frozen = match (node.action, play) {
            (Action::Move(by), PlayDirection::Push) => {
                is_frozen_off_goal(maze, &self.live, &boxes, maze.moved(*play, by.spot, by.side))
            }
            _ => false,
        };
        (!is_frozen).then_some((boxes, player))
    }

    /// `here` has the position to expand as its parent, ready to be copied for each child.
    fn expand(&mut self, here: Node) -> Result<(), Limit> {
        let stretch = self.stretch;
        let (scripted, to_come) = self.scripted[here.stage as usize];
        let Taken { boxes, player, reach, .. } = self.taken[here.parent as usize];
        let chosen = boxes - scripted;
        let left = self.matching.cost(&self.distances, &chosen, player);
        let left = left.map(|left| u64::from(left) + to_come);
        let Some(left) = left.filter(|left| here.pushes + left < stretch.cost) else {
            return Ok(());
        };
        if let Some(vicinity) = &mut self.vicinity {
            vicinity.enter(&boxes);
        }
        let movable = stretch.maze.movable(stretch.play, &boxes, &reach, &self.live);
        list_moves(&movable, &chosen, &mut self.moves);
        let pushes = here.pushes + 1;
        for index in 0..self.moves.len() {
            let by = self.moves[index];
            if let Some(left) = self.estimate_after(by, pushes) {
                self.add(Node { pushes, action: Action::Move(by), ..here }, left + to_come)?;
            }
        }
        let script = stretch.script(here.stage as usize);
        if script.first().is_some_and(|first| movable[first.side].contains(first.spot)) {
            let (length, stage) = (script.len() as u64, here.stage + 1);
            let node = Node { pushes: here.pushes + length, stage, action: Action::Script, ..here };
            self.add(node, left - length)?;
        }
        Ok(())
    }

    /// What the chosen boxes must still cost after a move, if it is worth making.
    fn estimate_after(&self, by: Move, pushes: u64) -> Option<u64> {
        let to = self.stretch.maze.moved(self.stretch.play, by.spot, by.side);
        let [before, after] = [by.spot, to].map(|at| self.distances.stance_from(at, by.side));
        let left = u64::from(self.matching.estimate(&self.distances, before, after)?);
        self.vicinity
            .as_ref()
            .is_none_or(|it| it.allows(by.spot, to, pushes + left))
            .then_some(left)
    }

    fn add(&mut self, node: Node, left: u64) -> Result<(), Limit> {
        // All ways between two layouts have pushes of one parity, so a gain is at least two.
        if node.pushes + left + 2 <= self.stretch.cost {
            self.lease.push(&mut self.nodes, node)?;
            let priority = 16 * (node.pushes + left) + self.plan.greed * left;
            self.frontier.push(priority, self.nodes.len() as u32 - 1)?;
        }
        Ok(())
    }

    fn moves_of<'n>(&'n self, node: &'n Node) -> &'n [Move] {
        match &node.action {
            Action::Move(by) => std::slice::from_ref(by),
            Action::Script => self.stretch.script(node.stage as usize - 1),
            Action::Start => &[],
        }
    }

    fn moves_to(&self, mut number: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while number != 0 {
            let node = &self.nodes[number as usize];
            moves.extend(self.moves_of(node).iter().rev());
            number = self.taken[node.parent as usize].node;
        }
        moves.reverse();
        moves
    }
}
