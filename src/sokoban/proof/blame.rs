//! Cuts a proof down to its smallest cause.

use std::time::Duration;

use super::Evidence;
use super::subset::{Outlook, Relaxation, Subset};
use super::unravel::Unravelling;
use crate::budget::{Budget, Limit};
use crate::diagnostic::{Cause, Finding};
use crate::sokoban::engine::{Bits, PlayDirection};

/// The most that an explanation adds to a verdict, in time or in nodes.
const MOST_TIME: Duration = Duration::from_millis(400);
const MOST_NODES: u64 = 600_000;

/// The nodes for each attempt to drop a box, pass by pass. Easy drops make the hard ones easier.
const PASSES: [u64; 4] = [4, QUICK, 8_000, THOROUGH];
const QUICK: u64 = 500;
const THOROUGH: u64 = 120_000;

/// A quick pass over this many takes too little time to be worth skipping.
const FEW: usize = 12;

/// Explains a level that is proved dead.
pub(super) fn explain<const N: usize>(
    relaxation: &mut Relaxation<N>,
    Evidence { dead_subset, positions, is_tangled }: Evidence<N>,
    budget: &Budget,
) -> Finding {
    let budget = budget.clone().with_about(MOST_TIME, MOST_NODES);
    // The level is dead, so all its boxes are a dead set, and so are all its goals.
    let mut dead_sets = [PlayDirection::Push, PlayDirection::Pull].map(|play| {
        let subset = dead_subset
            .filter(|dead_subset| dead_subset.play == play)
            .unwrap_or(relaxation.whole(play));
        DeadSet {
            subset,
            needed: Bits::EMPTY,
            is_tangled: is_tangled && play == PlayDirection::Push,
        }
    });
    for nodes in PASSES {
        let order = if dead_sets[1].size() < dead_sets[0].size() { [1, 0] } else { [0, 1] };
        for index in order {
            // Once a small cause is in hand, the other view is not worth a long search.
            let size = dead_sets[index].size();
            if (nodes <= QUICK && size <= FEW) || size <= 2 * dead_sets[1 - index].size() {
                dead_sets[index].narrow(relaxation, nodes, &budget);
            }
        }
    }
    // An author can see what is wrong with boxes more easily than with goals.
    let [boxes, goals] = dead_sets;
    let all = relaxation.maze.boxes.count();
    let by_goals = goals.size() + 1 < boxes.size() || boxes.size() == all;
    let Subset { play, spots } = if by_goals { goals.subset } else { boxes.subset };
    if spots.count() == all {
        let mut count = |subset| match relaxation.judge(subset, None, THOROUGH, &budget) {
            Ok(Outlook::Dead(_, positions)) => Some(positions),
            _ => None,
        };
        return all_tried(positions.or_else(|| count(boxes.subset)));
    }
    let mut cells: Vec<_> = spots.into_iter().map(|spot| relaxation.maze.cell(spot)).collect();
    cells.sort();
    let cause = match play {
        PlayDirection::Push => Cause::DeadBoxSet { boxes: cells.len() },
        PlayDirection::Pull => Cause::DeadGoalSet { goals: cells.len() },
    };
    Finding::new(cause, cells)
}

/// The verdict of a complete search that found no smaller cause.
pub(crate) fn all_tried(positions: Option<usize>) -> Finding {
    Finding::new(Cause::SearchExhausted { positions }, vec![])
}

/// A dead set, and those in it without which the rest can be finished.
struct DeadSet<const N: usize> {
    subset: Subset<N>,
    needed: Bits<N>,
    /// Whether to try unravelling where the other searches show nothing.
    is_tangled: bool,
}

impl<const N: usize> DeadSet<N> {
    fn size(&self) -> usize {
        self.subset.spots.count()
    }

    /// Drops one at a time each that the rest are dead without.
    fn narrow(&mut self, relaxation: &mut Relaxation<N>, nodes: u64, budget: &Budget) {
        for spot in self.subset.spots - self.needed {
            if !self.subset.spots.contains(spot) {
                continue;
            }
            let rest = Subset { spots: self.subset.spots.without(spot), ..self.subset };
            // The quick search comes first, since it lifts free boxes and so may drop many at once.
            let outlook = match relaxation.judge(rest, Some(16), nodes.min(QUICK), budget) {
                Ok(Outlook::Open | Outlook::Unknown) => self.judge(relaxation, rest, nodes, budget),
                settled => settled,
            };
            match outlook {
                Ok(Outlook::Dead(smaller, _)) => self.subset = smaller,
                Ok(Outlook::Open) => self.needed.insert(spot),
                Ok(Outlook::Unknown) => {}
                Err(_) => return,
            }
        }
    }

    /// What a search of `rest` that may take so many `nodes` shows.
    fn judge(
        &self,
        relaxation: &mut Relaxation<N>,
        rest: Subset<N>,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Outlook<N>, Limit> {
        if self.is_tangled {
            let slice = budget.clone().with_nodes(nodes);
            let unravelling = Unravelling::new(relaxation, rest.spots, budget);
            if let Ok(Some(dead)) = unravelling.and_then(|mut it| it.run(relaxation, &slice)) {
                return Ok(Outlook::Dead(dead, 0));
            }
        }
        relaxation.judge(rest, None, nodes, budget)
    }
}
