//! The one owner of all documents, settings and verdicts. It needs no locks and waits for nothing.

mod handle;
mod plan;
mod progress;
mod publish;
mod settings;

use std::collections::BTreeMap;
use std::time::Instant;

use serde_json::Value;
use tower_lsp::lsp_types::*;

use super::capabilities::Abilities;
use super::commands::{self, Ask, At};
use super::document::{Buffer, Place};
use super::editor::Editor;
use super::preview::Playing;
use super::transport;
use super::workspace::{Workspace, identity};
use crate::config::Settings;
use crate::schedule::Scheduler;
use crate::text::Span;
pub(super) use handle::Handle;
pub(super) use plan::want;
use progress::Progress;
use publish::Publisher;

pub(super) struct Session {
    pub(super) editor: Editor,
    pub(super) scheduler: Scheduler,
    pub(super) workspace: Workspace,
    /// By [`identity`].
    pub(super) buffers: BTreeMap<Url, Buffer>,
    /// The commands that wait for a solver.
    pub(super) asks: Vec<Ask>,
    pub(super) playing: Option<Playing>,
    /// The file that the user last touched.
    pub(super) current: Option<Url>,
    /// Whether the scheduler's wants are out of date.
    replan: bool,
    editor_settings: Settings,
    /// The faults in settings that the user has been told of.
    complaints: Vec<String>,
    publisher: Publisher,
    progress: Progress,
}

impl Session {
    fn new(editor: Editor, handle: Handle) -> Self {
        let workspace = Workspace::new(handle.clone());
        let scheduler = Scheduler::new(move |finished| {
            handle.tell(|session| {
                if session.scheduler.finish(finished) {
                    session.statuses_changed();
                }
            });
        });
        Self {
            editor,
            scheduler,
            workspace,
            buffers: BTreeMap::new(),
            asks: Vec::new(),
            playing: None,
            current: None,
            replan: false,
            editor_settings: Settings::editor_defaults(),
            complaints: Vec::new(),
            publisher: Publisher::default(),
            progress: Progress::default(),
        }
    }

    pub(super) fn greet(&mut self, params: InitializeParams) {
        self.editor.can = Abilities::of(&params);
        self.adopt(&params.initialization_options.unwrap_or(Value::Null));
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.change_roots(folders.chain(params.root_uri).collect(), &[]);
    }

    /// The editor is ready to hear from us.
    pub(super) fn start(&mut self) {
        self.complaints.iter().for_each(|complaint| self.editor.complain(complaint));
        self.workspace.scan(&self.editor_settings);
    }

    pub(super) fn shut_down(&mut self) {
        self.asks.clear();
        self.buffers.clear();
        self.playing = None;
        self.replan();
    }

    pub(super) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        let uris = |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|f| f.uri).collect();
        let removed: Vec<Url> = uris(event.removed);
        self.workspace.change_roots(uris(event.added), &removed);
        self.workspace.scan(&self.editor_settings);
    }

    pub(super) fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let file = identity(&item.uri);
        self.workspace.watch_settings_of(&file);
        self.publisher.forget(&file);
        let settings = self.settings_for(&file);
        self.current = Some(file.clone());
        self.buffers.insert(file, Buffer::new(item, settings));
    }

    pub(super) fn change(&mut self, params: DidChangeTextDocumentParams) {
        let file = identity(&params.text_document.uri);
        let Some(buffer) = self.buffers.get_mut(&file) else { return };
        buffer.change(params.text_document.version, params.content_changes);
        self.current = Some(file);
    }

    pub(super) fn close(&mut self, uri: &Url) {
        let file = identity(uri);
        self.publisher.reconsider(&file);
        if self.buffers.remove(&file).is_some() {
            self.playing.take_if(|playing| playing.file == file);
            commands::abandon(self, &file);
            self.index(&file);
            self.replan();
        }
    }

    /// A message too large to read has been skipped. If it was a text, we no longer know the text.
    pub(super) fn lose_message(&mut self, head: &str) {
        let field = |name| transport::field(head, name);
        if field("id").is_some() {
            return;
        }
        self.editor.complain("A file is too large for puzzle-ls: split it, then open it again.");
        if let Some(uri) = field("uri").and_then(|uri| uri.as_str()?.parse().ok()) {
            self.close(&uri);
            self.publisher.too_large(&self.editor, &identity(&uri), uri);
        }
    }

    pub(super) fn buffer(&self, uri: &Url) -> Option<&Buffer> {
        self.buffers.get(&identity(uri))
    }

    /// The level meant by `at`, which is the one that the user is now taken to be looking at.
    pub(super) fn visit(&mut self, at: &At) -> Option<Visit> {
        let file = identity(&at.uri);
        let buffer = self.buffers.get(&file)?;
        let index = match (at.level, at.position) {
            (Some(number), _) => number.checked_sub(1)?,
            (None, Some(position)) => buffer.parsed.level_at(buffer.lines.offset(position))?,
            (None, None) => buffer.viewed,
        };
        buffer.place(index)?;
        self.look_at(&file, index);
        Some(Visit { file, index })
    }

    /// Notes that a part of a file is on the screen.
    pub(super) fn show(&mut self, uri: &Url, range: Range) -> Option<Span> {
        let file = identity(uri);
        let buffer = self.buffers.get_mut(&file)?;
        let span = buffer.lines.span(range);
        let shown: Vec<usize> = buffer.places_in(span).map(|place| place.index).collect();
        if !shown.is_empty() && !shown.contains(&buffer.shown) {
            buffer.shown = shown[shown.len() / 2];
            self.attend(&file);
        }
        Some(span)
    }

    pub(super) fn place(&self, visit: &Visit) -> Place<'_> {
        self.buffers[&visit.file].place(visit.index).expect("a visit lasts for one request")
    }

    fn look_at(&mut self, file: &Url, index: usize) {
        let elsewhere = self.current.replace(file.clone()).as_ref() != Some(file);
        let Some(buffer) = self.buffers.get_mut(file) else { return };
        if std::mem::replace(&mut buffer.viewed, index) != index || elsewhere {
            self.attend(file);
        }
    }

    /// The user has edited a file or moved in it.
    fn attend(&mut self, file: &Url) {
        self.publisher.reconsider(file);
        self.scheduler.stay_awake();
        self.replan();
    }

    /// Parses what has been edited, and tells the scheduler and the editor at once.
    pub(super) fn catch_up(&mut self) {
        let mut edited = Vec::new();
        for (file, buffer) in &mut self.buffers {
            let Some(has_new_board) = buffer.refresh(&mut self.scheduler) else { continue };
            if has_new_board {
                self.scheduler.resume();
            }
            edited.push(file.clone());
        }
        for file in &edited {
            self.attend(file);
            self.index(file);
            self.publish(file);
        }
        self.plan();
        edited.iter().for_each(|file| self.announce(file));
    }

    /// Runs after each batch of events.
    fn settle(&mut self) {
        let now = Instant::now();
        let due = self.publisher.take_due(now);
        self.catch_up();
        commands::conclude(self);
        self.plan();
        if due {
            self.spread();
        }
        self.refresh_lenses();
        self.report_progress(now);
    }

    fn next_alarm(&self) -> Option<Instant> {
        self.publisher.alarm().into_iter().chain(self.progress.alarm()).min()
    }
}

/// A level of an open file, for as long as one request lasts.
pub(super) struct Visit {
    pub(super) file: Url,
    pub(super) index: usize,
}
