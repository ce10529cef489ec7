//! Flags and `puzzle-ls.toml`, good and bad.

use super::*;

#[test]
fn the_files_own_line_beats_a_flag_which_beats_the_nearest_settings() {
    let board = "1 2 3\n8 0 4\n7 6 5\n";
    let folder = Folder::with(&[
        ("puzzle-ls.toml", "goal = 'blank-last'"),
        ("school/puzzle-ls.toml", "goal = 'snail'"),
        ("school/deep/a.tiles", board),
        ("school/deep/b.tiles", &format!("{board}Goal: snail\n")),
        ("top.tiles", board),
    ]);
    let statuses = |arguments| folder.run(arguments).column("status");
    assert_eq!(statuses("solve . --format json"), ["solved", "solved", "unsolvable"]);
    assert_eq!(statuses("solve school --format json --goal blank-last"), ["unsolvable", "solved"]);
}

#[test]
fn a_rules_severity_decides_the_exit_status() {
    let folder =
        Folder::with(&[("a.sok", &levels(&[CORNERED, "#####\n#@$.#\n#####\n\nSolution\nr\n"]))]);
    let mut outcomes = Vec::new();
    for rules in ["dead-square = 'warning'", "dead-square = 'off'\nletter-case = 'error'"] {
        folder.write("puzzle-ls.toml", format!("[rules]\n{rules}"));
        let ran = folder.run("check a.sok --format json");
        outcomes.push((ran.column("severity").join(" "), ran.status));
    }
    assert_eq!(outcomes, [("warning hint".into(), 0), ("error".into(), 1)]);
}

#[test]
fn a_legend_makes_a_grid_a_level() {
    let grid = "1 1 1 1 1\n1 4 3 2 1\n1 1 1 1 1\n";
    assert_eq!(pipe(grid, "solve - --format json").column("reason"), ["needs-legend"]);
    let ran = pipe(grid, "solve - --format json --legend 0=floor,1=wall,2=goal,3=box,4=player");
    assert_eq!(ran.column("solution"), ["R"]);
}

#[test]
fn bad_settings_name_their_line_and_stop_the_command() {
    for (line, complaint) in [
        ("time_limit = 1", "unknown field `time_limit`"),
        ("time-limit = -1", "seconds above 0"),
        ("threads = 'many'", "whole number above 0"),
        ("goal = 'spiral'", "not one of blank-last, blank-first, snail"),
        ("encoding = 'runes'", "not an encoding label"),
        ("rules.dead-sqare = 'off'", "not a rule code"),
        ("rules.dead-square = 'loud'", "not one of error, warning, information, hint, off"),
        ("legend = '1=lava'", "lava"),
        ("goal = ", ""),
    ] {
        let folder =
            Folder::with(&[("a.sok", ONE_PUSH), ("puzzle-ls.toml", &format!("# Ours\n{line}\n"))]);
        let ran = folder.run("check a.sok");
        ran.assert_refused("puzzle-ls.toml:2: ");
        ran.assert_refused(complaint);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn bad_flags_are_named() {
    for flag in [
        "--level 0",
        "--level 3-2",
        "--time-limit -1",
        "--time-limit nan",
        "--node-limit 1.5",
        "--memory-limit 0",
        "--threads 0",
        "--effort more",
        "--encoding runes",
        "--legend wall",
        "--format github",
    ] {
        pipe(ONE_PUSH, &format!("solve - {flag}")).assert_refused(flag.split(' ').next().unwrap());
    }
    pipe("", "explain dead-sqare").assert_refused("dead-square");
}

#[test]
fn the_largest_limits_are_no_trouble() {
    let limits =
        format!("--time-limit 1e300 --node-limit {0} --memory-limit {0} --threads {0}", u64::MAX);
    assert_eq!(pipe(&levels(&[ONE_PUSH, TWO_PUSHES]), &format!("solve - {limits}")).status, 0);
}

#[test]
fn completions_know_the_commands_the_flags_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = pipe("", &format!("completions {shell}")).out;
        assert!(
            ["optimize", "time-limit", "blank-first"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
