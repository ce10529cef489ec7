//! What is known about each puzzle, kept by its board so that undo and reordering cost nothing.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::job::{Allowance, Repair};
use crate::puzzle::{Proof, Puzzle, Solution, Verdict};
use crate::search::Objective;
use crate::sokoban::Drawing;

/// The bytes kept about puzzles that no open file holds any more.
const SPARE_BYTES: usize = 8 << 20;

/// A puzzle that is cheap to clone and to look up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    hash: u64,
    puzzle: Arc<Puzzle>,
}

impl Key {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self { hash: FxBuildHasher.hash_one(puzzle), puzzle: Arc::new(puzzle.clone()) }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The objective as it applies here: tiles have no pushes.
    pub(super) fn metric(&self, objective: Objective) -> Objective {
        if matches!(self.puzzle(), Puzzle::Sliding(_)) { Objective::Moves } else { objective }
    }

    fn bytes(&self) -> usize {
        match self.puzzle() {
            Puzzle::Sokoban(board) => board.squares().width() * board.squares().height(),
            Puzzle::Sliding(board) => 4 * board.tiles().len(),
        }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// The findings about one puzzle. The arrays are indexed by objective.
#[derive(Debug, Default)]
pub(crate) struct Known {
    verdicts: [Option<Verdict>; 2],
    /// The largest search that ran to its end, which is not worth repeating.
    pub(super) spent: [Option<Allowance>; 2],
    pub(super) repairs: Option<(Drawing, Allowance, Vec<Repair>)>,
    revision: u64,
}

impl Known {
    /// The best verdict for fewest moves, and for fewest pushes.
    pub(crate) fn verdicts(&self) -> [Option<&Verdict>; 2] {
        self.verdicts.each_ref().map(Option::as_ref)
    }

    /// Changes whenever the findings do.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn repairs(&self, drawing: &Drawing) -> &[Repair] {
        match &self.repairs {
            Some((repaired, _, repairs)) if repaired == drawing => repairs,
            _ => &[],
        }
    }

    pub(crate) fn best(&self, objective: Objective) -> Option<&Solution> {
        let solutions = self.verdicts.iter().flatten().filter_map(Verdict::solution);
        solutions.reduce(|best, next| if next.beats(best, objective) { next } else { best })
    }

    pub(super) fn merge(&mut self, objective: Objective, new: Verdict) {
        let held = &mut self.verdicts[objective as usize];
        if held.as_ref().is_none_or(|old| improves(&new, old, objective)) {
            *held = Some(new);
        }
    }

    fn bytes(&self, key: &Key) -> usize {
        let solutions = self.verdicts.iter().flatten().filter_map(Verdict::solution);
        let repairs = self.repairs.iter().flat_map(|(_, _, repairs)| repairs);
        1024 + 3 * key.bytes()
            + solutions.map(Solution::moves).sum::<usize>()
            + 256 * repairs.count()
    }
}

fn improves(new: &Verdict, old: &Verdict, objective: Objective) -> bool {
    match (new, old) {
        (Verdict::Solved(found), Verdict::Solved(held)) => {
            found.beats(held, objective)
                || !held.beats(found, objective) && new.lower_bound() > old.lower_bound()
                || found.optimal().is_some() && held.optimal().is_none()
        }
        (Verdict::Unsolvable(found), Verdict::Unsolvable(held)) => {
            // A proof that blames no cell blames them all.
            let blamed = |proof: &Proof| proof.0.cells.len().wrapping_sub(1);
            blamed(found) <= blamed(held)
        }
        (Verdict::Solved(_), _) => true,
        (_, Verdict::Undecided { .. }) => true,
        _ => false,
    }
}

#[derive(Default)]
pub(super) struct Cache {
    entries: FxHashMap<Key, Known>,
    clock: u64,
    /// Roughly the bytes added since the last sweep.
    added: usize,
}

impl Cache {
    pub(super) fn get(&self, key: &Key) -> Option<&Known> {
        self.entries.get(key)
    }

    pub(super) fn update(&mut self, key: &Key, change: impl FnOnce(&mut Known)) {
        let known = self.entries.entry(key.clone()).or_default();
        change(known);
        self.clock += 1;
        known.revision = self.clock;
        self.added += known.bytes(key);
    }

    /// Forgets the oldest unwanted entries, once enough has been added to make that worthwhile.
    pub(super) fn sweep(&mut self, is_wanted: impl Fn(&Key) -> bool) {
        if self.added < SPARE_BYTES / 4 {
            return;
        }
        self.added = 0;
        let mut spare: Vec<_> = self.entries.iter().filter(|(key, _)| !is_wanted(key)).collect();
        spare.sort_unstable_by_key(|(_, known)| std::cmp::Reverse(known.revision));
        let mut kept = 0;
        let too_old = spare.into_iter().find_map(|(key, known)| {
            kept += known.bytes(key);
            (kept > SPARE_BYTES).then_some(known.revision)
        });
        self.entries.retain(|key, known| Some(known.revision) > too_old || is_wanted(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limit;
    use crate::sokoban::Board;

    fn corridor(length: usize) -> Key {
        let wall = "#".repeat(length + 5);
        let picture = format!("{wall}\n#{}@$.#\n{wall}", " ".repeat(length));
        Key::new(&Puzzle::Sokoban(Board::picture(&picture)))
    }

    #[test]
    fn a_worse_verdict_never_replaces_a_better_one() {
        let solved = |moves| Verdict::Solved(corridor(1).puzzle().verify(moves).unwrap());
        let undecided = Verdict::Undecided { limit: Limit::Time, lower_bound: None };
        let mut known = Known::default();
        for verdict in [solved("lrr"), solved("r"), solved("lrlrr"), undecided] {
            known.merge(Objective::Moves, verdict);
        }
        assert_eq!(known.best(Objective::Moves).unwrap().letters(), "R");
    }

    #[test]
    fn old_entries_go_unless_they_are_wanted() {
        let keys: Vec<Key> = (2000..2600).map(corridor).collect();
        let mut cache = Cache::default();
        keys.iter().for_each(|key| cache.update(key, |_| {}));
        cache.sweep(|key| *key == keys[0]);
        let held = |index: usize| cache.get(&keys[index]).is_some();
        assert_eq!([held(0), held(1), held(599)], [true, false, true]);
    }
}
