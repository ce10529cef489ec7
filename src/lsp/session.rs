//! The owner of the server's parts. It runs on a thread of its own and routes each event to the
//! parts concerned, so nothing needs a lock, and it never waits for a search or for the editor.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Instant;

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::lsp_types::*;

use super::context::{Context, Deferred};
use super::document::{Buffer, Documents};
use super::editor::{Editor, Support};
use super::mailbox::{self, Callback, Event, Inbox, Mailbox};
use super::planner::{OpenSearch, Planner};
use super::progress::Progress;
use super::publisher::Publisher;
use super::settings::Configuration;
use super::subscriptions::{Subscriptions, warn_of_unwatched_files};
use super::uri::{file_name, identity, path_of};
use super::workspace::{Comparison, DiskEvent, Workspace};
use super::{commands, diagnostics, transport};
use crate::schedule::{Finished, Scheduler};

pub(super) struct Session {
    editor: Editor,
    configuration: Configuration,
    subscriptions: Subscriptions,
    documents: Documents,
    workspace: Workspace,
    scheduler: Scheduler,
    planner: Planner,
    publisher: Publisher,
    progress: Progress,
    defer: Callback<Deferred>,
}

/// The event loop.
impl Session {
    /// Starts the session's thread. Has to be called on the runtime.
    pub(super) fn spawn(client: Client) -> Mailbox<Self> {
        let (mailbox, inbox) = mailbox::channel();
        let editor = Editor::new(client);
        let own_mailbox = mailbox.clone();
        thread::spawn(move || Self::new(editor, &own_mailbox).run(&inbox));
        mailbox
    }

    fn new(editor: Editor, mailbox: &Mailbox<Self>) -> Self {
        let on_job_finished = mailbox.callback(Self::finish_job);
        Self {
            editor,
            configuration: Configuration::default(),
            subscriptions: Subscriptions::new(
                mailbox.callback(|it, section| it.take_settings(&section)),
                mailbox.callback(|it, reason: String| warn_of_unwatched_files(&it.editor, &reason)),
            ),
            documents: Documents::default(),
            workspace: Workspace::new(
                mailbox.callback(Self::follow_disk),
                mailbox.callback(Self::follow_comparison),
            ),
            scheduler: Scheduler::new(move |finished| on_job_finished(finished)),
            planner: Planner::default(),
            publisher: Publisher::new(mailbox.callback(|it, ()| it.publisher.lenses_refreshed())),
            progress: Progress::new(mailbox.callback(|it, ()| it.begin_progress())),
            defer: mailbox.callback(|it, work: Deferred| it.handle(work)),
        }
    }

