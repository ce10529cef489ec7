//! The session's thread and its mailbox. A panic in a handler costs one answer, not the session.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tower_lsp::{Client, jsonrpc};

use super::Session;
use crate::lsp::editor::Editor;

/// The longest that a stream of events may put off publishing.
const BATCH: Duration = Duration::from_millis(50);

type Event = Box<dyn FnOnce(&mut Session) + Send>;

#[derive(Clone)]
pub(in crate::lsp) struct Handle(Sender<Event>);

impl Handle {
    /// Has to be called on the runtime.
    pub(in crate::lsp) fn spawn(client: Client) -> Self {
        let (sender, events) = mpsc::channel();
        let handle = Self(sender);
        let (editor, own) = (Editor::new(client, handle.clone()), handle.clone());
        thread::spawn(move || run(Session::new(editor, own), &events));
        handle
    }

    pub(in crate::lsp) fn tell(&self, event: impl FnOnce(&mut Session) + Send + 'static) {
        _ = self.0.send(Box::new(event));
    }

    /// Runs a handler after every event told so far, on freshly parsed documents.
    pub(in crate::lsp) fn try_ask<P: Send + 'static, R: Send + 'static>(
        &self,
        handler: fn(&mut Session, P) -> jsonrpc::Result<R>,
        params: P,
    ) -> impl Future<Output = jsonrpc::Result<R>> + use<P, R> {
        let answer = self.ask(handler, params);
        async { answer.await? }
    }

    pub(in crate::lsp) fn ask<P: Send + 'static, R: Send + 'static>(
        &self,
        handler: fn(&mut Session, P) -> R,
        params: P,
    ) -> impl Future<Output = jsonrpc::Result<R>> + use<P, R> {
        let (reply, answer) = oneshot::channel();
        self.tell(move |session| {
            if !reply.is_closed() {
                session.catch_up();
                _ = reply.send(handler(session, params));
            }
        });
        async { answer.await.map_err(|_| jsonrpc::Error::internal_error()) }
    }
}

fn run(mut session: Session, events: &Receiver<Event>) {
    loop {
        let first = match session.next_alarm() {
            Some(alarm) => {
                events.recv_timeout(alarm.saturating_duration_since(Instant::now())).ok()
            }
            None => events.recv().ok(),
        };
        let started = Instant::now();
        let more =
            std::iter::from_fn(|| (started.elapsed() < BATCH).then(|| events.try_recv().ok())?);
        for event in first.into_iter().chain(more).chain([Box::new(Session::settle) as Event]) {
            _ = catch_unwind(AssertUnwindSafe(|| event(&mut session)));
        }
    }
}
