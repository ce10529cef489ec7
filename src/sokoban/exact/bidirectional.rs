//! An optimal search that pushes from the start and pulls from the end at once.
//!
//! It is BAE* (Sadhukhan, 2013; also DIBBS, by Sewell and Jacobson). A node's priority is its
//! cost, plus its estimate ahead, plus the amount by which the estimate back to its root falls
//! short of its cost. The mean of the two least priorities bounds every solution not yet seen.
//!
//! A node is a position with the player where a push or a pull left it. Nodes of one position
//! are chained, and the two directions meet across a walk. If box lines count, an edge is a whole
//! box line.

use std::ops::Range;

use super::gauge::Gauge;
use super::graph::{Edge, Graph};
use super::moves::line_ending_in;
use super::{Metric, Move, Walks};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, BucketQueue, Maze, PlayDirection, Spot};

const NONE: u32 = u32::MAX;

/// Expansions in one direction before the directions are compared again. A matching is repaired
/// from the last one, which is cheap while the positions are alike.
const BATCH: usize = 16;

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    position: u32,
    parent: u32,
    /// The next node of the same position and direction.
    sibling: u32,
    player: u16,
    side: u8,
    expanded: bool,
}

/// A resumable search. Once it has run out of memory it must not be run again.
pub(crate) struct Search<const N: usize> {
    graph: Graph<N>,
    metric: Metric,
    /// Estimates the box lines if they count, and otherwise the moves if they do.
    gauge: Option<Gauge<N>>,
    nodes: Vec<Node>,
    /// By position and direction: the head of its chain.
    chains: Vec<[u32; 2]>,
    frontiers: [BucketQueue<u32>; 2],
    /// Nodes of the start and of the solved board that are yet to be expanded, the start last.
    roots: Vec<(PlayDirection, u32)>,
    /// The cost of the best solution known, here or to the caller.
    best: u64,
    /// The pushing and the pulling node that make up the best solution, if it was found here.
    meeting: Option<[u32; 2]>,
    /// No solution that beats the best costs less.
    cost_bound: u64,
    walks: Walks,
    lease: Lease,
}

impl<const N: usize> Search<N> {
    /// The maze has at most [`super::MOST_BOXES`] boxes.
    pub(crate) fn new(maze: &Maze<N>, metric: Metric, budget: &Budget) -> Result<Self, Limit> {
        let memory = budget.memory();
        let mut graph = Graph::new(maze, metric.counts_walks(), budget)?;
        graph.has_lines = metric.box_line > 0;
        let gauge = match (graph.has_lines, metric.counts_walks()) {
            (true, _) => Some(Gauge::of_box_lines(maze, budget)?),
            (false, true) => Gauge::of_moves(&graph, budget)?,
            (false, false) => None,
        };
        let mut search = Self {
            graph,
            metric,
            gauge,
            nodes: Vec::new(),
            chains: Vec::new(),
            frontiers: [BucketQueue::new(memory), BucketQueue::new(memory)],
            roots: Vec::new(),
            best: u64::MAX,
            meeting: None,
            cost_bound: 0,
            walks: Walks::new(maze),
            lease: memory.lease(),
        };
        for region in maze.regions(maze.floor - maze.goals) {
            budget.check()?;
            search.add_root(
                PlayDirection::Pull,
                maze.goals,
                region.first().expect("a region has a spot"),
            )?;
        }
        search.add_root(PlayDirection::Push, maze.boxes, maze.player)?;
        Ok(search)
    }

    /// Roots stay out of the chains, so a level that starts solved needs a push.
    fn add_root(&mut self, play: PlayDirection, boxes: Bits<N>, player: Spot) -> Result<(), Limit> {
        let Some(position) = self.graph.number(play, boxes, player)? else { return Ok(()) };
        if play == PlayDirection::Push {
            self.cost_bound = self.estimates(position, player)?[play as usize];
        }
        self.roots.push((play, self.nodes.len() as u32));

        let root = Node {
            cost: 0,
            position,
            parent: NONE,
            sibling: NONE,
            player: player as u16,
            side: 0,
            expanded: false,
        };
        self.lease.push(&mut self.nodes, root)
    }

