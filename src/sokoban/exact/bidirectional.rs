//! An optimal search that pushes from the start and pulls from the end at once.
//!
//! It is BAE* (Sadhukhan, 2013; also DIBBS, by Sewell and Jacobson). A node's priority is its
//! cost, plus its estimate ahead, plus the amount by which the other way's estimate falls short
//! of its cost. The mean of the two least priorities bounds every solution not yet seen.
//!
//! A node is a position with the player where a push or a pull left it. Nodes of one position
//! are chained, and the two ways meet across a walk.

use super::guide::{Guide, is_stuck};
use super::{Frontier, Metric, Move, Walks, moves};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{
    Bits, Maze, Position, Positions, Spot, Way, boxes_worth_pushing, is_frozen_off_goal,
};

const NONE: u32 = u32::MAX;

/// Expansions in one way before the ways are compared again. Neighbours make matchings cheap.
const BATCH: usize = 16;

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    position: u32,
    parent: u32,
    /// The next node of the same position and way.
    sibling: u32,
    player: u16,
    side: u8,
    expanded: bool,
}

/// What is known of a position, by way.
#[derive(Clone, Copy)]
struct Facts {
    /// `NONE` if no solution passes through it.
    estimates: [u32; 2],
    first_node: [u32; 2],
}

/// A resumable search. After an error other than the end of a slice it must be dropped.
pub(crate) struct Search<const N: usize> {
    maze: Maze<N>,
    metric: Metric,
    guide: Guide<N>,
    positions: Positions<N>,
    facts: Vec<Facts>,
    nodes: Vec<Node>,
    frontiers: [Frontier; 2],
    /// Nodes of the start and of the solved board that are yet to be expanded, the start last.
    roots: Vec<(Way, u32)>,
    /// The cost of the best solution known, here or to the caller.
    best: u64,
    meeting: Option<[u32; 2]>,
    /// No solution costs less.
    floor: u64,
    walks: Walks,
    moves: Vec<Move>,
    lease: Lease,
}

impl<const N: usize> Search<N> {
    /// The maze has at most [`super::MOST_BOXES`] boxes.
    pub(crate) fn new(maze: &Maze<N>, metric: Metric, budget: &Budget) -> Result<Self, Limit> {
        let memory = budget.memory();
        let mut search = Self {
            maze: maze.clone(),
            metric,
            guide: Guide::new(maze, budget)?,
            positions: Positions::new(memory),
            facts: Vec::new(),
            nodes: Vec::new(),
            frontiers: [Frontier::new(memory), Frontier::new(memory)],
            roots: Vec::new(),
            best: u64::MAX,
            meeting: None,
            floor: 0,
            walks: Walks::new(maze),
            moves: Vec::new(),
            lease: memory.lease(),
        };
        for region in maze.regions(maze.floor - maze.goals) {
            budget.check()?;
            search.add_root(Way::Pull, maze.goals, region.first().expect("a region has a spot"))?;
        }
        if let Some(pushes) = search.add_root(Way::Push, maze.boxes, maze.player)? {
            search.floor = u64::from(pushes) * metric.push;
        }
        Ok(search)
    }

    /// Roots stay out of the chains, so a level that starts solved needs a push.
    fn add_root(&mut self, way: Way, boxes: Bits<N>, player: Spot) -> Result<Option<u32>, Limit> {
        let Some(position) = self.number(way, boxes, player)? else { return Ok(None) };
        self.roots.push((way, self.nodes.len() as u32));
        let (parent, sibling, player) = (NONE, NONE, player as u16);
        let root = Node { cost: 0, position, parent, sibling, player, side: 0, expanded: false };
        self.lease.push(&mut self.nodes, root)?;
        Ok(Some(self.facts[position as usize].estimates[way as usize]))
    }

    /// Looks only for solutions that cost less than this from now on.
    pub(crate) fn beat(&mut self, cost: u64) {
        if cost < self.best {
            (self.best, self.meeting) = (cost, None);
        }
    }

