//! Makes every whole-box move from a position and has the features rate it.
//!
//! A position can have hundreds of such children, so none is built. Each box is lifted off once,
//! and the features work out from the parent's value what each landing would change.

use std::sync::Arc;

use super::super::context::SearchContext;
use super::super::feature::{Feature, FeatureInputs, Kind, LiftedBox, Values};
use super::super::plan::Plan;
use super::super::search::Work;
use super::super::strategies::Strategy;
use super::advisor::AdvisorState;
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{
    Bits, BoxMoves, Effect, Maze, PlayDirection, Position, Spot, boxes_worth_pushing,
};

/// The score's lowest bits break ties at random, differently in each search.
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

impl Child {
    /// The score without its tie-break.
    #[inline]
    pub(super) fn plain_score(&self) -> u64 {
        self.score >> TIE_BITS
    }

    /// The boxes and the player's reach after the move.
    pub(super) fn result<const N: usize>(
        &self,
        maze: &Maze<N>,
        boxes: &Bits<N>,
    ) -> (Bits<N>, Bits<N>) {
        let boxes = boxes.without(self.from.into()).with(self.to.into());
        (boxes, maze.reach(&boxes, maze.beside(self.to.into(), self.side.into())))
    }
}

/// A strategy's features, at work on one position at a time.
pub(in super::super) struct ChildEvaluator<const N: usize> {
    pub(super) context: Arc<SearchContext<N>>,
    pub(super) play: PlayDirection,
    pub(super) strategy: Strategy,
    pub(super) plan: Option<Arc<Plan<N>>>,
    pub(super) box_moves: BoxMoves<N>,
    pub(super) children: Vec<Child>,
    pub(super) advisor_state: AdvisorState<N>,
    features: Vec<(Kind, Box<dyn Feature<N>>)>,
    seed: u64,
    lease: Lease,
}

impl<const N: usize> ChildEvaluator<N> {
    pub(in super::super) fn new(
        inputs: &FeatureInputs<N>,
        strategy: Strategy,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let features = strategy.order.iter().map(|&kind| Ok((kind, kind.feature(inputs, budget)?)));
        Ok(Self {
            context: inputs.context.clone(),
            play: inputs.play,
            strategy,
            plan: inputs.plan.cloned(),
            box_moves: BoxMoves::new(&inputs.context.maze),
            children: Vec::new(),
            advisor_state: AdvisorState::default(),
            features: features.collect::<Result<_, Limit>>()?,
            // An odd factor loses no bits in the tie-break's multiplication.
            seed: inputs.seed | 1,
            lease: budget.memory().lease(),
        })
    }

    pub(super) fn maze(&self) -> &Maze<N> {
        &self.context.maze
    }

    pub(super) fn movable(&self, boxes: &Bits<N>, reach: &Bits<N>) -> [Bits<N>; 4] {
        self.maze().movable(self.play, boxes, reach, &self.context.tables(self.play).distances.live)
    }

    /// Makes the position's children and gives its own features; `None` if it is hopeless.
    pub(super) fn enter(
        &mut self,
        position: &Position<N>,
        reach: &Bits<N>,
        work: &mut Work,
    ) -> Result<Option<Values>, Limit> {
        self.children.clear();
        self.box_moves.set_boxes(&position.boxes);
        let mut values = Values::default();
        for (kind, feature) in &mut self.features {
            let Some(value) = feature.measure(&mut self.box_moves, position) else {
                return Ok(None);
            };
            values[*kind] = value;
        }
        self.make_children(&position.boxes, reach, work)?;
        self.children.retain(|child| !child.values.is_hopeless());
        for child in &mut self.children {
            // A hash and not a random number, so that making the children again gives the same.
            let spots = u64::from(child.from) << 16 | u64::from(child.to);
            let tie = spots.wrapping_mul(self.seed) >> (64 - TIE_BITS);
            child.score = child.values.packed(self.strategy.order) << TIE_BITS | tie;
        }
        work.nodes += 10;
        Ok(Some(values))
    }

    fn make_children(
        &mut self,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let movable = self.movable(boxes, reach);
        let count = boxes.count();
        let mut worth = Bits::union(&movable);
        // Once a relaxed search has lifted boxes off, an empty goal no longer calls for work.
        if self.play == PlayDirection::Push && count == self.maze().boxes.count() {
            let live = &self.context.tables(self.play).distances.live;
            worth &= boxes_worth_pushing(self.maze(), live, boxes, reach);
        }
        for from in worth {
            let side =
                (0..4).find(|&side| movable[side].contains(from)).expect("the box can be moved");
            let first = self.children.len();
            self.box_moves.lift(from);
            let lifted = self.land(boxes.without(from), from, side);
            self.box_moves.put_back(from);
            let lifted = lifted?;
            let children = &mut self.children[first..];
            if !children.is_empty() {
                for (kind, feature) in &mut self.features {
                    work.nodes += feature.rate(&lifted, children, *kind);
                }
            }
            work.spend((3 + count / 8 + children.len()) as u64)?;
        }
        Ok(())
    }

    /// Adds a child for each place that the box lifted from `from` may be taken to.
    fn land(&mut self, others: Bits<N>, from: Spot, side: usize) -> Result<LiftedBox<N>, Limit> {
        let maze = &self.context.maze;
        let tables = self.context.tables(self.play);
        let live = &tables.distances.live;
        let landings = self.box_moves.landings(self.play, from, side, live);
        self.lease.reserve(&mut self.children, landings.len())?;
        // The first landing is where the box stood.
        for landing in &landings[1..] {
            let to = landing.spot;
            let side = landing.side;
            if tables.may_land(maze, &others, to, side) {
                self.children.push(Child {
                    from: from as u16,
                    to: to as u16,
                    side: side as u8,
                    effect: landing.effect,
                    values: Values::default(),
                    score: 0,
                });
            }
        }
        Ok(LiftedBox { others, from, side, effect: landings[0].effect })
    }
}
