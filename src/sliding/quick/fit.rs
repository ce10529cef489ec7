//! Fits the values of the `patterns` on random boards, which it makes and solves itself.
//!
//! A narrow beam solves a board with the values so far. At each depth, one of the beam's boards
//! turned out to lie on the solution. The values are nudged so that it would have scored better
//! than the others there: the model is a softmax over the scores, and the steps are RMSProp's. As
//! the values improve, so do the solutions that they learn from.
//!
//! docs/tile-solver.md gives the command.

use std::fmt::Write;

use super::beam::Beam;
use super::patterns::{
    BLANK, KINDS, Kind, LONE_SIDE, OUTSIDE, Offset, PAIR_VALUES, PARTNERS, Patterns, VALUES, image,
    kind_of, lone_index, pair_index, stored_values,
};
use super::score::Scorer;
use super::{STALL_MOVES, first_solution};
use crate::budget::Budget;
use crate::grid::Direction;
use crate::random::Random;
use crate::sliding::position::{Path, Position};
use crate::sliding::testing::{goal_board, random_goal};
use crate::sliding::{Goal, shuffled};

const BOARDS: usize = 24_000;

/// The boards take these widths and heights in turn.
const SIZES: [(usize, usize); 8] =
    [(5, 5), (6, 6), (7, 7), (8, 8), (6, 6), (7, 7), (9, 4), (10, 10)];

/// A wider beam takes longer and teaches no more.
const WIDTH: usize = 200;

/// At each depth, the solution's board is compared with this many others.
const RIVALS: usize = 3;

/// A board that scores this much better is e times as likely to lie on the solution.
const TEMPERATURE: f64 = 18.0;

/// The size of the first steps, in points of score. They shrink to nothing by the last board.
const FIRST_STEP: f64 = 0.2;

/// How much of a slope's mean square outlasts a board.
const MEMORY: f64 = 0.99;

/// Added to a slope's root mean square, so that a rare pattern does not leap.
const DAMPING: f64 = 0.3;

const LARGEST_VALUE: f64 = (i8::MAX / 2) as f64;

/// A board and its score.
type Scored = (Position, i32);

/// One for each class of patterns that are images of each other.
#[derive(Clone, Copy, Default)]
struct Weight {
    value: f64,
    slope: f64,
    mean_square: f64,
}

fn fit() -> Vec<i8> {
    let classes = classes();
    let mut weights = vec![Weight::default(); VALUES];
    let values = |weights: &[Weight]| {
        Vec::from_iter(classes.iter().map(|&class| weights[class].value.round() as i8))
    };
    let mut random = Random::new(1);
    for number in 0..BOARDS {
        let (width, height) = SIZES[number % SIZES.len()];
        let board = shuffled(&goal_board(width, height, Goal::BlankLast), &mut random);
        let patterns = Patterns::new(values(&weights));
        for contest in contests(&Position::of(&board), &patterns, &mut random) {
            let odds = |(_, score): &Scored| (f64::from(contest[0].1 - score) / TEMPERATURE).exp();
            let total = contest.iter().map(odds).sum::<f64>();
            for (rank, scored) in contest.iter().enumerate() {
                let surprise = f64::from(rank == 0) - odds(scored) / total;
                for_each_pattern(&scored.0, |index| weights[classes[index]].slope += surprise);
            }
        }
        let step = FIRST_STEP * (1.0 - number as f64 / BOARDS as f64);
        // The mean began at 0, which makes it too low by this factor.
        let warmth = 1.0 - MEMORY.powi(number as i32 + 1);
        for Weight { value, slope, mean_square } in &mut weights {
            *mean_square = MEMORY * *mean_square + (1.0 - MEMORY) * *slope * *slope;
            *value -= step * std::mem::take(slope) / ((*mean_square / warmth).sqrt() + DAMPING);
            *value = value.clamp(-LARGEST_VALUE, LARGEST_VALUE);
        }
    }
    values(&weights)
}

/// Runs a beam. For each depth, gives the board on the solution and then its rivals.
fn contests(start: &Position, patterns: &Patterns, random: &mut Random) -> Vec<Vec<Scored>> {
    let budget = Budget::unlimited();
    let mut beam = Beam::new(start, patterns, 0, WIDTH, 0, &budget).unwrap();
    let mut rivals: Vec<Vec<Scored>> = Vec::new();
    let (mut best_score, mut path) = (0, Path::new());
    while rivals.len() <= path.len() + STALL_MOVES {
        beam.advance(WIDTH, &budget).unwrap();
        rivals.push((0..RIVALS).filter_map(|_| beam.any_board(start.shape, random)).collect());
        if let Some(solution) = beam.path_to_goal() {
            path = solution;
            break;
        }
        if beam.best() < best_score {
            (best_score, path) = (beam.best(), beam.path_to_best().unwrap_or(path));
        }
    }
    let winners = along(start, &path, patterns).into_iter();
    winners.zip(rivals).map(|(winner, rivals)| [vec![winner], rivals].concat()).collect()
}

/// The board after each step of a path, scored as the beam does it.
fn along(start: &Position, path: &[Direction], patterns: &Patterns) -> Vec<Scored> {
    let scorer = Scorer::new(start, patterns, 0);
    let (mut position, mut score) = (start.clone(), 0);
    let step = |&direction: &Direction| {
        let board = std::array::from_fn(|cell| position.homes.get(cell).map_or(0, |&it| it as u8));
        score += scorer.changes(&board, position.blank as u8)[direction as usize];
        position.step(direction);
        (position.clone(), score)
    };
    path.iter().map(step).collect()
}

