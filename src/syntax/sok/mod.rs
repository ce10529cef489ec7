//! Reads boards drawn in characters: XSB, SOK and the layouts that grew up around them.

mod blocks;
mod board;
mod dialect;
mod shape;
mod window;

use std::ops::Range;

use super::legend::Legend;
use super::limits::Allowance;
use super::line::{self, Line};
use super::model::{Document, Format, Kind, Level, Note, ParseOptions};
use super::outline::{Outline, TitleKeys};
use super::reparse::{self, Context};
use super::{sketch, variant};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;

pub(super) use shape::is_prose;
pub(super) use window::patch;

/// `None` if the text has no such board.
pub(super) fn read(text: &str, lines: &[Line], options: &ParseOptions) -> Option<Document> {
    let stated = Legend::find(lines);
    let legend = match &stated {
        Some((legend, _)) => legend.as_ref().ok(),
        None => options.legend.as_ref(),
    };
    let legend = legend.filter(|legend| !legend.is_numeric());
    let read_board =
        |rows: &[Line], allowance: &mut Allowance| board::read(text, rows, legend, allowance);
    let mut document = assemble(text, lines, &blocks::find(lines, legend), legend, read_board)?;
    if let Some((Err(message), line)) = &stated {
        document.problems.extend(bad_legend(&document.levels, line, message));
        document.context = None;
    }
    Some(document)
}

/// The boards of a file in an alphabet that nothing explains, each asking for a legend.
pub(super) fn read_dialect(text: &str, lines: &[Line]) -> Option<Document> {
    let document = assemble(text, lines, &dialect::find(lines), None, |rows, _| {
        Level::unreadable(Kind::Sokoban, span_of(rows), Code::NeedsLegend, sketch::ASK_FOR_LEGEND)
    })?;
    let problem = Legend::find(lines)
        .and_then(|(legend, line)| bad_legend(&document.levels, &line, &legend.err()?));
    Some(Document {
        context: None,
        problems: document.problems.into_iter().chain(problem).collect(),
        ..document
    })
}

fn assemble(
    text: &str,
    lines: &[Line],
    boards: &[Range<usize>],
    legend: Option<&Legend>,
    read_board: impl Fn(&[Line], &mut Allowance) -> Level,
) -> Option<Document> {
    if boards.is_empty() {
        return None;
    }
    if let Some(refusal) = Document::with_too_many(Format::Sok, boards.len()) {
        return Some(refusal);
    }
    let mut context = Context {
        legend: legend.cloned(),
        titles_lead: TitleKeys::new(lines, boards).lead(),
        game: file_game(lines, boards).map(String::from),
        allowance: Allowance::default(),
    };
    context.allowance.admit_lines(lines.len());
    let (levels, notes) = read_levels(text, lines, boards, &mut context, read_board);
    let context = reparse::are_within_limits(&levels).then_some(context);
    Some(Document { notes, context, ..Document::new(Format::Sok, levels) })
}

/// The levels, and the notes ahead of them.
fn read_levels(
    text: &str,
    lines: &[Line],
    boards: &[Range<usize>],
    context: &mut Context,
    read_board: impl Fn(&[Line], &mut Allowance) -> Level,
) -> (Vec<Level>, Vec<Note>) {
    let allowance = &mut context.allowance;
    let mut levels: Vec<Level> =
        boards.iter().map(|board| read_board(&lines[board.clone()], allowance)).collect();
    let outline = Outline::new(lines, boards, &levels, context.titles_lead);
    for (level, section) in levels.iter_mut().zip(&outline.sections) {
        section.annotate(text, level, allowance);
        let game = variant::KEYS.iter().find_map(|key| Some(section.value(key)?.0));
        let switches =
            level.records.iter().any(|record| text[record.moves_span.range()].contains('{'));
        variant::decline(level, game.or(context.game.as_deref()), switches);
    }
    (levels, outline.file_notes)
}

/// The `Game:` note ahead of the first board.
fn file_game<'a>(lines: &[Line<'a>], boards: &[Range<usize>]) -> Option<&'a str> {
    let header = &lines[..boards.first()?.start];
    variant::KEYS.iter().find_map(|key| Some(line::find_value(header, key)?.0))
}

/// A `Legend:` line that cannot be read is prose, unless some board is in need of it.
fn bad_legend(levels: &[Level], line: &Line, message: &str) -> Option<Diagnostic> {
    let mut problems = levels.iter().flat_map(|level| &level.problems);
    let is_needed =
        problems.any(|problem| matches!(problem.code, Code::NeedsLegend | Code::UnknownCharacter));
    is_needed.then(|| Diagnostic::new(Code::BadNote, line.span(), message))
}

fn span_of(rows: &[Line]) -> Span {
    let span = |row: &Line| row.span_of_tail(row.text);
    let ends = rows.first().zip(rows.last());
    ends.map(|(first, last)| span(first).cover(span(last))).unwrap_or_default()
}
