//! A level's result as one line of JSON. Scripts rely on these names and their order.

use serde::Serialize;

use super::Answer;
use crate::cli::terminal;
use crate::config::values::Word;
use crate::puzzle::{Solution, Verdict};
use crate::search::Objective;
use crate::syntax::Kind;

#[derive(Serialize)]
pub(super) struct Line<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
    kind: &'static str,
    status: &'static str,
    solution: Option<&'a str>,
    /// Only sliding puzzles have this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Option<Vec<u16>>>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<&'static str>,
    lower_bound: Option<usize>,
    reason: Option<String>,
    nodes: u64,
    seconds: f64,
    /// Only the objective `box-lines` adds this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    box_lines: Option<Option<usize>>,
}

pub(super) fn line(answer: &Answer) -> String {
    terminal::json_line(&Line::of(answer))
}

impl<'a> Line<'a> {
    pub(super) fn of(answer: &'a Answer) -> Self {
        let level = answer.job.level();
        let solution = answer.solution();
        let reason = match &answer.verdict {
            Some(Verdict::Solved(_)) => None,
            Some(Verdict::Unsolvable(proof)) => Some(proof.code().into()),
            Some(Verdict::Undecided { limit, .. }) => Some(limit.to_string()),
            None => answer.job.problem().map(|problem| problem.code.name().into()),
        };
        let is_sliding = level.kind == Kind::Sliding;
        Self {
            file: &answer.job.input.name,
            level: answer.job.number(),
            title: level.title(),
            kind: if is_sliding { "sliding" } else { "sokoban" },
            status: answer.status(),
            solution: solution.map(Solution::letters),
            tiles: is_sliding.then(|| solution.and_then(Solution::tiles)),
            moves: solution.map(Solution::moves),
            pushes: solution.and_then(Solution::pushes),
            optimal: solution.and_then(Solution::optimal).map(Word::word),
            lower_bound: answer.verdict.as_ref().and_then(Verdict::lower_bound),
            reason,
            nodes: answer.nodes,
            seconds: answer.time.as_micros() as f64 / 1e6,
            box_lines: (answer.job.objective() == Objective::BoxLines)
                .then(|| solution.map(|it| it.length(Objective::BoxLines))),
        }
    }
}
