//! What is known of a position without search: its least pushes to the end and from the start.

use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Distances, Matching, Maze, Position, Way, stuck_boxes};

/// A matching takes time cubic in the boxes and cannot be interrupted, so larger levels get none.
pub(crate) const MOST_BOXES: usize = 300;

/// Tables for both ways, in the order of [`Way`].
pub(super) struct Guide<const N: usize> {
    distances: [Distances<N>; 2],
    matchings: [Matching; 2],
    /// The spots that a box can both get to and go on from.
    pub(super) live: Bits<N>,
    _lease: Lease,
}

impl<const N: usize> Guide<N> {
    pub(super) fn new(maze: &Maze<N>, budget: &Budget) -> Result<Self, Limit> {
        let distances = [
            Distances::to_the_end(maze, Way::Push, budget)?,
            Distances::to_the_end(maze, Way::Pull, budget)?,
        ];
        let mut lease = budget.memory().lease();
        lease.grow(2 * size_of::<usize>() * distances[0].stance_count())?;
        Ok(Self {
            matchings: distances.each_ref().map(Matching::new),
            live: distances[0].live & distances[1].live,
            distances,
            _lease: lease,
        })
    }

    /// The least pushes to the end and pulls to the start; `None` if no solution comes this way.
    pub(super) fn estimates(&mut self, position: &Position<N>) -> Option<[u32; 2]> {
        let mut cost = |way: usize| {
            self.matchings[way].cost(&self.distances[way], &position.boxes, position.player)
        };
        Some([cost(0)?, cost(1)?])
    }
}

/// Where a search in this way takes the boxes.
pub(crate) fn targets<const N: usize>(maze: &Maze<N>, way: Way) -> &Bits<N> {
    if way == Way::Push { &maze.goals } else { &maze.boxes }
}

/// Whether a box that is off its target can never be moved.
pub(crate) fn is_stuck<const N: usize>(
    maze: &Maze<N>,
    way: Way,
    live: &Bits<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> bool {
    !stuck_boxes(maze, way, live, *boxes, *reach).is_within(targets(maze, way))
}