    /// Searches until nothing can beat the best solution known, or there is proved to be none.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<(), Limit> {
        while let Some(&(way, root)) = self.roots.last() {
            budget.spend(1)?;
            self.roots.pop();
            self.expand(way, root)?;
        }
        loop {
            let [ahead, behind] = &self.frontiers;
            let way = if ahead.len() <= behind.len() { Way::Push } else { Way::Pull };
            for _ in 0..BATCH {
                let [Some(ahead), Some(behind)] = self.frontiers.each_ref().map(Frontier::least)
                else {
                    self.floor = self.best;
                    return Ok(());
                };
                self.floor = self.floor.max(ahead.midpoint(behind));
                if !self.could_win(self.floor) {
                    return Ok(());
                }
                budget.spend(1)?;
                let node = self.frontiers[way as usize].pop().expect("it has a least priority");
                self.expand(way, node)?;
            }
        }
    }

    /// No solution is shorter, in the objective's own metric.
    pub(crate) fn lower_bound(&self) -> usize {
        let cost = if self.could_win(self.floor) { self.floor } else { self.best };
        Metric::length(cost.min(u64::MAX / 2))
    }

    pub(crate) fn positions(&self) -> usize {
        self.positions.len()
    }

    /// The pushes of the best solution, if this search found it.
    pub(crate) fn solution(&self) -> Option<Vec<Move>> {
        let [ahead, behind] = self.meeting?;
        let mut pushes: Vec<Move> = self.trail(Way::Push, ahead).collect();
        pushes.reverse();
        let undo = |pull: Move| Move { spot: pull.stand(&self.maze), ..pull };
        pushes.extend(self.trail(Way::Pull, behind).map(undo));
        Some(pushes)
    }

    /// The moves that led to a node, last first.
    fn trail(&self, way: Way, node: u32) -> impl Iterator<Item = Move> {
        let parent = |node: &&Node| self.nodes.get(node.parent as usize);
        std::iter::successors(self.nodes.get(node as usize), parent)
            .take_while(|node| node.parent != NONE)
            .map(move |node| {
                Move::leading_to(&self.maze, way, node.player.into(), node.side.into())
            })
    }

    fn could_win(&self, cost: u64) -> bool {
        cost.saturating_add(self.metric.least_gain()) <= self.best
    }

    fn chain(&self, position: u32, way: Way) -> impl Iterator<Item = u32> {
        let link = |node: u32| (node != NONE).then_some(node);
        let first = link(self.facts[position as usize].first_node[way as usize]);
        std::iter::successors(first, move |&node| link(self.nodes[node as usize].sibling))
    }

    fn expand(&mut self, way: Way, number: u32) -> Result<(), Limit> {
        let node = self.nodes[number as usize];
        if std::mem::replace(&mut self.nodes[number as usize].expanded, true) {
            return Ok(());
        }
        let (boxes, player) = (self.positions.get(node.position).boxes, node.player.into());
        let reach = self.maze.reach(&boxes, player);
        self.list_moves(way, &boxes, &reach);
        // A solution may end with the player anywhere.
        let pays = self.metric.counts_walks() && (way == Way::Push || node.parent != NONE);
        if pays {
            let stands = self.moves.iter().map(|next| next.stand(&self.maze));
            let others = self.chain(node.position, way.opposite());
            let others = others.map(|other| self.nodes[other as usize].player.into());
            self.walks.measure(&self.maze, reach, player, stands.chain(others).collect());
        }
        let price = if pays { self.metric.walk } else { 0 };
        self.meet(way, number, price);
        for index in 0..self.moves.len() {
            let next = self.moves[index];
            let cost = node.cost + self.metric.push + price * self.walks.to(next.stand(&self.maze));
            self.add(way, number, &boxes, next, cost)?;
        }
        Ok(())
    }

    fn list_moves(&mut self, way: Way, boxes: &Bits<N>, reach: &Bits<N>) {
        let (maze, live) = (&self.maze, &self.guide.live);
        let movable = maze.movable(way, boxes, reach, live);
        let forced =
            if way == Way::Push { boxes_worth_pushing(maze, live, boxes, reach) } else { *boxes };
        moves(&movable, &forced, &mut self.moves);
        // Opening a corral first may lengthen the walks, but one that cannot be opened is fatal.
        if self.metric.counts_walks() && !self.moves.is_empty() && forced != *boxes {
            moves(&movable, boxes, &mut self.moves);
        }
    }

    /// Joins a node to those that came to its position the other way.
    fn meet(&mut self, way: Way, number: u32, walk_price: u64) {
        let node = self.nodes[number as usize];
        let total = |other: u32| {
            let Node { cost, player, .. } = self.nodes[other as usize];
            (node.cost + cost + walk_price * self.walks.to(player.into()), other)
        };
        if let Some((cost, other)) = self.chain(node.position, way.opposite()).map(total).min()
            && cost < self.best
        {
            self.best = cost;
            self.meeting = Some(if way == Way::Push { [number, other] } else { [other, number] });
        }
    }

    fn add(
        &mut self,
        way: Way,
        parent: u32,
        boxes: &Bits<N>,
        by: Move,
        cost: u64,
    ) -> Result<(), Limit> {
        let (boxes, player) = by.play(&self.maze, way, boxes);
        let moved = self.maze.moved(way, by.spot, by.side);
        if way == Way::Push && is_frozen_off_goal(&self.maze, &self.guide.live, &boxes, moved) {
            return Ok(());
        }
        let Some(position) = self.number(way, boxes, player)? else { return Ok(()) };
        let Facts { estimates, first_node } = self.facts[position as usize];
        let [ahead, behind] =
            [way, way.opposite()].map(|way| u64::from(estimates[way as usize]) * self.metric.push);
        if !self.could_win(cost + ahead) {
            return Ok(());
        }
        let (sibling, player, side) = (first_node[way as usize], player as u16, by.side as u8);
        let node = Node { cost, position, parent, sibling, player, side, expanded: false };
        let is_twin =
            |&twin: &u32| !self.metric.counts_walks() || self.nodes[twin as usize].player == player;
        let twin = self.chain(position, way).find(is_twin);
        let number = twin.unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(number as usize) {
            Some(twin) if twin.cost <= cost => return Ok(()),
            Some(twin) => *twin = Node { sibling: twin.sibling, ..node },
            None if number == NONE => return Err(Limit::Memory),
            None => {
                self.lease.push(&mut self.nodes, node)?;
                self.facts[position as usize].first_node[way as usize] = number;
            }
        }
        self.frontiers[way as usize].push(2 * cost + ahead - behind, number)
    }

    /// The number of a position, unless no solution passes through it.
    fn number(&mut self, way: Way, boxes: Bits<N>, player: Spot) -> Result<Option<u32>, Limit> {
        let reach = self.maze.reach(&boxes, player);
        let position = Position::new(boxes, &reach);
        let (number, is_new) = self.positions.insert(&position)?;
        if is_new {
            let has_corral = reach != self.maze.floor - boxes;
            let stuck = has_corral && is_stuck(&self.maze, way, &self.guide.live, &boxes, &reach);
            let estimates = if stuck { None } else { self.guide.estimates(&position) };
            let facts = Facts { estimates: estimates.unwrap_or([NONE; 2]), first_node: [NONE; 2] };
            self.lease.push(&mut self.facts, facts)?;
        }
        Ok((self.facts[number as usize].estimates[0] != NONE).then_some(number))
    }
}
