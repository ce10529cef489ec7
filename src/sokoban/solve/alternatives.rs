//! Further first solutions, for the optimizer to start from.
//!
//! The optimizer changes a few boxes at a time, so it seldom gets out of a bad overall plan, such
//! as a wasteful order of packing. The solver is quick, and with other seeds it takes other plans.

use std::time::Duration;

use crate::budget::Budget;
use crate::grid::Direction;
use crate::sokoban::Board;
use crate::sokoban::solver::Portfolio;

const MOST_SOLUTIONS: u64 = 8;

/// They get one part in this many of the budget, up to a time or about as many nodes.
const PARTS: u32 = 10;
const MOST_WORK: (Duration, u64) = (Duration::from_secs(1), 6_000_000);

/// Fewer nodes than this would only be wasted.
const FEWEST_NODES: u64 = 2_000;

/// The optimizer removes much of a first solution's walking, but not the pushes of a wasteful plan.
/// So in judging what a solution will come to, each push adds this many moves.
const MOVES_PER_PUSH: usize = 4;

/// The solutions that turn up within a small part of the budget. There may be none.
pub(super) fn alternatives(board: &Board, budget: &Budget) -> Vec<Vec<Direction>> {
    let time = budget.time_left().map_or(MOST_WORK.0, |left| MOST_WORK.0.min(left / PARTS));
    let nodes = MOST_WORK.1.min(budget.nodes_left() / u64::from(PARTS));
    if nodes < FEWEST_NODES {
        return Vec::new();
    }
    let slice = budget.clone().with_about(time, nodes);
    let solve = |variant| Portfolio::new(board, variant).run(&slice).ok().flatten();
    (1..=MOST_SOLUTIONS).map_while(solve).collect()
}

/// Whether the first has fewer moves than the second now, but is likely to end with more. Each is
/// given as its moves and its pushes.
pub(super) fn only_looks_shorter(first: (usize, usize), second: (usize, usize)) -> bool {
    let outlook = |(moves, pushes): (usize, usize)| moves + MOVES_PER_PUSH * pushes;
    first.0 < second.0 && outlook(first) > outlook(second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::testing::{FIELD, replayed};

    #[test]
    fn they_differ_and_keep_to_their_part_of_the_nodes() {
        let board = Board::picture(FIELD);
        let budget = Budget::unlimited().with_node_limit(600_000);
        let found = alternatives(&board, &budget);
        assert_ne!(replayed(&board, &found[0]), replayed(&board, &found[1]));
        assert!(budget.nodes() < 61_000, "{}", budget.nodes());
    }

    #[test]
    fn less_walking_does_not_make_up_for_far_more_pushes() {
        assert!(only_looks_shorter((850, 220), (1000, 160)));
        assert!(!only_looks_shorter((700, 170), (1000, 160)));
        // A longer one does not displace the other, and may still have good parts.
        assert!(!only_looks_shorter((1100, 220), (1000, 160)));
    }
}
