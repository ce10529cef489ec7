//! Turns a puzzle and its file's settings into a request for the scheduler.

use std::time::Duration;

use crate::analysis::diagnostics::{par_objectives, stored_solutions};
use crate::analysis::shortcuts::intended_solution;
use crate::config::Settings;
use crate::diagnostic::Code;
use crate::lsp::document::{Buffer, OpenLevel};
use crate::schedule::{Allowance, IDLE_TIMEOUT, Key, SolveRequest, Urgency};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// The searches that nobody asked for: a file's levels from the one at the cursor to the last, and
/// then from the first.
pub(super) fn background(buffer: &Buffer, is_current: bool) -> impl Iterator<Item = SolveRequest> {
    let count = buffer.slots.len();
    let levels = (0..count).filter_map(move |step| buffer.level((buffer.at_cursor + step) % count));
    let requests = levels.filter_map(move |open| {
        let has_focus = is_current && [buffer.last_edited, buffer.at_cursor].contains(&open.index);
        let urgency = if !buffer.settings().solves_in_background() {
            Urgency::Keep
        } else if has_focus {
            Urgency::Focus
        } else if buffer.is_near(open.index) {
            Urgency::Near
        } else {
            Urgency::Far
        };
        // A drawing asks for repairs, which are only worth finding where the user may see them.
        let drawing = open.level.drawing.as_ref().filter(|_| urgency <= Urgency::Near).cloned();
        let marks_lost_games = buffer.settings().severity(Code::DeadPosition).is_some();
        let games = if marks_lost_games { open.slot.unfinished_games.clone() } else { Vec::new() };
        let own = SolveRequest { drawing, games, ..for_level(open, urgency)? };
        Some(std::iter::once(own).chain(for_par(open, urgency)))
    });
    requests.flatten()
}

/// A further search for each thing that the level's par counts besides the settings' objective.
fn for_par(open: OpenLevel, urgency: Urgency) -> impl Iterator<Item = SolveRequest> {
    let settings = open.buffer.settings();
    let counted = par_objectives(open.level, settings).into_iter();
    let others = counted.filter(|&objective| objective != settings.request().objective);
    others.filter_map(move |objective| {
        let mut solve = for_level(open, urgency)?;
        solve.request.objective = objective;
        Some(solve)
    })
}

/// `None` for a level that is not playable.
pub(super) fn for_level(open: OpenLevel, urgency: Urgency) -> Option<SolveRequest> {
    let mut solve = for_puzzle(open.slot.key.clone()?, urgency, open.buffer.settings());
    // Finding the broken solutions takes a replay of each, which levels out of sight are spared.
    if urgency <= Urgency::Near {
        solve.broken = open.slot.broken_solutions(open.level).to_vec();
        solve.previous = open.previous_solution();
    }
    if urgency == Urgency::Optimize {
        solve.stored = stored_solutions(open.level);
    }
    if urgency == Urgency::Shortcuts {
        solve.intended = intended_solution(open.level);
    }
    Some(solve)
}

pub(super) fn for_puzzle(key: Key, urgency: Urgency, settings: &Settings) -> SolveRequest {
    let limits = Allowance {
        // A node limit alone lifts the time limit, but only for work that the user waits for.
        time: match settings.time(DEFAULT_TIME_LIMIT) {
            // Nothing says when a preview is closed, so its search has to end by itself.
            time if urgency == Urgency::Play => time.unwrap_or(IDLE_TIMEOUT).min(IDLE_TIMEOUT),
            None if urgency.is_explicit() => Duration::MAX,
            time => time.unwrap_or(DEFAULT_TIME_LIMIT),
        },
        nodes: settings.node_limit,
        mebibytes: settings.memory_limit.expect("the editor's defaults set one"),
        effort: settings.effort,
    };
    SolveRequest {
        key,
        urgency,
        request: settings.request(),
        limits,
        drawing: None,
        games: Vec::new(),
        broken: Vec::new(),
        previous: None,
        intended: None,
        stored: Vec::new(),
        inquiry: None,
    }
}
