//! Everything that a preview draws of a level at rest.

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;

use crate::analysis::diagnostics::stored_solutions;
use crate::analysis::games::saved_games;
use crate::analysis::outside::rows;
use crate::analysis::status::{Status, Verdicts};
use crate::analysis::tokens;
use crate::config::values::Word;
use crate::diagnostic::{Diagnostic, Severity};
use crate::grid::Cell;
use crate::lsp::commands::found_shortcuts;
use crate::lsp::context::Context;
use crate::lsp::document::{LevelAddress, OpenLevel};
use crate::lsp::protocol::{
    self, At, DeadSquares, DeadSquaresParams, Frame, Original, Problem, SokobanFrame, Solution,
    TileFrame, View,
};
use crate::lsp::uri::file_name;
use crate::puzzle::Puzzle;
use crate::render::decorated;
use crate::sokoban::Drawing;
use crate::syntax::Level;
use crate::text::printable;

/// Answers `puzzle-ls/view`.
pub(in crate::lsp) fn view(cx: &mut Context, at: At) -> Result<Option<View>> {
    let Some(address) = cx.focus(&at) else { return Ok(None) };
    cx.update_plan();
    cx.update_diagnostics(&address.file);
    let open = cx.documents.level(&address);
    let level = open.level;
    let status = open.status(cx.scheduler);
    let outlook = open.outlook(cx.scheduler);
    Ok(Some(View {
        uri: open.buffer.uri.clone(),
        version: open.buffer.version,
        level: open.index + 1,
        level_count: open.buffer.slots.len(),
        title: level.title().map(printable),
        kind: level.kind.into(),
        range: open.range(),
        status: (&status).into(),
        summary: outlook.summary(&status),
        problems: problems(open),
        blamed: protocol::Cell::list(blamed(open, &status)),
        dead_squares: protocol::Cell::list(tokens::dead_squares(level)),
        board: start_frame(level),
        playable: level.puzzle().is_some(),
        solutions: solutions(level, open.verdicts(cx.scheduler)),
        shortcuts: (found_shortcuts(open, cx.scheduler).into_iter())
            .map(|(label, solution)| Solution { label, moves: solution.letters().into() })
            .collect(),
        games: saved_games(level).into_iter().map(Into::into).collect(),
        original: original(cx, &address),
        long_search: outlook.long_search.map(Into::into),
        best_board: outlook.best_board.map(Into::into),
    }))
}

fn original(cx: &Context, address: &LevelAddress) -> Option<Original> {
    let nearest = *cx.twins().originals(&address.file, address.index).first()?;
    let drawing = nearest.drawing();
    Some(Original {
        name: nearest.name(&Arc::new(address.file.clone()), |file| file_name(file)),
        differences: nearest.likeness.in_words(),
        board: picture(&drawing),
        cells: protocol::Cell::list(nearest.likeness.other_cells.clone()),
        copy_cells: protocol::Cell::list(nearest.likeness.own_cells.clone()),
    })
}

/// Answers `puzzle-ls/deadSquares`.
pub(in crate::lsp) fn dead_squares(
    cx: &mut Context,
    params: DeadSquaresParams,
) -> Result<Option<DeadSquares>> {
    let shown = cx.mark_visible(&params.uri, params.range).zip(cx.documents.by_uri(&params.uri));
    Ok(shown.map(|(span, buffer)| {
        let spans = buffer.levels_in(span).flat_map(|open| tokens::dead_spans(open.level));
        let ranges = spans.map(|span| buffer.lines.range(span)).collect();
        DeadSquares { version: buffer.version, ranges }
    }))
}

/// The level before any move. A Sokoban drawing has a picture even while it cannot be played.
pub(super) fn start_frame(level: &Level) -> Option<Frame> {
    let playable = level.puzzle().map(|puzzle| frame(level, puzzle));
    playable.or_else(|| level.drawing.as_ref().map(sokoban_frame))
}

/// A position of the level, with its decoration.
pub(super) fn frame(level: &Level, position: &Puzzle) -> Frame {
    match position {
        Puzzle::Sokoban(board) => sokoban_frame(&decorated(board, level.drawing.as_ref())),
        Puzzle::Sliding(board) => Frame::Tiles(TileFrame {
            width: board.width(),
            height: board.height(),
            tiles: board.tiles().to_vec(),
            goal: board.goal().to_vec(),
        }),
    }
}

fn sokoban_frame(drawing: &Drawing) -> Frame {
    Frame::Sokoban(picture(drawing))
}

pub(super) fn picture(drawing: &Drawing) -> SokobanFrame {
    SokobanFrame { width: drawing.width(), height: drawing.height(), rows: rows(drawing) }
}

/// A finding about several cells is one problem.
fn problems(open: OpenLevel) -> Vec<Problem> {
    let mut seen = std::collections::HashSet::new();
    let distinct =
        open.diagnostics().filter(|found| seen.insert((found.code, found.message.clone())));
    let problem = |found: Diagnostic| {
        let severity = Some(found.severity).word();
        Problem { code: found.code.name(), severity, message: found.message }
    };
    distinct.map(problem).collect()
}

/// The cells that a proof names, or else those of the errors that mark exactly one cell.
fn blamed(open: OpenLevel, status: &Status) -> Vec<Cell> {
    let level = open.level;
    let mut cells: Vec<Cell> = match status {
        Status::Unsolvable(finding) => {
            let findings = open.slot.lint().iter().chain([*finding]);
            findings.flat_map(|finding| finding.cells.iter().copied()).collect()
        }
        _ => (level.problems.iter().filter(|problem| problem.severity == Severity::Error))
            .filter_map(|problem| {
                let cell = level.cell_at(problem.span.start)?;
                (level.cell_span(cell) == Some(problem.span)).then_some(cell)
            })
            .collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The best solutions known, then the other stored ones.
fn solutions(level: &Level, verdicts: Verdicts) -> Vec<Solution> {
    let stored = stored_solutions(level);
    let mut all = verdicts.choices();
    for solution in &stored {
        if all.iter().all(|rated| rated.solution.letters() != solution.letters()) {
            all.push(verdicts.rate(solution, verdicts.objective));
        }
    }
    let entries = all.iter().map(|rated| {
        let moves = rated.solution.letters();
        let source = if stored.iter().any(|s| s.letters() == moves) { "Stored" } else { "Found" };
        Solution { label: format!("{source} {}", rated.label()), moves: moves.to_owned() }
    });
    entries.collect()
}
