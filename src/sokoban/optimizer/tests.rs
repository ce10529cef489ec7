//! Each operator on a solution that it can shorten, and all of them on random detours.

use super::neighbourhood::Scope;
use super::stretch::Stretch;
use super::*;
use crate::random::Random;
use crate::search::{Algorithm, Request};
use crate::sokoban::Board;
use crate::sokoban::engine::{Bits, PlayDirection};
use crate::sokoban::exact::pushes_in;
use crate::sokoban::exact::textbook::{self, Ending};
use crate::sokoban::testing::{
    best_scores, in_a_large_maze, ranked, replayed, sparse_boards, steps, tiny_boards,
};

const BOTH_WAYS: [PlayDirection; 2] = [PlayDirection::Push, PlayDirection::Pull];

fn route(board: &Board, letters: &str) -> Route<2> {
    replayed(board, &steps(letters));
    let maze = Maze::new(board);
    Route::new(&maze, &pushes_in(&maze, &steps(letters)), &Budget::unlimited()).unwrap()
}

fn score(board: &Board, route: &Route<2>) -> (usize, usize) {
    replayed(board, &straight_steps(&route.maze, &route.pushes))
}

fn by_moves() -> Prices {
    Prices::of(Objective::Moves)
}

/// The score of the join of some solutions.
fn joined(picture: &str, solutions: &[&str]) -> (usize, usize) {
    let board = Board::picture(picture);
    let routes = Vec::from_iter(solutions.iter().map(|letters| route(&board, letters)));
    let pushes = Vec::from_iter(routes.iter().map(|route| &route.pushes[..]));
    let pushes = join(&routes[0].maze, &pushes, &by_moves(), &Budget::unlimited()).unwrap();
    replayed(&board, &straight_steps(&routes[0].maze, &pushes))
}

/// The first box goes past its goal and is brought back after the second has been placed.
const OVERSHOT: (&str, &str) =
    ("########\n#      #\n#@$ .  #\n# $ .  #\n#      #\n########", "RRRllldRRuurrrdL");

fn first_box_of(route: &Route<2>, play: PlayDirection) -> Scope<2> {
    Scope { times: 0..route.len(), chosen: Bits::single(route.pushes[0].spot), play }
}

#[test]
fn rearranging_finishes_one_box_before_the_other() {
    let board = Board::picture("#######\n#     #\n#@$ . #\n# $ . #\n#     #\n#######");
    let mut route = route(&board, "RldRuRldR");
    for time in 0..route.len() {
        rearrange::bring_forward(&mut route, time, &by_moves(), &Budget::unlimited()).unwrap();
    }
    let steps = straight_steps(&route.maze, &route.pushes);
    assert_eq!(ranked(&board, &steps, Objective::Moves)[..4], [8, 4, 2, 2]);
}

#[test]
fn a_box_is_planned_afresh_for_fewer_pushes() {
    let (board, budget) = (Board::picture(OVERSHOT.0), Budget::unlimited());
    for (play, most_differing) in BOTH_WAYS.into_iter().flat_map(|it| [(it, None), (it, Some(1))]) {
        let mut route = route(&board, OVERSHOT.1);
        let mut scope = first_box_of(&route, play);
        if most_differing.is_some() {
            scope.chosen = route.maze.boxes;
        }
        let stretch = Stretch::new(&route, &scope, &Prices { push: 1, ..Prices::default() });
        let plan = replan::Plan { nodes: 1000, most_differing, greed: 0 };
        let change = replan::find(&stretch, plan, &budget).unwrap().unwrap();
        assert_eq!(route.offer(change, &Prices::of(Objective::Pushes), &budget), Ok(true));
        assert_eq!(score(&board, &route).1, 4);
    }
}

#[test]
fn a_beam_plans_a_box_afresh_for_fewer_moves() {
    let (board, budget) = (Board::picture(OVERSHOT.0), Budget::unlimited());
    let guide = Prices { walk: 8, push: 8, ..Prices::default() };
    let plan = beam::Plan { width: 8, guide, push: 8, step_back: 0, visit: 0, step_on: 8 };
    for play in BOTH_WAYS {
        let mut route = route(&board, OVERSHOT.1);
        let scope = first_box_of(&route, play);
        let change = beam::find(&route, &scope, &by_moves(), &plan, 1, &budget).unwrap();
        assert_eq!(route.offer(change, &by_moves(), &budget), Ok(true));
        assert_eq!(score(&board, &route), (7, 4));
    }
}

