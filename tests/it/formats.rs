//! What each file of tests/cases is there to show, beyond its verdict and its rule code.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// The JSON lines that a command prints for a file.
fn run(arguments: &[&str], file: &Path) -> Vec<Value> {
    let mut command = cargo_bin_cmd!("puzzle-ls");
    command.args(arguments).args(["--format", "json", "--threads", "1", "--time-limit", "60"]);
    let output = String::from_utf8(command.arg(file).output().unwrap().stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One field of every line, as expected.tsv writes it.
fn column(lines: &[Value], key: &str) -> String {
    let show = |line: &Value| match &line[key] {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    lines.iter().map(show).collect::<Vec<_>>().join(",")
}

/// The line and column of every diagnostic.
fn places(name: &str) -> Vec<String> {
    run(&["check"], &case(name))
        .iter()
        .map(|found| format!("{}:{}", found["line"], found["column"]))
        .collect()
}

#[test]
fn the_guilty_squares_are_underlined() {
    assert_eq!(places("typo-in-board.xsb"), ["3:4"]);
    assert_eq!(places("gap-in-wall.xsb"), ["1:5"]);
    assert_eq!(places("goal-out-of-reach.xsb"), ["6:3"]);
    assert_eq!(places("frozen-pair.xsb").len(), 2);
}

#[test]
fn messages_name_the_way_out() {
    let message = |name| column(&run(&["check"], &case(name)), "message");
    assert!(message("meant-for-snail.tiles").contains("snail"));
    assert!(message("repeated-tile.tiles").starts_with("tile 5 is repeated and tile 6 is missing"));
}

#[test]
fn a_small_budget_proves_nothing() {
    let verdicts = run(&["solve", "--node-limit", "3"], &case("budget-is-not-proof.xsb"));
    assert_eq!(column(&verdicts, "status"), "undecided");
}

#[test]
fn the_two_objectives_have_different_optima() {
    for (objective, score) in [("moves", ["9", "5"]), ("pushes", ["10", "3"])] {
        let verdicts = run(
            &["solve", "--effort", "optimal", "--objective", objective],
            &case("stored-not-optimal.sok"),
        );
        assert_eq!([column(&verdicts, "moves"), column(&verdicts, "pushes")], score);
    }
}

#[test]
fn written_solutions_keep_crlf() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crlf.xsb");
    fs::copy(case("crlf.xsb"), &file).unwrap();
    run(&["solve", "--write"], &file);
    let text = fs::read_to_string(&file).unwrap();
    assert_eq!(text.matches("\r\n\r\nSolution ").count(), 2);
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}
