//! Makes every whole-box move from a position and has the features rate it.

use std::sync::Arc;

use super::super::course::Level;
use super::super::feature::{Feature, Kind, Lifted, Values};
use super::super::plan::Plan;
use super::super::recipe::Strategy;
use super::advisor::Counsel;
use crate::sokoban::engine::{
    Bits, Effect, Maze, Position, Way, Yard, boxes_worth_pushing, is_frozen_off_goal,
};

/// The score's lowest bits break ties at random, differently in each attempt.
const TIE_BITS: u32 = 4;

/// A move of one box, and the features of the position that it leads to.
#[derive(Clone, Copy)]
pub(in super::super) struct Child {
    pub(in super::super) from: u16,
    pub(in super::super) to: u16,
    pub(in super::super) side: u8,
    pub(in super::super) effect: Effect,
    pub(in super::super) values: Values,
    pub(super) score: u64,
}

pub(in super::super) struct Gauge<const N: usize> {
    pub(super) level: Arc<Level<N>>,
    pub(super) way: Way,
    pub(super) plan: Option<Arc<Plan<N>>>,
    pub(super) yard: Yard<N>,
    pub(super) children: Vec<Child>,
    pub(super) counsel: Counsel<N>,
    features: Vec<(Kind, Box<dyn Feature<N>>)>,
    /// Whether all boxes are on the board, which the rules about corrals need.
    is_whole: bool,
    seed: u64,
}

impl<const N: usize> Gauge<N> {
    pub(in super::super) fn new(
        level: Arc<Level<N>>,
        way: Way,
        features: Vec<(Kind, Box<dyn Feature<N>>)>,
        plan: Option<Arc<Plan<N>>>,
        seed: u64,
    ) -> Self {
        Self {
            yard: Yard::new(&level.maze),
            level,
            way,
            plan,
            children: Vec::new(),
            counsel: Counsel::default(),
            features,
            is_whole: true,
            seed,
        }
    }

    pub(super) fn maze(&self) -> &Maze<N> {
        &self.level.maze
    }

    pub(super) fn children(&mut self) -> &mut [Child] {
        &mut self.children
    }

    /// `None` if a feature finds the position hopeless.
    pub(super) fn measure(&mut self, position: &Position<N>) -> Option<Values> {
        self.yard.set_boxes(&position.boxes);
        self.is_whole = position.boxes.count() == self.level.maze.boxes.count();
        let mut values = Values::default();
        for (kind, feature) in &mut self.features {
            values[*kind] = feature.measure(&mut self.yard, position)?;
        }
        Some(values)
    }

    /// The position must be the one last measured.
    pub(super) fn make_children(
        &mut self,
        position: &Position<N>,
        reach: &Bits<N>,
        strategy: &Strategy,
        work: &mut u64,
    ) {
        let level = self.level.clone();
        let (maze, live, boxes) =
            (&level.maze, &level.course(self.way).distances.live, &position.boxes);
        let movable = maze.movable(self.way, boxes, reach, live);
        let mut worth = movable[0] | movable[1] | movable[2] | movable[3];
        if self.way == Way::Push && self.is_whole {
            worth &= boxes_worth_pushing(maze, live, boxes, reach);
        }
        self.children.clear();
        for from in worth {
            let side =
                (0..4).find(|&side| movable[side].contains(from)).expect("the box is movable");
            let first = self.children.len();
            self.yard.toggle(from);
            let lifted = self.land(&level, boxes.without(from), from, side);
            self.yard.toggle(from);
            if first < self.children.len() {
                for (kind, feature) in &mut self.features {
                    *work += feature.rate(&lifted, &mut self.children[first..], *kind);
                }
            }
            *work += 3 + boxes.count() as u64 / 8;
        }
        *work += 10 + self.children.len() as u64;
        self.children.retain(|child| !child.values.is_hopeless());
        for child in &mut self.children {
            let tie = (u64::from(child.from) << 16 | u64::from(child.to)).wrapping_mul(self.seed)
                >> (64 - TIE_BITS);
            child.score = child.values.packed(strategy.order) << TIE_BITS | tie;
        }
    }

    fn land(&mut self, level: &Level<N>, others: Bits<N>, from: usize, side: usize) -> Lifted<N> {
        let (maze, course) = (&level.maze, level.course(self.way));
        let live = &course.distances.live;
        let landings = self.yard.landings(self.way, from, side, live);
        for landing in &landings[1..] {
            let (to, side) = (landing.spot, landing.side);
            if  course.is_live(to, side)
                && !(self.way == Way::Push && is_frozen_off_goal(maze, live, &others, to))
            {
                let (from, to, side) = (from as u16, to as u16, side as u8);
                self.children.push(Child {
                    from,
                    to,
                    side,
                    effect: landing.effect,
                    values: Values::default(),
                    score: 0,
                });
            }
        }
        Lifted { others, from, side, effect: landings[0].effect }
    }
}
