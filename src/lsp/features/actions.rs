//! Code actions. Fixes and insertions carry their edit; whatever is slow, or large, is a command.

use std::collections::{HashMap, HashSet};

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, *};

use super::{improvements, long_search, upkeep};
use crate::analysis::diagnostics::best_stored;
use crate::analysis::fixes;
use crate::analysis::pasted;
use crate::analysis::shortcuts::intended_solution;
use crate::analysis::status::{Status, score};
use crate::collection::change::{Intent, Proposal};
use crate::config::values::Word;
use crate::grid::Symmetry;
use crate::lsp::commands::{self, Command};
use crate::lsp::context::Context;
use crate::lsp::document::{LevelAddress, OpenLevel};
use crate::lsp::protocol::At;
use crate::lsp::uri::last_component;
use crate::puzzle::Solution;
use crate::search::Objective;
use crate::syntax::{self, Format, Kind, Target};

/// Stands in for a fix, for an editor whose code actions can only be commands, and for a fix that
/// is refused or too slow to check before it is chosen.
pub(in crate::lsp) const FIX_COMMAND: &str = "puzzle-ls.fix";

pub(in crate::lsp) fn at(cx: &mut Context, params: CodeActionParams) -> Option<CodeActionResponse> {
    let uri = params.text_document.uri;
    let menu = Menu::build(cx, uri.clone(), params.range);
    let mut actions = menu.map(|menu| menu.actions).unwrap_or_default();
    // This one is for the file, so it is there even if no level is.
    let format = cx.documents.by_uri(&uri)?.parsed.format;
    let takes_level = matches!(format, Format::Sok | Format::Slc | Format::Tiles);
    if takes_level && cx.editor.supports.edit_requests {
        actions.push(commands::NEW_LEVEL.to_lsp("New level".into(), &At::file(uri)).into());
    }
    // Only the actions that carry an edit have a kind, and the empty kind stands for all.
    if let Some(only) = params.context.only.filter(|only| !only.contains(&CodeActionKind::EMPTY)) {
        let fixes = only.contains(&CodeActionKind::QUICKFIX);
        actions.retain(|action| fixes && matches!(action, CodeActionOrCommand::CodeAction(_)));
    }
    Some(actions)
}

/// Runs [`FIX_COMMAND`]. The fix is found again by its title, so its edit fits the text as it is.
pub(in crate::lsp) fn fix(cx: &mut Context, params: ExecuteCommandParams) -> Result<()> {
    let (file, range, title): (TextDocumentIdentifier, Range, String) =
        serde_json::from_value(params.arguments.into())
            .map_err(|fault| Error::invalid_params(format!("bad arguments: {fault}")))?;
    let menu = Menu::build(cx, file.uri, range);
    let found = menu.as_ref().and_then(|menu| Some((menu, menu.changes.get(&title)?)));
    match found {
        Some((menu, proposal)) => match menu.open.buffer.check(proposal.clone()) {
            Ok(change) => commands::apply(menu.cx, menu.open.buffer, &change, None),
            Err(refusal) => menu.cx.editor.warn(commands::refused(&refusal)),
        },
        None => cx.editor.inform("That fix no longer applies."),
    }
    Ok(())
}

/// The actions for one level, in the order in which they are offered. Each method adds a group.
struct Menu<'a> {
    cx: &'a Context<'a>,
    open: OpenLevel<'a>,
    range: Range,
    actions: Vec<CodeActionOrCommand>,
    /// By title, what each action that is a [`FIX_COMMAND`] stands for.
    changes: HashMap<String, Proposal>,
}

impl<'a> Menu<'a> {
    fn build(cx: &'a mut Context, uri: Url, range: Range) -> Option<Self> {
        let address = cx.focus(&At::new(uri, range.start))?;
        cx.update_plan();
        cx.update_diagnostics(&address.file);
        let open = cx.documents.level(&address);
        let mut menu = Self { cx, open, range, actions: Vec::new(), changes: HashMap::new() };
        menu.upkeep(range);
        menu.fixes(range);
        menu.repairs();
        menu.solutions();
        menu.pasted();
        menu.twins(&address);
        menu.variation(&address);
        menu.searches();
        menu.improvements();
        if menu.cx.editor.supports.edit_requests {
            menu.transforms();
            menu.moves();
            menu.conversions(range);
        }
        Some(menu)
    }

    /// Mend, replace and remove, in that order.
    fn upkeep(&mut self, range: Range) {
        let buffer = self.open.buffer;
        let offer = upkeep::offer(self.open, self.cx.scheduler, buffer.lines.offset(range.start));
        let cures = offer.cures.map(|error| buffer.lines.diagnostic(&buffer.uri, error));
        if let Some(mend) = offer.mend {
            self.edit(mend.title, mend.proposal, cures.clone());
        }
        if let Some(title) = offer.search.filter(|_| self.cx.editor.supports.edit_requests) {
            self.command(commands::MEND, title, self.at());
        }
        if offer.seeks_replacement && self.cx.editor.supports.edit_requests {
            let at = At::new(buffer.uri.clone(), range.start);
            self.command(commands::REPLACE, "Replace solution by a search".into(), at);
        }
        for fix in offer.deletions {
            self.edit(fix.title, fix.proposal, cures.clone());
        }
    }

