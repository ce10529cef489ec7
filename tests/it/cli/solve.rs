//! What `solve` and `optimize` print, in each format.

use expect_test::expect;

use super::*;

/// Output without the figures that depend on the machine or on the solvers' tuning.
fn steady(ran: &Ran) -> String {
    let line = |line: &str| match line.find(",\"nodes\":") {
        Some(at) => format!("{}}}\n", &line[..at]),
        None if line.ends_with(" s") => format!("{}\n", line.split(';').next().unwrap()),
        None => format!("{line}\n"),
    };
    ran.out.lines().map(line).collect()
}

#[test]
fn json_has_a_line_for_every_level_with_its_keys_in_order() {
    let sokoban = levels(&["One\n\n######\n#@ $.#\n######\n", CORNERED, NO_PLAYER]);
    let folder =
        Folder::with(&[("a.sok", &sokoban), ("b.tiles", &levels(&[TWO_SLIDES, "2 1\n3 0\n"]))]);
    let ran = folder.run("solve a.sok b.tiles --format json");
    expect![[r#"
        {"file":"a.sok","level":1,"title":"One","kind":"sokoban","status":"solved","solution":"rR","moves":2,"pushes":1,"optimal":"moves","lower_bound":2,"reason":null}
        {"file":"a.sok","level":2,"title":null,"kind":"sokoban","status":"unsolvable","solution":null,"moves":null,"pushes":null,"optimal":null,"lower_bound":null,"reason":"dead-square"}
        {"file":"a.sok","level":3,"title":null,"kind":"sokoban","status":"invalid","solution":null,"moves":null,"pushes":null,"optimal":null,"lower_bound":null,"reason":"no-player"}
        {"file":"b.tiles","level":1,"title":null,"kind":"sliding","status":"solved","solution":"LL","tiles":[7,8],"moves":2,"pushes":null,"optimal":"moves","lower_bound":2,"reason":null}
        {"file":"b.tiles","level":2,"title":null,"kind":"sliding","status":"unsolvable","solution":null,"tiles":null,"moves":null,"pushes":null,"optimal":null,"lower_bound":null,"reason":"wrong-parity"}
    "#]].assert_eq(&steady(&ran));
    assert!(ran.json().iter().all(|line| line["nodes"].is_u64() && line["seconds"].is_number()));
    assert_eq!((ran.status, &*ran.err), (1, ""));
}

#[test]
fn text_gives_six_scores_and_a_summary() {
    let ran = pipe(&levels(&["Pair\n\n######\n#@$ .#\n# $ .#\n######\n", NO_PLAYER]), "solve -");
    expect![[r#"
        Level 1 (Pair): solved in 7 moves and 4 pushes, optimal in moves
          RRlldRR
          2 box lines, 2 box changes, 2 pushing sessions, 4 player lines
        Level 2: invalid: this level has no player: put an @ where the player starts [no-player]

        2 levels: 1 solved, 1 invalid
    "#]]
    .assert_eq(&steady(&ran));
}

#[test]
fn steps_shows_every_board() {
    expect![[r#"
        Level 1: solved in 2 moves and 1 push, optimal in moves
          rR
          1 box line, 1 box change, 1 pushing session, 1 player line

        Start
        ######
        #@ $.#
        ######

        Move 1: walk right
        ######
        # @$.#
        ######

        Move 2: push right
        ######
        #  @*#
        ######

    "#]]
    .assert_eq(&steady(&pipe("######\n#@ $.#\n######\n", "solve - --format steps")));
    let tiles = pipe(TWO_SLIDES, "solve - --format steps").out;
    assert!(tiles.ends_with("Move 2: slide 8 left\n1 2 3\n4 5 6\n7 8 _\n\n"), "{tiles}");
}

#[test]
fn princeton_is_that_courses_output_to_the_byte() {
    let solved = pipe("2\n1 2\n0 3\n", "solve - --format princeton");
    assert_eq!(
        solved.out,
        "Minimum number of moves = 1\n2\n 1  2 \n 0  3 \n\n2\n 1  2 \n 3  0 \n\n"
    );
    let unsolvable = pipe("2\n2 1\n3 0\n", "solve - --format princeton --heuristic hamming");
    assert_eq!((&*unsolvable.out, unsolvable.status), ("No solution possible\n", 1));
    pipe(ONE_PUSH, "solve - --format princeton").assert_refused("is Sokoban");
}

#[test]
fn princeton_never_claims_a_minimum_that_is_not_proved() {
    let ran = pipe(
        "8 6 7\n2 5 4\n3 0 1\n",
        "solve - --format princeton --algorithm astar --node-limit 5",
    );
    assert_eq!((&*ran.out, ran.status), ("", 1));
    assert!(ran.err.contains("--node-limit"), "{}", ran.err);
}

#[test]
fn a_spent_budget_is_undecided_and_names_its_limit() {
    let ran = pipe(
        include_str!("../../cases/budget-is-not-proof.xsb"),
        "solve - --format json --node-limit 3",
    );
    assert_eq!([ran.column("status"), ran.column("reason")], [["undecided"], ["node-limit"]]);
    assert_eq!((ran.status, &*ran.err), (1, ""));
}

#[test]
fn a_node_limit_gives_the_same_lines_on_one_thread_and_across_many() {
    let text = include_str!("../../../docs/examples/warehouse.sok");
    let run = |threads| {
        pipe(text, &format!("solve - --format json --node-limit 2000 --threads {threads}"))
    };
    let (one, three) = (run(1), run(3));
    assert_eq!(one.column("level"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!((steady(&one), one.column("nodes")), (steady(&three), three.column("nodes")));
}

#[test]
fn level_picks_by_number_and_a_range_may_run_past_the_end() {
    let text = levels(&[NO_PLAYER, ONE_PUSH, TWO_PUSHES]);
    let picked = pipe(&text, "solve - --format json --level 2-9");
    assert_eq!((picked.column("level"), picked.status), (vec!["2".into(), "3".into()], 0));
    pipe(&text, "solve - --level 4").assert_refused("there is no level 4");
}

#[test]
fn optimize_shortens_in_the_objective_and_solves_what_has_no_solution() {
    let text = levels(&[include_str!("../../cases/stored-not-optimal.sok"), ONE_PUSH]);
    let scores = |objective| {
        let ran = pipe(&text, &format!("optimize - --format json --objective {objective}"));
        [ran.column("moves"), ran.column("pushes"), ran.column("optimal")]
    };
    assert_eq!(scores("moves"), [["9", "1"], ["5", "1"], ["moves", "moves"]]);
    assert_eq!(scores("pushes"), [["10", "1"], ["3", "1"], ["pushes", "pushes"]]);
    assert!(pipe(&text, "optimize -").out.contains("(was 11 moves and 5 pushes)"));
}
