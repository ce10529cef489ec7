//! PI-corral pruning (after Damgaard and Meger), which cuts down the pushes that a search tries.
//!
//! A corral is floor that the player cannot reach, and its *fence* is the boxes that shut it off.
//! If it still needs work, some box of the fence has to move. If the first such push can only go
//! *in*to the corral (the I), and the *p*layer can make it right now (the P), it may as well be
//! made now. That keeps the fewest pushes, but not the fewest moves.

use super::{Bits, Maze, PlayDirection};

/// The only boxes that need be pushed next. None of them may be pushable: then the position is
/// dead.
pub(crate) fn boxes_worth_pushing<const N: usize>(
    maze: &Maze<N>,
    live: &Bits<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> Bits<N> {
    let shut = maze.floor - *boxes - *reach;
    if shut.is_empty() {
        return *boxes;
    }
    // Most corrals have a box in their fence that can be pushed outside, and are ruled out at once.
    let loose = Bits::union(&maze.movable(PlayDirection::Push, boxes, reach, &(*live & *reach)));
    let unforced = maze.flood(maze.around(&loose) & shut, &shut);
    let mut fences = Fences { maze, live, boxes, reach, unforced: unforced | loose };
    let mut best = *boxes;
    let mut fewest_pushes = usize::MAX;
    for corral in maze.regions(shut - unforced) {
        let Some((pushes, fence)) = fences.forced(corral) else { continue };
        if pushes < fewest_pushes {
            best = fence;
            fewest_pushes = pushes;
        }
        // With a single push to try, there is little left to prune.
        if pushes <= 1 {
            break;
        }
    }
    best
}

/// The corrals of one position, with what has been learnt about them.
struct Fences<'a, const N: usize> {
    maze: &'a Maze<N>,
    live: &'a Bits<N>,
    boxes: &'a Bits<N>,
    reach: &'a Bits<N>,
    /// The boxes that can be pushed along or out of a fence, and the corrals whose fences came to
    /// include one. A fence that takes in any of these is given up.
    unforced: Bits<N>,
}

impl<const N: usize> Fences<'_, N> {
    /// The fence and its number of pushes. Boxes and corrals that stand in a push's way join in.
    fn forced(&mut self, first: Bits<N>) -> Option<(usize, Bits<N>)> {
        let Self { maze, live, boxes, reach, .. } = *self;
        let mut corral = first;
        let mut fence = Bits::EMPTY;
        loop {
            fence |= maze.around(&corral) & *boxes;
            if (fence | corral).meets(&self.unforced) {
                self.unforced |= first;
                return None;
            }
            let outside = maze.floor - fence - corral;
            let room = *live - fence;
            let mut in_the_way = Bits::EMPTY;
            let mut ends = [Bits::EMPTY; 4];
            for (side, ends) in ends.iter_mut().enumerate() {
                let pushable = fence & maze.shift(&room, side);
                // Where the player would stand for these pushes, and where the possible ones end.
                let stands = maze.shift(&pushable, side) & outside;
                *ends = maze.shift(&maze.shift(&(stands & *reach), side ^ 2), side ^ 2);
                in_the_way |= (stands - *reach) | (*ends - corral);
            }
            if in_the_way.is_empty() {
                let needs_work = !fence.is_within(&maze.goals) || corral.meets(&maze.goals);
                return needs_work.then(|| (ends.iter().map(Bits::count).sum(), fence));
            }
            // The next round would give up too, but only after a flood.
            if in_the_way.meets(&self.unforced) {
                self.unforced |= first;
                return None;
            }
            fence |= in_the_way & *boxes;
            corral |= maze.flood(in_the_way - *boxes, &(maze.floor - *boxes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::Board;

    fn worth_pushing(picture: &str) -> usize {
        let maze = Maze::<2>::new(&Board::picture(picture));
        boxes_worth_pushing(&maze, &maze.floor, &maze.boxes, &maze.reach(&maze.boxes, maze.player))
            .count()
    }

    #[test]
    fn a_door_that_must_be_opened_comes_first() {
        assert_eq!(worth_pushing("########\n#   ####\n# $@$ .#\n# . ####\n########"), 1);
    }

    #[test]
    fn a_finished_corral_forces_nothing() {
        assert_eq!(worth_pushing("########\n#   ####\n# $@*  #\n# . ####\n########"), 2);
    }
}
