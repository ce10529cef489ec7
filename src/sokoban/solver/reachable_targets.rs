//! Which targets a lone box can reach from each spot, when some boxes stand as walls, and whether
//! every box can then have a target of its own.
//!
//! That test is a bipartite matching on single words. Its siblings are separate on purpose:
//! `engine/matching.rs` also finds the least distance, and `lint/matching.rs` names the boxes at
//! fault on boards of any size.

use crate::sokoban::engine::{Bits, BoxMoves, PlayDirection, Spot};

/// A set of targets, by their order. Past 64 they share bits, which only ever overstates reach.
pub(super) type Targets = u64;

/// How much is to be known of the targets within reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Which,
    /// Only whether there is any, which is far quicker: each spot is then visited once.
    Any,
}

impl Detail {
    /// Once the targets have to share bits, telling them apart no longer pays.
    pub(super) fn worth_having<const N: usize>(targets: &Bits<N>) -> Self {
        if targets.count() <= Targets::BITS as usize { Self::Which } else { Self::Any }
    }
}

#[derive(Default)]
pub(super) struct ReachableTargets {
    /// By spot and the player's side.
    reached: Vec<[Targets; 4]>,
    /// By spot: the sides that are in the queue.
    queued: Vec<u8>,
    /// A spot, the player's side, and all sides that the player can walk to from there.
    queue: std::collections::VecDeque<(Spot, usize, u8)>,
}

impl ReachableTargets {
    /// Spreads from all targets at once, against the direction of play, round the standing boxes.
    pub(super) fn trace<const N: usize>(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        play: PlayDirection,
        targets: &Bits<N>,
        detail: Detail,
    ) {
        self.reached.clear();
        self.reached.resize(box_moves.maze.spots(), [0; 4]);
        self.queued.resize(box_moves.maze.spots(), 0);
        for (index, target) in targets.into_iter().enumerate() {
            let bit = if detail == Detail::Which { 1 << (index % 64) } else { 1 };
            let free = box_moves.free_sides(target);
            (0..4)
                .filter(|side| free >> side & 1 == 1)
                .for_each(|side| self.offer(box_moves, target, side, bit));
            self.reached[target].iter_mut().for_each(|reached| *reached |= bit);
        }
        while let Some((spot, side, sides)) = self.queue.pop_front() {
            self.queued[spot] &= !sides;
            let reached = self.reached[spot][side];
            let usable = box_moves.usable_sides(play.opposite(), spot, sides);
            for side in (0..4).filter(|side| usable >> side & 1 == 1) {
                self.offer(
                    box_moves,
                    box_moves.maze.moved(play.opposite(), spot, side),
                    side,
                    reached,
                );
            }
        }
    }

    /// Adds targets to what a box reaches from here, and queues the spot if any are new.
    #[inline]
    fn offer<const N: usize>(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        spot: Spot,
        side: usize,
        targets: Targets,
    ) {
        if targets & !self.reached[spot][side] != 0 {
            let sides = box_moves.effect(spot, side).sides;
            (0..4)
                .filter(|side| sides >> side & 1 == 1)
                .for_each(|side| self.reached[spot][side] |= targets);
            if self.queued[spot] & sides == 0 {
                self.queued[spot] |= sides;
                self.queue.push_back((spot, side, sides));
            }
        }
    }

    /// The targets within reach of a box on `spot`, wherever the player is.
    #[inline]
    pub(super) fn at(&self, spot: Spot) -> Targets {
        self.reached[spot].iter().fold(0, |all, targets| all | targets)
    }
}

/// Whether each box can be given a target of its own. With over 64 boxes, whether each has one.
pub(super) fn can_all_be_placed(boxes: impl Iterator<Item = Targets>) -> bool {
    let mut options = [0; 64];
    let mut count = 0;
    for targets in boxes {
        if targets == 0 {
            return false;
        }
        options[count % 64] = targets;
        count += 1;
    }
    let mut owners = [0; 64];
    let mut free = Targets::MAX;
    count > 64 || (0..count).all(|index| place(index, &options, &mut owners, &mut free, &mut 0))
}

/// Gives box `index` a target, moving other boxes to other targets if it must (an augmenting path,
/// as in Kuhn's algorithm). The recursion is at most 64 deep.
fn place(
    index: usize,
    options: &[Targets],
    owners: &mut [u8; 64],
    free: &mut Targets,
    tried: &mut Targets,
) -> bool {
    // An empty set has 64 trailing zeros, which stands for no target.
    let mut target = (options[index] & *free).trailing_zeros() as usize;
    while target == 64 {
        let Some(taken) = std::num::NonZero::new(options[index] & !*tried) else { return false };
        let taken = taken.trailing_zeros() as usize;
        *tried |= 1 << taken;
        if place(owners[taken].into(), options, owners, free, tried) {
            target = taken;
        }
    }
    owners[target] = index as u8;
    *free &= !(1 << target);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_make_room_for_each_other_when_they_can() {
        assert!(can_all_be_placed([0b011, 0b101, 0b001].into_iter()));
        assert!(!can_all_be_placed([0b011, 0b011, 0b001].into_iter()));
    }
}
