//! Reads level files of every format into one model, and writes changes back as edits.

pub(crate) mod file;
mod layout;
mod legend;
mod limits;
mod line;
mod model;
mod moves;
mod numbers;
mod outline;
mod record;
mod reparse;
mod run_length;
mod sketch;
mod slc;
mod sok;
#[cfg(test)]
mod tests;
mod variant;
mod write;

use std::path::Path;

use crate::diagnostic::Code;
use crate::sokoban::Square;
use crate::text::Span;

pub(crate) use legend::Legend;
pub(crate) use line::NOTE_KEYS;
pub use model::{Document, Level};
pub(crate) use model::{Format, Kind, Note, ParseOptions, Record};
pub(crate) use reparse::reparse;
pub(crate) use write::*;

/// Reads a level file of any supported format, told by its content. It never fails: a level
/// that is not playable has no puzzle.
pub fn parse(text: &str) -> Document {
    parse_with(text, &ParseOptions::default())
}

pub(crate) fn parse_with(text: &str, options: &ParseOptions) -> Document {
    if text.len() > limits::FILE_BYTES {
        return Document::refused(
            Format::Sok,
            limits::file_too_large(limits::FILE_BYTES >> 20, "MiB"),
        );
    }
    if slc::is_slc(text) {
        return slc::read(text);
    }
    let Some(lines) = line::read(text, Span::new(0, text.len())) else {
        return Document::refused(Format::Sok, limits::file_too_large(limits::FILE_LINES, "lines"));
    };
    sok::read(text, &lines, options)
        .or_else(|| numbers::read(text, &lines, options))
        .or_else(|| sok::read_dialect(text, &lines))
        .unwrap_or_else(|| Document::new(Format::Sok, Vec::new()))
}

/// Tidies a level file without changing a puzzle or dropping a note.
pub fn format(text: &str) -> String {
    format_with(text, &ParseOptions::default())
}

/// Whether a file's name alone says that it is a level file.
pub(crate) fn is_level_path(path: &Path) -> bool {
    let is_ours = |extension: &std::ffi::OsStr| {
        ["sok", "xsb", "slc", "tiles"].iter().any(|ours| extension.eq_ignore_ascii_case(ours))
    };
    path.extension().is_some_and(is_ours)
}

/// Whether a text whose name says nothing, such as a .txt file, is a level file: it has a level
/// that is playable or nearly so.
pub(crate) fn holds_levels(text: &str, options: &ParseOptions) -> bool {
    let is_level = |level: &Level| {
        let has = |test: fn(Square) -> bool| {
            level.drawing.as_ref().is_some_and(|drawing| !drawing.cells_where(test).is_empty())
        };
        level.puzzle.is_some()
            || (has(Square::has_box) && has(Square::has_player))
            || (level.kind == Kind::Sliding && numbers::is_nearly_playable(text, level))
            || level.problems.iter().any(|problem| problem.code == Code::UnsupportedVariant)
    };
    parse_with(text, options).levels.iter().any(is_level)
}
