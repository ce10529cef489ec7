//! Lower bounds on moves and on box lines. Like the bound on pushes, each is the cheapest matching
//! of boxes to targets, but with other distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::potential::{Potential, STEP};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Distances, Matching, Maze, PlayDirection, Spot, UNREACHABLE};

const UNKNOWN: u32 = u32::MAX;

/// One move of a lone box, between two stances.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arc {
    to: u32,
    from: u32,
    cost: i32,
}

/// The pairs here are indexed by [`PlayDirection`].
pub(super) struct Gauge<const N: usize> {
    /// A gauge of box lines has none.
    potential: Option<Potential>,
    distances: [Distances<N>; 2],
    matchings: [Matching; 2],
    /// By position: the costs of its matchings.
    costs: Vec<[u32; 2]>,
    lease: Lease,
}

impl<const N: usize> Gauge<N> {
    /// `None` if the level is so large that a sum of distances could pass for unreachable.
    pub(super) fn of_moves(graph: &Graph<N>, budget: &Budget) -> Result<Option<Self>, Limit> {
        let maze = &graph.maze;
        if 4 * maze.floor.count() * maze.boxes.count() >= (UNREACHABLE / 4 / STEP) as usize {
            return Ok(None);
        }
        Self::new(maze, Some(Potential::new(maze, &graph.live, budget)?), budget).map(Some)
    }

    pub(super) fn of_box_lines(maze: &Maze<N>, budget: &Budget) -> Result<Self, Limit> {
        Self::new(maze, None, budget)
    }

    fn new(maze: &Maze<N>, potential: Option<Potential>, budget: &Budget) -> Result<Self, Limit> {
        let measure = |play| {
            let mut distances = Distances::to_the_end(maze, play, budget)?;
            let mut lease = budget.memory().lease();
            let arcs = arcs(maze, play, &distances, potential.as_ref(), &mut lease)?;
            let targets = distances.targets();
            for target in 0..targets {
                budget.check()?;
                remeasure(distances.table_mut(), targets, target, &arcs);
            }
            Ok(distances)
        };
        let distances = [measure(PlayDirection::Push)?, measure(PlayDirection::Pull)?];
        let mut lease = budget.memory().lease();
        lease.grow(2 * size_of::<usize>() * distances[0].stance_count())?;
        let matchings = distances.each_ref().map(Matching::new);
        Ok(Self { potential, distances, matchings, costs: Vec::new(), lease })
    }

    /// The least moves or box lines from a live position to the end, and from the start to it.
    /// Neither changes from one node to the next by more than the way between them costs.
    pub(super) fn estimates(
        &mut self,
        graph: &Graph<N>,
        position: u32,
        player: Spot,
    ) -> Result<[u64; 2], Limit> {
        while self.costs.len() <= position as usize {
            self.lease.push(&mut self.costs, [UNKNOWN; 2])?;
        }
        let costs = &mut self.costs[position as usize];
        if costs[0] == UNKNOWN {
            let boxes = graph.positions.get(position).boxes;
            *costs = [0, 1].map(|play| {
                let cost = self.matchings[play].cost(&self.distances[play], &boxes, player);
                cost.expect("a live position has a matching at any prices")
            });
        }
        let Some(Potential { heights, start, end }) = &self.potential else {
            return Ok(costs.map(u64::from));
        };
        let rises = [end - heights[player], heights[player] - start];
        let total = |play: usize| (costs[play] as i32 + rises[play]).max(0) as u64;
        Ok([0, 1].map(|play| total(play).div_ceil(STEP as u64)))
    }
}

/// In order. With a potential an arc is one push or pull, and without one a whole box line.
fn arcs<const N: usize>(
    maze: &Maze<N>,
    play: PlayDirection,
    distances: &Distances<N>,
    potential: Option<&Potential>,
    lease: &mut Lease,
) -> Result<Vec<Arc>, Limit> {
    let mut arcs = Vec::new();
    let is_floor = |spot| maze.floor.contains(spot);
    for start in maze.floor {
        for side in (0..4).filter(|&side| is_floor(maze.beside(start, side))) {
            let from = distances.stance_from(start, side) as u32;
            let mut to = maze.moved(play, start, side);
            while is_floor(to) && is_floor(maze.beside(to, side)) {
                // A pull costs what the push does that it undoes.
                let pushed = if play == PlayDirection::Push { start } else { to };
                let cost = potential.map_or(1, |it| it.of_push(maze.beside(pushed, side), pushed));
                lease.push(
                    &mut arcs,
                    Arc { to: distances.stance_from(to, side) as u32, from, cost },
                )?;
                if potential.is_some() {
                    break;
                }
                to = maze.moved(play, to, side);
            }
        }
    }
    arcs.sort_unstable();
    Ok(arcs)
}

/// Dijkstra's algorithm for one target's column, outwards from the stances that are on the target.
fn remeasure(table: &mut [i32], targets: usize, target: usize, arcs: &[Arc]) {
    let mut queue = BinaryHeap::new();
    for (stance, row) in table.chunks_mut(targets).enumerate() {
        if row[target] == 0 {
            queue.push(Reverse((0, stance as u32)));
        } else {
            row[target] = UNREACHABLE;
        }
    }
    while let Some(Reverse((distance, stance))) = queue.pop() {
        if distance > table[stance as usize * targets + target] {
            continue;
        }
        let first = arcs.partition_point(|arc| arc.to < stance);
        for &Arc { from, cost, .. } in arcs[first..].iter().take_while(|arc| arc.to == stance) {
            let entry = &mut table[from as usize * targets + target];
            if distance + cost < *entry {
                *entry = distance + cost;
                queue.push(Reverse((*entry, from)));
            }
        }
    }
}