    /// The fixes for the whole level. Of two that read the same, the one nearer the cursor.
    fn fixes(&mut self, range: Range) {
        let OpenLevel { buffer, level, .. } = self.open;
        let cursor = buffer.lines.offset(range.start);
        let mut all: Vec<_> = self.open.diagnostics().collect();
        all.sort_by_key(|found| cursor.clamp(found.span.start, found.span.end).abs_diff(cursor));
        let mut titles = HashSet::new();
        for diagnostic in all {
            for fix in fixes::of(&buffer.text, level, &diagnostic) {
                if titles.insert(fix.title.clone()) {
                    let fixed = buffer.lines.diagnostic(&buffer.uri, diagnostic.clone());
                    self.edit(fix.title, fix.proposal, Some(fixed));
                }
            }
        }
    }

    fn repairs(&mut self) {
        let OpenLevel { buffer, level, slot, .. } = self.open;
        let known = slot.key.as_ref().and_then(|key| self.cx.scheduler.known(key));
        let repairs =
            known.zip(level.drawing.as_ref()).map(|(known, drawing)| known.repairs(drawing));
        for repair in repairs.unwrap_or_default() {
            let edits = syntax::set_squares(&buffer.text, &buffer.parsed, level, &repair.changes);
            if !edits.is_empty() {
                let title = format!("{} to make the level solvable", repair.title);
                self.edit(title, Proposal::new(edits, level, Intent::Redraw), None);
            }
        }
    }

    fn solutions(&mut self) {
        for rated in self.open.verdicts(self.cx.scheduler).choices() {
            if self.beats_stored(rated.solution, rated.objective) {
                self.solution(rated.solution, &rated.label(), rated.objective);
            }
        }
    }

    /// The solutions in the level's side file count as stored.
    fn beats_stored(&self, solution: &Solution, objective: Objective) -> bool {
        let stored = best_stored(self.open.level, objective);
        stored.is_none_or(|stored| solution.rank(objective) < stored.rank(objective))
    }

    fn pasted(&mut self) {
        let OpenLevel { buffer, level, .. } = self.open;
        if let Some(fix) = pasted::fix(&buffer.text, level, buffer.lines.offset(self.range.start)) {
            self.edit(fix.title, fix.proposal, None);
        }
    }

    fn twins(&mut self, address: &LevelAddress) {
        if let Some((twin, solution)) = self.cx.twins().best_solution(&address.file, self.open) {
            let title = format!("Carry over the solution of {twin}, {}", score(&solution));
            let objective = self.open.buffer.settings().request().objective;
            match self.addition(&solution) {
                Some(addition) => self.insert(title, addition),
                None if !self.beats_stored(&solution, objective) => {}
                // It belongs in the side file, and solving the level puts it there.
                None => self.command(commands::SOLVE, title, self.at()),
            }
        }
    }

    /// The note silences only a likeness within the file.
    fn variation(&mut self, address: &LevelAddress) {
        let originals = self.cx.twins().originals(&address.file, address.index);
        if originals.iter().any(|original| *original.label.file == address.file)
            && let Some(note) = self.open.buffer.level_file().mark_as_variation(self.open.level)
        {
            self.edit("Mark this level as a deliberate variation".into(), note, None);
        }
    }

    fn solution(&mut self, solution: &Solution, label: &str, objective: Objective) {
        let at = At { objective: Some(objective.word().into()), ..self.at() };
        if solution.moves() > commands::LONG_SOLUTION {
            return self.command(commands::SOLVE, format!("Save the solution, {label}…"), at);
        }
        if let Some(addition) = self.addition(solution) {
            let title = format!("Insert solution: {label}");
            // The label changes as the search goes on, so the fix could not be found by its title.
            let supports = self.cx.editor.supports;
            if !supports.action_literals && supports.edit_requests && !addition.is_empty() {
                return self.command(commands::SOLVE, title, at);
            }
            return self.insert(title, addition);
        }
        let side_file = self.open.buffer.level_file().side_file();
        let name = side_file.map_or("a .sok file".into(), |file| last_component(&file.path));
        self.command(commands::SOLVE, format!("Write solution to {name}: {label}"), at);
    }

    /// `None` if the file has no place for solutions.
    fn addition(&self, solution: &Solution) -> Option<Proposal> {
        self.open.buffer.level_file().add_solutions(&[(self.open.level, solution)])
    }

    /// Offers nothing if the level already holds a solution as good.
    fn insert(&mut self, title: String, addition: Proposal) {
        if !addition.is_empty() {
            self.edit(title, addition, None);
        }
    }

