//! A complete best-first search over single pushes or pulls.
//!
//! It always makes the move that looks nearest the end, by the matching's estimate. Its nodes are
//! cheap, which wins on small crowded levels. No move is ever dropped on a guess, so running out of
//! moves proves the level unsolvable.

mod open_list;

use std::sync::Arc;

use super::context::SearchContext;
use super::deadlock::{DeadlockQuery, Deadlocks, Depth};
use super::search::{Search, Step, Work};
use crate::budget::{Budget, Lease, Limit};
use crate::random::Random;
use crate::sokoban::engine::{
    Bits, Matching, PlayDirection, Position, Positions, Spot, boxes_worth_pushing,
};
use open_list::{Move, OpenList};

/// A corral counts as this many pushes, since the matching does not see the work of opening it.
/// Each search takes one of these.
const CORRAL_PENALTIES: [usize; 3] = [2, 3, 5];

/// It never forgets a position, so it may hold only one part in this many of the memory.
const MEMORY_PARTS: usize = 4;

pub(super) struct BestFirst<const N: usize> {
    context: Arc<SearchContext<N>>,
    play: PlayDirection,
    roots_done: usize,
    positions: Positions<N>,
    /// By position's number. A root is its own parent.
    parents: Vec<u32>,
    open_list: OpenList<N>,
    matching: Matching,
    deadlocks: Deadlocks<N>,
    corral_penalty: usize,
    random: Random,
    lease: Lease,
}

impl<const N: usize> Search for BestFirst<N> {
    // A step never polls the budget: abandoning it would lose a move, and with it the proof.
    fn step(&mut self, work: &mut Work) -> Result<Step, Limit> {
        let Some((parent, Position { boxes, player }, moved)) = self.next() else {
            return Ok(Step::ProvedUnsolvable);
        };
        let maze = &self.context.maze;
        let tables = self.context.tables(self.play);
        let reach = maze.reach(&boxes, player);
        let position = Position::new(boxes, &reach);
        let (number, is_new) = self.positions.insert(&position)?;
        work.nodes += 2;
        if !is_new {
            return Ok(Step::Going);
        }
        let parent = parent.unwrap_or(number);
        self.lease.push(&mut self.parents, parent)?;
        let query = DeadlockQuery { boxes: &boxes, reach: &reach, moved };
        if !self.deadlocks.is_dead(maze, tables, &query, &mut work.nodes)? {
            let parent = self.positions.get(parent);
            if let Some(steps) =
                self.context.arrive(self.play, &parent, &position, || self.path(number))
            {
                return Ok(Step::Solved(steps));
            }
            work.nodes += self.expand(number, &position, &reach)?;
        }
        Ok(Step::Going)
    }
}

impl<const N: usize> BestFirst<N> {
    pub(super) fn new(
        context: Arc<SearchContext<N>>,
        play: PlayDirection,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let memory = &budget.memory().part(budget.memory().limit() / MEMORY_PARTS);
        let tables = context.tables(play);
        Ok(Self {
            play,
            roots_done: 0,
            positions: Positions::new(memory),
            parents: Vec::new(),
            open_list: OpenList::new(context.maze.spots(), memory),
            matching: tables.first_matching(&tables.distances, budget)?,
            deadlocks: Deadlocks::new(&context.maze, Depth::UntilEntered, memory),
            corral_penalty: CORRAL_PENALTIES[seed as usize / 2 % CORRAL_PENALTIES.len()],
            random: Random::new(seed),
            lease: memory.lease(),
            context,
        })
    }

    /// The next position to look at, with its parent and the box that moved.
    fn next(&mut self) -> Option<(Option<u32>, Position<N>, Option<Spot>)> {
        if let Some(root) = self.context.tables(self.play).roots.get(self.roots_done) {
            self.roots_done += 1;
            return Some((None, *root, None));
        }
        let Move { parent, from, side } = self.open_list.pop()?;
        let maze = &self.context.maze;
        let to = maze.moved(self.play, from.into(), side.into());
        let boxes = self.positions.get(parent).boxes.without(from.into()).with(to);
        Some((Some(parent), Position { boxes, player: maze.beside(to, side.into()) }, Some(to)))
    }

    /// Queues the position's moves, and gives the nodes that this counts as.
    fn expand(
        &mut self,
        parent: u32,
        position: &Position<N>,
        reach: &Bits<N>,
    ) -> Result<u64, Limit> {
        let maze = &self.context.maze;
        let tables = self.context.tables(self.play);
        let play = self.play;
        let boxes = &position.boxes;
        let distances = &*tables.distances;
        let mut nodes = 10;
        if self.matching.cost(distances, boxes, position.player).is_none() {
            return Ok(nodes);
        }
        let live = &distances.live;
        let worth = if play == PlayDirection::Push {
            boxes_worth_pushing(maze, live, boxes, reach)
        } else {
            *boxes
        };
        let penalty = self.corral_penalty * maze.regions(maze.floor - *boxes - *reach).count();
        let placed = (*boxes & tables.targets).count();
        for (side, movable) in maze.movable(play, boxes, reach, live).into_iter().enumerate() {
            for from in movable & worth {
                nodes += 1;
                let to = maze.moved(play, from, side);
                let others = boxes.without(from);
                if !tables.may_land(maze, &others, to, side) {
                    continue;
                }
                let stance = |spot| distances.stance_from(spot, side);
                if let Some(distance) = self.matching.estimate(distances, stance(from), stance(to))
                {
                    let entry = Move { parent, from: from as u16, side: side as u8 };
                    // The blur makes searches with other seeds take other ways.
                    let distance = distance as usize + penalty + self.random.below(2);
                    let on_target = |spot| usize::from(tables.targets.contains(spot));
                    let placed = placed + on_target(to) - on_target(from);
                    self.open_list.push(entry, distance, placed, &others, to)?;
                }
            }
        }
        Ok(nodes)
    }

    /// From a position back to its root.
    fn path(&self, number: u32) -> Vec<Position<N>> {
        self.positions.path(number, |number| self.parents[number as usize])
    }
}
