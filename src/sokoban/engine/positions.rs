//! Positions, and a transposition table that numbers them, so that a search takes each up once.
//!
//! The table compares whole positions, never hashes alone, since proofs rest on it.

use super::{Bits, Spot};
use crate::budget::{Lease, Limit, Memory};

/// Boxes and player. Most searches put the player on the lowest spot of its region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const N: usize> {
    pub(crate) boxes: Bits<N>,
    pub(crate) player: Spot,
}

impl<const N: usize> Position<N> {
    #[inline]
    pub(crate) fn new(boxes: Bits<N>, reach: &Bits<N>) -> Self {
        Self { boxes, player: reach.first().expect("the player stands somewhere") }
    }

    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        // Any large odd factor would do: it spreads the player's few bits over the whole seed.
        self.boxes.digest((self.player as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }
}

/// Numbers positions from 0 in the order that they arrive.
pub(crate) struct Positions<const N: usize> {
    boxes: Vec<Bits<N>>,
    players: Vec<u16>,
    /// A hash table with linear probing. A slot has the digest's top half above, which settles
    /// most comparisons, and the position's number plus one below. An empty slot is 0.
    slots: Vec<u64>,
    lease: Lease,
}

impl<const N: usize> Positions<N> {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self { boxes: Vec::new(), players: Vec::new(), slots: Vec::new(), lease: memory.lease() }
    }

    pub(crate) fn len(&self) -> usize {
        self.boxes.len()
    }

    #[inline]
    pub(crate) fn get(&self, number: u32) -> Position<N> {
        Position {
            boxes: self.boxes[number as usize],
            player: self.players[number as usize].into(),
        }
    }

    #[inline]
    pub(crate) fn find(&self, position: &Position<N>) -> Option<u32> {
        if self.slots.is_empty() { None } else { self.probe(position, position.digest()).ok() }
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, position: &Position<N>) -> Result<(u32, bool), Limit> {
        // Probing slows down sharply in a table that is over three quarters full.
        if self.len() >= self.slots.len() / 4 * 3 {
            enlarge(&mut self.slots, &mut self.lease)?;
        }
        let digest = position.digest();
        let slot = match self.probe(position, digest) {
            Ok(number) => return Ok((number, false)),
            Err(slot) => slot,
        };
        self.lease.reserve(&mut self.players, 1)?;
        self.lease.push(&mut self.boxes, position.boxes)?;
        self.players.push(position.player as u16);
        self.slots[slot] = digest >> 32 << 32 | self.len() as u64;
        Ok((self.len() as u32 - 1, true))
    }

    /// From a position back to the first that is its own `parent`.
    pub(crate) fn path(&self, number: u32, parent: impl Fn(u32) -> u32) -> Vec<Position<N>> {
        let earlier = |&number: &u32| Some(parent(number)).filter(|&parent| parent != number);
        std::iter::successors(Some(number), earlier).map(|number| self.get(number)).collect()
    }

    /// Forgets all positions and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.boxes.clear();
        self.players.clear();
        self.slots.fill(0);
    }

    /// The number, or the empty slot where the position belongs.
    #[inline]
    fn probe(&self, position: &Position<N>, digest: u64) -> Result<u32, usize> {
        let mut slot = home(digest, self.slots.len());
        while self.slots[slot] != 0 {
            let number = (self.slots[slot] as u32).wrapping_sub(1);
            if self.slots[slot] >> 32 == digest >> 32 && self.get(number) == *position {
                return Ok(number);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err(slot)
    }
}

/// Doubles the slots. They hold enough of each digest to be moved without the positions.
#[cold]
fn enlarge(slots: &mut Vec<u64>, lease: &mut Lease) -> Result<(), Limit> {
    let length = (slots.len() * 2).max(64);
    if length > u32::MAX as usize {
        return Err(Limit::Memory);
    }
    let old = std::mem::replace(slots, lease.filled(0, length)?);
    for &entry in old.iter().filter(|&&entry| entry != 0) {
        let mut slot = home(entry, length);
        while slots[slot] != 0 {
            slot = (slot + 1) & (length - 1);
        }
        slots[slot] = entry;
    }
    lease.shrink(size_of_val(&old[..]));
    Ok(())
}

/// The first slot to try. It goes by the top bits, so that enlarging walks through memory in order.
#[inline]
fn home(digest: u64, slots: usize) -> usize {
    (digest >> (64 - slots.trailing_zeros())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_survive_growth() {
        let mut table = Positions::<2>::new(&Memory::new(1 << 20));
        let position =
            |index: usize| Position { boxes: Bits::single(index % 100), player: index / 100 };
        for is_new in [true, false] {
            for index in 0..1000 {
                assert_eq!(table.insert(&position(index)), Ok((index as u32, is_new)));
            }
        }
        assert_eq!(table.find(&position(1000)), None);
    }
}
