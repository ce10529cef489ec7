//! One progress report for all solving in the queue, begun only when the work lasts or has been asked for.

use std::time::{Duration, Instant};

use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use super::document::{Buffer, Documents};
use super::editor::Editor;
use super::mailbox::Callback;
use crate::analysis::status::Status;
use crate::diagnostic::count;
use crate::schedule::Scheduler;

/// How long background work goes unreported, and the least time between two reports.
const INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Progress {
    state: State,
    /// Numbers the tokens, since each may be used only once.
    tokens_made: u64,
    on_accepted: Callback<()>,
}

enum State {
    Idle,
    /// Busy, but not yet for long enough to say so.
    Quiet {
        until: Instant,
    },
    /// The editor has yet to accept the token, and may never.
    Offered,
    Shown {
        next_report: Instant,
        /// Whether something has happened since the last report, too soon for another.
        is_behind: bool,
        /// The most steps that were ever left, which stands for 0%.
        total: usize,
        message: String,
    },
}

impl Progress {
    /// `on_accepted` hears that the editor has accepted a token, and must lead to [`Self::begin`].
    pub(super) fn new(on_accepted: Callback<()>) -> Self {
        Self { state: State::Idle, tokens_made: 0, on_accepted }
    }

    /// When [`Self::update`] has to be called even if nothing happens.
    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Quiet { until } => Some(until),
            State::Shown { next_report, is_behind: true, .. } => Some(next_report),
            _ => None,
        }
    }

    /// Starts, advances or ends the report. It starts at once if the user is waiting.
    pub(super) fn update(
        &mut self,
        editor: &Editor,
        documents: &Documents,
        scheduler: &Scheduler,
        user_is_waiting: bool,
        now: Instant,
    ) {
        let busy = editor.supports.progress && scheduler.is_busy();
        match self.state {
            State::Idle if busy && user_is_waiting => self.offer_token(editor),
            State::Idle if busy => self.state = State::Quiet { until: now + INTERVAL },
            State::Quiet { .. } if !busy => self.state = State::Idle,
            State::Quiet { until } if until <= now || user_is_waiting => self.offer_token(editor),
            State::Shown { .. } if !busy => {
                self.send(editor, WorkDoneProgress::End(WorkDoneProgressEnd::default()));
                self.state = State::Idle;
            }
            State::Shown { next_report, .. } if next_report <= now => {
                self.report(editor, WorkLeft::new(documents, scheduler), now);
            }
            State::Shown { ref mut is_behind, .. } => *is_behind = true,
            _ => {}
        }
    }

    pub(super) fn begin(&mut self, editor: &Editor, documents: &Documents, scheduler: &Scheduler) {
        let WorkLeft { steps, message } = WorkLeft::new(documents, scheduler);
        let begin = WorkDoneProgressBegin {
            title: "Solving".into(),
            cancellable: Some(true),
            message: Some(message.clone()),
            percentage: Some(0),
        };
        self.send(editor, WorkDoneProgress::Begin(begin));
        let next_report = Instant::now() + INTERVAL;
        self.state = State::Shown { next_report, is_behind: false, total: steps, message };
    }

    fn offer_token(&mut self, editor: &Editor) {
        self.state = State::Offered;
        self.tokens_made += 1;
        let params = WorkDoneProgressCreateParams { token: self.token() };
        let on_accepted = self.on_accepted.clone();
        editor.request::<WorkDoneProgressCreate>(params, move |answer| {
            if answer.is_ok() {
                on_accepted(());
            }
        });
    }

    fn report(&mut self, editor: &Editor, left: WorkLeft, now: Instant) {
        let State::Shown { next_report, is_behind, total, message } = &mut self.state else {
            return;
        };
        *is_behind = false;
        *next_report = now + INTERVAL;
        *total = left.steps.max(*total);
        if *message == left.message {
            return;
        }
        message.clone_from(&left.message);
        let report = WorkDoneProgressReport {
            cancellable: None,
            message: Some(left.message),
            percentage: Some((100 * (*total - left.steps) / (*total).max(1)) as u32),
        };
        self.send(editor, WorkDoneProgress::Report(report));
    }

    fn send(&self, editor: &Editor, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        editor.notify::<notification::Progress>(ProgressParams { token: self.token(), value });
    }

    fn token(&self) -> ProgressToken {
        ProgressToken::String(format!("puzzle-ls/solving/{}", self.tokens_made))
    }
}

/// How much is still to be searched, and the words for it.
struct WorkLeft {
    /// A level takes two: finding a solution, and shortening it.
    steps: usize,
    message: String,
}

impl WorkLeft {
    fn new(documents: &Documents, scheduler: &Scheduler) -> Self {
        let all = documents.buffers().flat_map(Buffer::levels);
        let searched = all.filter(|open| {
            open.slot.key.as_ref().is_some_and(|key| scheduler.is_queued_for_verdict(key))
        });
        // A level is "to go" while its lens says "Solving", or a sort waits for its difficulty.
        // The rest are only being improved on.
        let (to_go, decided): (Vec<_>, Vec<_>) = searched.partition(|open| {
            open.status(scheduler) == Status::Solving
                || open.slot.key.as_ref().is_some_and(|key| scheduler.is_rating(key))
        });
        let message = match (&to_go[..], &decided[..]) {
            ([], []) => String::new(),
            ([only], []) | ([], [only]) => only.name(),
            ([], _) => format!("shortening {} solutions", decided.len()),
            _ => format!("{} to go", count(to_go.len(), "level", "levels")),
        };
        Self { steps: 2 * to_go.len() + decided.len(), message }
    }
}