#[test]
fn a_loop_is_cut_unless_it_is_the_whole_solution() {
    assert_eq!(joined("#######\n#     #\n#@$  .#\n#######", &["RurrdLulldRRR"]), (3, 3));
    assert_eq!(joined("######\n#    #\n#@*  #\n######", &["RurrdL"]), (6, 2));
}

/// Two solutions that each take one of the two boxes the long way round.
const TWO_HALLS: (&str, [&str; 2]) = (
    "
    ############
    #          #
    #@$ .  $ . #
    #          #
    #          #
    ############",
    ["RRurrrrDldRRdrU", "urDldRRdrUrurRR"],
);

#[test]
fn two_solutions_are_joined_into_one_that_beats_both() {
    let (picture, solutions) = TWO_HALLS;
    assert_eq!(solutions.map(|letters| joined(picture, &[letters]).1), [6, 6]);
    assert_eq!(joined(picture, &solutions), (9, 4));
}

#[test]
fn two_workers_changes_to_different_parts_are_both_kept() {
    let (board, budget) = (Board::picture(TWO_HALLS.0), Budget::unlimited());
    let mut shared = route(&board, "urDldRRdrUruurrDldRRdrU");
    let before = shared.pushes.clone();
    for letters in TWO_HALLS.1 {
        let change = shared.change_like(&route(&board, letters), &before).unwrap();
        assert_eq!(shared.offer(change, &by_moves(), &budget), Ok(true));
    }
    assert_eq!(score(&board, &shared), (9, 4));
}

#[test]
fn the_reach_after_a_move_is_that_of_a_fresh_flood() {
    let mut random = Random::new(4);
    for board in tiny_boards(12, 300) {
        let maze = Maze::<2>::new(&board);
        let before = maze.reach(&maze.boxes, maze.player);
        let free = Vec::from_iter(maze.floor - maze.boxes);
        for from in maze.boxes {
            let boxes = maze.boxes.without(from).with(random.pick(&free));
            for player in maze.floor - boxes {
                let after = reach::reach_after(&maze, &before, &boxes, player);
                assert_eq!(after, maze.reach(&boxes, player), "{}", board.squares());
            }
        }
    }
}

/// Optimizes depth-first solutions of `count` tiny levels, each drawn as `place` says.
fn check_against_brute_force<const N: usize>(count: usize, place: fn(&Board) -> Board) {
    let mut solved = 0;
    let mut optimal = 0;
    for (tiny, objective) in sparse_boards(10, count).zip(Objective::ALL.into_iter().cycle()) {
        let budget = Budget::unlimited();
        let request = Request { algorithm: Algorithm::DepthFirst, ..Request::default() };
        let Ok(Ending::Solved { steps, .. }) =
            textbook::solve(&tiny, &request, &budget, &mut Default::default())
        else {
            continue;
        };
        let board = place(&tiny);
        let maze = Maze::<N>::new(&board);
        let optimizer =
            Optimizer::new(&maze, objective, vec![pushes_in(&maze, &steps)], &budget).unwrap();
        let mut worker = Worker::new(&maze, 0, &budget).unwrap();
        let mut best = ranked(&board, &steps, objective);
        for _ in 0..12 {
            worker.step(&optimizer, &budget).unwrap();
            let now = ranked(&board, &optimizer.steps(), objective);
            assert!(std::mem::replace(&mut best, now) >= now, "{}", tiny.squares());
        }
        worker.break_ties(&optimizer, &budget).unwrap();
        solved += 1;
        let now = ranked(&board, &optimizer.steps(), objective);
        optimal += usize::from(Some(now) == best_scores(&tiny, objective));
    }
    assert!(solved > count / 5 && optimal * 10 >= solved * 9, "{optimal} of {solved}, {N} words");
}

#[test]
fn depth_first_solutions_never_get_worse_and_nearly_all_get_the_best_six_scores() {
    check_against_brute_force::<2>(200, Board::clone);
}

#[test]
fn they_do_on_larger_bitboards_too() {
    check_against_brute_force::<4>(40, |tiny| in_a_large_maze(tiny, 4));
    check_against_brute_force::<6>(40, |tiny| in_a_large_maze(tiny, 6));
    check_against_brute_force::<12>(40, |tiny| in_a_large_maze(tiny, 12));
    check_against_brute_force::<48>(20, |tiny| in_a_large_maze(tiny, 48));
    check_against_brute_force::<1024>(6, |tiny| in_a_large_maze(tiny, 1024));
}
