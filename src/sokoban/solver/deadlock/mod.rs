//! Says that a position is dead, by proved rules only and in either direction of play.
//!
//! All rules rest on one fact: lifting boxes off never makes a position harder.

mod corral_search;
mod fixed_boxes;

use super::course::Course;
use crate::budget::{Limit, Memory};
use crate::sokoban::engine::{Bits, Maze, Spot, stuck_boxes};
use corral_search::CorralSearch;
use fixed_boxes::FixedBoxes;

/// The tests that are too dear for every child, with their caches.
pub(super) struct Deadlocks<const N: usize> {
    fixed_boxes: FixedBoxes<N>,
    corrals: CorralSearch<N>,
}

/// A position to be judged.
pub(super) struct Suspect<'a, const N: usize> {
    pub(super) boxes: &'a Bits<N>,
    pub(super) reach: &'a Bits<N>,
    /// The box that moved last. Only corrals near it are searched.
    pub(super) moved: Option<Spot>,
}

impl<const N: usize> Deadlocks<N> {
    pub(super) fn new(maze: &Maze<N>, is_deep: bool, memory: &Memory) -> Self {
        Self { fixed_boxes: FixedBoxes::new(maze, memory), corrals: CorralSearch::new(is_deep, memory) }
    }

    /// Tries the tests, cheapest first, and adds their work to `nodes`.
    pub(super) fn is_dead(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        suspect: &Suspect<N>,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        let stuck =
            stuck_boxes(maze, course.way, &course.distances.live, *suspect.boxes, *suspect.reach);
        Ok(!stuck.is_within(&course.targets)
            || self.fixed_boxes.bar_the_way(course, &stuck, suspect.boxes, nodes)?
            || self.corrals.find_dead(maze, course, suspect, nodes)?)
    }
}
