//! A level's result for people to read: in a few lines, board by board, or in Princeton's layout.

use std::io;

use super::Answer;
use crate::analysis::diagnostics::length_by;
use crate::analysis::status::amount;
use crate::budget::Limit;
use crate::cli::terminal::{self, BAD, GOOD, QUIET, STRONG, UNSURE, printable};
use crate::config::values::Word;
use crate::diagnostic::count;
use crate::puzzle::{Game, Solution, Verdict};
use crate::render;

/// Moves on one line, as Sokoban programs wrap them.
const WRAP: usize = 70;
const TILES_WRAP: usize = 20;

pub(super) fn report(answer: &Answer) -> String {
    let mut text = heading(answer);
    if let Some(solution) = answer.solution() {
        for line in solution.letters().as_bytes().chunks(WRAP) {
            text += &format!("  {}\n", String::from_utf8_lossy(line));
        }
        for (index, line) in solution.tiles().unwrap_or_default().chunks(TILES_WRAP).enumerate() {
            let label = if index == 0 { "tiles moved:" } else { "" };
            text += &format!(
                "  {label:12} {}\n",
                Vec::from_iter(line.iter().map(u16::to_string)).join(" ")
            );
        }
    }
    if answer.nodes > 0 || answer.solution().is_some() {
        let scores = answer.solution().map(lesser_scores).unwrap_or_default();
        let nodes = count(answer.nodes as usize, "node", "nodes");
        let seconds = answer.time.as_secs_f64();
        text += &format!("  {QUIET}{scores}{nodes} in {seconds:.3} s{QUIET:#}\n");
    }
    text
}

pub(super) fn print_steps(answer: &Answer) -> io::Result<()> {
    terminal::print_styled(&report(answer))?;
    let level = answer.job.level();
    let Some(puzzle) = level.puzzle() else { return Ok(()) };
    let Some(solution) = answer.solution() else { return Ok(()) };
    let mut game = Game::new(puzzle);
    terminal::print(format!("\nStart\n{}\n", render::text(puzzle, level.drawing.as_ref())))?;
    let tiles = solution.tiles();
    for (index, step) in solution.steps().into_iter().enumerate() {
        let letter = game.step(step).expect("the solution has been replayed");
        let action = match &tiles {
            Some(tiles) => format!("slide {}", tiles[index]),
            None if letter.is_ascii_uppercase() => "push".into(),
            None => "walk".into(),
        };
        let board = render::text(&game.position(), level.drawing.as_ref());
        terminal::print(format!("Move {}: {action} {}\n{board}\n", index + 1, step.name()))?;
    }
    Ok(())
}

/// That layout can say only "the minimum" or "no solution", so all else goes to standard error.
pub(super) fn print_princeton(answer: &Answer) -> io::Result<()> {
    match &answer.verdict {
        Some(Verdict::Unsolvable(_)) => terminal::print("No solution possible\n"),
        Some(Verdict::Solved(solution)) if solution.optimal().is_some() => {
            terminal::print(format!("Minimum number of moves = {}\n", solution.moves()))?;
            let mut boards = solution.boards().into_iter().flatten();
            boards.try_for_each(|board| terminal::print(format!("{board}\n")))
        }
        _ => {
            let status = answer.status();
            let detail = detail(answer);
            terminal::note(format!("{}: no minimum to print: {status}{detail}", answer.job));
            Ok(())
        }
    }
}

/// "6 levels: 5 solved, 1 undecided", from each level's status.
pub(super) fn summary(statuses: &[&str]) -> String {
    let counted = ["solved", "unsolvable", "undecided", "invalid"].into_iter().filter_map(|name| {
        let levels = statuses.iter().filter(|&&status| status == name).count();
        (levels > 0).then(|| format!("{levels} {name}"))
    });
    format!("\n{} levels: {}\n", statuses.len(), Vec::from_iter(counted).join(", "))
}

fn heading(answer: &Answer) -> String {
    let job = answer.job;
    let mut text = String::new();
    if job.is_first() && job.input.path.is_some() {
        text += &format!("{STRONG}{}{STRONG:#}\n", printable(&job.input.name));
    }
    let name = printable(&job.heading());
    let style = match answer.verdict {
        Some(Verdict::Solved(_)) => GOOD,
        Some(Verdict::Undecided { .. }) => UNSURE,
        _ => BAD,
    };
    let status = answer.status();
    let detail = detail(answer);
    text + &format!("{name}: {style}{status}{style:#}{}\n", printable(&detail))
}

/// The rest of the sentence that begins with the status.
fn detail(answer: &Answer) -> String {
    match &answer.verdict {
        Some(Verdict::Solved(solution)) => {
            let proof = match solution.optimal() {
                Some(metric) => format!(", optimal in {}", metric.word().replace('-', " ")),
                None => bound(answer),
            };
            format!(
                " in {}{proof}{}",
                length_by(solution, answer.job.objective()),
                gain(answer, solution)
            )
        }
        Some(Verdict::Unsolvable(proof)) => format!(": {} [{}]", proof.message(), proof.code()),
        Some(Verdict::Undecided { limit, .. }) => {
            format!(": {}{}", why_stopped(*limit), bound(answer))
        }
        None => answer.job.problem().map_or_else(String::new, |problem| {
            format!(": {} [{}]", problem.message, problem.code.name())
        }),
    }
}

fn bound(answer: &Answer) -> String {
    let bound = answer.verdict.as_ref().and_then(Verdict::lower_bound).filter(|&bound| bound > 0);
    let Some(bound) = bound else { return String::new() };
    format!("; any solution needs at least {}", amount(bound, answer.job.objective()))
}

fn gain(answer: &Answer, solution: &Solution) -> String {
    match &answer.given {
        None => String::new(),
        Some(given) if solution.beats(given, answer.job.objective()) => {
            format!(" (was {})", length_by(given, answer.job.objective()))
        }
        Some(_) => " (as stored)".into(),
    }
}

pub(in crate::cli) fn why_stopped(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the search reached --time-limit",
        Limit::Nodes => "the search reached --node-limit",
        Limit::Memory => "the search reached --memory-limit",
        Limit::Cancelled => "the search was interrupted",
        Limit::Fault => "the solver failed, which is a fault in puzzle-ls",
    }
}

/// The four scores that break ties after moves and pushes.
fn lesser_scores(solution: &Solution) -> String {
    solution.score().map_or_else(String::new, |score| {
        let scores = [
            count(score.box_lines, "box line", "box lines"),
            count(score.box_changes, "box change", "box changes"),
            count(score.pushing_sessions, "pushing session", "pushing sessions"),
            count(score.player_lines, "player line", "player lines"),
        ];
        scores.join(", ") + "; "
    })
}
