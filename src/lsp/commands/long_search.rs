//! "Keep searching" and "Stop searching": the one search that has no time limit.

use std::time::Instant;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::{ShowMessageRequest, WorkDoneProgressCreate};
use tower_lsp::lsp_types::*;

use super::argument::Invocation;
use super::solve;
use crate::analysis::outlook::{self, CAVEAT, KEEP_SEARCHING, OFFER};
use crate::analysis::status::Status;
use crate::lsp::context::Context;
use crate::lsp::document::{LevelAddress, OpenLevel};
use crate::lsp::editor::plain_message;
use crate::lsp::planner::OpenSearch;
use crate::lsp::uri::file_name;
use crate::search::Objective;

pub(super) fn keep_searching(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    start(cx, &invocation.address, invocation.objective);
    Ok(())
}

pub(super) fn stop_searching(cx: &mut Context) {
    if !stop(cx) {
        cx.editor.inform("No search without a time limit is running.");
    }
}

/// The plugins show the board in place of this command, so only other editors get its message.
pub(super) fn best_board(cx: &mut Context, invocation: &Invocation) -> Result<()> {
    let open = cx.documents.level(&invocation.address);
    let words = match open.outlook(cx.scheduler).best_board {
        Some(best) => format!("{}. {CAVEAT}. The level's hover shows it", outlook::label(best)),
        None => "There is no best board to show".into(),
    };
    cx.editor.inform(format!("{}: {words}.", open.name()));
    Ok(())
}

/// Tells the user an outcome that is undecided, and how to go on.
pub(super) fn offer(
    cx: &Context,
    file: &Url,
    open: OpenLevel,
    objective: Objective,
    outcome: &str,
) {
    if !cx.editor.supports.message_buttons {
        return cx.editor.inform(format!("{outcome} {OFFER}."));
    }
    let button = MessageActionItem { title: KEEP_SEARCHING.into(), properties: Default::default() };
    let (typ, message) = (MessageType::INFO, plain_message(outcome));
    let params = ShowMessageRequestParams { typ, message, actions: Some(vec![button]) };
    let (file, id) = (file.clone(), open.slot.id);
    cx.request::<ShowMessageRequest>(params, move |cx, answer| {
        let Ok(Some(_)) = answer else { return };
        let slots = cx.documents.get(&file).map(|buffer| &buffer.slots);
        match slots.and_then(|slots| slots.iter().position(|slot| slot.id == id)) {
            Some(index) => start(cx, &LevelAddress { file, index }, Some(objective)),
            None => cx.editor.inform("That level is no longer open."),
        }
    });
}

fn start(cx: &mut Context, address: &LevelAddress, objective: Option<Objective>) {
    // The last search may have ended in this very batch of events.
    follow(cx);
    // Taking its place could throw away hours of work for one click.
    if let Some(open) = cx.planner.long_search.as_ref().and_then(|it| it.level(cx.documents)) {
        let name = open.name();
        return cx
            .editor
            .inform(format!("{name} is still being searched. Stop that search first."));
    }
    cx.update_plan();
    let open = cx.documents.level(address);
    let status = open.status(cx.scheduler);
    if !matches!(status, Status::Solving | Status::Undecided { .. }) {
        return cx.editor.inform(format!("{}: {}.", open.name(), status.explanation()));
    }
    let objective = objective.unwrap_or(open.buffer.settings().request().objective);
    cx.planner.long_search = OpenSearch::start(&address.file, open, objective, cx.scheduler);
    cx.publisher.mark_statuses_changed();
    cx.invalidate_plan();
    show_progress(cx);
}

/// Stops the search at the user's wish, and says whether there was one.
pub(super) fn stop(cx: &mut Context) -> bool {
    follow(cx);
    let Some(search) = &cx.planner.long_search else { return false };
    let name = search.level(cx.documents).map(|open| open.name()).unwrap_or_default();
    let key = search.key.clone();
    let spent = outlook::clock(cx.scheduler.long_search_time(&key).unwrap_or_default());
    end(cx);
    let best = cx.scheduler.known(&key).and_then(|known| known.best_board());
    let reached = best.map(|best| format!(" {}.", outlook::label(best))).unwrap_or_default();
    cx.editor.inform(format!("{name}: Stopped after {spent}, undecided.{reached}"));
    true
}

/// Ends the search if it is over or has lost its level, and otherwise reports on it when that is due.
pub(super) fn follow(cx: &mut Context) {
    let Some(search) = &mut cx.planner.long_search else { return };
    let Some(open) = search.level(cx.documents) else {
        let file = &search.command.file;
        let reason = match cx.documents.is_open(file) {
            true => "the level has changed".into(),
            false => format!("{} was closed", file_name(file)),
        };
        cx.editor.inform(format!("Searching stopped, since {reason}."));
        end(cx);
        return;
    };
    // The verdict may also come from elsewhere, such as a solution that the user has pasted.
    let is_decided = !matches!(open.status(cx.scheduler), Status::Solving);
    if is_decided || cx.scheduler.long_search_time(&search.key).is_none() {
        end(cx).inspect(|search| solve::finish_level(cx, &search.command));
    } else if search.take_tick(Instant::now()) {
        cx.scheduler.poll_long_search();
        cx.publisher.mark_statuses_changed();
        let message = progress_message(cx);
        cx.planner.long_search.iter().for_each(|it| it.progress.report(cx.editor, &message, None));
    }
}

fn end(cx: &mut Context) -> Option<OpenSearch> {
    let search = cx.planner.long_search.take()?;
    cx.scheduler.stop_long_search();
    search.progress.end(cx.editor);
    cx.publisher.mark_statuses_changed();
    cx.invalidate_plan();
    Some(search)
}

fn show_progress(cx: &Context) {
    let search = cx.planner.long_search.as_ref().filter(|_| cx.editor.supports.progress);
    let Some(token) = search.map(|search| search.progress.token().clone()) else { return };
    let params = WorkDoneProgressCreateParams { token: token.clone() };
    cx.request::<WorkDoneProgressCreate>(params, move |cx, answer| {
        let message = progress_message(cx);
        let search = cx.planner.long_search.as_mut().filter(|it| *it.progress.token() == token);
        if let (Ok(()), Some(search)) = (answer, search) {
            // Nobody knows how long it will take, so there is no percentage.
            search.progress.begin(cx.editor, "Searching", &message, None);
        }
    });
}

/// "Level 3, 1:05, at best 14 of 20 boxes on goals".
fn progress_message(cx: &Context) -> String {
    let Some(search) = &cx.planner.long_search else { return String::new() };
    let name = search.level(cx.documents).map(|open| open.name());
    let spent = cx.scheduler.long_search_time(&search.key).map(outlook::clock);
    let best = cx.scheduler.known(&search.key).and_then(|known| known.best_board());
    let best = best.map(|best| format!("at best {}", outlook::on_goals(best)));
    Vec::from_iter([name, spent, best].into_iter().flatten()).join(", ")
}
