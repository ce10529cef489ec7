//! Rewrites a Sokoban collection in another format.

use crate::syntax::model::{Document, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Xsb,
    Sok,
    Slc,
    RunLength,
    Numeric,
}

impl Target {
    pub(crate) const ALL: [Self; 5] =
        [Self::Xsb, Self::Sok, Self::Slc, Self::RunLength, Self::Numeric];

    /// The name on the command line.
    pub(crate) fn name(self) -> &'static str {
        ["xsb", "sok", "slc", "run-length", "numeric"][self as usize]
    }

    pub(crate) fn extension(self) -> &'static str {
        ["xsb", "sok", "slc", "sok", "txt"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Converted {
    pub(crate) text: String,
    /// What the target cannot hold, one sentence for each kind of thing.
    pub(crate) losses: Vec<String>,
}

/// Fails, saying why, if the file is not Sokoban or has a board that cannot be read.
pub(crate) fn convert(
    _text: &str,
    _document: &Document,
    _target: Target,
) -> Result<Converted, String> {
    Err("not written yet".into())
}

pub(super) fn lone_board(level: &Level, number: usize) -> String {
    format!(
        "Level {number}\n\n{}",
        level.drawing.as_ref().map(|d| d.to_string()).unwrap_or_default()
    )
}
