//! Playing a level in a preview. The editor holds the moves, so undo is a shorter string.

use tower_lsp::jsonrpc::{Error, Result};

use super::view::frame;
use super::{no_level, reverse};
use crate::analysis::play::{Play, before_last_box};
use crate::analysis::status::{Status, Verdicts};
use crate::diagnostic::{Finding, IllegalMove};
use crate::grid::{self, Direction};
use crate::lsp::context::Context;
use crate::lsp::document::LevelAddress;
use crate::lsp::protocol::{Cell, Deadlock, Move, PlayParams, Played};
use crate::puzzle::{Game, Puzzle};
use crate::schedule::{Key, Known};
use crate::sokoban::{Board, Drag, Grip, ReverseGame};
use crate::syntax::Level;

/// A [`Move`] that is well formed.
pub(super) struct Action {
    pub(super) step: Option<Direction>,
    pub(super) pull: bool,
    pub(super) click: Option<grid::Cell>,
    pub(super) the_box: Option<grid::Cell>,
}

/// Answers `puzzle-ls/play`.
pub(in crate::lsp) fn play(cx: &mut Context, params: PlayParams) -> Result<Played> {
    let action = Action::new(params.next)?;
    let address = cx.focus(&params.at).ok_or_else(no_level)?;
    let level = cx.documents.level(&address).level;
    if ReverseGame::is_notation(&params.moves) {
        return reverse::play(level, puzzle(level)?, &params.moves, action);
    }
    let mut play = Play::new(puzzle(level)?, &params.moves);
    let reachable = action.take(&mut play);
    let position = play.game.position();
    let (player, undo_to) = match &position {
        Puzzle::Sokoban(board) => (board.player(), before_last_box(&play.moves)),
        Puzzle::Sliding(board) => (board.blank(), play.moves.len().saturating_sub(1)),
    };
    Ok(Played {
        board: frame(level, &position),
        move_count: play.moves.len(),
        push_count: play.pushes(),
        solved: play.game.is_solved(),
        dead: deadlock(cx, &address, &play),
        reachable,
        undo_to,
        player: player.into(),
        home: None,
        solution: None,
        moves: play.moves,
        blocked: play.blocked.map(|illegal| illegal.to_string()),
    })
}

impl Action {
    fn new(next: Move) -> Result<Self> {
        let malformed = || Error::invalid_params("`step` has to be l, u, r or d");
        let step = next.step.map(|letter| Direction::from_letter(letter).ok_or_else(malformed));
        Ok(Self {
            step: step.transpose()?,
            pull: next.pull == Some(true),
            click: next.click.map(Into::into),
            the_box: next.the_box.map(Into::into),
        })
    }

    /// Gives the squares in reach, if a box is only picked up.
    fn take(self, play: &mut Play) -> Vec<Cell> {
        play.take(&String::from_iter(self.step.map(Direction::letter)));
        match (self.the_box, self.click, &play.game) {
            (Some(the_box), Some(target), _) => play.drag(the_box, target),
            (Some(the_box), None, Game::Sokoban(game)) => {
                return reachable(game.board(), the_box, Grip::Push, &mut play.blocked);
            }
            (None, Some(cell), _) => play.click(cell),
            (_, None, _) => {}
        }
        Vec::new()
    }
}

/// The squares that a box can be taken to. If there are none, `blocked` says why.
pub(super) fn reachable(
    board: &Board,
    the_box: grid::Cell,
    grip: Grip,
    blocked: &mut Option<IllegalMove>,
) -> Vec<Cell> {
    let (cells, why_none) = match Drag::new(board, the_box, grip) {
        Ok(drag) => (drag.reachable(), IllegalMove::BoxCannotMove),
        Err(illegal) => (Vec::new(), illegal),
    };
    *blocked = blocked.or(cells.is_empty().then_some(why_none));
    Cell::list(cells)
}

/// The quick tests come first. Failing those, an earlier search may have proved the position lost.
fn deadlock(cx: &Context, address: &LevelAddress, play: &Play) -> Option<Deadlock> {
    let finding = play.deadlock().or_else(|| {
        match verdicts(cx, address, &Key::new(&play.game.position())).status(|| None) {
            Status::Unsolvable(finding) if !play.game.is_solved() => Some(finding.clone()),
            _ => None,
        }
    })?;
    Some(Deadlock { message: warning(cx, address, &finding), cells: Cell::list(finding.cells) })
}

/// A deadlock in words for the player.
pub(super) fn warning(cx: &Context, address: &LevelAddress, finding: &Finding) -> String {
    let start = cx.documents.level(address).status(cx.scheduler);
    finding.cause.for_player(matches!(start, Status::Unsolvable(_)))
}

pub(super) fn puzzle(level: &Level) -> Result<&Puzzle> {
    level.puzzle().ok_or_else(|| Error::invalid_params("the level is not playable"))
}

/// Fails if the move after those that were `played` is illegal.
pub(super) fn require_legal(played: usize, blocked: Option<IllegalMove>) -> Result<()> {
    let fault = |reason| Error::invalid_params(format!("move {}: {reason}", played + 1));
    blocked.map(fault).map_or(Ok(()), Err)
}

/// What is known of a position, rated with the settings of the level that it was played from.
pub(super) fn verdicts<'a>(cx: &'a Context, address: &LevelAddress, key: &Key) -> Verdicts<'a> {
    Verdicts {
        by_objective: cx.scheduler.known(key).map_or([None; 3], Known::verdicts),
        solving: cx.scheduler.is_solving(key),
        ..cx.documents.level(address).verdicts(cx.scheduler)
    }
}
