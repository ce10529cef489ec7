//! The progress report of one piece of work that the user has asked for, and can cancel.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tower_lsp::lsp_types::*;

use super::editor::{Editor, plain_message};

pub(super) struct WorkDone {
    token: ProgressToken,
    /// Whether the editor has accepted the token. Until then nothing is sent.
    is_shown: bool,
}

impl WorkDone {
    pub(super) fn new(work: &str) -> Self {
        // Each token may be used only once.
        static TOKENS: AtomicU64 = AtomicU64::new(1);
        let number = TOKENS.fetch_add(1, Relaxed);
        Self { token: ProgressToken::String(format!("puzzle-ls/{work}/{number}")), is_shown: false }
    }

    pub(super) fn token(&self) -> &ProgressToken {
        &self.token
    }

    /// To be called once the editor has accepted the token.
    pub(super) fn begin(
        &mut self,
        editor: &Editor,
        title: &str,
        message: &str,
        percentage: Option<u32>,
    ) {
        self.is_shown = true;
        let (title, message) = (title.into(), Some(plain_message(message)));
        let begin = WorkDoneProgressBegin { title, cancellable: Some(true), message, percentage };
        self.send(editor, WorkDoneProgress::Begin(begin));
    }

    pub(super) fn report(&self, editor: &Editor, message: &str, percentage: Option<u32>) {
        let message = Some(plain_message(message));
        let report = WorkDoneProgressReport { cancellable: None, message, percentage };
        self.send(editor, WorkDoneProgress::Report(report));
    }

    pub(super) fn end(&self, editor: &Editor) {
        self.send(editor, WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }

    fn send(&self, editor: &Editor, progress: WorkDoneProgress) {
        if self.is_shown {
            let (token, value) = (self.token.clone(), ProgressParamsValue::WorkDone(progress));
            editor.notify::<notification::Progress>(ProgressParams { token, value });
        }
    }
}
