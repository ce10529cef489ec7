//! Prunes duplicate paths without remembering boards (Taylor and Korf, 1993).

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::census::{Census, Word};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::sliding::position::Shape;

/// Recognises banned strings (Aho and Corasick, 1975). A state's low four bits are the ways that
/// may be taken from it, and the rest is its row in `next`.
pub(super) struct Automaton {
    next: Vec<[u32; 4]>,
}

impl Automaton {
    pub(super) const START: u32 = 0b1111;

    /// The same as `new`, made once for the process.
    pub(super) fn shared(shape: Shape, depth: usize, budget: &Budget) -> Result<Arc<Self>, Limit> {
        let known = made().get(&key(shape, depth)).cloned();
        let automaton = known.map_or_else(|| Self::new(shape, depth, budget).map(Arc::new), Ok)?;
        made().insert(key(shape, depth), Arc::clone(&automaton));
        Ok(automaton)
    }

    pub(super) fn exists(shape: Shape, depth: usize) -> bool {
        made().contains_key(&key(shape, depth))
    }

    /// Bans strings of up to `depth` moves, 16 at most, that fit on a board of this shape.
    pub(super) fn new(shape: Shape, depth: usize, budget: &Budget) -> Result<Self, Limit> {
        let mut census = Census::new(shape, depth);
        let mut automaton = Self::banning(&[]);
        for length in 0..=depth {
            census.count(length, &automaton, budget)?;
            automaton = Self::banning(&census.banned);
        }
        Ok(automaton)
    }

    /// About how many nodes could be searched in the time that `new` takes.
    pub(super) fn price(shape: Shape, depth: usize) -> u64 {
        let branching = 3.0 - 1.0 / shape.width as f64 - 1.0 / shape.height as f64;
        (0..depth).fold(30.0, |price, _| price * branching) as u64
    }

    /// Bans only stepping straight back.
    pub(super) fn plain() -> Arc<Self> {
        let back = |way: Direction| Word::default().then(way).then(way.opposite());
        Arc::new(Self::banning(&Direction::ALL.map(back)))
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

type Automata = FxHashMap<(Shape, usize), Arc<Automaton>>;

/// The automata made so far, which are small enough to keep for good.
fn made() -> MutexGuard<'static, Automata> {
    static MADE: LazyLock<Mutex<Automata>> = LazyLock::new(Mutex::default);
    MADE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Boards too large for any string to cross share an automaton.
fn key(shape: Shape, depth: usize) -> (Shape, usize) {
    (Shape { width: shape.width.min(depth + 1), height: shape.height.min(depth + 1) }, depth)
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
