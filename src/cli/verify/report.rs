//! What `verify` found, in a few lines or as JSON.

use serde::Serialize;

use crate::analysis::diagnostics::length_by;
use crate::analysis::status::amount;
use crate::cli::input::Job;
use crate::cli::terminal::{self, BAD, GOOD, printable};
use crate::config::values::Word;
use crate::diagnostic::count;
use crate::puzzle::{Solution, Verdict};
use crate::syntax::{Ending, Kind, Reading, Unreadable};
use crate::text::LineIndex;

/// How much of an unreadable place a message quotes, in characters.
const LONGEST_QUOTE: usize = 40;

pub(super) struct Judgement<'a> {
    pub(super) job: Job<'a>,
    /// The text that was judged.
    pub(super) answer: &'a str,
    pub(super) reading: Result<Reading, Unreadable>,
    /// The answer, if it solves the level.
    pub(super) solution: Option<Solution>,
    /// What is known of the level, the answer included.
    pub(super) best: Option<Verdict>,
}

/// Scripts rely on these names and their order.
#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    level: usize,
    status: &'static str,
    notation: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<&'static str>,
    best: Option<usize>,
    step: Option<usize>,
}

impl Judgement<'_> {
    pub(super) fn json(&self) -> String {
        let reading = self.reading.as_ref().ok();
        let played = reading.map(Reading::legal_letters);
        let is_sokoban = self.job.level().kind == Kind::Sokoban;
        let pushes = |letters: &str| letters.bytes().filter(u8::is_ascii_uppercase).count();
        terminal::json_line(&Line {
            file: &self.job.input.name,
            level: self.job.number(),
            status: self.status(),
            notation: reading.map(|reading| reading.notation.name()),
            moves: played.map(str::len),
            pushes: played.filter(|_| is_sokoban).map(pushes),
            optimal: self.is_optimal().then(|| self.job.objective().word()),
            best: self.shortest().map(|best| best.length(self.job.objective())),
            step: match reading.map(|reading| reading.ending) {
                Some(Ending::Illegal { legal, .. }) => Some(legal + 1),
                _ => None,
            },
        })
    }

    pub(super) fn text(&self) -> String {
        let name = printable(&self.job.heading());
        let style = if self.solution.is_some() { GOOD } else { BAD };
        let status = self.status();
        let mut text = format!("{name}: {style}{status}{style:#}{}\n", printable(&self.detail()));
        let notation = self.reading.as_ref().ok().map(|reading| reading.notation);
        if let Some(other) = notation.filter(|notation| !notation.is_ours()) {
            text += &format!("  read as {}\n", other.description());
        }
        text.extend(self.comparison().map(|line| format!("  {line}\n")));
        text
    }

    fn status(&self) -> &'static str {
        match self.reading.as_ref().map(|reading| reading.ending) {
            Ok(Ending::Solved) => "solved",
            Ok(Ending::Incomplete) => "incomplete",
            Ok(Ending::Illegal { .. }) => "illegal",
            Err(_) => "unreadable",
        }
    }

    /// The rest of the sentence that begins with the status.
    fn detail(&self) -> String {
        let line_at = |offset| LineIndex::new(self.answer).line_of(offset) + 1;
        match (&self.solution, &self.reading) {
            (Some(solution), _) => format!(" in {}", length_by(solution, self.job.objective())),
            (_, Ok(Reading { ending: Ending::Illegal { legal, offset, cause }, .. })) => {
                format!(": move {}, on line {}: {cause}", legal + 1, line_at(*offset))
            }
            (_, Ok(reading)) => {
                let moves = count(reading.letters.len(), "legal move", "legal moves");
                format!(": the level is not solved after {moves}")
            }
            (_, Err(Unreadable::NoMoves)) => {
                ": found no moves as letters, words, tile numbers or boards".into()
            }
            (_, Err(Unreadable::Garbled(span))) => {
                let place = self.answer[span.range()].trim().lines().next().unwrap_or_default();
                let quote = String::from_iter(place.chars().take(LONGEST_QUOTE));
                format!(": `{quote}`, on line {}, cannot be read as moves", line_at(span.start))
            }
        }
    }

    /// How the answer stands to the shortest solution.
    fn comparison(&self) -> Option<String> {
        if let Some(Verdict::Unsolvable(proof)) = &self.best {
            return Some(format!("the level is unsolvable: {}", proof.message()));
        }
        let objective = self.job.objective();
        let best = self.shortest()?;
        let known = if best.optimal().is_some() { "" } else { " known" };
        let least = best.length(objective);
        let amount = |length| amount(length, objective);
        Some(match self.solution.as_ref().map(|given| given.length(objective) - least) {
            None => format!("the shortest{known} solution takes {}", amount(least)),
            Some(0) if self.is_optimal() => {
                format!("optimal in {}", objective.word().replace('-', " "))
            }
            Some(0) => "no shorter solution is known, but none is ruled out".into(),
            Some(extra) => {
                format!("{} more than the shortest{known}, which takes {least}", amount(extra))
            }
        })
    }

    fn shortest(&self) -> Option<&Solution> {
        self.best.as_ref()?.solution()
    }

    fn is_optimal(&self) -> bool {
        let length = self.solution.as_ref().map(|given| given.length(self.job.objective()));
        length.is_some() && length == self.best.as_ref().and_then(Verdict::lower_bound)
    }
}
