//! Chooses the few boxes whose moves a position lists.
//!
//! A move far from the last one could as well have been made before it. So after a move it is
//! mostly the boxes round about that count, and a position costs about the same on any level.

use crate::random::Random;
use crate::sokoban::engine::{Bits, Maze, Spot};

/// A start lists only this many boxes, so that a large level still gets many rounds. So does a
/// position whose last move has touched more.
const MOST_BOXES: usize = 28;

/// Besides the boxes that a move has touched, this many from elsewhere are listed.
const OTHER_BOXES: usize = 4;

/// The spots at which a move may have made other moves possible: those within two steps of its
/// `ends`, and those beside the floor that it has `opened`.
pub(super) fn touched<const N: usize>(maze: &Maze<N>, ends: Bits<N>, opened: Bits<N>) -> Bits<N> {
    let inner = ends | (maze.around(&ends) & maze.floor) | opened;
    inner | maze.around(&inner)
}

/// Some of the `movable` boxes. A start of the round has no `touched` spots.
pub(super) fn choose<const N: usize>(
    movable: Bits<N>,
    touched: Option<Bits<N>>,
    costs: &[i32],
    blur: usize,
    random: &mut Random,
) -> Bits<N> {
    let near = touched.map(|spots| spots & movable).filter(|near| near.count() <= MOST_BOXES);
    let count = if near.is_some() { OTHER_BOXES } else { MOST_BOXES };
    let near = near.unwrap_or_default();
    let others = movable - near;
    if others.count() <= count {
        return movable;
    }
    // The boxes that cost most have most to gain. The blur gives the rest a chance.
    let rank = |spot: Spot| (-costs[spot] - random.below(blur) as i32, spot);
    near | lowest_ranked(others.into_iter().map(rank).collect(), count).collect()
}

/// The `count` spots with the lowest ranks, of more than that.
fn lowest_ranked(mut spots: Vec<(i32, Spot)>, count: usize) -> impl Iterator<Item = Spot> {
    spots.select_nth_unstable(count);
    spots.into_iter().take(count).map(|(_, spot)| spot)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touched_boxes_are_listed_with_the_dearest_others() {
        let costs = Vec::from_iter(0..64);
        let listed = |touched: Option<Bits<2>>| {
            Vec::from_iter(choose((0..40).collect(), touched, &costs, 1, &mut Random::new(0)))
        };
        assert_eq!(listed(Some([3, 5, 50].into_iter().collect())), [3, 5, 36, 37, 38, 39]);
        assert_eq!(listed(None), Vec::from_iter(40 - MOST_BOXES..40));
        assert_eq!(listed(Some((0..30).collect())), listed(None));
    }
}