    fn run(mut self, inbox: &Inbox<Self>) {
        loop {
            let deadline = self.publisher.deadline().into_iter().chain(self.progress.deadline());
            let deadline =
                deadline.chain(self.scheduler.deadline()).chain(self.workspace.deadline());
            let deadline =
                deadline.chain(self.planner.long_search.iter().map(OpenSearch::deadline));
            let finish: Event<Self> = Box::new(Self::finish_batch);
            for event in inbox.batch(deadline.min()).chain([finish]) {
                // A panic in a handler costs one answer, not the session.
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| event(&mut self))) {
                    tracing::error!("a handler panicked: {}", panic_message(&*panic));
                }
            }
        }
    }

    /// Runs a handler on freshly parsed documents.
    pub(super) fn handle<R>(&mut self, handler: impl FnOnce(&mut Context) -> R) -> R {
        self.process_edits();
        handler(&mut self.context())
    }

    fn context(&mut self) -> Context<'_> {
        Context {
            editor: &self.editor,
            editor_settings: self.configuration.editor_settings(),
            documents: &mut self.documents,
            workspace: &self.workspace,
            scheduler: &mut self.scheduler,
            planner: &mut self.planner,
            publisher: &mut self.publisher,
            defer: &self.defer,
        }
    }

    /// The work that is done once for a whole batch of events.
    fn finish_batch(&mut self) {
        let now = Instant::now();
        // Asked first, so that a keystroke's own consequences wait for a later flush.
        let flush_is_due = self.publisher.take_due_flush(now);
        self.handle(commands::finish_pending);
        self.context().update_plan();
        self.scheduler.stop_if_idle();
        self.workspace.submit_changes(&self.documents, self.configuration.editor_settings());
        if flush_is_due {
            self.flush_updates();
        }
        self.publisher.work_off_backlog(&self.editor, &self.documents, &self.workspace);
        self.publisher.refresh_lenses(&self.editor, &self.documents);
        let user_is_waiting = self.planner.has_commands();
        self.progress.update(&self.editor, &self.documents, &self.scheduler, user_is_waiting, now);
    }

    /// Parses what has been edited, and tells the scheduler and the editor at once. Edits only
    /// change the text, so a burst of them is parsed once.
    fn process_edits(&mut self) {
        let mut edited = Vec::new();
        for (file, buffer) in self.documents.iter_mut().filter(|(_, buffer)| buffer.is_dirty()) {
            let has_new_board = buffer.reparse(&mut self.scheduler);
            tracing::debug!(%file, version = buffer.version, levels = buffer.slots.len(), "parsed");
            if has_new_board {
                self.scheduler.resume();
            }
            edited.push(file.clone());
        }
        for file in &edited {
            self.publisher.note_typing();
            self.context().mark_active(file);
            self.index(file);
            self.context().update_diagnostics(file);
            let diagnostics = diagnostics::for_file(file, &self.documents, &self.workspace);
            self.publisher.publish(&self.editor, file, diagnostics);
        }
        self.context().update_plan();
        for buffer in edited.iter().filter_map(|file| self.documents.get(file)) {
            self.publisher.announce_change(&self.editor, buffer);
        }
    }

    /// Passes on what has changed for another reason than an edit.
    fn flush_updates(&mut self) {
        for (file, buffer) in self.documents.iter_mut() {
            if buffer.update_diagnostics(&self.scheduler) {
                self.publisher.mark_stale(file);
            }
        }
        let is_busy = self.scheduler.is_busy();
        self.publisher.flush(&self.editor, &self.documents, &self.workspace, is_busy);
    }

    /// Enters a file's levels in the index of twins, which can change other files' diagnostics.
    fn index(&mut self, file: &Url) {
        for other in self.workspace.index(file, self.documents.get(file)) {
            self.publisher.mark_stale(&other);
        }
        self.publisher.mark_stale(file);
    }
}

/// Events from the editor.
impl Session {
    pub(super) fn initialize(&mut self, params: InitializeParams) {
        self.editor.supports = Support::of(&params);
        let name = params.client_info.map(|client| client.name);
        tracing::info!(editor = name, supports = ?self.editor.supports, "initializing");
        self.configuration = Configuration::new(&params.initialization_options.unwrap_or_default());
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.change_roots(folders.chain(params.root_uri).collect(), &[]);
    }

    /// The editor is ready to hear from us.
    pub(super) fn initialized(&mut self) {
        self.configuration.report_faults(&self.editor);
        self.subscriptions.start(&self.editor);
        self.workspace.cover(&self.documents);
        self.scan_workspace();
    }

    pub(super) fn shut_down(&mut self) {
        self.process_edits();
        self.planner.cancel_all();
        self.planner.generation = None;
        self.planner.long_search = None;
        self.scheduler.stop_long_search();
        self.documents.close_all();
        self.context().invalidate_plan();
    }

