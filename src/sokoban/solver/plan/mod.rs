//! The packing plan: the order in which to fill the targets, and where to park boxes on the way.

mod peeling;
mod planner;

pub(super) use peeling::Peeling;
pub(super) use planner::Planner;

use super::course::Course;
use super::feeders::Feeders;
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Maze, Yard};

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
    pub(super) doomed: Bits<N>,
    /// By spot: the walk to the nearest of `next`.
    walks: Vec<u16>,
}

impl<const N: usize> Plan<N> {
    /// `boards` go from the full one towards the empty one.
    fn new(
        maze: &Maze<N>,
        course: &Course<N>,
        boards: &[Bits<N>], mode: i64,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut lease = budget.memory().lease();
        let (mut yard, mut feeders, mut stages) =
            (Yard::new(maze), Feeders::default(), Vec::<Stage<N>>::new());
        // What stays put from the stage on, and every spot that is filled after it.
        let (mut settled, mut to_come, mut doomed) = (course.targets, Bits::EMPTY, Bits::EMPTY);
        
        for &needs in boards.iter().chain(&[Bits::EMPTY]) {
            budget.check()?;
            let later = stages.last();
            if later.is_some_and(|later| later.needs == needs) {
                continue;
            }
            let next = later.map_or(Bits::EMPTY, |later| later.needs - needs);
            let steps_left = later.map_or(0, |later| later.steps_left) + next.count();
            settled &= needs;
            to_come |= next;
            doomed -= to_come;
            lease.grow(size_of::<Stage<N>>() + maze.spots() * 2)?;
            stages.push(Stage {
                needs,
                next,
                steps_left,
                doomed: doomed - needs,
                walks: maze.walks_from(&next),
            });
            if !to_come.is_empty() {
                yard.set_boxes(&settled);
                feeders.trace(&mut yard, course.way, &to_come);
                let shut_out: Bits<N> = (course.distances.live - needs)
                    .into_iter()
                    .filter(|&spot| feeders.at(spot) == 0)
                    .collect();
                if mode == 0 {
                    if shut_out.meets(&maze.boxes) || shut_out.count() > 3 {
                        doomed = shut_out;
                    }
                } else if mode == 1 {
                    doomed |= shut_out;
                } else if !shut_out.is_empty() {
                    doomed = shut_out;
                }
            }
        }
        stages.reverse();
        Ok(Self { stages, _lease: lease })
    }

    /// By spot: the walk to the nearest spot that the plan fills next.
    pub(super) fn walks_to_next(&self, boxes: &Bits<N>) -> &[u16] {
        &self
            .stages
            .iter()
            .rfind(|stage| stage.needs.is_within(boxes))
            .expect("the first stage needs nothing")
            .walks
    }
}
