//! Each tool on a solution that it can shorten, and all of them on random detours.

use super::choice::Scope;
use super::*;
use crate::search::{Algorithm, Outcome, Request};
use crate::sokoban::Board;
use crate::sokoban::engine::{Bits, steps_for_pushes};
use crate::sokoban::exact::{pushes_in, textbook};
use crate::sokoban::testing::{brute_force, replayed, steps, tiny_boards};

fn route(board: &Board, letters: &str) -> Route<2> {
    replayed(board, &steps(letters));
    let maze = Maze::new(board);
    let pushes = pushes_in(&maze, &steps(letters));
    Route::new(&maze, Metric::of(Objective::Moves), &pushes, &Budget::unlimited()).unwrap()
}

fn score(board: &Board, route: &Route<2>) -> (usize, usize) {
    let pushes = route.pushes.iter().map(|push| (push.spot, push.side));
    replayed(board, &steps_for_pushes(&route.maze, pushes).unwrap())
}

/// The pushes left after one search of the whole solution.
fn replanned(
    board: &Board,
    letters: &str,
    chosen: fn(&Route<2>) -> Bits<2>,
    strays: Option<usize>,
) -> usize {
    let mut route = route(board, letters);
    let (times, metric) = (0..route.len(), Metric::PUSHES_ONLY);
    let scope = Scope { times, chosen: chosen(&route), metric, strays, nodes: 10_000 };
    let (times, pushes) = detour::find(&route, &scope, &Budget::unlimited()).unwrap().unwrap();
    assert_eq!(route.offer(times, &pushes, &Budget::unlimited()), Ok(true));
    score(board, &route).1
}

const TWO_LANES: &str = "
    #######
    #     #
    #@$ . #
    # $ . #
    #     #
    #######";

#[test]
fn rearranging_finishes_one_box_before_the_other() {
    let board = Board::picture(TWO_LANES);
    let mut route = route(&board, "RldRuRldR");
    for time in 0..route.len() {
        rearrange::bring_forward(&mut route, time, &Budget::unlimited()).unwrap();
    }
    assert_eq!(score(&board, &route), (7, 4));
}

#[test]
fn a_box_is_planned_afresh_around_the_pushes_of_another() {
    let board = Board::picture("########\n#      #\n#@$ .  #\n# $ .  #\n#      #\n########");
    let letters = "RRRllldRRuurrrdL";
    let first_box = |route: &Route<2>| Bits::single(route.pushes[0].spot);
    assert_eq!(replanned(&board, letters, first_box, None), 4);
    assert_eq!(replanned(&board, letters, |route| route.maze.boxes, Some(1)), 4);
}

#[test]
fn a_loop_is_cut_unless_it_is_the_whole_solution() {
    for (picture, letters, expected) in [
        ("#######\n#     #\n#@$  .#\n#######", "RurrdLulldRRR", (3, 3)),
        ("######\n#    #\n#@*  #\n######", "RurrdL", (6, 2)),
    ] {
        let board = Board::picture(picture);
        let mut route = route(&board, letters);
        route.cut_loops(&Budget::unlimited()).unwrap();
        assert_eq!(score(&board, &route), expected);
    }
}

#[test]
fn depth_first_solutions_never_get_worse_and_nearly_all_get_optimal() {
    let (mut solved, mut optimal) = (0, 0);
    let objectives = [Objective::Moves, Objective::Pushes].into_iter().cycle();
    for (board, objective) in tiny_boards(10, 200).zip(objectives) {
        let (budget, metric) = (Budget::unlimited(), Metric::of(objective));
        let request = Request { algorithm: Algorithm::DepthFirst, ..Request::default() };
        let Outcome::Found { steps, .. } = textbook::solve(&board, &request, &budget) else {
            continue;
        };
        let maze = Maze::<2>::new(&board);
        let mut optimizer =
            Optimizer::new(&maze, objective, &pushes_in(&maze, &steps), &budget).unwrap();
        for _ in 0..40 {
            let before = optimizer.cost(metric);
            optimizer.step(metric, &budget).unwrap();
            assert!(optimizer.cost(metric) <= before);
        }
        solved += 1;
        optimal +=
            usize::from(Some(score(&board, &optimizer.route)) == brute_force(&board, objective));
    }
    assert!(solved > 50 && optimal * 10 >= solved * 9, "{optimal} of {solved}");
}
