//! Boxes that hold each other fast, wherever the player is. One of them off its goal makes the
//! position dead.
//!
//! `lint/stuck.rs` has this test and that of `stuck` on purpose. It works on cells, for boards of
//! any size, and explains what it finds; these work on bitboards, for every move of a search.

use super::{Bits, Maze, PlayDirection, Spot};

/// Boxes that block each other are followed this far before the whole board is looked at.
const LONGEST_CHAIN: usize = 6;

/// Whether the box just pushed to `moved` is in a group that holds itself fast with a box off
/// its goal. `live` is where a box may go.
#[inline]
pub(crate) fn is_frozen_off_goal<const N: usize>(
    maze: &Maze<N>,
    live: &Bits<N>,
    boxes: &Bits<N>,
    moved: Spot,
) -> bool {
    let open = |spot| maze.floor.contains(spot) && !boxes.contains(spot);
    let slides = |side| {
        let ends = [maze.beside(moved, side), maze.beside(moved, side ^ 2)];
        ends.into_iter().all(open) && ends.into_iter().any(|end| live.contains(end))
    };
    // Most boxes can slide along one of the two axes, which is much quicker to see.
    !slides(0) && !slides(1) && Jam { maze, live, boxes, moved }.is_frozen_off_goal()
}

/// A box that has been pushed to where it cannot slide at once. Its neighbours nearly always settle
/// whether it ever can, which is much quicker than a look at the whole board.
struct Jam<'a, const N: usize> {
    maze: &'a Maze<N>,
    live: &'a Bits<N>,
    boxes: &'a Bits<N>,
    moved: Spot,
}

/// Whether a box could slide along one axis, once its neighbours had made way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Free,
    Blocked,
    Unknown,
}

impl<const N: usize> Jam<'_, N> {
    fn is_frozen_off_goal(&self) -> bool {
        let first = self.axis(self.moved, 0, LONGEST_CHAIN);
        if first == Axis::Free {
            return false;
        }
        match (first, self.axis(self.moved, 1, LONGEST_CHAIN)) {
            (_, Axis::Free) => false,
            (Axis::Blocked, Axis::Blocked) if !self.maze.goals.contains(self.moved) => true,
            _ => self.leaves_a_box_off_goal(),
        }
    }

    /// A box in the way is held on this axis by the one that asks, so it must use the other.
    fn axis(&self, spot: Spot, side: usize, chain: usize) -> Axis {
        let ends = [self.maze.beside(spot, side), self.maze.beside(spot, side ^ 2)];
        let is_fixed = |end| !self.maze.floor.contains(end) || end == self.moved;
        if ends.into_iter().any(is_fixed) || !ends.into_iter().any(|end| self.live.contains(end)) {
            return Axis::Blocked;
        }
        for end in ends.into_iter().filter(|&end| self.boxes.contains(end)) {
            let other =
                if chain == 0 { Axis::Unknown } else { self.axis(end, side ^ 1, chain - 1) };
            if other != Axis::Free {
                return other;
            }
        }
        Axis::Free
    }

    /// Lifts every box that has room to slide until none has, or until the answer must be no.
    fn leaves_a_box_off_goal(&self) -> bool {
        let Self { maze, live, moved, .. } = *self;
        let mut boxes = self.boxes.with(moved);
        while boxes.contains(moved) && !boxes.is_within(&maze.goals) {
            let open = maze.floor - boxes;
            let loose = Bits::union(&maze.movable(PlayDirection::Push, &boxes, &open, live));
            if loose.is_empty() {
                return true;
            }
            boxes -= loose;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sokoban::Board;

    fn is_frozen(picture: &str) -> bool {
        let maze = Maze::<2>::new(&Board::picture(picture));
        is_frozen_off_goal(&maze, &maze.floor, &maze.boxes, maze.boxes.first().unwrap())
    }

    #[test]
    fn a_pair_on_a_wall_is_frozen_unless_both_are_placed() {
        assert!(is_frozen("######\n# $* #\n#@ . #\n######"));
        assert!(is_frozen("#######\n#@$$..#\n#######"));
        assert!(!is_frozen("######\n# ** #\n#@   #\n######"));
        assert!(!is_frozen("######\n#    #\n# $$ #\n#@.. #\n######"));
    }

    #[test]
    fn following_the_chains_agrees_with_lifting_every_box() {
        let inside = "\n#          #".repeat(7);
        let picture = format!("############\n#@$.       #{inside}\n############");
        let mut maze = Maze::<2>::new(&Board::picture(&picture));
        let mut random = Random::new(1);
        let room = maze.floor;
        for _ in 0..300 {
            let mut some = |of: Bits<2>, tenths| -> Bits<2> {
                of.into_iter().filter(|_| random.below(10) < tenths).collect()
            };
            maze.floor = some(room, 9);
            maze.goals = some(maze.floor, 8);
            let (live, boxes) = (some(maze.floor, 9), some(maze.floor, 5));
            for moved in boxes {
                let boxes = &boxes.without(moved);
                let jam = Jam { maze: &maze, live: &live, boxes, moved };
                let is_frozen = is_frozen_off_goal(&maze, &live, boxes, moved);
                assert_eq!(is_frozen, jam.leaves_a_box_off_goal());
            }
        }
    }
}