/// Calls `visit` with the index of the value of each tile and each pair.
fn for_each_pattern(position: &Position, mut visit: impl FnMut(usize)) {
    let shape = position.shape;
    let mut kinds = vec![BLANK; shape.cells()];
    for (cell, home) in position.tiles() {
        kinds[cell] = kind_of(shape.offset(cell, home));
        visit(lone_index(shape.offset(cell, home)));
    }
    for (cell, &own) in kinds.iter().enumerate() {
        for (partner, offset) in PARTNERS.into_iter().enumerate() {
            match shape.at_offset(cell, offset) {
                None => visit(pair_index(own, partner, OUTSIDE)),
                Some(other) if other > cell => visit(pair_index(own, partner, kinds[other])),
                Some(_) => {}
            }
        }
    }
}

/// For each value, the first one that must equal it: the same pattern in a mirror, or seen from
/// the pair's other cell.
fn classes() -> Vec<usize> {
    let mirrors: [fn(Offset) -> Offset; 2] = [|it| it, |(right, down)| (down, right)];
    let pair = |index: usize| {
        let offset = PARTNERS[index / (KINDS * KINDS) * 4];
        let (own, other) = ((index / KINDS % KINDS) as Kind, (index % KINDS) as Kind);
        let views = [(own, offset, other), (other, (-offset.0, -offset.1), own)];
        let images = views.into_iter().flat_map(|(own, offset, other)| {
            mirrors.map(|mirror| {
                let partner = PARTNERS.iter().position(|&it| it == mirror(offset)).unwrap();
                pair_index(image(own, mirror), partner, image(other, mirror))
            })
        });
        images.min().unwrap()
    };
    let lone = |index: usize| {
        let way = ((index % LONE_SIDE) as isize, (index / LONE_SIDE) as isize);
        lone_index(way).min(lone_index((way.1, way.0)))
    };
    (0..PAIR_VALUES).map(pair).chain((0..VALUES - PAIR_VALUES).map(lone)).collect()
}

fn as_text(values: &[i8]) -> String {
    let mut text = String::from("# Written by fit.rs. patterns.rs explains the tables.\n");
    let mut write = |title: &str, table: &[i8], columns: usize| {
        writeln!(text, "# {title}").unwrap();
        for row in table.chunks(columns) {
            writeln!(text, "{}", Vec::from_iter(row.iter().map(i8::to_string)).join(" ")).unwrap();
        }
    };
    let (pairs, lone) = values.split_at(PAIR_VALUES);
    for (table, offset) in pairs.chunks(KINDS * KINDS).zip(PARTNERS.iter().step_by(4)) {
        write(&format!("Pairs whose second cell is at {offset:?}."), table, KINDS);
    }
    write("Lone tiles.", lone, LONE_SIDE);
    text
}

#[test]
#[ignore = "takes minutes"]
fn slow_fitting_gives_the_stored_pattern_values() {
    expect_test::expect_file!["pattern_values.txt"].assert_eq(&as_text(&fit()));
}

#[test]
fn the_changes_along_a_path_add_up_to_the_patterns_at_its_end() {
    let mut random = Random::new(2);
    let drawn = Vec::from_iter((0..VALUES).map(|_| random.below(101) as i8 - 50));
    let values = Vec::from_iter(classes().into_iter().map(|class| drawn[class]));
    let (with, without) = (Patterns::new(values.clone()), Patterns::new(vec![0; VALUES]));
    let sum = |position: &Position| {
        let mut sum = 0;
        for_each_pattern(position, |index| sum += i32::from(values[index]));
        sum
    };
    for (width, height) in [(2, 2), (7, 7), (2, 9), (128, 2), (16, 16)] {
        let board = random_goal(width, height, &mut random);
        let start = Position::of(&shuffled(&board, &mut random));
        let mut path = first_solution(&start, &Budget::unlimited()).unwrap();
        path.truncate(200);
        let pairs = along(&start, &path, &with).into_iter().zip(along(&start, &path, &without));
        for ((position, score), (_, plain)) in pairs {
            assert_eq!(score - plain, sum(&position) - sum(&start));
        }
    }
}

#[test]
fn the_stored_values_are_alike_in_a_mirror() {
    let values = stored_values();
    assert_eq!(values, Vec::from_iter(classes().into_iter().map(|class| values[class])));
}

#[test]
fn the_stored_values_give_shorter_solutions_than_none() {
    let moves = |patterns: &Patterns| {
        let mut random = Random::new(3);
        let mut solve = |_| {
            let board = shuffled(&goal_board(6, 5, Goal::BlankFirst), &mut random);
            let start = Position::of(&board);
            let contests = contests(&start, patterns, &mut Random::new(0));
            // A beam that stalls still has the rest to do.
            let rest = contests.last().map_or(&start, |last| &last[0].0);
            contests.len() + first_solution(rest, &Budget::unlimited()).unwrap().len()
        };
        (0..4).map(&mut solve).sum::<usize>()
    };
    assert!(moves(Patterns::fitted()) < moves(&Patterns::new(vec![0; VALUES])));
}
