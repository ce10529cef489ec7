//! Finds the strings of moves that a search need not try.
//!
//! A string is banned when a shorter one, or an alphabetically earlier one as long, has the same
//! effect and needs no more room. The earliest shortest solution contains no such string.

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use crate::budget::{Budget, Limit};
use crate::grid::{Cell, Direction};
use crate::random::Random;
use crate::sliding::position::{Position, Shape};

/// A string of moves, and how far it strays each way from where it starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    moves: u32,
    pub(super) length: u8,
    reach: [i8; 4],
    /// The (down, right) offset of its end.
    end: (i8, i8),
}

impl Word {
    pub(super) fn then(self, way: Direction) -> Self {
        let (down, right) = way.offset();
        let end = (self.end.0 + down as i8, self.end.1 + right as i8);
        let mut reach = self.reach;
        reach[way as usize] = reach[way as usize].max([-end.1, -end.0, end.1, end.0][way as usize]);
        Self {
            moves: self.moves | (way as u32) << (2 * self.length),
            length: self.length + 1,
            reach,
            end,
        }
    }

    pub(super) fn ways(self) -> impl Iterator<Item = Direction> {
        (0..self.length).map(move |index| Direction::ALL[(self.moves >> (2 * index) & 3) as usize])
    }

    fn fits(self, shape: Shape) -> bool {
        let [left, up, right, down] = self.reach.map(|reach| reach as usize);
        left + right < shape.width && up + down < shape.height
    }

    fn is_within(self, other: Self) -> bool {
        self.reach.iter().zip(other.reach).all(|(&ours, theirs)| ours <= theirs)
    }
}

/// Plays every string on a field too large to leave, and sorts them by their effect.
pub(super) struct Census {
    shape: Shape,
    field: Position,
    origin: Position,
    hash: u64,
    keys: Vec<u64>,
    /// By the hash of their effect; those that share one follow it at the next numbers.
    kept: FxHashMap<u64, Word>,
    pub(super) banned: Vec<Word>,
}

impl Census {
    pub(super) fn new(shape: Shape, depth: usize) -> Self {
        let centre = Cell::new(depth.min(shape.height), depth.min(shape.width));
        let field = Shape { width: 2 * centre.column + 1, height: 2 * centre.row + 1 };
        let origin = Position::solved(field, field.index(centre));
        let mut random = Random::new(0);
        let keys = (0..2 * field.cells()).map(|_| random.next()).collect();
        let (kept, banned) = Default::default();
        Self { shape, field: origin.clone(), origin, hash: 0, keys, kept, banned }
    }

    /// Judges the strings of one length, given an automaton of all the shorter banned ones.
    pub(super) fn count(
        &mut self,
        length: usize,
        automaton: &Automaton,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // Strings at most triple with each move, and a map that is growing has two copies.
        let mut lease = budget.memory().lease();
        lease.grow(self.kept.len() * 3 * 3 * size_of::<(u64, Word)>())?;
        self.extend(automaton, Automaton::START, Word::default(), length, budget)
    }

    /// Judges, in alphabetical order, the strings that go `more` moves beyond `word`.
    fn extend(
        &mut self,
        automaton: &Automaton,
        state: u32,
        word: Word,
        more: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        match more {
            0 => {
                self.judge(word);
                return Ok(());
            }
            6 => budget.check()?,
            _ => {}
        }
        for way in Direction::ALL.into_iter().filter(|&way| state >> way as u32 & 1 == 1) {
            let longer = word.then(way);
            if longer.fits(self.shape) {
                self.step(way);
                let state = automaton.after(state, way as usize);
                self.extend(automaton, state, longer, more - 1, budget)?;
                self.step(way.opposite());
            }
        }
        Ok(())
    }

    fn step(&mut self, way: Direction) {
        let to = self.field.blank;
        self.field.step(way);
        let tile_key = self.keys[self.keys.len() / 2 + self.field.home(to)];
        let travel = self.keys[to].wrapping_sub(self.keys[self.field.blank]);
        self.hash = self.hash.wrapping_add(tile_key.wrapping_mul(travel));
    }

    fn judge(&mut self, word: Word) {
        let mut slot = self.hash;
        while let Some(&earlier) = self.kept.get(&slot) {
            if earlier.is_within(word) && self.is_effect_of(earlier) {
                return self.banned.push(word);
            }
            slot = slot.wrapping_add(1);
        }
        self.kept.insert(slot, word);
    }

    /// Compares whole boards, since a proof may not rest on a hash.
    fn is_effect_of(&self, word: Word) -> bool {
        let mut field = self.origin.clone();
        word.ways().for_each(|way| field.step(way));
        field == self.field
    }
}
