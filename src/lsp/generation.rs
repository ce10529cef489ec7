//! A run of the level generator, as the session knows it: its flag, and its progress report.

use tower_lsp::lsp_types::{ProgressToken, Url};

use super::editor::Editor;
use super::work_done::WorkDone;
use crate::budget::Cancel;
use crate::diagnostic::count;

pub(super) struct Generation {
    /// Where the levels will go.
    pub(super) file: Url,
    pub(super) cancel: Cancel,
    progress: WorkDone,
    made: usize,
    wanted: usize,
}

impl Generation {
    pub(super) fn new(file: Url, wanted: usize) -> Self {
        let progress = WorkDone::new("generating");
        Self { file, cancel: Cancel::default(), progress, made: 0, wanted }
    }

    pub(super) fn token(&self) -> ProgressToken {
        self.progress.token().clone()
    }

    pub(super) fn begin(&mut self, editor: &Editor) {
        let (message, percentage) = self.state();
        self.progress.begin(editor, "Generating", &message, percentage);
    }

    /// Counts a level.
    pub(super) fn advance(&mut self, editor: &Editor) {
        self.made += 1;
        let (message, percentage) = self.state();
        self.progress.report(editor, &message, percentage);
    }

    pub(super) fn end(&self, editor: &Editor) {
        self.progress.end(editor);
    }

    fn state(&self) -> (String, Option<u32>) {
        let message = format!("{} of {}", self.made, count(self.wanted, "level", "levels"));
        (message, Some((100 * self.made / self.wanted.max(1)) as u32))
    }
}

impl Drop for Generation {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
