//! A complete best-first search over single pushes or pulls.
//!
//! Its nodes are cheap, which wins on small crowded levels. Moves that put boxes somewhere new
//! for their distance from the end go first (novelty, after Lipovetzky and Geffner), but none is
//! ever dropped on a guess, so running dry proves the level unsolvable.

use std::sync::Arc;

use super::course::Level;
use super::deadlock::{Deadlocks, Suspect};
use super::lane::{Lane, Step};
use crate::budget::{Budget, Lease, Limit};
use crate::random::Random;
use crate::sokoban::engine::{
    Bits, Matching, Position, Positions, Spot, Way, boxes_worth_pushing, is_frozen_off_goal,
};

pub(super) struct Sweep<const N: usize> {
    level: Arc<Level<N>>,
    way: Way,
    mode: i64, expanded: u64,
    roots_done: usize,
    positions: Positions<N>,
    parents: Vec<u32>,
    /// By novelty.
    queues: [Buckets; 3],
    /// By distance, then by spot: the boxes that a box there has been seen with.
    company: Vec<Vec<Bits<N>>>,
    matching: Matching,
    deadlocks: Deadlocks<N>,
    random: Random,
    lease: Lease,
}

/// A move that has yet to be made.
#[derive(Clone, Copy)]
struct Move {
    parent: u32,
    from: u16,
    side: u8,
}

/// Moves by their distance from the end.
#[derive(Default)]
struct Buckets {
    moves: Vec<Vec<Move>>,
    lowest: usize,
    count: usize,
}

impl<const N: usize> Lane for Sweep<N> {
    fn step(&mut self, _: &Budget) -> Result<Step, Limit> {
        let level = self.level.clone();
        let (maze, course) = (&level.maze, level.course(self.way));
        let (parent, boxes, player, moved) = if let Some(root) = course.roots.get(self.roots_done) {
            self.roots_done += 1;
            (None, root.boxes, root.player, None)
        } else if let Some(Move { parent, from, side }) = self.pop() {
            let to = maze.moved(self.way, from.into(), side.into());
            (
                Some(parent),
                self.positions.get(parent).boxes.without(from.into()).with(to),
                maze.beside(to, side.into()),
                Some(to),
            )
        } else {
            return Ok(Step::ProvedUnsolvable);
        };
        let reach = maze.reach(&boxes, player);
        let position = Position::new(boxes, &reach);
        let (number, is_new) = self.positions.insert(&position)?;
        let mut nodes = 3;
        if is_new {
            let parent = parent.unwrap_or(number);
            self.lease.push(&mut self.parents, parent)?;
            if !self.deadlocks.is_dead(
                maze,
                course,
                &Suspect { boxes: &boxes, reach: &reach, moved },
                &mut nodes,
            )? {
                if let Some(steps) =
                    level.arrive(self.way, &self.positions.get(parent), &position, || {
                        self.path(number)
                    })
                {
                    return Ok(Step::Solved(steps));
                }
                nodes += self.expand(&level, number, &position, &reach)?;
            }
        }
        Ok(Step::Worked(nodes))
    }
}

impl<const N: usize> Sweep<N> {
    pub(super) fn new(
        level: Arc<Level<N>>,
        way: Way,
        mode: i64,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let memory = budget.memory();
        Ok(Self {
            way,
mode, expanded: 0,
            roots_done: 0,
            positions: Positions::new(memory),
            parents: Vec::new(),
            queues: Default::default(),
            company: Vec::new(),
            matching: Matching::new(&level.course(way).distances),
            deadlocks: Deadlocks::new(&level.maze, false,  memory),
            random: Random::new(way as u64),
            lease: memory.lease(),
            level,
        })
    }

