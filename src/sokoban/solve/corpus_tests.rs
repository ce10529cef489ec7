//! No published level, and no position along a solution of one, may be called dead. These need
//! the corpus, which is not part of the project.

use std::path::Path;

use super::first_solution;
use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::sokoban::engine::words_needed;
use crate::sokoban::proof::Prover;
use crate::sokoban::testing::steps;
use crate::sokoban::{Board, Game, lint};

/// The playable levels of a file or folder, each with its stored solutions.
fn levels(path: &str) -> Vec<(Board, Vec<String>)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path);
    assert!(path.exists(), "this test needs the corpus, but {} is missing", path.display());
    let files: Vec<_> = match path.read_dir() {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![path],
    };
    let mut levels = Vec::new();
    for bytes in files.iter().flat_map(std::fs::read) {
        for level in crate::parse(&String::from_utf8_lossy(&bytes)).levels() {
            if let Some(puzzle @ Puzzle::Sokoban(board)) = level.puzzle() {
                let stored = level.records.iter().flat_map(|record| puzzle.verify(&record.letters));
                levels.push((board.clone(), stored.map(|it| it.letters().to_owned()).collect()));
            }
        }
    }
    assert!(!levels.is_empty(), "the corpus holds no levels here");
    levels
}

fn assert_alive(board: &Board, nodes: u64) {
    assert_eq!(lint::all_deadlocks(board), [], "\n{}", board.squares());
    if nodes > 0 && words_needed(board) <= 12 {
        let mut prover = Prover::<12>::new(board);
        let budget = Budget::unlimited().with_nodes(nodes);
        assert!(!matches!(prover.try_subsets(&budget), Ok(Some(_))), "\n{}", board.squares());
        let budget = Budget::unlimited().with_nodes(nodes);
        assert!(!matches!(prover.unravel(&budget), Ok(Some(_))), "\n{}", board.squares());
    }
}

/// Lints after every push, and looks for a dead subset after every `stride`th.
fn assert_alive_along(board: &Board, letters: &str, stride: usize) {
    let mut game = Game::new(board);
    for step in steps(letters) {
        if game.step(step).unwrap() {
            let searches = game.score().pushes.is_multiple_of(stride);
            assert_alive(game.board(), if searches { 200 } else { 0 });
        }
    }
}

fn assert_found_solutions_alive(path: &str, step: usize, stride: usize) {
    for (board, _) in levels(path).iter().step_by(step) {
        let found = first_solution(board, &Budget::unlimited().with_node_limit(300_000));
        assert_ne!(found, Ok(None), "\n{}", board.squares());
        let letters: String =
            found.into_iter().flatten().flatten().map(|direction| direction.letter()).collect();
        assert_alive_along(board, &letters, stride);
    }
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn no_position_along_a_stored_or_found_solution_is_called_dead() {
    for (board, stored) in levels("files") {
        stored.iter().for_each(|letters| assert_alive_along(&board, letters, 200));
    }
    assert_found_solutions_alive("sokoban/sample.xsb", 20, 10);
}

#[test]
#[ignore = "needs the corpus, and takes a minute in a release build"]
fn slow_nothing_in_the_whole_corpus_is_called_dead() {
    for (board, stored) in ["sokoban/suite", "sokoban/archive"].into_iter().flat_map(levels) {
        assert_alive(&board, 300);
        stored.iter().for_each(|letters| assert_alive_along(&board, letters, 5));
    }
    assert_found_solutions_alive("sokoban/sample.xsb", 1, 5);
}
