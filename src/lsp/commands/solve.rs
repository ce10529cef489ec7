//! The commands that wait for a solver. Each ends by telling the user what came of it.

use tower_lsp::jsonrpc::Result;

use super::argument::Invocation;
use super::store::{self, Found};
use super::{arrange, discard, long_search, mend};
use crate::analysis::outlook::{OFFER, Outlook};
use crate::analysis::status::{Status, Verdicts};
use crate::diagnostic::count;
use crate::lsp::context::Context;
use crate::lsp::document::OpenLevel;
use crate::lsp::planner::{PendingCommand, Purpose};
use crate::schedule::Urgency;

pub(super) fn level(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    start(cx, invocation, Urgency::Solve, Purpose::Insert);
    Ok(())
}

pub(super) fn file(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    start(cx, invocation, Urgency::SolveAll, Purpose::InsertAll);
    Ok(())
}

pub(super) fn optimize(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    start(cx, invocation, Urgency::Optimize, Purpose::Insert);
    Ok(())
}

/// Stops all solving until a board changes or a command asks for more. "Solve all" keeps what it
/// has found.
pub(in crate::lsp) fn cancel(cx: &mut Context) {
    let was_busy = cx.scheduler.is_busy();
    let mut cancelled = cx.planner.cancel_all();
    cx.scheduler.pause();
    cx.publisher.mark_statuses_changed();
    cx.invalidate_plan();
    cx.update_plan();

    cancelled.retain(|command| command.purpose == Purpose::InsertAll);
    cancelled.iter().for_each(|command| finish_file(cx, command, "Cancelled after solving"));
    if cancelled.is_empty() {
        cx.editor.inform(if was_busy { "Solving cancelled." } else { "Nothing is being solved." });
    }
}

/// Ends the commands whose searches are over.
pub(in crate::lsp) fn finish_pending(cx: &mut Context) {
    super::improve::finish(cx);
    long_search::follow(cx);
    while let Some(command) = cx.planner.take_finished(cx.documents, cx.scheduler) {
        tracing::debug!(file = %command.file, urgency = ?command.urgency, "a command has finished");
        cx.invalidate_plan();
        match &command.purpose {
            Purpose::Insert => finish_level(cx, &command),
            Purpose::InsertAll => finish_file(cx, &command, "Solved"),
            Purpose::Mend => mend::finish(cx, &command),
            Purpose::Shortcuts => super::shortcuts::finish(cx, &command),
            Purpose::FixAll => mend::finish_file(cx, &command),
            Purpose::SortByDifficulty => arrange::finish_sorting(cx, &command),
            Purpose::Replace(letters) => discard::finish_replacing(cx, &command, letters),
        }
    }
}

pub(super) fn start(cx: &mut Context, invocation: &Invocation, urgency: Urgency, purpose: Purpose) {
    let file = &invocation.address.file;
    let open = cx.documents.level(&invocation.address);
    // A twin's stored solution saves the search, or gives it something to shorten.
    if let Some(key) = &open.slot.key {
        for (_, solution) in cx.twins().solutions(file, open) {
            cx.scheduler.add_solution(key, &solution);
        }
    }
    let is_for_file =
        matches!(purpose, Purpose::InsertAll | Purpose::FixAll | Purpose::SortByDifficulty);
    cx.planner.add_command(PendingCommand {
        file: file.clone(),
        level_id: (!is_for_file).then_some(open.slot.id),
        urgency,
        objective: invocation.objective.unwrap_or(open.buffer.settings().request().objective),
        purpose,
    });
    cx.scheduler.resume();
    cx.publisher.mark_statuses_changed();
    cx.invalidate_plan();
}

pub(super) fn finish_level(cx: &Context, command: &PendingCommand) {
    let Some(open) = command.levels(cx.documents).next() else {
        return cx.editor.inform("Solving stopped, since the level is no longer in the file.");
    };
    let status = command.outcome(open, cx.scheduler);
    let outcome = format!("{}: {}.", open.name(), status.explanation());
    match status {
        Status::Solved(rated) => {
            let found = vec![Found::new(open, rated.solution)];
            store::save(cx, command.file.clone(), found, outcome);
        }
        _ if is_worth_more_time(open, cx) => {
            long_search::offer(cx, &command.file, open, command.objective, &outcome);
        }
        _ => cx.editor.inform(outcome),
    }
}

fn finish_file(cx: &Context, command: &PendingCommand, verb: &str) {
    let levels = command.levels(cx.documents);
    let statuses: Vec<_> = levels.map(|open| (open, command.outcome(open, cx.scheduler))).collect();
    let found: Vec<Found> = (statuses.iter())
        .filter_map(|(open, status)| match status {
            Status::Solved(rated) => Some(Found::new(*open, rated.solution)),
            _ => None,
        })
        .collect();
    let total = count(statuses.len(), "level", "levels");
    let mut outcome = format!("{verb} {} of {total}", found.len());
    for name in ["unsolvable", "undecided", "invalid"] {
        match statuses.iter().filter(|(_, status)| status.name() == name).count() {
            0 => {}
            number => outcome += &format!(", {number} {name}"),
        }
    }
    if statuses.iter().any(|&(open, _)| is_worth_more_time(open, cx)) {
        outcome += &format!(". {OFFER}");
    }
    store::save(cx, command.file.clone(), found, outcome + ".");
}

/// A background round may be about to start, so the level's own status could say "Solving".
fn is_worth_more_time(open: OpenLevel, cx: &Context) -> bool {
    let status = open.status_by(Verdicts { solving: false, ..open.verdicts(cx.scheduler) });
    let spent = open.slot.key.as_ref().and_then(|key| cx.scheduler.long_search_time(key));
    Outlook::new(&status, spent, None).is_offered()
}
