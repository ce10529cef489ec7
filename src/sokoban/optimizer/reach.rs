//! The player's reach after one box has moved, found from the reach before.

use crate::sokoban::engine::{Bits, Maze, Spot};

/// A flood from the player alone takes many rounds. Most moves cut nothing off, and then it can
/// start from all of the old reach.
#[inline]
pub(super) fn reach_after<const N: usize>(
    maze: &Maze<N>,
    before: &Bits<N>,
    boxes: &Bits<N>,
    player: Spot,
) -> Bits<N> {
    let kept = *before - *boxes;
    let is_whole = (*before & *boxes).first().is_none_or(|taken| is_bypassed(maze, &kept, taken));
    let is_joined =
        kept.contains(player) || (0..4).any(|side| kept.contains(maze.beside(player, side)));
    let seeds = if is_whole && is_joined { kept } else { Bits::EMPTY };
    maze.flood(seeds.with(player), &(maze.floor - *boxes))
}

/// Whether the neighbours of a spot that are in `open` are joined round its corners.
#[inline]
fn is_bypassed<const N: usize>(maze: &Maze<N>, open: &Bits<N>, spot: Spot) -> bool {
    let sides = [0, 1, 2, 3].map(|side| open.contains(maze.beside(spot, side)));
    let is_joined_to_next = |side: usize| {
        sides[(side + 1) % 4] && open.contains(maze.beside(maze.beside(spot, side), side + 1))
    };
    // Each group of neighbours has one last member, unless it is the whole ring.
    (0..4).filter(|&side| sides[side] && !is_joined_to_next(side)).count() <= 1
}
