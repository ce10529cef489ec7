//! Says that a position is dead, by proved rules only and in either direction of play.
//!
//! All rules rest on one fact: lifting boxes off never makes a position harder. So if a few of the
//! boxes cannot be solved with the board to themselves, the whole position cannot. Passing the
//! tests does not show that a position is alive.

mod corral_search;
mod fixed_boxes;

use super::context::DirectionTables;
use crate::budget::{Limit, Memory};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot, StuckBoxes, is_frozen_off_goal};
pub(super) use corral_search::Depth;
use corral_search::{CorralSearch, Subproblem};
use fixed_boxes::FixedBoxes;

/// On a vast board, looking at every corral would hold a step up for too long.
const MOST_CORRAL_WORDS: usize = 4096;

/// The tests that are too dear for every child, with their caches.
pub(super) struct Deadlocks<const N: usize> {
    stuck: StuckBoxes<N>,
    fixed_boxes: FixedBoxes<N>,
    corrals: CorralSearch<N>,
}

/// A position to be judged.
#[derive(Clone, Copy)]
pub(super) struct DeadlockQuery<'a, const N: usize> {
    pub(super) boxes: &'a Bits<N>,
    pub(super) reach: &'a Bits<N>,
    /// If set, only the corrals at this box are searched.
    pub(super) moved: Option<Spot>,
}

impl<const N: usize> Deadlocks<N> {
    pub(super) fn new(maze: &Maze<N>, depth: Depth, memory: &Memory) -> Self {
        Self {
            stuck: StuckBoxes::default(),
            fixed_boxes: FixedBoxes::new(maze, memory),
            corrals: CorralSearch::new(depth, memory),
        }
    }

    /// Pulls seldom shut floor in for good, so only pushes repay the deep corral search.
    pub(super) fn for_each_direction(maze: &Maze<N>, memory: &Memory) -> [Self; 2] {
        [Depth::UntilCleared, Depth::UntilEntered].map(|depth| Self::new(maze, depth, memory))
    }

    /// Tries the tests, cheapest first, and adds their work to `nodes`.
    pub(super) fn is_dead(
        &mut self,
        maze: &Maze<N>,
        tables: &DirectionTables<N>,
        query: &DeadlockQuery<N>,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        let live = &tables.distances.live;
        let stuck = self.stuck.find(maze, tables.play, live, query.boxes, query.reach);
        Ok(!stuck.is_within(&tables.targets)
            || self.fixed_boxes.block_targets(tables, &stuck, query.boxes, nodes)?
            || self.has_dead_corral(maze, tables, query, nodes)?)
    }

    /// Tries each corral with its fence and the boxes that prop it, then all interlocked boxes.
    fn has_dead_corral(
        &mut self,
        maze: &Maze<N>,
        tables: &DirectionTables<N>,
        query: &DeadlockQuery<N>,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        let DeadlockQuery { boxes, reach, moved } = *query;
        let shut = maze.floor - *reach;
        let moved = moved.map_or(*boxes, Bits::single);
        let Some(player) = reach.first().filter(|_| shut != *boxes) else { return Ok(false) };
        // The boxes and corrals that hang together with the moved box.
        let cluster = maze.flood((moved | maze.around(&moved)) & shut, &shut);
        let mut last = Bits::EMPTY;
        let mut is_dead = |fence: Bits<N>, nodes: &mut u64| {
            if !fence.meets(&moved) || fence == last {
                return Ok(false);
            }
            last = fence;
            self.corrals.is_dead(&Subproblem::new(maze, tables, boxes, &fence, player), nodes)
        };
        for corral in maze.regions(cluster - *boxes).take(MOST_CORRAL_WORDS / N) {
            let fence = maze.around(&corral) & *boxes;
            if is_dead(fence | (maze.around(&fence) & *boxes), nodes)? {
                return Ok(true);
            }
        }
        // A pull always goes onto open floor, so backwards only the stuck boxes are interlocked.
        if tables.play == PlayDirection::Pull {
            return Ok(false);
        }
        *nodes += 3;
        is_dead(interlocked_boxes(maze, &tables.distances.live, cluster & *boxes, *reach), nodes)
    }
}

/// What is left after lifting, again and again, each box that can be pushed onto open floor.
/// A closed diagonal, where every push would freeze a box, is such a group.
fn interlocked_boxes<const N: usize>(
    maze: &Maze<N>,
    live: &Bits<N>,
    mut boxes: Bits<N>,
    mut reach: Bits<N>,
) -> Bits<N> {
    loop {
        reach = maze.flood(reach, &(maze.floor - boxes));
        let before = boxes;
        let by_side = maze.movable(PlayDirection::Push, &boxes, &reach, &(*live & reach));
        for (side, movable) in by_side.into_iter().enumerate() {
            for from in movable & boxes {
                let to = maze.moved(PlayDirection::Push, from, side);
                if !is_frozen_off_goal(maze, live, &boxes.without(from), to) {
                    boxes.remove(from);
                }
            }
        }
        if boxes == before || boxes.is_empty() {
            return boxes;
        }
    }
}
