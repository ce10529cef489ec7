//! Sends diagnostics and refresh requests: at once after an edit, coalesced after verdicts.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::notification::{Notification, PublishDiagnostics};
use tower_lsp::lsp_types::request::{CodeLensRefresh, SemanticTokensRefresh};
use tower_lsp::lsp_types::*;

use super::Session;
use crate::diagnostic::{self, Code};
use crate::lsp::editor::Editor;
use crate::lsp::positions::to_lsp;
use crate::lsp::workspace::DiskFile;
use crate::text::Span;

const NEWS_GAP: Duration = Duration::from_millis(100);

/// Tells a preview to ask again.
enum Changed {}

#[derive(Deserialize, Serialize)]
struct ChangedParams {
    uri: Url,
}

impl Notification for Changed {
    type Params = ChangedParams;
    const METHOD: &'static str = "puzzle-ls/changed";
}

#[derive(Default)]
pub(super) struct Publisher {
    /// What the editor holds for each file, unless that is nothing at all.
    sent: HashMap<Url, PublishDiagnosticsParams>,
    /// Files whose diagnostics may have changed for another reason than an edit or a verdict.
    stale: BTreeSet<Url>,
    news: Throttle,
    lenses: Throttle,
    /// An editor that never answers is not asked twice.
    awaits_lens_refresh: bool,
    recolour: bool,
}

/// Something to be done soon, but not again before some time has passed.
#[derive(Default)]
struct Throttle {
    wanted: bool,
    not_before: Option<Instant>,
}

impl Throttle {
    fn alarm(&self) -> Option<Instant> {
        self.wanted.then(|| self.not_before.unwrap_or_else(Instant::now))
    }

    fn take(&mut self, now: Instant, gap: Duration) -> bool {
        let due = self.wanted && self.not_before.is_none_or(|earliest| earliest <= now);
        if due {
            *self = Self { wanted: false, not_before: Some(now + gap) };
        }
        due
    }
}

impl Publisher {
    pub(super) fn has_news(&mut self) {
        self.news.wanted = true;
    }

    pub(super) fn recolour(&mut self) {
        self.recolour = true;
        self.has_news();
    }

    /// Has a file's diagnostics sent again even if they are the same.
    pub(super) fn forget(&mut self, file: &Url) {
        self.sent.remove(file);
    }

    pub(super) fn alarm(&self) -> Option<Instant> {
        let lenses = self.lenses.alarm().filter(|_| !self.awaits_lens_refresh);
        self.news.alarm().into_iter().chain(lenses).min()
    }

    pub(super) fn take_due(&mut self, now: Instant) -> bool {
        self.news.take(now, NEWS_GAP)
    }

    pub(super) fn too_large(&mut self, editor: &Editor, uri: Url) {
        let message = "this file is too large to check: split it into smaller ones";
        let diagnostic = diagnostic::Diagnostic::new(Code::TooLarge, Span::default(), message);
        let diagnostics = vec![to_lsp(Range::default(), Vec::new(), diagnostic)];
        self.stale.remove(&uri);
        self.send(editor, &uri.clone(), PublishDiagnosticsParams::new(uri, diagnostics, None));
    }

    fn send(&mut self, editor: &Editor, file: &Url, params: PublishDiagnosticsParams) {
        let is_nothing = params.version.is_none() && params.diagnostics.is_empty();
        if self.sent.get(file).map_or(is_nothing, |sent| *sent == params) {
            return;
        }
        if let Some(old) = self.sent.remove(file).filter(|old| old.uri != params.uri) {
            let cleared = PublishDiagnosticsParams::new(old.uri, Vec::new(), None);
            editor.notify::<PublishDiagnostics>(cleared);
        }
        if !is_nothing {
            self.sent.insert(file.clone(), params.clone());
        }
        editor.notify::<PublishDiagnostics>(params);
    }
}

impl Session {
    /// Takes in what the scan found, `None` for a file that has gone.
    pub(in crate::lsp) fn read_from_disk(&mut self, file: Url, found: Option<DiskFile>) {
        self.workspace.store(&file, found);
        if !self.buffers.contains_key(&file) {
            self.index(&file);
        }
    }

    /// Enters a file's levels in the index of twins.
    pub(super) fn index(&mut self, file: &Url) {
        let sharing = self.workspace.index(file, self.buffers.get(file));
        self.publisher.stale.extend(sharing);
        self.publisher.stale.insert(file.clone());
        self.publisher.has_news();
    }

    pub(super) fn publish(&mut self, file: &Url) {
        self.review(file);
        self.publisher.stale.remove(file);
        let mut params = PublishDiagnosticsParams::new(file.clone(), Vec::new(), None);
        if let Some(buffer) = self.buffers.get(file) {
            let general = buffer.parsed.problems.iter().cloned();
            let all = general.filter_map(|problem| buffer.settings().grade(problem));
            let all = all.chain(buffer.places().flat_map(|place| place.diagnostics()));
            let all = all.map(|diagnostic| buffer.lines.diagnostic(&buffer.uri, diagnostic));
            params = PublishDiagnosticsParams::new(
                buffer.uri.clone(),
                all.collect(),
                Some(buffer.version),
            );
        } else if let Some(on_disk) = self.workspace.file(file) {
            params.diagnostics = on_disk.diagnostics.clone();
        }
        params.diagnostics.extend(self.duplicates(file));
        self.publisher.send(&self.editor, file, params);
    }

    /// Brings a file's diagnostics up to date, to be published with the next news.
    pub(in crate::lsp) fn review(&mut self, file: &Url) {
        if self.buffers.get_mut(file).is_some_and(|buffer| buffer.review(&self.scheduler)) {
            self.publisher.stale.insert(file.clone());
            self.publisher.has_news();
        }
    }

    pub(super) fn announce(&self, file: &Url) {
        if let Some(buffer) = self.buffers.get(file).filter(|_| self.editor.can.preview) {
            self.editor.notify::<Changed>(ChangedParams { uri: buffer.uri.clone() });
        }
    }

    /// Passes on the news if it is `due`, and has the code lenses refreshed.
    pub(super) fn spread(&mut self, due: bool) {
        if due {
            let open: Vec<Url> = self.buffers.keys().cloned().collect();
            open.iter().for_each(|file| self.review(file));
            std::mem::take(&mut self.publisher.stale).iter().for_each(|file| self.publish(file));
            open.iter().for_each(|file| self.announce(file));
            self.publisher.news.wanted = false;
            self.publisher.lenses.wanted = self.editor.can.lens_refresh && !open.is_empty();
            if std::mem::take(&mut self.publisher.recolour) && self.editor.can.token_refresh {
                self.editor.request::<SemanticTokensRefresh>((), |_, _| {});
            }
        }
        // The editor answers by asking for every lens again, so large files are refreshed less often.
        let levels: usize = self.buffers.values().map(|buffer| buffer.slots.len()).sum();
        let gap = NEWS_GAP + Duration::from_millis(levels as u64 / 2);
        if !self.publisher.awaits_lens_refresh && self.publisher.lenses.take(Instant::now(), gap) {
            self.publisher.awaits_lens_refresh = true;
            let answered = |session: &mut Self, _| session.publisher.awaits_lens_refresh = false;
            self.editor.request::<CodeLensRefresh>((), answered);
        }
    }
}
