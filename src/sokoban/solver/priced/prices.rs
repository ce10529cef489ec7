//! The price of each spot, which is what the two directions have learnt from failing to agree on
//! it, and what a box costs there as a result.

use super::Terms;
use crate::budget::{Lease, Limit, Memory};
use crate::random::Random;
use crate::sokoban::engine::{Bits, Maze, PlayDirection};

/// Beyond this many steps, a walk gets no dearer, and drifting gains no more.
const LONGEST_WALK: u16 = 30;
const LONGEST_DRIFT: u16 = 20;

/// Costs are blurred by less than this, so that each round breaks ties differently.
const NOISE: usize = 16;

pub(super) struct Prices {
    /// By spot. A price is positive where forward play has had a box that backward play lacked,
    /// and negative where it was the other way round.
    prices: Vec<i32>,
    /// By direction of play and spot: the steps from the nearest spot that a box starts on.
    from_sources: [Vec<u16>; 2],
    _lease: Lease,
}

impl Prices {
    pub(super) fn new<const N: usize>(maze: &Maze<N>, memory: &Memory) -> Result<Self, Limit> {
        let mut lease = memory.lease();
        lease.grow(2 * maze.spots() * size_of::<u16>())?;
        Ok(Self {
            prices: lease.filled(0, maze.spots())?,
            from_sources: [maze.boxes, maze.goals].map(|sources| maze.walks_from(&sources)),
            _lease: lease,
        })
    }

    pub(super) fn clear(&mut self) {
        self.prices.fill(0);
    }

    /// Learns from the spots on which the two offers differ.
    pub(super) fn adjust<const N: usize>(
        &mut self,
        &[forward, backward]: &[Bits<N>; 2],
        terms: &Terms,
    ) {
        self.prices.iter_mut().for_each(|price| *price = *price * terms.kept / 1000);
        (forward - backward).into_iter().for_each(|spot| self.prices[spot] += terms.rise);
        (backward - forward).into_iter().for_each(|spot| self.prices[spot] -= terms.rise);
    }

    /// By spot: what a box there costs this direction, given both offers.
    pub(super) fn costs<const N: usize>(
        &self,
        maze: &Maze<N>,
        play: PlayDirection,
        offers: &[Bits<N>; 2],
        terms: &Terms,
        random: &mut Random,
    ) -> impl Iterator<Item = i32> {
        let (own, other) = (offers[play as usize], offers[play.opposite() as usize]);
        let sign = if play == PlayDirection::Push { 1 } else { -1 };
        let from_sources = &self.from_sources[play as usize];
        let from_surplus = maze.hauls_from(play, &(own - other));
        maze.walks_from(&(other - own)).into_iter().enumerate().map(move |(spot, walk)| {
            let likeness = if other.contains(spot) {
                -terms.gap * i32::from(from_surplus[spot].min(LONGEST_WALK))
            } else {
                terms.mismatch + terms.walk * i32::from(walk.min(LONGEST_WALK))
            };
            sign * self.prices[spot] + likeness
                - terms.drift * i32::from(from_sources[spot].min(LONGEST_DRIFT))
                + random.below(NOISE) as i32
        })
    }
}