    pub(super) fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let file = identity(&item.uri);
        tracing::debug!(%file, "opened");
        // An editor may drop a file's diagnostics when it opens the file.
        self.publisher.forget(&file);
        let settings = self.configuration.load_for(&file, &self.editor);
        self.documents.open(file, Buffer::new(item, settings));
        self.workspace.cover(&self.documents);
    }

    pub(super) fn change(&mut self, params: DidChangeTextDocumentParams) {
        self.documents.change(params);
    }

    pub(super) fn close(&mut self, uri: &Url) {
        let file = identity(uri);
        self.publisher.mark_stale(&file);
        if !self.documents.close(&file) {
            return;
        }
        tracing::debug!(%file, "closed");
        self.planner
            .generation
            .iter()
            .filter(|it| it.file == file)
            .for_each(|it| it.cancel.cancel());
        if self.planner.cancel_in(&file) {
            self.editor.inform(format!("Solving stopped, since {} was closed.", file_name(&file)));
        }
        self.index(&file);
        self.workspace.cover(&self.documents);
        self.context().invalidate_plan();
    }

    pub(super) fn configure(&mut self, settings: &Value) {
        self.take_settings(settings);
        self.subscriptions.settings_changed(&self.editor, settings);
    }

    fn take_settings(&mut self, settings: &Value) {
        if self.configuration.update(settings, &self.editor) {
            self.reload_all_settings();
        }
    }

    pub(super) fn change_files(&mut self, changes: Vec<FileEvent>) {
        self.workspace.recheck(changes);
    }

    pub(super) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) {
        let uris = |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|f| f.uri).collect();
        let removed: Vec<Url> = uris(event.removed);
        self.workspace.change_roots(uris(event.added), &removed);
        self.workspace.cover(&self.documents);
    }

    /// A message too large to read has been skipped. If it was a text, we no longer know the text.
    pub(super) fn skip_message(&mut self, head: &str) {
        // A request has been answered with an error, which is enough.
        if transport::field(head, "id").is_some() {
            return;
        }
        self.editor.warn("A file is too large for puzzle-ls: split it, then open it again.");
        if let Some(uri) = transport::field(head, "uri").and_then(|uri| uri.as_str()?.parse().ok())
        {
            self.close(&uri);
            self.publisher.publish(&self.editor, &identity(&uri), diagnostics::too_large(uri));
        }
    }

    fn begin_progress(&mut self) {
        self.process_edits();
        self.progress.begin(&self.editor, &self.documents, &self.scheduler);
    }
}

/// Events from the solvers and the disk.
impl Session {
    fn finish_job(&mut self, finished: Finished) {
        if self.scheduler.finish(finished) {
            self.publisher.mark_statuses_changed();
        }
    }

    fn follow_disk(&mut self, event: DiskEvent) {
        match event {
            DiskEvent::File { file, contents } => {
                let was_reference = self.workspace.is_reference(&file);
                self.workspace.store(&file, contents.map(|contents| *contents));
                if let Some(path) = path_of(&file) {
                    self.documents.iter_mut().for_each(|(_, open)| open.follow_companion(&path));
                }
                // An open file is indexed as it is in the editor.
                if !self.documents.is_open(&file)
                    || was_reference != self.workspace.is_reference(&file)
                {
                    self.index(&file);
                }
            }
            DiskEvent::CannotWatch(reason) => self.subscriptions.watch_failed(&self.editor, reason),
            DiskEvent::BadReference(words) => self.editor.warn(words),
            DiskEvent::SettingsChanged => self.reload_all_settings(),
            DiskEvent::SettingsWatched(file) => {
                let settings = self.configuration.load_for(&file, &self.editor);
                if let Some(buffer) = self.documents.get_mut(&file) {
                    buffer.configure(settings);
                }
            }
        }
    }

    fn follow_comparison(&mut self, event: Comparison) {
        match event {
            Comparison::Found(file, copies) => {
                self.publisher.mark_stale(&file);
                // A preview shows a level's original.
                if self.documents.is_open(&file) {
                    self.publisher.mark_statuses_changed();
                }
                self.workspace.store_copies(file, copies);
            }
            Comparison::Size(bytes) => {
                self.planner.compared_bytes = bytes;
                self.planner.invalidate();
            }
            Comparison::Full => {
                let words = "Not all levels are searched for near copies: raise memory-limit.";
                self.configuration.warn_once(words.into(), &self.editor);
            }
        }
    }

    /// Reads `puzzle-ls.toml` again for every file.
    fn reload_all_settings(&mut self) {
        tracing::debug!("reloading the settings");
        for (file, buffer) in self.documents.iter_mut() {
            buffer.configure(self.configuration.load_for(file, &self.editor));
            self.workspace.compare_later(file);
        }
        self.scan_workspace();
        self.publisher.mark_tokens_changed();
    }

    fn scan_workspace(&self) {
        self.workspace.scan(self.configuration.editor_settings(), self.configuration.is_trusted());
    }
}

/// `panic!` carries a `&str` if its message is a literal, and a `String` otherwise.
fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
