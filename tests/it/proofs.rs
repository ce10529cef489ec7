//! Proofs and optima on the corpus.

use std::fs;
use std::time::Duration;

use puzzle_ls::{Effort, Objective, Puzzle, SolveOptions, Verdict};

use crate::corpus;

/// The text of a Sokoban file of the corpus.
fn read(name: &str) -> String {
    let bytes = fs::read(corpus().join("sokoban").join(name)).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn puzzles(name: &str) -> Vec<Puzzle> {
    let document = puzzle_ls::parse(&read(name));
    document.levels().iter().map(|level| level.puzzle().unwrap().clone()).collect()
}

fn table(name: &str) -> Vec<Vec<String>> {
    let columns = |line: &str| line.split('\t').map(str::to_owned).collect();
    read(name).lines().skip(1).map(columns).collect()
}

/// Limited by nodes alone, so that a slow machine gives the same results.
fn options(effort: Effort, nodes: u64) -> SolveOptions {
    SolveOptions::default().effort(effort).node_limit(nodes).time_limit(Duration::MAX)
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn edited_levels_get_the_right_verdict() {
    let levels = puzzles("edits.xsb");
    let mut undecided = 0;
    for (puzzle, row) in levels.iter().zip(table("edits.tsv")).take(100) {
        let status = match puzzle.solve(&options(Effort::First, 500_000)) {
            Verdict::Solved(_) => "solved",
            Verdict::Unsolvable(_) => "unsolvable",
            _ => {
                undecided += 1;
                continue;
            }
        };
        assert!(row[1].is_empty() || row[1] == status, "level {} is not {status}", row[0]);
    }
    assert!(undecided <= 2, "{undecided} levels were left undecided");
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn each_unsolvable_level_gets_its_smallest_cause() {
    let causes = [
        "this box can never reach a goal",
        "this box can never reach a goal",
        "these 2 boxes seal off",
        "these 3 boxes block each other",
        "these 4 boxes block each other",
        "these 3 boxes block each other",
        "these 2 boxes block each other",
        "these 2 boxes block each other",
    ];
    let levels = puzzles("unsolvable.xsb");
    assert_eq!(levels.len(), causes.len());
    for (puzzle, cause) in levels.iter().zip(causes) {
        let verdict = puzzle.solve(&options(Effort::First, 50_000_000));
        let is_right =
            matches!(&verdict, Verdict::Unsolvable(proof) if proof.message().starts_with(cause));
        assert!(is_right, "{verdict:?} is not {cause:?}");
    }
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn optima_equal_the_published_ones() {
    let levels = puzzles("suite/Microban_155.xsb");
    for row in table("optimal.tsv").iter().take(60) {
        let puzzle = &levels[row[1].parse::<usize>().unwrap() - 1];
        for (objective, fewest) in [(Objective::Moves, &row[2]), (Objective::Pushes, &row[3])] {
            let verdict = puzzle.solve(&options(Effort::Optimal, 5_000_000).objective(objective));
            assert_eq!(verdict.solution().unwrap().optimal(), Some(objective), "level {}", row[1]);
            assert_eq!(verdict.lower_bound(), fewest.parse().ok(), "level {}", row[1]);
        }
    }
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn no_bound_on_moves_passes_a_published_optimum() {
    let mut files = std::collections::BTreeMap::new();
    let mut bounded = 0;
    for row in table("optimal.tsv") {
        let levels = files.entry(row[0].clone()).or_insert_with(|| puzzles(&row[0]));
        let puzzle = &levels[row[1].parse::<usize>().unwrap() - 1];
        let Ok(fewest) = row[2].parse::<usize>() else { continue };
        let first = puzzle.solve(&options(Effort::First, u64::MAX));
        let first = first.solution().unwrap().letters().to_owned();
        // So few nodes leave most levels unproved, with a bound that rests on the estimates.
        for nodes in [1500, 6000] {
            let found = puzzle.optimize(&first, &options(Effort::Optimal, nodes)).unwrap();
            let bound = Verdict::Solved(found).lower_bound();
            assert!(bound <= Some(fewest), "{} level {}: {bound:?}", row[0], row[1]);
            bounded += usize::from(bound.is_some());
        }
    }
    assert!(bounded > 200, "only {bounded} bounds");
}

#[test]
#[ignore = "needs the corpus in ../shared/data"]
fn polish_comes_close_to_the_best_known_pushes() {
    let levels = puzzles("suite/XSokoban_90.xsb");
    for (puzzle, row) in levels.iter().zip(table("xsokoban_best_known.tsv")).take(3) {
        let verdict = puzzle.solve(&options(Effort::Polish, u64::MAX).objective(Objective::Pushes));
        let pushes = verdict.solution().unwrap().pushes();
        let best: usize = row[1].parse().unwrap();
        assert!(pushes.unwrap() * 100 <= best * 106, "level {}: {pushes:?}", row[0]);
        assert!(verdict.lower_bound().unwrap() <= best);
    }
}
