//! The code actions of the search with no time limit.

use tower_lsp::lsp_types::Command;

use crate::analysis::outlook::{self, KEEP_SEARCHING, STOP_SEARCHING};
use crate::lsp::commands;
use crate::lsp::context::Context;
use crate::lsp::document::OpenLevel;
use crate::lsp::protocol::At;

/// The search can be stopped from any level, since some editors have no other way to cancel it.
pub(super) fn actions(cx: &Context, open: OpenLevel, at: &At) -> Vec<Command> {
    let outlook = open.outlook(cx.scheduler);
    let mut actions = Vec::new();
    if outlook.is_offered() {
        actions.push(commands::KEEP_SEARCHING.to_lsp(KEEP_SEARCHING.into(), at));
    }
    if let Some(searched) = cx.planner.long_search.as_ref().and_then(|it| it.level(cx.documents)) {
        let title = match searched.slot.key == open.slot.key {
            true => STOP_SEARCHING.into(),
            false => format!("{STOP_SEARCHING} {}", searched.name()),
        };
        actions.push(commands::STOP_SEARCHING.to_lsp(title, at));
    }
    // Without a preview, the hover shows it.
    if let Some(best) = outlook.best_board.filter(|_| cx.editor.supports.preview) {
        let title = format!("Show the best board: {}", outlook::on_goals(best));
        actions.push(commands::BEST_BOARD.to_lsp(title, at));
    }
    actions
}