    /// The least cost from a node to the end, and from the start to the node.
    fn estimates(&mut self, position: u32, player: Spot) -> Result<[u64; 2], Limit> {
        let Metric { walk, push, box_line } = self.metric;
        let pushes = [PlayDirection::Push, PlayDirection::Pull]
            .map(|play| self.graph.estimate(position, play));
        let Some(gauge) = &mut self.gauge else { return Ok(pushes.map(|least| least * push)) };
        let gauged = gauge.estimates(&self.graph, position, player)?;
        Ok([0, 1].map(|play| match box_line {
            0 => pushes[play] * push + gauged[play].saturating_sub(pushes[play]) * walk,
            _ => pushes[play] * push + gauged[play] * box_line,
        }))
    }

    /// Looks only for solutions that cost less than this from now on.
    pub(crate) fn beat(&mut self, cost: u64) {
        if cost < self.best {
            self.best = cost;
            self.meeting = None;
        }
    }

    /// Searches until nothing can beat the best solution known, or there is proved to be none.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<(), Limit> {
        while let Some(&(play, root)) = self.roots.last() {
            self.expand(play, root, budget)?;
            self.roots.pop();
        }
        loop {
            let [ahead, behind] = &self.frontiers;
            let play =
                if ahead.len() <= behind.len() { PlayDirection::Push } else { PlayDirection::Pull };
            for _ in 0..BATCH {
                let least = self.frontiers.each_ref().map(BucketQueue::least);
                let [Some(ahead), Some(behind)] = least else {
                    self.cost_bound = self.best;
                    return Ok(());
                };
                self.cost_bound = self.cost_bound.max(ahead.midpoint(behind));
                if !self.could_win(self.cost_bound) {
                    return Ok(());
                }
                let node = self.frontiers[play as usize].pop().expect("it has a least priority");
                if let Err(limit) = self.expand(play, node, budget) {
                    // The node goes back, so that a later run can take it up.
                    let priority = if play == PlayDirection::Push { ahead } else { behind };
                    return self.frontiers[play as usize].push(priority, node).and(Err(limit));
                }
            }
        }
    }

    /// No solution is shorter, in the objective's own metric.
    pub(crate) fn lower_bound(&self) -> usize {
        let cost = if self.could_win(self.cost_bound) { self.cost_bound } else { self.best };
        // With no solution at all the cost is `u64::MAX`, which rounding up would overflow.
        Metric::length(cost.min(u64::MAX / 2))
    }

    pub(crate) fn positions(&self) -> usize {
        self.graph.positions.len()
    }

    /// The pushes of the best solution, if this search found it.
    pub(crate) fn solution(&self) -> Option<Vec<Move>> {
        let [ahead, behind] = self.meeting?;
        let mut pushes: Vec<Move> = self.moves_to(PlayDirection::Push, ahead).collect();
        pushes.reverse();
        let undo = |pull: Move| pull.undone(&self.graph.maze, PlayDirection::Pull);
        pushes.extend(self.moves_to(PlayDirection::Pull, behind).map(undo));
        Some(pushes)
    }

    /// The moves that led to a node, last first.
    fn moves_to(&self, play: PlayDirection, node: u32) -> impl Iterator<Item = Move> {
        let maze = &self.graph.maze;
        let parent = |node: &&Node| self.nodes.get(node.parent as usize);
        std::iter::successors(self.nodes.get(node as usize), parent)
            .take_while(|node| node.parent != NONE)
            .flat_map(move |node| {
                let last = Move::leading_to(maze, play, node.player.into(), node.side.into());
                let position = self.nodes[node.parent as usize].position;
                line_ending_in(maze, play, self.graph.positions.get(position).boxes, last)
            })
    }

    /// Where the player stands to begin an edge from a position, and how many moves it has.
    fn start_of(&self, play: PlayDirection, position: u32, edge: Edge) -> (Spot, u64) {
        let maze = &self.graph.maze;
        if !self.graph.has_lines {
            return (edge.by().stand(maze), 1);
        }
        let line = line_ending_in(maze, play, self.graph.positions.get(position).boxes, edge.by());
        line.fold((0, 0), |(_, length), by| (by.stand(maze), length + 1))
    }

    /// Whether a solution of this cost would beat the best one.
    fn could_win(&self, cost: u64) -> bool {
        cost.saturating_add(self.metric.least_gain()) <= self.best
    }

    /// The nodes of a position in one direction, with their numbers.
    fn chain(&self, position: u32, play: PlayDirection) -> impl Iterator<Item = (u32, &Node)> {
        let link = |number: u32| Some((number, self.nodes.get(number as usize)?));
        let head = self.chains.get(position as usize).and_then(|heads| link(heads[play as usize]));
        std::iter::successors(head, move |(_, node)| link(node.sibling))
    }

    fn expand(&mut self, play: PlayDirection, number: u32, budget: &Budget) -> Result<(), Limit> {
        let node = self.nodes[number as usize];
        if node.expanded {
            return Ok(());
        }
        budget.spend(1)?;
        let edges = self.graph.edges_from(node.position, play, budget)?;
        self.nodes[number as usize].expanded = true;
        // A solution may end with the player anywhere.
        let step_cost =
            if play == PlayDirection::Pull && node.parent == NONE { 0 } else { self.metric.walk };
        if step_cost > 0 {
            self.measure_walks(play, &node, edges.clone());
        }
        let cost_via = |other: &Node| other.cost + step_cost * self.walks.to(other.player.into());
        // If walking here from another node of the position is no dearer, that node covers this one.
        let is_overtaken = |(rival, other)| rival != number && cost_via(other) <= node.cost;
        if self.chain(node.position, play).any(is_overtaken) {
            return Ok(());
        }
        let others = self.chain(node.position, play.opposite());
        let nearest = others.map(|(number, other)| (node.cost + cost_via(other), number)).min();
        if let Some((cost, other)) = nearest.filter(|&(cost, _)| cost < self.best) {
            self.best = cost;
            self.meeting =
                Some(if play == PlayDirection::Push { [number, other] } else { [other, number] });
        }
        for index in edges {
            let edge = self.graph.edges[index];
            let (stand, length) = self.start_of(play, node.position, edge);
            let moving = self.metric.box_line + length * self.metric.push;
            self.add(play, number, edge, node.cost + step_cost * self.walks.to(stand) + moving)?;
        }
        Ok(())
    }

    /// From a node to its moves, and to the other nodes of its position.
    fn measure_walks(&mut self, play: PlayDirection, node: &Node, edges: Range<usize>) {
        let maze = &self.graph.maze;
        let stand = |&edge: &Edge| self.start_of(play, node.position, edge).0;
        let mut wanted: Bits<N> = self.graph.edges[edges].iter().map(stand).collect();
        for play in [PlayDirection::Push, PlayDirection::Pull] {
            self.chain(node.position, play)
                .for_each(|(_, other)| wanted.insert(other.player.into()));
        }
        let free = maze.floor - self.graph.positions.get(node.position).boxes;
        self.walks.measure(maze, free, node.player.into(), wanted);
    }

    fn add(
        &mut self,
        play: PlayDirection,
        parent: u32,
        edge: Edge,
        cost: u64,
    ) -> Result<(), Limit> {
        let position = edge.position;
        let Move { spot, side } = edge.by();
        let player = self.graph.maze.beside(self.graph.maze.moved(play, spot, side), side);
        let estimates = self.estimates(position, player)?;
        let [ahead, behind] = [play, play.opposite()].map(|play| estimates[play as usize]);
        if !self.could_win(cost + ahead) {
            return Ok(());
        }
        while self.chains.len() <= position as usize {
            self.lease.push(&mut self.chains, [NONE; 2])?;
        }
        let player = player as u16;
        let sibling = self.chains[position as usize][play as usize];
        let node =
            Node { cost, position, parent, sibling, player, side: side as u8, expanded: false };
        // A node for the same state is improved in place, and keeps its link in the chain.
        let is_rival =
            |(_, rival): &(u32, &Node)| !self.metric.counts_walks() || rival.player == player;
        let rival = self.chain(position, play).find(is_rival);
        let number = rival.map_or(self.nodes.len() as u32, |(number, _)| number);
        match self.nodes.get_mut(number as usize) {
            Some(rival) if rival.cost <= cost => return Ok(()),
            Some(rival) => *rival = Node { sibling: rival.sibling, ..node },
            None if number == NONE => return Err(Limit::Memory),
            None => {
                self.lease.push(&mut self.nodes, node)?;
                self.chains[position as usize][play as usize] = number;
            }
        }
        self.frontiers[play as usize].push(2 * cost + ahead - behind, number)
    }
}
