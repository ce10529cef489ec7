//! Code actions. Fixes and insertions carry their edit; whatever is slow, or large, is a command.

use std::collections::HashSet;

use tower_lsp::lsp_types::*;

use crate::analysis::fixes;
use crate::analysis::status::{Status, score};
use crate::config::values::Word;
use crate::lsp::commands::{self, At, Verb};
use crate::lsp::document::Place;
use crate::lsp::session::{Session, Visit};
use crate::lsp::workspace::file_name;
use crate::puzzle::Solution;
use crate::search::Objective;
use crate::syntax::{self, Insertion, Kind, Target};
use crate::text::Edit;

pub(in crate::lsp) fn at(
    session: &mut Session,
    params: CodeActionParams,
) -> Option<CodeActionResponse> {
    let visit = session.visit(&At::new(params.text_document.uri, params.range.start))?;
    session.plan();
    session.review(&visit.file);
    let place = session.place(&visit);
    let mut menu = Menu { session, place, actions: Vec::new() };
    menu.fixes(params.range);
    menu.repairs();
    menu.solutions();
    menu.twins(&visit);
    menu.searches();
    menu.transforms();
    let mut actions = menu.actions;
    if let Some(only) = params.context.only.filter(|only| !only.contains(&CodeActionKind::EMPTY)) {
        let fixes = only.contains(&CodeActionKind::QUICKFIX);
        actions.retain(|action| fixes && matches!(action, CodeActionOrCommand::CodeAction(_)));
    }
    Some(actions)
}

struct Menu<'a> {
    session: &'a Session,
    place: Place<'a>,
    actions: Vec<CodeActionOrCommand>,
}

impl Menu<'_> {
    /// The fixes for the whole level. Of two that read the same, the one nearer the cursor.
    fn fixes(&mut self, range: Range) {
        let Place { buffer, level, .. } = self.place;
        let cursor = buffer.lines.offset(range.start);
        let mut all: Vec<_> = self.place.diagnostics().collect();
        all.sort_by_key(|found| cursor.clamp(found.span.start, found.span.end).abs_diff(cursor));
        let mut titles = HashSet::new();
        for diagnostic in all {
            for fix in fixes::of(&buffer.text, level, &diagnostic) {
                if titles.insert(fix.title.clone()) {
                    let cured = buffer.lines.diagnostic(&buffer.uri, diagnostic.clone());
                    self.edit(fix.title, fix.edits, Some(cured));
                }
            }
        }
    }

    fn repairs(&mut self) {
        let Place { buffer, level, slot, .. } = self.place;
        let known = slot.key.as_ref().and_then(|key| self.session.scheduler.known(key));
        let repairs =
            known.zip(level.drawing.as_ref()).map(|(known, drawing)| known.repairs(drawing));
        for repair in repairs.unwrap_or_default() {
            let edits = syntax::set_squares(&buffer.text, &buffer.parsed, level, &repair.changes);
            if !edits.is_empty() {
                self.edit(format!("{} to make the level solvable", repair.title), edits, None);
            }
        }
    }

    fn solutions(&mut self) {
        for rated in self.place.verdicts(&self.session.scheduler).choices() {
            self.insertion(rated.solution, &rated.label(), rated.objective);
        }
    }

    fn twins(&mut self, visit: &Visit) {
        let objective = self.place.buffer.settings().request().objective;
        let carried = self.session.twin_solutions(&visit.file, self.place).into_iter();
        let best =
            carried.reduce(|best, next| if next.1.beats(&best.1, objective) { next } else { best });
        if let Some((twin, solution)) = best {
            let Place { buffer, level, .. } = self.place;
            let insertion = syntax::insert_solution(&buffer.text, &buffer.parsed, level, &solution);
            let title = format!("Carry over the solution of {twin}, {}", score(&solution));
            match insertion {
                Insertion::Edits(edits) => self.edit(title, edits, None),
                Insertion::NeedsSidecar => self.command(Verb::Solve, title, self.at()),
                Insertion::NotBetter => {}
            }
        }
    }

    fn insertion(&mut self, solution: &Solution, label: &str, objective: Objective) {
        let Place { buffer, level, .. } = self.place;
        let at = At { objective: Some(objective.word().into()), ..self.at() };
        if solution.moves() > commands::LONG_SOLUTION {
            return self.command(Verb::Solve, format!("Save the solution, {label}…"), at);
        }
        match syntax::insert_solution(&buffer.text, &buffer.parsed, level, solution) {
            Insertion::Edits(edits) => self.edit(format!("Insert solution: {label}"), edits, None),
            Insertion::NeedsSidecar => {
                let beside = commands::beside(&buffer.uri, "sok");
                let name = beside.map_or("a .sok file".into(), |file| file_name(&file));
                self.command(Verb::Solve, format!("Write solution to {name}: {label}"), at);
            }
            Insertion::NotBetter => {}
        }
    }

    fn searches(&mut self) {
        match self.place.status(&self.session.scheduler) {
            Status::Solving | Status::Undecided { .. } => {
                self.command(Verb::Solve, "Solve this level".into(), self.at());
            }
            Status::Solved(rated) if !rated.is_optimal() => {
                self.command(Verb::Optimize, "Optimize the solution".into(), self.at());
            }
            _ => {}
        }
        if self.place.buffer.slots.len() > 1 {
            self.command(Verb::SolveAll, "Solve all levels in this file".into(), self.at());
        }
        if self.session.scheduler.is_busy() {
            self.command(Verb::Cancel, "Cancel solving".into(), self.at());
        }
    }

    fn transforms(&mut self) {
        let level = self.place.level;
        if level.kind == Kind::Sliding && level.puzzle().is_some() {
            self.command(Verb::Shuffle, "Shuffle the tiles".into(), self.at());
        }
        if level.drawing.is_none() {
            return;
        }
        self.command(Verb::Rotate, "Rotate the level clockwise".into(), self.at());
        self.command(Verb::Mirror, "Mirror the level left to right".into(), self.at());
        self.command(Verb::Trim, "Trim the level".into(), self.at());
        self.command(Verb::Normalise, "Normalise the level".into(), self.at());
        for name in Target::ALL.map(Target::name) {
            let at = At { to: Some(name.into()), ..self.at() };
            self.command(Verb::Convert, format!("Convert the file to {name}"), at);
        }
    }

    fn at(&self) -> At {
        At::new(self.place.buffer.uri.clone(), self.place.range().start)
    }

    fn edit(&mut self, title: String, edits: Vec<Edit>, cures: Option<Diagnostic>) {
        let edit = Some(self.place.buffer.edit(edits, self.session.editor.can.versioned_edits));
        let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), cures.map(|cured| vec![cured]));
        self.actions
            .push(CodeAction { title, kind, edit, diagnostics, ..Default::default() }.into());
    }

    fn command(&mut self, verb: Verb, title: String, at: At) {
        self.actions.push(verb.command(title, &at).into());
    }
}
