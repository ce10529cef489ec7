//! The packing plan: the order in which to fill the targets, and where to park boxes on the way.
//!
//! In a goal room with a narrow door, a box on the wrong goal shuts the others out, and a search
//! would notice only much later. So the order is found first, by emptying the full room
//! (`planner`), and is kept as a list of *stages*, each a set of spots that must hold boxes.

mod planner;
mod removal;
mod style;

pub(super) use planner::Planner;
pub(super) use style::Style;

use super::context::DirectionTables;
use super::reachable_targets::{Detail, ReachableTargets};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, BoxMoves, Maze};

/// Fewer shut-out spots than this are passed over, unless a box starts on one. Otherwise a few
/// spots beside the targets would hide a whole room that is shut out later.
const FEWEST_SHUT_OUT: usize = 4;

pub(super) struct Plan<const N: usize> {
    /// From the empty board to the full one.
    pub(super) stages: Vec<Stage<N>>,
    _lease: Lease,
}

pub(super) struct Stage<const N: usize> {
    /// The spots that hold a box once this stage is reached.
    pub(super) needs: Bits<N>,
    /// The spots that the next stage adds, in any order.
    pub(super) next: Bits<N>,
    pub(super) steps_left: usize,
    /// Spots from which a box will soon be unable to reach what is left of the plan.
    pub(super) out_of_plan: Bits<N>,
    /// By spot: the walk to the nearest of `next`.
    walks: Vec<u16>,
}

impl<const N: usize> Plan<N> {
    /// `boards` go from the full one towards the empty one.
    fn new(
        maze: &Maze<N>,
        tables: &DirectionTables<N>,
        mut boards: Vec<Bits<N>>,
        style: Style,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut lease = budget.memory().lease();
        let mut stages = Vec::<Stage<N>>::new();
        let mut box_moves = BoxMoves::new(maze);
        let mut reachable = ReachableTargets::default();
        // What stays put from the stage on, and every spot that is filled after it.
        let mut settled = tables.targets;
        let mut to_come = Bits::EMPTY;
        let mut out_of_plan = Bits::EMPTY;
        boards.push(Bits::EMPTY);
        boards.dedup();
        for needs in boards {
            budget.check()?;
            let next = stages.last().map_or(Bits::EMPTY, |later| later.needs - needs);
            let steps_left = stages.last().map_or(0, |later| later.steps_left) + next.count();
            settled &= needs;
            to_come |= next;
            out_of_plan -= to_come;
            lease.grow(maze.spots() * size_of::<u16>())?;
            let walks = maze.walks_from(&next);
            lease.push(
                &mut stages,
                Stage { needs, next, steps_left, out_of_plan: out_of_plan - needs, walks },
            )?;
            if to_come.is_empty() {
                continue;
            }
            box_moves.set_boxes(&settled);
            reachable.trace(&mut box_moves, tables.play, &to_come, Detail::Any);
            let empty = tables.distances.live - needs;
            let shut_out: Bits<N> =
                empty.into_iter().filter(|&spot| reachable.at(spot) == 0).collect();
            if style.is_far_sighted {
                out_of_plan |= shut_out;
            } else if shut_out.meets(&tables.sources) || shut_out.count() >= FEWEST_SHUT_OUT {
                out_of_plan = shut_out;
            }
        }
        stages.reverse();
        Ok(Self { stages, _lease: lease })
    }

    /// By spot: the walk to the nearest spot that the plan fills next.
    pub(super) fn walks_to_next(&self, boxes: &Bits<N>) -> &[u16] {
        let reached = self.stages.iter().rfind(|stage| stage.needs.is_within(boxes));
        &reached.expect("the first stage needs nothing").walks
    }
}
