//! Sokoban grids of digits.

use super::*;

const ROWS: &str = "#####|#@$.#|#####";
const LEGEND: &str = "0=floor,1=wall,2=goal,3=box,4=player";
const GRID: &str = "1 1 1 1 1\n1 4 3 2 1\n1 1 1 1 1\n";
const LISTED: &str = "5 5 5 5 5\n5 1 4 0 5\n5 5 5 5 5\n";

#[test]
fn a_legend_explains_any_layout() {
    for grid in [
        GRID,
        "11111\n14321\n11111",
        "level[0] = [\n[1,1,1,1,1],\n[1,4,3,2,1],\n[1,1,1,1,1]];",
        "{{1,1,1,1,1},{1,4,3,2,1},{1,1,1,1,1}}",
    ] {
        check_with(LEGEND, grid, &[ROWS]);
        check(&format!("Legend: {LEGEND}\n\n{grid}"), &[ROWS]);
        check_with("1=floor,2=wall", &format!("{grid}\nLegend: {LEGEND}"), &[ROWS]);
        assert_eq!(parse(grid).levels[0].problems[0].code.name(), "needs-legend");
    }
}

#[test]
fn listed_goals_imply_the_usual_coding() {
    check(&format!("{LISTED}Goals: (1,3)"), &[ROWS]);
    check(&format!("Goals: (1, 3)\n{LISTED}"), &[ROWS]);
    check_with(LEGEND, &format!("{LISTED}Goals: (1,3)"), &[ROWS]);
    check_with("0=floor,2=wall,3=box,1=player", "22222\n21302\n22222\nGoals: [1,3]", &[ROWS]);
    check("22222\n21302\n22222\nGoals: (1,3)", &["needs-legend at 22222"]);
    check(&format!("{LISTED}Goals: (1,2)"), &["#####|#@* #|#####"]);
}

#[test]
fn faults_are_named() {
    check(&format!("{LISTED}Goals: (3,1)"), &["bad-note at (3,1)"]);
    check(&format!("{LISTED}Goals: (0,0)"), &["bad-note at (0,0)"]);
    check(&format!("{LISTED}Goals: (1,"), &["bad-note at (1,"]);
    check(&format!("Legend: 1=brick\n{GRID}"), &["bad-note at Legend: 1=brick"]);
    check_with(LEGEND, &GRID.replace('2', "7"), &["unknown-character at 7"]);
    check_with(LEGEND, &GRID.replace('2', "x"), &["unknown-character at x"]);
    check(&format!("{}Goals: (1,3)", LISTED.replace(" 0", " 00")), &["unknown-character at 00"]);
}

#[test]
fn tiles_stay_tiles_under_a_legend() {
    check_with(LEGEND, "1 2 3\n4 5 6\n7 8 0", &["1 2 3/4 5 6/7 8 0"]);
}

#[test]
fn a_legend_reads_back_as_it_displays() {
    let legend: crate::syntax::Legend =
        "space=floor, # = Wall;,=box on goal,==goal".parse().unwrap();
    assert_eq!(legend.to_string(), "space=floor,#=wall,,=box-on-goal,==goal");
    assert_eq!(legend.to_string().parse(), Ok(legend));
    for bad in ["", "wall", "10=wall", "1=wall,1=box"] {
        assert!(bad.parse::<crate::syntax::Legend>().is_err(), "{bad}");
    }
}
