//! The complete searches against brute force.

use super::textbook::Ending;
use super::*;
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::{Algorithm, Objective, Request};
use crate::sokoban::Board;
use crate::sokoban::engine::{Maze, steps_for_pushes};
use crate::sokoban::testing::{
    best_scores, brute_force, in_a_large_maze, ranked, replayed, sparse_boards, tiny_boards,
};

/// The best steps, found in slices with the bound checked after each.
fn best<const N: usize>(
    board: &Board,
    metric: Metric,
    optimum: Option<usize>,
) -> Option<Vec<Direction>> {
    let maze = Maze::<N>::new(board);
    let budget = Budget::unlimited();
    let mut search = Search::new(&maze, metric, &budget).unwrap();
    while search.run(&budget.clone().with_nodes(3)) == Err(Limit::Nodes) {
        assert!(optimum.is_none_or(|it| search.lower_bound() <= it), "{}", board.squares());
    }
    assert!(optimum.is_none_or(|it| search.lower_bound() == it), "{}", board.squares());
    let pushes = search.solution()?.into_iter().map(|push| (push.spot, push.side));
    Some(steps_for_pushes(&maze, pushes).unwrap())
}

/// Searches `board`, which plays just as `tiny` does.
fn check_optima<const N: usize>(tiny: &Board, board: &Board) {
    let by_moves = brute_force(tiny, Objective::Moves);
    let by_pushes = by_moves.and_then(|_| brute_force(tiny, Objective::Pushes));
    let moves = by_moves.map(|it| it.0);
    let pushes = by_pushes.map(|it| it.1);
    let best = |metric, optimum| best::<N>(board, metric, optimum).map(|it| replayed(board, &it));
    let found = (
        best(Metric::of(Objective::Moves), moves),
        best(Metric::of(Objective::Pushes), pushes),
        best(Metric::PUSHES_ONLY, pushes).map(|it| it.1),
    );
    assert_eq!(found, (by_moves, by_pushes, pushes), "{}", tiny.squares());
}

#[test]
fn optima_bounds_and_tie_breaks_agree_with_brute_force() {
    for board in tiny_boards(5, 1200) {
        check_optima::<2>(&board, &board);
    }
}

#[test]
fn the_fewest_box_lines_agree_with_brute_force() {
    let objective = Objective::BoxLines;
    for board in sparse_boards(6, 200) {
        let optimum = best_scores(&board, objective).map(|[lines, moves, ..]| [lines, moves]);
        let lines = optimum.map(|it| it[0]);
        let scores = |steps: Vec<Direction>| [0, 1].map(|at| ranked(&board, &steps, objective)[at]);
        let best = |metric| best::<2>(&board, metric, lines).map(scores);
        assert_eq!(best(Metric::BOX_LINES_ONLY).map(|it| it[0]), lines, "{}", board.squares());
        assert_eq!(best(Metric::of(objective)), optimum, "{}", board.squares());
        let algorithms = [Algorithm::BreadthFirst, Algorithm::AStar, Algorithm::IdaStar];
        // The textbook methods are too slow for more boxes.
        for algorithm in algorithms.into_iter().filter(|_| board.boxes().len() <= 2) {
            let request = Request { objective, algorithm, ..Request::default() };
            let found = match textbook::solve(
                &board,
                &request,
                &Budget::unlimited(),
                &mut Default::default(),
            ) {
                Ok(Ending::Solved { steps, lower_bound }) => Some((scores(steps)[0], lower_bound)),
                _ => None,
            };
            assert_eq!(found, lines.map(|it| (it, lines)), "{}", board.squares());
        }
    }
}

#[test]
fn the_first_bound_on_moves_counts_the_walks_back() {
    // Each box is five pushes from its goal, and the player must come back for the second.
    let board = Board::picture("#########\n#@$    .#\n# $    .#\n#########");
    let bound = |metric| {
        Search::new(&Maze::<2>::new(&board), metric, &Budget::unlimited()).unwrap().lower_bound()
    };
    assert_eq!(bound(Metric::PUSHES_ONLY), 10);
    assert!((14..=16).contains(&bound(Metric::of(Objective::Moves))));
    assert_eq!(brute_force(&board, Objective::Moves), Some((16, 10)));
}

#[test]
fn they_agree_on_larger_bitboards_too() {
    for (index, tiny) in tiny_boards(11, 40).enumerate() {
        check_optima::<4>(&tiny, &in_a_large_maze(&tiny, 4));
        check_optima::<6>(&tiny, &in_a_large_maze(&tiny, 6));
        check_optima::<12>(&tiny, &in_a_large_maze(&tiny, 12));
        check_optima::<48>(&tiny, &in_a_large_maze(&tiny, 48));
        if index < 10 {
            check_optima::<1024>(&tiny, &in_a_large_maze(&tiny, 1024));
        }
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
            match textbook::solve(&board, &request, &Budget::unlimited(), &mut Default::default())
                .unwrap()
            {
                Ending::Solved { steps, lower_bound } => {
                    Some((replayed(&board, &steps), lower_bound))
                }
                Ending::Exhausted { .. } => None,
            }
        };
        let bound = best.map(|it| if objective == Objective::Moves { it.0 } else { it.1 });
        let optimal = best.map(|score| (score, bound));
        assert_eq!([by(Algorithm::BreadthFirst), by(Algorithm::AStar)], [optimal; 2]);
        assert_eq!(by(Algorithm::IdaStar).map(|it| it.1), best.map(|_| bound));
        assert_eq!(by(Algorithm::DepthFirst).map(|it| it.1), best.map(|_| None));
    }
}
