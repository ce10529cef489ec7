//! A bitboard: a set of spots in `N` machine words, one bit for each.
//!
//! Shifting the words moves every member to its neighbour at once, which makes flood fills and
//! move generation a few instructions for each word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::Spot;

/// `&`, `|`, `^` and `-` are the set operations.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub(crate) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    #[inline]
    pub(crate) fn single(spot: Spot) -> Self {
        Self::EMPTY.with(spot)
    }

    /// The spots that are in the set of any side.
    #[inline]
    pub(crate) fn union(by_side: &[Self; 4]) -> Self {
        by_side[0] | by_side[1] | by_side[2] | by_side[3]
    }

    #[inline]
    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, spot: Spot) {
        self.0[spot / 64] |= 1 << (spot % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, spot: Spot) {
        self.0[spot / 64] &= !(1 << (spot % 64));
    }

    #[inline]
    pub(crate) fn with(mut self, spot: Spot) -> Self {
        self.insert(spot);
        self
    }

    #[inline]
    pub(crate) fn without(mut self, spot: Spot) -> Self {
        self.remove(spot);
        self
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        // No early exit: without branches, the loop runs on vectors.
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the sets have a member in common.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    /// Whether this is a subset of `other`.
    #[inline]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<Spot> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// The same set in `M` words, which must hold it.
    #[inline]
    pub(crate) fn resized<const M: usize>(&self) -> Bits<M> {
        Bits(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }

    /// A well-mixed hash. Each word is multiplied to 128 bits and the halves are folded together.
    /// The constants are only irregular bit patterns: the fractions of pi and of the golden ratio.
    #[inline]
    pub(crate) fn digest(&self, seed: u64) -> u64 {
        self.0.iter().fold(seed ^ 0x243f_6a88_85a3_08d3, |state, word| {
            let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product as u64 ^ (product >> 64) as u64).wrapping_add(state.rotate_left(23))
        })
    }

    /// Every spot raised by `distance`, which is not 0.
    #[inline(always)]
    pub(super) fn raised(&self, distance: usize) -> Self {
        let (words, bits) = Self::split(distance);
        let mut raised = Self::EMPTY;
        for index in words..N {
            let below = if index > words { self.0[index - words - 1] } else { 0 };
            // The carry is shifted in two steps, since one shift by 64 would overflow.
            raised.0[index] = self.0[index - words] << bits | below >> 1 >> (63 - bits);
        }
        raised
    }

    /// Every spot lowered by `distance`, which is not 0.
    #[inline(always)]
    pub(super) fn lowered(&self, distance: usize) -> Self {
        let (words, bits) = Self::split(distance);
        let mut lowered = Self::EMPTY;
        for index in words..N {
            let above = if index + 1 < N { self.0[index + 1] } else { 0 };
            lowered.0[index - words] = self.0[index] >> bits | above << 1 << (63 - bits);
        }
        lowered
    }

    /// A distance as whole words and the bits left over.
    ///
    /// A maze is laid out with its short side as the row, so only the largest size can have a row
    /// longer than a word. Saying so lets the compiler unroll the shifts of all the others.
    #[inline]
    fn split(distance: usize) -> (usize, usize) {
        (if N < 64 { 0 } else { distance / 64 }, distance % 64)
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> std::hash::Hash for Bits<N> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest(0));
    }
}

macro_rules! set_operation {
    ($name:ident $method:ident $(, $assign_name:ident $assign:ident)?: |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..N {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
                self
            }
        }

        $(impl<const N: usize> $assign_name for Bits<N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

set_operation!(BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b);
set_operation!(BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b);
set_operation!(Sub sub, SubAssign sub_assign: |a, b| a & !b);
set_operation!(BitXor bitxor: |a, b| a ^ b);

impl<const N: usize> FromIterator<Spot> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut bits = Self::EMPTY;
        spots.into_iter().for_each(|spot| bits.insert(spot));
        bits
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Spot;
    type IntoIter = Spots<N>;

    #[inline]
    fn into_iter(self) -> Spots<N> {
        Spots { word: self.0[0], index: 0, bits: self }
    }
}

/// The members of a set, lowest first.
pub(crate) struct Spots<const N: usize> {
    bits: Bits<N>,
    index: usize,
    word: u64,
}

impl<const N: usize> Iterator for Spots<N> {
    type Item = Spot;

    #[inline]
    fn next(&mut self) -> Option<Spot> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.bits.0.get(self.index)?;
        }
        let spot = self.index * 64 + self.word.trailing_zeros() as usize;
        // Clears the lowest set bit.
        self.word &= self.word - 1;
        Some(spot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_carry_between_words() {
        let small: Bits<2> = [3, 63].into_iter().collect();
        assert_eq!(Vec::from_iter(small.raised(9)), [12, 72]);
        assert_eq!(small.raised(9).lowered(9), small);
        let large: Bits<64> = [3, 63].into_iter().collect();
        for distance in [64, 130] {
            assert_eq!(Vec::from_iter(large.raised(distance)), [3 + distance, 63 + distance]);
            assert_eq!(large.raised(distance).lowered(distance), large);
        }
    }
}
