//! The complete searches against brute force.

use super::*;
use crate::budget::{Budget, Limit};
use crate::search::{Algorithm, Objective, Outcome, Request};
use crate::sokoban::Board;
use crate::sokoban::engine::{Maze, steps_for_pushes};
use crate::sokoban::testing::{brute_force, replayed, tiny_boards};

/// The best (moves, pushes), found in slices with the bound checked after each.
fn best(board: &Board, metric: Metric, optimum: Option<usize>) -> Option<(usize, usize)> {
    let (maze, budget) = (Maze::<2>::new(board), Budget::unlimited());
    let mut search = Search::new(&maze, metric, &budget).unwrap();
    while search.run(&budget.clone().with_nodes(3)) == Err(Limit::Nodes) {
        assert!(optimum.is_none_or(|it| search.lower_bound() <= it), "{}", board.squares());
    }
    assert!(optimum.is_none_or(|it| search.lower_bound() == it), "{}", board.squares());
    let pushes = search.solution()?.into_iter().map(|push| (push.spot, push.side));
    Some(replayed(board, &steps_for_pushes(&maze, pushes).unwrap()))
}

#[test]
fn optima_bounds_and_tie_breaks_agree_with_brute_force() {
    for board in tiny_boards(5, 1200) {
        let by_moves = brute_force(&board, Objective::Moves);
        let by_pushes = by_moves.and_then(|_| brute_force(&board, Objective::Pushes));
        let (moves, pushes) = (by_moves.map(|it| it.0), by_pushes.map(|it| it.1));
        let found = (
            best(&board, Metric::of(Objective::Moves), moves),
            best(&board, Metric::of(Objective::Pushes), pushes),
            best(&board, Metric::PUSHES_ONLY, pushes).map(|it| it.1),
        );
        assert_eq!(found, (by_moves, by_pushes, pushes), "{}", board.squares());
    }
}

#[test]
fn the_textbook_methods_agree_with_brute_force() {
    for (board, objective) in
        tiny_boards(3, 150).zip([Objective::Moves, Objective::Pushes].into_iter().cycle())
    {
        let best = brute_force(&board, objective);
        let by = |algorithm| {
            let request = Request { objective, algorithm, ..Request::default() };
            match textbook::solve(&board, &request, &Budget::unlimited()) {
                Outcome::Found { steps, lower_bound } => {
                    Some((replayed(&board, &steps), lower_bound))
                }
                Outcome::Unsolvable(_) => None,
                Outcome::Undecided { limit, .. } => panic!("{limit}"),
            }
        };
        let bound = best.map(|it| if objective == Objective::Moves { it.0 } else { it.1 });
        let optimal = best.map(|score| (score, bound));
        assert_eq!([by(Algorithm::BreadthFirst), by(Algorithm::AStar)], [optimal; 2]);
        assert_eq!(by(Algorithm::DepthFirst).map(|it| it.1), best.map(|_| None));
    }
}
