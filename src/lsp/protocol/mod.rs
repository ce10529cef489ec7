//! The messages of the preview protocol, which let an editor's plugin draw and play a level.
//!
//! These types are the protocol's only definition. A test generates the TypeScript and Lua types
//! from them, doc comments included, so the comments here are written for a plugin's author. After
//! a change, run `UPDATE_EXPECT=1 cargo test --lib lsp::protocol`.

#[cfg(test)]
mod bindings;
mod conversions;
#[cfg(test)]
mod declaration;
mod improve;
mod original;
mod outlook;
mod overview;
mod paint;
mod play;

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::{Position, Range, TextEdit, Url};

pub(super) use improve::{
    AcceptParams, Accepted, Aim, Constraints, Offer, SuggestParams, Suggestions, WallEffect, Walls,
};
pub(super) use original::Original;
use outlook::{BestBoard, LongSearch};
pub(super) use overview::{Overview, OverviewParams, Thumbnail};
pub(super) use paint::{PaintParams, Painted};
pub(super) use play::{Continuation, Deadlock, Hint, Move, MovesParams, PlayParams, Played};

/// Names a level. It is the argument of a command, and the start of most requests' parameters.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct At {
    /// An open document.
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) uri: Url,
    /// A place in the level. Without it or `level`, the level that the user was last at is meant.
    #[cfg_attr(test, ts(optional, as = "Option<bindings::Position>"))]
    pub(super) position: Option<Position>,
    /// The level's number, from 1. It wins over `position`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) level: Option<usize>,
    /// For the commands that solve: `moves` or `pushes`, in place of the setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) objective: Option<String>,
    /// For the command `convert`: the format to convert to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) to: Option<String>,
}

/// A square of a board as `[row, column]`, both from 0. Only `paint` takes negative ones.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Cell(pub(super) [usize; 2]);

/// Left, up, right or down.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Step {
    #[serde(rename = "l")]
    Left,
    #[serde(rename = "u")]
    Up,
    #[serde(rename = "r")]
    Right,
    #[serde(rename = "d")]
    Down,
}

/// What is known of a level or a position. An `invalid` level cannot be played.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Solving,
    Solved,
    Unsolvable,
    Undecided,
    Invalid,
}

/// A picture of one position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Frame {
    Sokoban(SokobanFrame),
    Tiles(TileFrame),
}

/// A Sokoban position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SokobanFrame {
    pub(super) width: usize,
    pub(super) height: usize,
    /// XSB rows, padded to the full width, with `_` for floor outside the walls.
    pub(super) rows: Vec<String>,
}

/// A sliding-tile position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TileFrame {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The tiles row by row, with 0 for the blank.
    pub(super) tiles: Vec<u16>,
    /// The solved position, in the same form.
    pub(super) goal: Vec<u16>,
}

/// Everything that a preview draws of a level before any move is made.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) uri: Url,
    /// The version of the document that this describes.
    pub(super) version: i32,
    /// The level's number, from 1.
    pub(super) level: usize,
    /// How many levels the document holds.
    pub(super) level_count: usize,
    pub(super) title: Option<String>,
    pub(super) kind: Kind,
    /// Where the board stands in the text.
    #[cfg_attr(test, ts(as = "bindings::Range"))]
    pub(super) range: Range,
    pub(super) status: Status,
    /// The status in words for the user.
    pub(super) summary: String,
    pub(super) problems: Vec<Problem>,
    /// The squares that make the level unsolvable or invalid.
    pub(super) blamed: Vec<Cell>,
    /// The squares from which a box can never reach a goal.
    pub(super) dead_squares: Vec<Cell>,
    /// The start position. A Sokoban drawing has one even while it cannot be played.
    pub(super) board: Option<Frame>,
    pub(super) playable: bool,
    /// The stored and the found solutions, the best first. All of them have been replayed.
    pub(super) solutions: Vec<Solution>,
    /// What the command `shortcuts` has found: replayed solutions that differ from the author's.
    pub(super) shortcuts: Vec<Solution>,
    /// The level's saved games that replay, in the order of the file. Reverse games are among them.
    pub(super) games: Vec<SavedGame>,
    /// The nearest level of which this is a near copy. `puzzle-ls/changed` says when one is found.
    pub(super) original: Option<Original>,
    /// Only a level without a verdict has one. While it is running, the status is `solving`.
    pub(super) long_search: Option<LongSearch>,
    /// Only a Sokoban level without a verdict has one, once a search has improved on the start.
    pub(super) best_board: Option<BestBoard>,
}

/// The kind of puzzle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Sokoban,
    Sliding,
}

/// One of a level's diagnostics. A finding about several squares is listed once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Problem {
    /// The rule's code, such as `dead-square`.
    pub(super) code: &'static str,
    /// `error`, `warning`, `information` or `hint`.
    pub(super) severity: &'static str,
    pub(super) message: String,
}

/// A solution that can be replayed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Solution {
    /// Its origin and its score, in words for the user.
    pub(super) label: String,
    pub(super) moves: String,
}

/// A game that is stored in the file. To resume it, send its moves to `play`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SavedGame {
    /// Its title and its length, in words for the user.
    pub(super) label: String,
    /// They start with `[` if the game is played in reverse.
    pub(super) moves: String,
    /// Where the player had undone some moves: resume after this many characters of `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) mark: Option<usize>,
}

/// Asks for the dead squares of the levels that a range of the text touches.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DeadSquaresParams {
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) uri: Url,
    #[cfg_attr(test, ts(as = "bindings::Range"))]
    pub(super) range: Range,
}

/// The places in the text that stand for dead squares.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DeadSquares {
    /// The version of the document that the ranges hold for.
    pub(super) version: i32,
    #[cfg_attr(test, ts(as = "Vec<bindings::Range>"))]
    pub(super) ranges: Vec<Range>,
}

/// Edits for the plugin to apply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Edits {
    /// Apply the edits only while the document has this version.
    pub(super) version: i32,
    #[cfg_attr(test, ts(as = "Vec<bindings::TextEdit>"))]
    pub(super) edits: Vec<TextEdit>,
}

/// The edits that store a game, as a solution or as a saved game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SavedMoves {
    #[serde(flatten)]
    pub(super) edits: Edits,
    /// What was saved, or why nothing was, in words for the user.
    pub(super) message: String,
}

/// Sent as `puzzle-ls/changed` after an edit or a verdict, which is the time to ask again.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChangedParams {
    #[cfg_attr(test, ts(type = "string"))]
    pub(super) uri: Url,
}

pub(super) enum Changed {}

impl Notification for Changed {
    type Params = ChangedParams;
    const METHOD: &'static str = "puzzle-ls/changed";
}

impl At {
    pub(super) fn new(uri: Url, position: Position) -> Self {
        Self { position: Some(position), ..Self::file(uri) }
    }

    pub(super) fn file(uri: Url) -> Self {
        Self { uri, position: None, level: None, objective: None, to: None }
    }
}
