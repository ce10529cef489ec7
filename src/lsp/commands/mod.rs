//! `workspace/executeCommand`. A command is answered at once, and its edit and outcome follow.

mod argument;
mod arrange;
mod discard;
mod edit;
mod export;
mod files;
mod generate;
mod import;
mod improve;
mod include;
mod long_search;
mod mend;
mod new_level;
mod reshape;
mod shortcuts;
mod snapshot;
mod solve;
mod store;

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, ExecuteCommandParams};

use super::context::Context;
use super::protocol::At;
use crate::config::values::Word;
use argument::Invocation;
pub(super) use edit::apply;
pub(super) use edit::refused;
pub(super) use files::save_in_side_file;
pub(super) use include::is_included;
pub(super) use mend::mended;
pub(super) use shortcuts::found_shortcuts;
pub(super) use solve::finish_pending;
pub(super) use store::LONG_SOLUTION;

pub(super) const SOLVE: Command = Command::on_level("puzzle-ls.solve", solve::level);
pub(super) const SOLVE_ALL: Command = Command::on_level("puzzle-ls.solveAll", solve::file);
pub(super) const OPTIMIZE: Command = Command::on_level("puzzle-ls.optimize", solve::optimize);
pub(super) const MEND: Command = Command::on_level("puzzle-ls.mend", mend::start);
const FIX_ALL: Command = Command::on_level("puzzle-ls.fixAll", mend::start_file);
pub(super) const REPLACE: Command =
    Command::on_level("puzzle-ls.replaceSolution", discard::replace);
const REMOVE: Command = Command::on_level("puzzle-ls.removeSolution", discard::remove);
pub(super) const SHORTCUTS: Command = Command::on_level("puzzle-ls.shortcuts", shortcuts::start);
pub(super) const CANCEL: Command = Command::global("puzzle-ls.cancel", cancel);
pub(super) const KEEP_SEARCHING: Command =
    Command::on_level("puzzle-ls.keepSearching", long_search::keep_searching);
pub(super) const STOP_SEARCHING: Command =
    Command::global("puzzle-ls.stopSearching", |cx, _| long_search::stop_searching(cx));
pub(super) const BEST_BOARD: Command =
    Command::on_level("puzzle-ls.bestBoard", long_search::best_board);
pub(super) const ROTATE: Command = Command::on_level("puzzle-ls.rotate", reshape::rotate);
pub(super) const MIRROR: Command = Command::on_level("puzzle-ls.mirror", reshape::mirror);
pub(super) const TRIM: Command = Command::on_level("puzzle-ls.trim", reshape::trim);
pub(super) const NORMALISE: Command = Command::on_level("puzzle-ls.normalise", reshape::normalise);
pub(super) const SHUFFLE: Command = Command::on_level("puzzle-ls.shuffle", reshape::shuffle);
pub(super) const CONVERT: Command = Command::on_level("puzzle-ls.convert", reshape::convert);
pub(super) const MOVE_UP: Command = Command::on_level("puzzle-ls.moveUp", arrange::up);
pub(super) const MOVE_DOWN: Command = Command::on_level("puzzle-ls.moveDown", arrange::down);
pub(super) const HARDER: Command = Command::on_level("puzzle-ls.harder", improve::harder);
pub(super) const EASIER: Command = Command::on_level("puzzle-ls.easier", improve::easier);
pub(super) const FILL: Command = Command::on_level("puzzle-ls.fill", improve::fill);
const SORT: Command = Command::on_level("puzzle-ls.sort", arrange::sort);
const IMPORT: Command = Command::on_level("puzzle-ls.import", import::run);
const EXPORT: Command = Command::on_level("puzzle-ls.export", export::run);
pub(super) const NEW_LEVEL: Command =
    Command { id: "puzzle-ls.newLevel", handler: Handler::OnFile(new_level::add) };
const GENERATE: Command =
    Command { id: "puzzle-ls.generate", handler: Handler::OnFileWithOptions(generate::start) };
const INCLUDE: Command =
    Command { id: "puzzle-ls.include", handler: Handler::OnFile(include::add) };

const ALL: &[Command] = &[
    GENERATE,
    SOLVE,
    SOLVE_ALL,
    OPTIMIZE,
    CANCEL,
    ROTATE,
    MIRROR,
    TRIM,
    NORMALISE,
    SHUFFLE,
    CONVERT,
    NEW_LEVEL,
    MEND,
    FIX_ALL,
    REPLACE,
    REMOVE,
    INCLUDE,
    MOVE_UP,
    MOVE_DOWN,
    SORT,
    IMPORT,
    EXPORT,
    SHORTCUTS,
    HARDER,
    EASIER,
    FILL,
    KEEP_SEARCHING,
    STOP_SEARCHING,
    BEST_BOARD,
];

