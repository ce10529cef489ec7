//! Warns of each flag of `solve` that would change nothing, so that nobody reports a measurement of
//! something that did not run.

use super::{Format, Solve};
use crate::cli::input::Inputs;
use crate::cli::terminal;
use crate::config::Settings;
use crate::search::{Algorithm, Objective};
use crate::syntax::Kind;

/// `flags` holds only what the command line said: a settings file serves many kinds of level.
pub(super) fn warn(solve: &Solve, flags: &Settings, inputs: &Inputs) {
    let jobs = inputs.jobs();
    let lacks = |kind| !jobs.is_empty() && jobs.iter().all(|job| job.level().kind != kind);
    let (no_tiles, no_sokoban) = (lacks(Kind::Sliding), lacks(Kind::Sokoban));
    let algorithms = solve.algorithms();
    let all_textbook = !algorithms.contains(&Algorithm::Auto);
    let all_blind = !algorithms.iter().any(|algorithm| algorithm.is_informed());
    let has_heuristic = !solve.heuristic.is_empty();
    let has_tables = flags.large_tables.is_some();
    let shows_boards = matches!(solve.format, Format::Steps | Format::Princeton);

    let tiles_only = "it is for sliding tiles, and these levels are Sokoban";
    let auto_only = "it is for --algorithm auto";
    let one_method = "it needs one algorithm and one heuristic";
    let cases = [
        ("--heuristic", has_heuristic && no_tiles, tiles_only),
        ("--heuristic", has_heuristic && !no_tiles && all_blind, "only astar and idastar take one"),
        ("--effort", solve.effort.is_some() && all_textbook, auto_only),
        ("--threads", flags.threads > Some(1) && solve.compares(), "the methods run one at a time"),
        ("--large-tables", has_tables && no_tiles, tiles_only),
        ("--large-tables", has_tables && !no_tiles && all_textbook, auto_only),
        ("--goal", flags.goal.is_some() && no_tiles, tiles_only),
        ("--legend", flags.legend.is_some() && no_sokoban, "it is for Sokoban"),
        (
            "--objective",
            flags.objective == Some(Objective::Pushes) && no_sokoban,
            "tiles have no pushes",
        ),
        (
            "--objective",
            flags.objective == Some(Objective::BoxLines) && no_sokoban,
            "tiles have no box lines",
        ),
        ("--write", solve.write && solve.compares(), one_method),
        ("--format", shows_boards && solve.compares(), one_method),
    ];
    for (flag, _, reason) in cases.into_iter().filter(|case| case.1) {
        terminal::warning(format!("{flag} does not apply: {reason}"));
    }
}
