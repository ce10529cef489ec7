//! Every search and every deadlock test against the brute force of `sokoban/testing.rs`, which is
//! slow and plain on purpose.

use std::sync::Arc;

use super::deadlock::{DeadlockQuery, Deadlocks, Depth};
use super::search::{Search, Step, Work};
use super::*;
use crate::budget::Memory;
use crate::search::Objective;
use crate::sokoban::Game;
use crate::sokoban::engine::PlayDirection;
use crate::sokoban::testing::{FIELD, ROOMS, brute_force, replayed, tiny_boards};

fn context(board: &Board) -> Arc<SearchContext<2>> {
    Arc::new(SearchContext::new(board, &Budget::unlimited()).unwrap())
}

/// Runs one search on its own: `Some(true)` is a replayed solution, `Some(false)` a proof.
fn verdict(board: &Board, mut search: impl Search, steps: usize) -> Option<bool> {
    let budget = Budget::unlimited();
    (0..steps).find_map(|_| match search.step(&mut Work::new(&budget)).unwrap() {
        Step::Going => None,
        Step::Solved(steps) => Some(replayed(board, &steps).1 > 0),
        Step::ProvedUnsolvable => Some(false),
    })
}

#[test]
fn each_best_first_search_alone_agrees_with_brute_force() {
    for board in tiny_boards(41, 1500) {
        let solvable = brute_force(&board, Objective::Pushes).is_some();
        for play in [PlayDirection::Push, PlayDirection::Pull] {
            let best_first =
                BestFirst::new(context(&board), play, 0, &Budget::unlimited()).unwrap();
            assert_eq!(
                verdict(&board, best_first, usize::MAX),
                Some(solvable),
                "{play:?}\n{}",
                board.squares()
            );
        }
    }
}

#[test]
fn each_phase_list_solves_what_can_be_solved_and_proves_nothing() {
    for board in tiny_boards(42, 40) {
        let solvable = brute_force(&board, Objective::Pushes).is_some();
        for entry in PORTFOLIO {
            let Method::RestartingSearch(phase_lists) = entry.method else { continue };
            for phase_list in phase_lists.chunks(1) {
                let restarting = RestartingSearch::new(
                    context(&board),
                    entry.play,
                    phase_list,
                    0,
                    &Budget::unlimited(),
                );
                let steps = if solvable { 100_000 } else { 100 };
                assert_eq!(
                    verdict(&board, restarting, steps),
                    solvable.then_some(true),
                    "\n{}",
                    board.squares()
                );
            }
        }
    }
}

#[test]
fn the_priced_search_solves_what_can_be_solved_and_proves_nothing() {
    for (board, seed) in tiny_boards(44, 300).zip(0..) {
        let solvable = brute_force(&board, Objective::Pushes).is_some();
        let play = [PlayDirection::Push, PlayDirection::Pull][seed as usize % 2];
        let priced = PricedSearch::new(context(&board), play, seed, &Budget::unlimited()).unwrap();
        let steps = if solvable { 100_000 } else { 100 };
        assert_eq!(
            verdict(&board, priced, steps),
            solvable.then_some(true),
            "\n{}",
            board.squares()
        );
    }
}

#[test]
fn searches_still_meet_after_the_table_has_forgotten() {
    let board = Board::picture(FIELD);
    // A quarter of this holds a few hundred visits. The searches have memory of their own.
    let small = Budget::new(Memory::new(50_000));
    let context = Arc::new(SearchContext::<2>::new(&board, &small).unwrap());
    let budget = Budget::unlimited();
    let mut backward = BestFirst::new(context.clone(), PlayDirection::Pull, 0, &budget).unwrap();
    let start = context.tables(PlayDirection::Push).roots[0];
    while context.path_to_root(PlayDirection::Push, &start).is_some() {
        assert!(matches!(backward.step(&mut Work::new(&budget)), Ok(Step::Going)));
    }

    // Forward play goes on from a position that the table no longer has.
    let steps = Portfolio::new(&board, 0).run(&budget).unwrap().unwrap();
    let maze = &context.maze;
    let mut game = Game::new(&board);
    let mut path = vec![start];
    for step in steps {
        if game.step(step).unwrap() {
            let boxes = game.board().boxes().into_iter().map(|cell| maze.spot(cell)).collect();
            path.insert(0, maze.position(boxes, maze.spot(game.board().player())));
        }
    }
    let early = &path[path.len() - 4..];
    assert_eq!(context.arrive(PlayDirection::Push, &early[1], &early[0], || early.to_vec()), None);
    let from_the_end = || path.iter().rev().skip(3).copied().collect();
    let joined =
        context.arrive(PlayDirection::Pull, &path[path.len() - 5], &early[0], from_the_end);
    assert_eq!(replayed(&board, &joined.unwrap()).1, path.len() - 1);
}

