//! The requests behind the editors' previews. The rules stay here, so the plugins only draw.

mod play;
mod view;

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::TextEdit;

use super::commands::At;
use super::document::Buffer;
use super::session::Session;
use crate::analysis::paint::{self, Brush};
use crate::grid::Cell;
use crate::syntax;
use crate::text::Edit;
pub(super) use play::{Playing, continuation, play, save_moves};
pub(super) use view::{dead_squares, view};

/// How far beyond the board's right and bottom edges the brush reaches.
const MARGIN: usize = 64;

/// A cell as `[row, column]`.
type Pair = [usize; 2];

fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(|cell| [cell.row, cell.column]).collect()
}

fn no_level() -> Error {
    Error::invalid_params("there is no level there")
}

/// Edits for the editor to apply, if the document is still at this version.
#[derive(Serialize)]
pub(super) struct Edits {
    version: i32,
    edits: Vec<TextEdit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Edits {
    fn new(buffer: &Buffer, edits: Vec<Edit>, message: Option<String>) -> Self {
        Self { version: buffer.version, edits: buffer.lines.edits(edits), message }
    }
}

#[derive(Deserialize)]
pub(super) struct PaintParams {
    #[serde(flatten)]
    at: At,
    cells: Vec<Pair>,
    brush: Brush,
}

pub(super) fn paint(session: &mut Session, params: PaintParams) -> Result<Edits> {
    let visit = session.visit(&params.at).ok_or_else(no_level)?;
    let place = session.place(&visit);
    let unpaintable = || Error::invalid_params("only a Sokoban level can be painted");
    let drawing = place.level.drawing.as_ref().ok_or_else(unpaintable)?;
    let cells: Vec<Cell> =
        params.cells.iter().map(|&[row, column]| Cell::new(row, column)).collect();
    let (height, width) = (drawing.height() + MARGIN, drawing.width() + MARGIN);
    if cells.iter().any(|cell| cell.row >= height || cell.column >= width) {
        return Err(Error::invalid_params("a cell is too far from the board"));
    }
    let (buffer, changes) = (place.buffer, paint::stroke(drawing, &cells, params.brush));
    let edits = syntax::set_squares(&buffer.text, &buffer.parsed, place.level, &changes);
    Ok(Edits::new(buffer, edits, None))
}
