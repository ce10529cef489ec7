//! A level that has no verdict yet. The comments are written for a plugin's author.

use serde::Serialize;

use crate::analysis::outlook;
use crate::puzzle;

/// The search with no time limit. While it is `offered`, the command `keepSearching` starts it.
/// While it is `running`, the command `stopSearching` ends it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(in crate::lsp) enum LongSearch {
    Offered,
    Running,
}

/// The position with the most boxes on goals that a search has reached.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::lsp) struct BestBoard {
    /// Such as "Best board: 14 of 20 boxes on goals".
    label: String,
    /// They have been replayed, and are no solution. To draw the board, send them to `play`.
    moves: String,
    /// A sentence to show with the board, which says that it may be a dead end.
    caveat: String,
}

impl From<outlook::LongSearch> for LongSearch {
    fn from(search: outlook::LongSearch) -> Self {
        match search {
            outlook::LongSearch::Offered => Self::Offered,
            outlook::LongSearch::Running(_) => Self::Running,
        }
    }
}

impl From<&puzzle::BestBoard> for BestBoard {
    fn from(best: &puzzle::BestBoard) -> Self {
        let caveat = format!("{}.", outlook::CAVEAT);
        Self { label: outlook::label(best), moves: best.letters().into(), caveat }
    }
}