    fn searches(&mut self) {
        let offers = long_search::actions(self.cx, self.open, &self.at());
        self.actions.extend(offers.into_iter().map(Into::into));
        match self.open.status(self.cx.scheduler) {
            Status::Solving if self.open.outlook(self.cx.scheduler).long_search.is_some() => {}
            Status::Solving | Status::Undecided { .. } => {
                self.command(commands::SOLVE, "Solve this level".into(), self.at());
            }
            Status::Solved(rated) if !rated.is_optimal() => {
                self.command(commands::OPTIMIZE, "Optimize the solution".into(), self.at());
            }
            _ => {}
        }
        if self.open.level.kind == Kind::Sokoban && intended_solution(self.open.level).is_some() {
            self.command(commands::SHORTCUTS, "Find a shortcut".into(), self.at());
        }
        if self.open.buffer.slots.len() > 1 && self.has_levels_to_solve() {
            self.command(commands::SOLVE_ALL, "Solve all levels in this file".into(), self.at());
        }
        if self.cx.scheduler.is_busy() {
            self.command(commands::CANCEL, "Cancel solving".into(), self.at());
        }
    }

    /// It stops at the first level that needs work, which in most files is the first of all.
    fn has_levels_to_solve(&self) -> bool {
        let mut playable = self.open.buffer.levels().filter(|open| open.level.puzzle().is_some());
        playable.any(|open| match open.status(self.cx.scheduler) {
            Status::Solved(best) => {
                open.level.stored_moves().all(|it| it != best.solution.letters())
            }
            Status::Unsolvable(_) => false,
            _ => true,
        })
    }

    fn improvements(&mut self) {
        let searches = improvements::searches(self.open, self.cx.scheduler, self.range);
        self.actions.extend(searches.into_iter().map(Into::into));
        for offer in improvements::offers(self.open, self.cx.scheduler) {
            self.edit(offer.title, offer.proposal, None);
        }
    }

    fn transforms(&mut self) {
        let level = self.open.level;
        if level.kind == Kind::Sliding && level.puzzle().is_some() {
            self.command(commands::SHUFFLE, "Shuffle the tiles".into(), self.at());
        }
        let text = &self.open.buffer.text;
        let turned = |symmetry| syntax::transform(text, level, symmetry);
        let transforms = [
            (commands::ROTATE, "Rotate the level clockwise", turned(Symmetry::TURN_RIGHT)),
            (
                commands::MIRROR,
                "Mirror the level left to right",
                turned(Symmetry::MIRROR_LEFT_RIGHT),
            ),
            (commands::TRIM, "Trim the level", syntax::trim(text, level)),
            (commands::NORMALISE, "Normalise the level", syntax::normalise(text, level)),
        ];
        for (command, title, edits) in transforms {
            if !edits.is_empty() {
                self.command(command, title.into(), self.at());
            }
        }
    }

    /// An editor that cannot ask for the format gets each one, but only at the top of the file.
    fn conversions(&mut self, range: Range) {
        if self.open.level.drawing.is_none() {
            return;
        }
        if self.cx.editor.supports.questions {
            self.command(commands::CONVERT, "Convert the file…".into(), self.at());
        } else if range.start.line == 0 {
            for name in Target::ALL.map(Target::name) {
                let at = At { to: Some(name.into()), ..self.at() };
                self.command(commands::CONVERT, format!("Convert the file to {name}"), at);
            }
        }
    }

    fn moves(&mut self) {
        let OpenLevel { buffer, index, .. } = self.open;
        if buffer.parsed.format == Format::Source {
            return;
        }
        if index > 0 {
            self.command(commands::MOVE_UP, "Move the level up".into(), self.at());
        }
        if index + 1 < buffer.slots.len() {
            self.command(commands::MOVE_DOWN, "Move the level down".into(), self.at());
        }
    }

    /// The argument that points a command at this level.
    fn at(&self) -> At {
        At::new(self.open.buffer.uri.clone(), self.open.range().start)
    }

    fn edit(&mut self, title: String, proposal: Proposal, fixes: Option<Diagnostic>) {
        let (buffer, supports) = (self.open.buffer, &self.cx.editor.supports);
        let checks_now = supports.action_literals
            && (buffer.level_file().is_quick_to_check() || !supports.edit_requests);
        let change = checks_now.then(|| buffer.check(proposal.clone()).ok()).flatten();
        let edit = change.map(|change| buffer.workspace_edit(&change, supports.versioned_edits));
        let command = edit.is_none().then(|| self.fix_command(&title, proposal)).flatten();
        if !self.cx.editor.supports.action_literals {
            self.actions.extend(command.map(Into::into));
        } else if edit.is_some() || command.is_some() {
            let kind = Some(CodeActionKind::QUICKFIX);
            let diagnostics = fixes.map(|fixed| vec![fixed]);
            let action =
                CodeAction { title, kind, edit, command, diagnostics, ..Default::default() };
            self.actions.push(action.into());
        }
    }

    /// `None` for an editor that takes no edits from commands.
    fn fix_command(&mut self, title: &str, proposal: Proposal) -> Option<lsp::Command> {
        self.changes.insert(title.into(), proposal);
        let arguments =
            vec![json!({ "uri": self.open.buffer.uri }), json!(self.range), json!(title)];
        let command = lsp::Command::new(title.into(), FIX_COMMAND.into(), Some(arguments));
        self.cx.editor.supports.edit_requests.then_some(command)
    }

    fn command(&mut self, command: Command, title: String, at: At) {
        self.actions.push(command.to_lsp(title, &at).into());
    }
}
