//! Each level's status and difficulty, on a line of its own above the board. A level without a
//! verdict has more lenses there: to search on or to stop, and to see the best board.

use serde_json::json;
use tower_lsp::lsp_types::*;

use crate::analysis::outlook::{self, KEEP_SEARCHING, LongSearch, STOP_SEARCHING};
use crate::analysis::rating;
use crate::analysis::status::Status;
use crate::lsp::commands;
use crate::lsp::context::Context;
use crate::lsp::document::OpenLevel;
use crate::lsp::protocol::At;

pub(in crate::lsp) fn all(cx: &mut Context, params: CodeLensParams) -> Option<Vec<CodeLens>> {
    let cx = &*cx;
    let buffer = cx.documents.by_uri(&params.text_document.uri)?;
    let lenses = buffer.levels_in_window().flat_map(|open| {
        let position = buffer.lines.position(open.level.board_span.start);
        let range = Range::new(position, position);
        let commands = of_level(cx, open, &At::new(buffer.uri.clone(), position));
        commands.into_iter().map(move |it| CodeLens { range, command: Some(it), data: None })
    });
    Some(lenses.collect())
}

fn of_level(cx: &Context, open: OpenLevel, at: &At) -> Vec<Command> {
    let status = open.status(cx.scheduler);
    let outlook = open.outlook(cx.scheduler);
    let title = rating::after_status(outlook.summary(&status), open.rating(cx.scheduler));
    let mut lenses = match outlook.long_search {
        Some(LongSearch::Running(_)) => vec![
            commands::STOP_SEARCHING.to_lsp(title, at),
            commands::STOP_SEARCHING.to_lsp(STOP_SEARCHING.into(), at),
        ],
        Some(LongSearch::Offered) => vec![
            commands::SOLVE.to_lsp(title, at),
            commands::KEEP_SEARCHING.to_lsp(KEEP_SEARCHING.into(), at),
        ],
        None if status == Status::Solving => vec![cancel(&title, at)],
        None => vec![commands::SOLVE.to_lsp(title, at)],
    };
    lenses.extend(outlook.best_board.map(|it| commands::BEST_BOARD.to_lsp(outlook::label(it), at)));
    lenses
}

/// A click above one level must not end another's long search.
fn cancel(title: &str, at: &At) -> Command {
    let mut argument = json!(at);
    argument[commands::SPARES_LONG_SEARCH] = true.into();
    commands::CANCEL.with_argument(title, argument)
}
