//! The lengths of the player's walks between pushes.
//!
//! Both searches here are breadth-first on a bitboard: `ring` holds all the spots at one distance.

use crate::sokoban::engine::{Bits, Maze, Spot};

/// The lengths of shortest walks from one spot.
pub(crate) struct Walks(Vec<u16>);

impl Walks {
    pub(crate) fn new<const N: usize>(maze: &Maze<N>) -> Self {
        Self(vec![0; maze.spots()])
    }

    /// The length of one walk through `free`.
    #[inline]
    pub(crate) fn between<const N: usize>(
        maze: &Maze<N>,
        mut free: Bits<N>,
        from: Spot,
        to: Spot,
    ) -> Option<u64> {
        let mut ring = Bits::single(from);
        let mut length = 0;
        while !ring.contains(to) {
            free -= ring;
            ring = maze.around(&ring) & free;
            if ring.is_empty() || !free.contains(to) {
                return None;
            }
            length += 1;
        }
        Some(length)
    }

    /// Measures the walks through `free` to those of `wanted` that can be reached. Gives the rest.
    #[inline]
    pub(crate) fn measure<const N: usize>(
        &mut self,
        maze: &Maze<N>,
        mut free: Bits<N>,
        player: Spot,
        mut wanted: Bits<N>,
    ) -> Bits<N> {
        let mut ring = Bits::single(player);
        let mut length = 0;
        loop {
            if ring.meets(&wanted) {
                (ring & wanted).into_iter().for_each(|spot| self.0[spot] = length);
                wanted -= ring;
            }
            if wanted.is_empty() || ring.is_empty() {
                return wanted;
            }
            free -= ring;
            ring = maze.around(&ring) & free;
            length += 1;
        }
    }

    /// The length of the walk to a spot that was last `wanted`.
    #[inline]
    pub(crate) fn to(&self, spot: Spot) -> u64 {
        self.0[spot].into()
    }
}
