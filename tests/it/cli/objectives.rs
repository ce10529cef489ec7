//! `--objective box-lines` in each command that takes it, and `optimize` with several solutions.

use super::*;

/// It takes 10 moves in 3 box lines, or 12 moves in 2.
const BEND: &str = "#######\n##  # #\n# #   #\n#@ $  #\n#.    #\n#######\n";
const FEWEST_MOVES: &str = "rRurDrdLLL";
const FEWEST_LINES: &str = "drrruulDrdLL";

fn with_solutions(level: &str, solutions: &[&str]) -> String {
    solutions.iter().fold(level.into(), |text, moves| text + &format!("\nSolution\n{moves}\n"))
}

#[test]
fn the_fewest_box_lines_are_proved_and_named() {
    for algorithm in ["auto", "bfs", "astar"] {
        let flags = format!("--objective box-lines --algorithm {algorithm} --format json");
        let ran = pipe(BEND, &format!("solve - {flags}"));
        let found = ["box_lines", "moves", "optimal", "lower_bound"].map(|key| ran.column(key));
        assert_eq!(found, [["2"], ["12"], ["box-lines"], ["2"]], "{algorithm}");
    }
    let text = pipe(BEND, "solve - --objective box-lines").out;
    assert!(text.contains("12 moves, 3 pushes and 2 box lines, optimal in box lines"), "{text}");
    assert!(!pipe(BEND, "solve - --format json").out.contains("box_lines"));
}

#[test]
fn tiles_are_solved_in_moves_whatever_the_objective() {
    let ran = pipe(TWO_SLIDES, "solve - --objective box-lines --format json");
    assert_eq!([ran.column("optimal"), ran.column("lower_bound")], [["moves"], ["2"]]);
    assert!(ran.err.contains("tiles have no box lines"), "{}", ran.err);
}

#[test]
fn a_solution_that_is_better_only_in_box_lines_is_stored_once() {
    // It takes 5 moves in 3 box lines, or 6 moves in 2, and 4 pushes either way.
    let level = "#######\n#    ##\n#   . #\n#   $ #\n#.  $@#\n#######\n";
    let folder = Folder::with(&[("a.sok", &with_solutions(level, &["LUdLL"]))]);
    for (objective, stored) in [("moves", 1), ("pushes", 1), ("box-lines", 2), ("box-lines", 2)] {
        let ran = folder.run(&format!("optimize a.sok --objective {objective} --write"));
        assert_eq!((ran.status, folder.read("a.sok").matches("\nSolution").count()), (0, stored));
    }
    assert!(folder.read("a.sok").contains("\nLLLrrU\n"));
}

#[test]
fn verify_and_check_compare_box_lines() {
    let stored = with_solutions(&format!("{BEND}Par: 10\n"), &[FEWEST_MOVES]);
    let folder = Folder::with(&[("a.sok", &stored)]);
    let verify = |moves| folder.pipe(moves, "verify a.sok - --objective box-lines").out;
    assert!(verify(FEWEST_MOVES).contains("1 box line more than the shortest, which takes 2"));
    assert!(verify(FEWEST_LINES).contains("optimal in box lines"));
    let check = |flags| folder.run(&format!("check a.sok --node-limit 99999 --format json{flags}"));
    assert_eq!(check("").out, "");
    let hints = check(" --objective box-lines");
    assert_eq!(hints.column("code"), ["shorter-solution"]);
    assert!(hints.out.contains("and 2 box lines; this one takes 10 moves"), "{}", hints.out);
    // A bare par is still in moves.
    folder.write("a.sok", stored.replace("Par: 10", "Par: 9"));
    assert!(check(" --objective box-lines").out.contains("at least 10 moves"));
}

#[test]
fn optimize_joins_the_good_halves_of_two_solutions() {
    // The placed boxes make the level too large for the optimal search to have the first turn.
    let level = "12#|#10-#|#@$-.--$-.-#|#10-#|#10-#|#10*#|#10*#|12#\n";
    let halves = ["RRurrrrDldRRdrU", "urDldRRdrUrurRR"];
    // Too few nodes for anything but the join.
    let moves = |solutions| {
        let text = with_solutions(level, solutions);
        pipe(&text, "optimize - --node-limit 24 --threads 1 --format json").column("moves")
    };
    assert_eq!([moves(&halves[..1]), moves(&halves[1..]), moves(&halves)], [["15"], ["15"], ["9"]]);
}
