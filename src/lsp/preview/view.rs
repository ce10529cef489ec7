//! Everything that a preview draws of a level at rest.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Range, Url};

use super::pairs;
use crate::analysis::diagnostics::stored_solutions;
use crate::analysis::play::{dressed, rows};
use crate::analysis::status::{Status, Verdicts};
use crate::analysis::tokens;
use crate::config::values::Word;
use crate::diagnostic::{Diagnostic, Severity};
use crate::grid::Cell;
use crate::lsp::commands::At;
use crate::lsp::document::Place;
use crate::lsp::session::Session;
use crate::puzzle::Puzzle;
use crate::sokoban::Drawing;
use crate::syntax::{Kind, Level};

pub(in crate::lsp) fn view(session: &mut Session, at: At) -> Result<Value> {
    let Some(visit) = session.visit(&at) else { return Ok(Value::Null) };
    session.plan();
    session.review(&visit.file);
    let place = session.place(&visit);
    let (level, status) = (place.level, place.status(&session.scheduler));
    let board = level.puzzle().map(|puzzle| frame(level, puzzle));
    Ok(json!({
        "uri": place.buffer.uri,
        "version": place.buffer.version,
        "level": place.index + 1,
        "levelCount": place.buffer.slots.len(),
        "title": level.title(),
        "kind": if level.kind == Kind::Sokoban { "sokoban" } else { "sliding" },
        "range": place.range(),
        "status": status.name(),
        "summary": status.summary(),
        "problems": problems(place),
        "blamed": pairs(blamed(place, &status)),
        "deadSquares": pairs(tokens::dead_squares(level)),
        "board": board.or_else(|| level.drawing.as_ref().map(squares)),
        "playable": level.puzzle().is_some(),
        "solutions": solutions(level, place.verdicts(&session.scheduler)),
    }))
}

#[derive(Deserialize)]
pub(in crate::lsp) struct DeadSquaresParams {
    uri: Url,
    range: Range,
}

pub(in crate::lsp) fn dead_squares(
    session: &mut Session,
    params: DeadSquaresParams,
) -> Result<Value> {
    let shown = session.show(&params.uri, params.range).zip(session.buffer(&params.uri));
    Ok(shown.map_or(Value::Null, |(span, buffer)| {
        let spans = buffer.places_in(span).flat_map(|place| tokens::dead_spans(place.level));
        let ranges: Vec<Range> = spans.map(|span| buffer.lines.range(span)).collect();
        json!({ "version": buffer.version, "ranges": ranges })
    }))
}

/// A position of the level, with its decoration.
pub(super) fn frame(level: &Level, position: &Puzzle) -> Value {
    match position {
        Puzzle::Sokoban(board) => {
            squares(&dressed(level.drawing.as_ref().unwrap_or(board.squares()), board))
        }
        Puzzle::Sliding(board) => json!({
            "width": board.width(),
            "height": board.height(),
            "tiles": board.tiles(),
            "goal": board.goal(),
        }),
    }
}

fn squares(drawing: &Drawing) -> Value {
    json!({ "width": drawing.width(), "height": drawing.height(), "rows": rows(drawing) })
}

/// A finding about several cells is one problem.
fn problems(place: Place) -> Vec<Value> {
    let mut seen = std::collections::HashSet::new();
    let distinct =
        place.diagnostics().filter(|found| seen.insert((found.code, found.message.clone())));
    let problem = |found: Diagnostic| {
        let severity = Some(found.severity).word();
        json!({ "code": found.code.name(), "severity": severity, "message": found.message })
    };
    distinct.map(problem).collect()
}

fn blamed(place: Place, status: &Status) -> Vec<Cell> {
    let level = place.level;
    let mut cells: Vec<Cell> = match status {
        Status::Unsolvable(finding) => {
            let findings = place.slot.lint().iter().chain([*finding]);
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

fn solutions(level: &Level, verdicts: Verdicts) -> Vec<Value> {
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
        json!({ "label": format!("{source} {}", rated.label()), "moves": moves })
    });
    entries.collect()
}
