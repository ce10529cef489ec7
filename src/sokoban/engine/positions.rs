//! Positions, and a table that numbers them. It compares whole positions, never hashes alone.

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
        self.boxes.digest((self.player as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }
}

/// Numbers positions from 0 in the order that they arrive.
pub(crate) struct Positions<const N: usize> {
    boxes: Vec<Bits<N>>,
    players: Vec<u16>,
    /// Open addressing: half of the digest above, the number plus one below, and 0 when empty.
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
        if self.len() >= self.slots.len() / 4 * 3 {
            self.enlarge()?;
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

    #[cold]
    fn enlarge(&mut self) -> Result<(), Limit> {
        let length = (self.slots.len() * 2).max(64);
        if length > u32::MAX as usize {
            return Err(Limit::Memory);
        }
        let old = std::mem::replace(&mut self.slots, self.lease.filled(0, length)?);
        for &entry in old.iter().filter(|&&entry| entry != 0) {
            let mut slot = home(entry, length);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (length - 1);
            }
            self.slots[slot] = entry;
        }
        self.lease.shrink(size_of_val(&old[..]));
        Ok(())
    }
}

/// By the top bits, so that enlarging the table walks through memory in order.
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
