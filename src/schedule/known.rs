//! The results kept about one puzzle, and which of two verdicts is the better one to keep.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::allowance::Allowance;
use super::cache::Key;
use crate::puzzle::{Proof, Solution, Verdict};
use crate::search::Objective;

/// The results about one puzzle. The arrays are indexed by objective.
#[derive(Clone, Debug, Default)]
pub(crate) struct Known {
    verdicts: [Option<Verdict>; 3],
    /// The largest search that ran to its end, which is not worth repeating.
    pub(super) spent: [Option<Allowance>; 3],
    /// The results that are not verdicts, at most one of each type.
    stored: Vec<Arc<dyn Stored>>,
    pub(super) revision: u64,
}

/// A task's own type of result. It is found again by its type, so a new task adds no field here.
pub(super) trait Stored: Any + Debug + Send + Sync {
    /// Roughly the memory that it holds.
    fn bytes(&self) -> usize;
}

impl Known {
    /// The best verdict for each objective.
    pub(crate) fn verdicts(&self) -> [Option<&Verdict>; 3] {
        self.verdicts.each_ref().map(Option::as_ref)
    }

    /// Changes whenever the results do.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The best solution by this objective, whichever objective it was found for.
    pub(crate) fn best(&self, objective: Objective) -> Option<&Solution> {
        Solution::best(self.solutions(), objective)
    }

    /// The proof that the puzzle is unsolvable, if there is one.
    pub(super) fn proof(&self) -> Option<&Proof> {
        self.verdicts.iter().flatten().find_map(|verdict| match verdict {
            Verdict::Unsolvable(proof) => Some(proof),
            _ => None,
        })
    }

    /// Keeps a solution of this puzzle for each objective by which it is the best.
    pub(super) fn add_solution(&mut self, key: &Key, solution: &Solution) {
        for objective in Objective::ALL.map(|objective| key.metric(objective)) {
            if self.best(objective).is_none_or(|best| solution.beats(best, objective)) {
                self.merge(objective, Verdict::Solved(solution.clone()));
            }
        }
    }

    /// Keeps the new verdict unless the one held is better.
    pub(super) fn merge(&mut self, objective: Objective, new: Verdict) {
        let held = &mut self.verdicts[objective as usize];
        if held.as_ref().is_none_or(|old| improves(&new, old, objective)) {
            *held = Some(new);
        }
    }

    pub(super) fn stored<T: Stored>(&self) -> Option<&T> {
        self.stored.iter().find_map(|result| (&**result as &dyn Any).downcast_ref())
    }

    /// Replaces the result of this type.
    pub(super) fn store<T: Stored>(&mut self, result: T) {
        self.stored.retain(|old| !(&**old as &dyn Any).is::<T>());
        self.stored.push(Arc::new(result));
    }

    /// Roughly the memory that the results hold, at a byte for each move.
    pub(super) fn bytes(&self) -> usize {
        let moves: usize = self.solutions().map(Solution::moves).sum();
        let stored: usize = self.stored.iter().map(|result| result.bytes()).sum();
        moves + stored
    }

    fn solutions(&self) -> impl Iterator<Item = &Solution> {
        self.verdicts.iter().flatten().filter_map(Verdict::solution)
    }
}

fn improves(new: &Verdict, old: &Verdict, objective: Objective) -> bool {
    match (new, old) {
        (Verdict::Solved(found), Verdict::Solved(held)) => {
            let is_shorter = found.beats(held, objective);
            let is_no_longer = !held.beats(found, objective);
            let raises_bound = new.lower_bound() > old.lower_bound();
            let is_first_optimal = found.optimal().is_some() && held.optimal().is_none();
            is_shorter || (is_no_longer && raises_bound) || is_first_optimal
        }
        // The fewer cells a proof blames, the better it tells the author where to look.
        (Verdict::Unsolvable(found), Verdict::Unsolvable(held)) => {
            blamed_count(found) <= blamed_count(held)
        }
        // A solution has been replayed, so it outranks any other claim.
        (Verdict::Solved(_), _) => true,
        (_, Verdict::Undecided { .. }) => true,
        _ => false,
    }
}

/// A proof that names no cell blames the whole board, so it counts as more than any list of cells.
fn blamed_count(proof: &Proof) -> usize {
    match proof.finding.cells.len() {
        0 => usize::MAX,
        count => count,
    }
}
