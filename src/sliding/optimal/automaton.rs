//! Prunes duplicate paths without remembering boards (Taylor and Korf, 1993).
//!
//! A string of moves is banned when a shorter one, or an alphabetically earlier one as long, has
//! the same effect and needs no more room. The earliest shortest solution contains no such string.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Limit};
use crate::grid::{Cell, Direction};
use crate::random::Random;
use crate::sliding::position::{Position, Shape};

/// Recognises banned strings (Aho and Corasick, 1975). A state's low four bits are the ways that
/// may be taken from it, and the rest is its row in `next`.
pub(super) struct Automaton {
    next: Vec<[u32; 4]>,
}

impl Automaton {
    pub(super) const START: u32 = 0b1111;

    /// Bans strings of up to `depth` moves, 16 at most, that fit on a board of this shape.
    pub(super) fn new(shape: Shape, depth: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut census = Census::new(shape, depth);
        let mut lease = budget.memory().lease();
        let mut automaton = Self::banning(&[]);
        for length in 0..=depth {
            // Strings at most triple with each move, and a map that is growing has two copies.
            lease.grow(census.kept.len() * 4 * size_of::<(u64, Word)>() * 2)?;
            census.extend(&automaton, Self::START, Word::default(), length, budget)?;
            automaton = Self::banning(&census.banned);
        }
        Ok(automaton)
    }

    /// About how many nodes could be searched in the time that `new` takes.
    pub(super) fn price(shape: Shape, depth: usize) -> u64 {
        let branching = 3.0 - 1.0 / shape.width as f64 - 1.0 / shape.height as f64;
        (0..depth).fold(4.0, |price, _| price * branching) as u64
    }

    /// Bans only stepping straight back.
    pub(super) fn plain() -> Self {
        Self::banning(&Direction::ALL.map(|way| Word::default().then(way).then(way.opposite())))
    }

    /// The state after a way that `state` allows.
    #[inline]
    pub(super) fn after(&self, state: u32, way: usize) -> u32 {
        self.next[(state >> 4) as usize][way & 3]
    }

    fn banning(words: &[Word]) -> Self {
        const BANNED: u32 = u32::MAX;
        let mut next = vec![[0; 4]];
        for word in words {
            let mut row = 0;
            for (index, way) in word.ways().enumerate() {
                if index + 1 == usize::from(word.length) {
                    next[row][way as usize] = BANNED;
                } else if next[row][way as usize] == 0 {
                    next[row][way as usize] = next.len() as u32;
                    next.push([0; 4]);
                }
                row = next[row][way as usize] as usize;
            }
        }
        // No banned word contains another, so a row's longest proper suffix is always a row too.
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some((row, fallback)) = queue.pop_front() {
            let fallback = if row == 0 { [0; 4] } else { next[fallback] };
            for (way, suffix) in fallback.into_iter().enumerate() {
                match next[row][way] {
                    0 => next[row][way] = suffix,
                    BANNED => {}
                    child => queue.push_back((child as usize, suffix as usize)),
                }
            }
        }
        let ways = |row: &[u32; 4]| {
            row.iter().rev().fold(0, |ways, &to| ways << 1 | u32::from(to != BANNED))
        };
        let state = |row: u32| next.get(row as usize).map_or(0, |to| row << 4 | ways(to));
        Self { next: next.iter().map(|row| row.map(state)).collect() }
    }
}

/// A string of moves, and how far it strays each way from where it starts.
#[derive(Clone, Copy, Default)]
struct Word {
    moves: u32,
    length: u8,
    reach: [i8; 4],
    /// The (down, right) offset of its end.
    end: (i8, i8),
}

impl Word {
    fn then(self, way: Direction) -> Self {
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

    fn ways(self) -> impl Iterator<Item = Direction> {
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
struct Census {
    shape: Shape,
    field: Position,
    origin: Position,
    hash: u64,
    keys: Vec<u64>,
    /// By the hash of their effect; those that share one follow it at the next numbers.
    kept: FxHashMap<u64, Word>,
    banned: Vec<Word>,
}

impl Census {
    fn new(shape: Shape, depth: usize) -> Self {
        let centre = Cell::new(depth.min(shape.height), depth.min(shape.width));
        let field = Shape { width: 2 * centre.column + 1, height: 2 * centre.row + 1 };
        let origin = Position::solved(field, field.index(centre));
        let mut random = Random::new(0);
        let keys = (0..2 * field.cells()).map(|_| random.next()).collect();
        let (kept, banned) = Default::default();
        Self { shape, field: origin.clone(), origin, hash: 0, keys, kept, banned }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sliding::testing::{distances, goal_board};
    use crate::sliding::{Board, Goal};

    /// The boards at the end of every allowed string of `length` moves.
    fn ends(automaton: &Automaton, start: &Board, length: usize) -> Vec<Board> {
        let step = |(board, state): &(Board, u32), way: Direction| {
            let mut next = board.clone();
            next.slide(way.opposite()).filter(|_| state >> way as u32 & 1 == 1)?;
            Some((next, automaton.after(*state, way as usize)))
        };
        let mut layer = vec![(start.clone(), Automaton::START)];
        for _ in 0..length {
            layer = layer
                .iter()
                .flat_map(|at| Direction::ALL.map(|way| step(at, way)))
                .flatten()
                .collect();
        }
        layer.into_iter().map(|(board, _)| board).collect()
    }

    #[test]
    fn fewer_paths_still_reach_every_board_in_the_fewest_moves() {
        let start = goal_board(4, 2, Goal::Snail);
        let shape = Shape { width: 4, height: 2 };
        let automaton = Automaton::new(shape, 14, &Budget::unlimited()).unwrap();
        let fewest = distances(&start);
        let reached = ends(&automaton, &start, 22);
        let distinct = rustc_hash::FxHashSet::from_iter(&reached);
        assert!(fewest.iter().all(|(board, &moves)| moves != 22 || distinct.contains(board)));
        assert!(reached.len() * 2 < ends(&Automaton::plain(), &start, 22).len());
    }
}
