//! Each level's status, on a line of its own above the board.

use tower_lsp::lsp_types::*;

use crate::analysis::status::Status;
use crate::lsp::commands::{At, Verb};
use crate::lsp::session::Session;

pub(in crate::lsp) fn all(session: &mut Session, params: CodeLensParams) -> Option<Vec<CodeLens>> {
    let buffer = session.buffer(&params.text_document.uri)?;
    let lenses = buffer.places().map(|place| {
        let status = place.status(&session.scheduler);
        let position = buffer.lines.position(place.level.board_span.start);
        let verb = if status == Status::Solving { Verb::Cancel } else { Verb::Solve };
        let command = verb.command(status.summary(), &At::new(buffer.uri.clone(), position));
        CodeLens { range: Range::new(position, position), command: Some(command), data: None }
    });
    Some(lenses.collect())
}