#[test]
fn no_position_along_a_solution_is_dead_in_either_direction() {
    let budget = Budget::unlimited();
    for board in tiny_boards(43, 1500) {
        let Some(steps) = Portfolio::new(&board, 0).run(&budget).unwrap() else { continue };
        let context = context(&board);
        let mut game = Game::new(&board);
        let maze = &context.maze;
        let mut tests = [PlayDirection::Push, PlayDirection::Pull]
            .map(|play| (play, Deadlocks::new(maze, Depth::UntilCleared, budget.memory())));
        for step in steps {
            game.step(step).unwrap();
            let boxes = game.board().boxes().into_iter().map(|cell| maze.spot(cell)).collect();
            let reach = maze.reach(&boxes, maze.spot(game.board().player()));
            let query = DeadlockQuery { boxes: &boxes, reach: &reach, moved: None };
            for (play, deadlocks) in &mut tests {
                let is_dead = deadlocks.is_dead(maze, context.tables(*play), &query, &mut 0);
                assert_eq!(is_dead, Ok(false), "{play:?}\n{}", game.board().squares());
            }
        }
    }
}

#[test]
fn a_closed_diagonal_is_dead() {
    let context = context(&Board::picture(
        "
        ##########
        #        #
        #  $$    #
        #  $ $   #
        #   $ $  #
        #    $$  #
        #@       #
        #........#
        ##########",
    ));
    let maze = &context.maze;
    let budget = Budget::unlimited();
    let query = DeadlockQuery {
        boxes: &maze.boxes,
        reach: &maze.reach(&maze.boxes, maze.player),
        moved: None,
    };
    let mut deadlocks = Deadlocks::new(maze, Depth::UntilEntered, budget.memory());
    assert_eq!(
        deadlocks.is_dead(maze, context.tables(PlayDirection::Push), &query, &mut 0),
        Ok(true)
    );
}

#[test]
fn a_search_goes_on_where_it_stopped() {
    let board = Board::picture("########\n#      #\n# $$$  #\n#  @ # #\n# ...  #\n########");
    let mut portfolio = Portfolio::new(&board, 0);
    let budget = Budget::unlimited();
    let mut slices = std::iter::repeat_with(|| portfolio.run(&budget.clone().with_nodes(3)));
    assert_eq!(slices.next(), Some(Err(Limit::Nodes)));
    assert_eq!(slices.find(Result::is_ok), Some(Portfolio::new(&board, 0).run(&budget)));
}

/// A refactoring leaves these alone; a change to the search shows here.
#[test]
fn node_counts() {
    let pictures = [
        "
        ##########
        #        #
        # $$  $  #
        #  #.#$# #
        #  ...   #
        #  #@#   #
        ##########",
        ROOMS,
        FIELD,
    ];
    let line = |picture| {
        let board = Board::picture(picture);
        let budget = Budget::unlimited().with_node_limit(3_000_000);
        let found = Portfolio::new(&board, 0).run(&budget);
        let score = found.map(|steps| steps.map(|steps| replayed(&board, &steps)));
        format!("{} nodes: {score:?}\n", budget.nodes())
    };
    expect_test::expect![[r#"
        563 nodes: Ok(Some((47, 13)))
        34605 nodes: Ok(Some((458, 132)))
        14701 nodes: Ok(Some((525, 95)))
    "#]]
    .assert_eq(&pictures.map(line).concat());
}