    fn expand(
        &mut self,
        level: &Level<N>,
        parent: u32,
        position: &Position<N>,
        reach: &Bits<N>,
    ) -> Result<u64, Limit> {
        let (maze, course, way) = (&level.maze, level.course(self.way), self.way);
        let (boxes, distances, mut nodes) = (&position.boxes, &course.distances, 8);
        if self.matching.cost(distances, boxes, position.player).is_none() {
            return Ok(nodes);
        }
self.expanded += 1; let regions = if self.mode / 1000 % 10 > 0 { maze.regions(maze.floor - *boxes - *reach).count() as u32 } else { 0 };
        let worth = if way == Way::Push {
            boxes_worth_pushing(maze, &distances.live, boxes, reach)
        } else {
            *boxes
        };
        for (side, movable) in
            maze.movable(way, boxes, reach, &distances.live).into_iter().enumerate()
        {
            for from in movable & worth {
                nodes += 1;
                let to = maze.moved(way, from, side);
                let after = boxes.without(from).with(to);
                if !course.is_live(to, side)
                    || way == Way::Push && is_frozen_off_goal(maze, &distances.live, &after, to)
                {
                    continue;
                }
                let stances = (distances.stance_from(from, side), distances.stance_from(to, side));
                if let Some(distance) = self.matching.estimate(distances, stances.0, stances.1) {
                    let distance = distance * (self.mode / 100000 % 10 == 0) as u32 + (self.mode / 1000 % 10) as u32 * regions + (self.mode / 10000 % 10) as u32 * (after - course.targets).count() as u32;
let novelty = self.novelty(distance as usize, &after, to)?;
                    self.queues[novelty].push(
                        &mut self.lease,
                        distance as usize,
                        Move { parent, from: from as u16, side: side as u8 },
                    )?;
                }
            }
        }
        Ok(nodes)
    }

    /// 0 if no box has been on `moved` at this distance, 1 if none has with all of these boxes.
    fn novelty(&mut self, distance: usize, boxes: &Bits<N>, moved: Spot) -> Result<usize, Limit> {
        while self.company.len() <= distance {
            self.lease.push(&mut self.company, Vec::new())?;
        }
        if self.company[distance].is_empty() {
            self.company[distance] = self.lease.filled(Bits::EMPTY, self.level.maze.spots())?;
        }
        let seen = &mut self.company[distance][moved];
        let novelty = usize::from(!seen.is_empty()) + usize::from(boxes.is_within(seen));
        *seen |= *boxes;
        Ok(novelty)
    }

    fn pop(&mut self) -> Option<Move> {
        let mode = self.mode;
        let roll = self.random.below(8);
        let filled = || (0..3).filter(|&novelty| self.queues[novelty].count > 0);
        let novelty = if roll & 3 < (mode % 10) as usize {
            filled().min_by_key(|&novelty| self.queues[novelty].lowest)?
        } else {
            filled().next()?
        };
        let queue = &mut self.queues[novelty];
        let start = if self.random.below(4) < (mode / 10 % 10) as usize {
            self.random.below(queue.moves.len())
        } else {
            0
        };
        queue.pop(start, &mut self.random, mode / 100 % 10 == 1)
    }

    fn path(&self, number: u32) -> Vec<Position<N>> {
        let parent =
            |&number: &u32| Some(self.parents[number as usize]).filter(|&parent| parent != number);
        std::iter::successors(Some(number), parent)
            .map(|number| self.positions.get(number))
            .collect()
    }
}

impl Buckets {
    fn push(&mut self, lease: &mut Lease, distance: usize, entry: Move) -> Result<(), Limit> {
        while self.moves.len() <= distance {
            lease.push(&mut self.moves, Vec::new())?;
        }
        self.lowest = if self.count == 0 { distance } else { self.lowest.min(distance) };
        self.count += 1;
        lease.push(&mut self.moves[distance], entry)
    }

    /// A move from the first bucket at or after `start`, going round.
    fn pop(&mut self, start: usize, random: &mut Random, any: bool) -> Option<Move> {
        let distance = (start.max(self.lowest)..self.moves.len())
            .find(|&distance| !self.moves[distance].is_empty())
            .unwrap_or(self.lowest);
        let bucket = &mut self.moves[distance];
        let entry =
            if any { bucket.swap_remove(random.below(bucket.len())) } else { bucket.pop()? };
        self.count -= 1;
        while self.count > 0 && self.moves[self.lowest].is_empty() {
            self.lowest += 1;
        }
        Some(entry)
    }
}
impl<const N: usize> Drop for Sweep<N> { fn drop(&mut self) { if super::tune(0,0) > 0 { eprintln!("sweep {:?} pos {} expanded {} low {:?} open {:?}", self.way, self.positions.len(), self.expanded, self.queues.iter().map(|q| q.lowest).collect::<Vec<_>>(), self.queues.iter().map(|q| q.count).collect::<Vec<_>>()); } } }