/// The field of `cancel`'s argument with which it leaves the long search running.
pub(super) const SPARES_LONG_SEARCH: &str = "keepSearching";

#[derive(Clone, Copy)]
pub(super) struct Command {
    id: &'static str,
    handler: Handler,
}

#[derive(Clone, Copy)]
enum Handler {
    /// Needs no file, and is given the argument as the editor sent it.
    Global(fn(&mut Context, &Value)),
    /// Runs even in a file with no level.
    OnFile(fn(&mut Context, &At)),
    /// The same, and is given the argument as the editor sent it.
    OnFileWithOptions(fn(&mut Context, &At, &Value) -> Result<()>),
    /// Runs only if its argument names a level.
    OnLevel(LevelHandler),
}

type LevelHandler = fn(&mut Context, &Invocation) -> Result<()>;

pub(super) fn execute(cx: &mut Context, params: ExecuteCommandParams) -> Result<()> {
    let unknown = || Error::invalid_params(format!("there is no command {}", params.command));
    let command = ALL.iter().find(|command| command.id == params.command).ok_or_else(unknown)?;
    tracing::debug!(command = command.id, "executing");
    match command.handler {
        Handler::Global(handler) => {
            handler(cx, params.arguments.first().unwrap_or(&Value::Null));
            Ok(())
        }
        Handler::OnFile(handler) => {
            let at = argument::parse(params.arguments, cx.documents.current_file())?;
            handler(cx, &at);
            Ok(())
        }
        Handler::OnFileWithOptions(handler) => {
            let given = params.arguments.first().cloned().unwrap_or_else(|| json!({}));
            handler(cx, &argument::parse(params.arguments, cx.documents.current_file())?, &given)
        }
        Handler::OnLevel(handler) => {
            let given = params.arguments.first().cloned().unwrap_or_default();
            let at = argument::parse(params.arguments, cx.documents.current_file())?;
            execute_on_level(cx, handler, at, given)
        }
    }
}

fn execute_on_level(cx: &mut Context, handler: LevelHandler, at: At, given: Value) -> Result<()> {
    let objective = at.objective.as_deref().map(Word::from_word);
    let objective = objective.transpose().map_err(Error::invalid_params)?;
    let Some(address) = cx.focus(&at) else {
        cx.editor.inform(match cx.documents.by_uri(&at.uri) {
            Some(_) => "There is no level there.",
            None => "That file is not open.",
        });
        return Ok(());
    };
    handler(cx, &Invocation { address, position: at.position, objective, to: at.to, given })
}

/// Stops the generator, which keeps what it has made, and all solving.
fn cancel(cx: &mut Context, given: &Value) {
    cx.planner.generation.iter().for_each(|generation| generation.cancel.cancel());
    let was_searching = given[SPARES_LONG_SEARCH] != true && long_search::stop(cx);
    if (cx.planner.generation.is_none() && !was_searching) || cx.scheduler.is_busy() {
        solve::cancel(cx);
    }
}

/// Stops the work that a progress report is about.
pub(super) fn cancel_progress(cx: &mut Context, token: &lsp::ProgressToken) {
    let is_long_search = cx.planner.long_search.iter().any(|it| it.progress.token() == token);
    match &cx.planner.generation {
        _ if is_long_search => long_search::stop_searching(cx),
        Some(generation) if generation.token() == *token => generation.cancel.cancel(),
        _ => solve::cancel(cx),
    }
}

pub(super) fn ids() -> Vec<String> {
    ALL.iter().map(|command| command.id.to_owned()).collect()
}

impl Command {
    const fn global(id: &'static str, handler: fn(&mut Context, &Value)) -> Self {
        Self { id, handler: Handler::Global(handler) }
    }

    const fn on_level(id: &'static str, handler: LevelHandler) -> Self {
        Self { id, handler: Handler::OnLevel(handler) }
    }

    /// The command as a lens or a code action offers it.
    pub(super) fn to_lsp(self, title: String, at: &At) -> lsp::Command {
        self.with_argument(&title, json!(at))
    }

    pub(super) fn with_argument(self, title: &str, argument: Value) -> lsp::Command {
        lsp::Command::new(title.into(), self.id.into(), Some(vec![argument]))
    }
}
