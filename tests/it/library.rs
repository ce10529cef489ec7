//! The public library.

use puzzle_ls::{Limit, Objective, Puzzle, SolveOptions, Verdict, VerifyError, parse};

const TWO_RECORDS: &str = "#######\n#   .##\n#  $  #\n# $. ##\n#   @ #\n#     #\n#######\n";

fn puzzle(text: &str) -> Puzzle {
    parse(text).levels()[0].puzzle().unwrap().clone()
}

#[test]
fn each_objective_has_its_own_proved_optimum() {
    for (objective, moves, pushes) in [(Objective::Moves, 9, 5), (Objective::Pushes, 10, 3)] {
        let verdict = puzzle(TWO_RECORDS)
            .solve(&SolveOptions::default().objective(objective).node_limit(1 << 30));
        let solution = verdict.solution().unwrap();
        assert_eq!((solution.moves(), solution.pushes()), (moves, Some(pushes)));
        assert_eq!(solution.optimal(), Some(objective));
    }
}

#[test]
fn a_spent_budget_is_undecided() {
    let verdict = puzzle(TWO_RECORDS).solve(&SolveOptions::default().node_limit(1));
    assert!(matches!(verdict, Verdict::Undecided { limit: Limit::Nodes, .. }), "{verdict:?}");
}

#[test]
fn a_proof_names_its_rule() {
    let verdict = puzzle("#####\n#$ .#\n# @ #\n#####\n").solve(&SolveOptions::default());
    assert!(matches!(verdict, Verdict::Unsolvable(proof) if proof.code() == "dead-square"));
}

#[test]
fn verifying_goes_by_directions_and_names_the_bad_step() {
    let puzzle = puzzle("#######\n#@ $ .#\n#######\n");
    assert_eq!(puzzle.verify("R r\nr").unwrap().letters(), "rRR");
    assert_eq!(puzzle.verify("rR"), Err(VerifyError::Incomplete));
    assert!(matches!(puzzle.verify("rRRR"), Err(VerifyError::IllegalMove { step: 4, .. })));
    assert!(matches!(puzzle.verify("rx"), Err(VerifyError::IllegalMove { step: 2, .. })));
}

#[test]
fn a_broken_level_has_no_puzzle_and_leaves_its_neighbour_alone() {
    let document = parse("One\n#####\n# $.#\n#####\n\nTwo\n#####\n#@$.#\n#####\n");
    let levels = document.levels().iter().map(|level| (level.title(), level.puzzle().is_some()));
    assert_eq!(Vec::from_iter(levels), [(Some("One"), false), (Some("Two"), true)]);
}
