//! One progress report for all solving, begun only when the work lasts or has been asked for.

use std::time::{Duration, Instant};

use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use super::Session;
use crate::diagnostic::count;

const GAP: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Progress {
    state: State,
    reports: u64,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// Busy, but not yet for long enough to say so.
    Quiet {
        until: Instant,
    },
    /// The editor has yet to accept the token, and may never.
    Offered,
    Shown {
        next: Instant,
        most: usize,
        message: String,
    },
}

impl Progress {
    pub(super) fn alarm(&self) -> Option<Instant> {
        match self.state {
            State::Quiet { until } => Some(until),
            _ => None,
        }
    }

    fn token(&self) -> ProgressToken {
        ProgressToken::String(format!("puzzle-ls/solving/{}", self.reports))
    }
}

impl Session {
    pub(super) fn report_progress(&mut self, now: Instant) {
        let busy = self.editor.can.progress && self.scheduler.is_busy();
        match self.progress.state {
            State::Idle if busy && self.asks.is_empty() => {
                self.progress.state = State::Quiet { until: now + GAP };
            }
            State::Idle if busy => self.offer_progress(),
            State::Quiet { .. } if !busy => self.progress.state = State::Idle,
            State::Quiet { until } if until <= now || !self.asks.is_empty() => {
                self.offer_progress()
            }
            State::Shown { .. } if !busy => {
                self.send_progress(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
                self.progress.state = State::Idle;
            }
            State::Shown { next, .. } if next <= now => self.update_progress(now),
            _ => {}
        }
    }

    fn offer_progress(&mut self) {
        self.progress = Progress { state: State::Offered, reports: self.progress.reports + 1 };
        let params = WorkDoneProgressCreateParams { token: self.progress.token() };
        self.editor.request::<WorkDoneProgressCreate>(params, |session, answer| {
            if answer.is_ok() {
                session.begin_progress();
            }
        });
    }

    fn begin_progress(&mut self) {
        let (most, message) = self.work_left();
        self.send_progress(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title: "Solving".into(),
            cancellable: Some(true),
            message: Some(message.clone()),
            percentage: Some(0),
        }));
        self.progress.state = State::Shown { next: Instant::now() + GAP, most, message };
    }

    fn update_progress(&mut self, now: Instant) {
        let (left, new) = self.work_left();
        let State::Shown { next, most, message } = &mut self.progress.state else { return };
        (*next, *most) = (now + GAP, left.max(*most));
        let percentage = Some((100 * (*most - left) / (*most).max(1)) as u32);
        if std::mem::replace(message, new.clone()) != new {
            let report =
                WorkDoneProgressReport { cancellable: None, message: Some(new), percentage };
            self.send_progress(WorkDoneProgress::Report(report));
        }
    }

    /// The number of levels still to be searched, and the words for it.
    fn work_left(&self) -> (usize, String) {
        let places = self.buffers.values().flat_map(|buffer| buffer.places());
        let left: Vec<_> = places.filter(|place| place.verdicts(&self.scheduler).solving).collect();
        let message = match left[..] {
            [] => String::new(),
            [only] => only.name(),
            _ => format!("{} to go", count(left.len(), "level", "levels")),
        };
        (left.len(), message)
    }

    fn send_progress(&self, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        let params = ProgressParams { token: self.progress.token(), value };
        self.editor.notify::<notification::Progress>(params);
    }
}
