//! Reads boards drawn in characters: XSB, SOK and the layouts that grew up around them.

mod blocks;
mod board;
mod dialect;
mod shape;

use std::ops::Range;

use super::legend::Legend;
use super::limits::{self, Allowance};
use super::line::{self, Line};
use super::model::{Document, Format, Kind, Level, ParseOptions};
use super::outline::Outline;
use super::{sketch, variant};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;

pub(super) use shape::is_prose;

/// `None` if the text has no such board.
pub(super) fn read(text: &str, lines: &[Line], options: &ParseOptions) -> Option<Document> {
    let own_legend = Legend::find(lines);
    let legend = match &own_legend {
        Some((legend, _)) => legend.as_ref().ok(),
        None => options.legend.as_ref(),
    };
    let legend = legend.filter(|legend| !legend.is_numeric());
    let boards = blocks::find(lines, legend);
    let read_board =
        |rows: &[Line], allowance: &mut Allowance| board::read(text, rows, legend, allowance);
    assemble(text, lines, &boards, read_board)
}

/// The boards of a file in an alphabet that nothing explains, each asking for a legend.
pub(super) fn read_dialect(text: &str, lines: &[Line]) -> Option<Document> {
    assemble(text, lines, &dialect::find(lines), |rows, _| {
        Level::unreadable(Kind::Sokoban, span_of(rows), Code::NeedsLegend, sketch::ASK_FOR_LEGEND)
    })
}

fn assemble(
    text: &str,
    lines: &[Line],
    boards: &[Range<usize>],
    read_board: impl Fn(&[Line], &mut Allowance) -> Level,
) -> Option<Document> {
    if boards.is_empty() {
        return None;
    }
    if boards.len() > limits::FILE_LEVELS {
        return Some(Document::refused(
            Format::Sok,
            limits::file_too_large(limits::FILE_LEVELS, "levels"),
        ));
    }
    let mut allowance = Allowance::default();
    let mut levels: Vec<Level> =
        boards.iter().map(|board| read_board(&lines[board.clone()], &mut allowance)).collect();
    let outline = Outline::new(lines, boards, &levels);
    let file_game = variant::KEYS.iter().find_map(|key| line::find_value(outline.header, key));
    for (level, section) in levels.iter_mut().zip(&outline.sections) {
        section.annotate(text, level, &mut allowance);
        let game = variant::KEYS.iter().find_map(|key| section.value(key)).or(file_game);
        let switches =
            level.records.iter().any(|record| text[record.moves_span.range()].contains('{'));
        variant::decline(level, game.map(|game| game.0), switches);
    }
    let problems = Vec::from_iter(legend_problem(lines, &levels));
    Some(Document { format: Format::Sok, levels, problems, notes: outline.file_notes })
}

/// A `Legend:` line that cannot be read is prose, unless some board is in need of it.
fn legend_problem(lines: &[Line], levels: &[Level]) -> Option<Diagnostic> {
    let mut problems = levels.iter().flat_map(|level| &level.problems);
    problems.find(|problem| matches!(problem.code, Code::NeedsLegend | Code::UnknownCharacter))?;
    let (legend, line) = Legend::find(lines)?;
    Some(Diagnostic::new(Code::BadNote, line.span(), legend.err()?))
}

fn span_of(rows: &[Line]) -> Span {
    let span = |row: &Line| row.span_of_tail(row.text);
    let ends = rows.first().zip(rows.last());
    ends.map(|(first, last)| span(first).cover(span(last))).unwrap_or_default()
}
