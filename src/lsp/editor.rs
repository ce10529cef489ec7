//! The session's way to talk to the editor: in order, and without ever waiting for an answer.

use std::pin::Pin;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;
use tower_lsp::lsp_types::notification::{Notification, ShowMessage};
use tower_lsp::lsp_types::request::Request;
use tower_lsp::lsp_types::{MessageType, ShowMessageParams};
use tower_lsp::{Client, jsonrpc};

use super::capabilities::Abilities;
use super::session::{Handle, Session};

type Delivery = Pin<Box<dyn Future<Output = ()> + Send>>;

pub(super) struct Editor {
    pub(super) can: Abilities,
    client: Client,
    outbox: mpsc::UnboundedSender<Delivery>,
    session: Handle,
}

impl Editor {
    /// Has to be called on the runtime.
    pub(super) fn new(client: Client, session: Handle) -> Self {
        let (outbox, mut deliveries) = mpsc::unbounded_channel::<Delivery>();
        tokio::spawn(async move {
            while let Some(delivery) = deliveries.recv().await {
                delivery.await;
            }
        });
        Self { can: Abilities::default(), client, outbox, session }
    }

    pub(super) fn notify<N: Notification<Params: Send> + 'static>(&self, params: N::Params) {
        let client = self.client.clone();
        _ = self.outbox.send(Box::pin(async move { client.send_notification::<N>(params).await }));
    }

    /// Calls `then` in the session when the answer comes, which may be never.
    pub(super) fn request<R: Request<Params: Send, Result: Send> + 'static>(
        &self,
        params: R::Params,
        then: impl FnOnce(&mut Session, jsonrpc::Result<R::Result>) + Send + 'static,
    ) {
        let (client, session) = (self.client.clone(), self.session.clone());
        // A task of its own, since tower-lsp panics at an answer that nobody awaits any more.
        let exchange = async move {
            let answer = client.send_request::<R>(params).await;
            session.tell(|session| {
                session.catch_up();
                then(session, answer);
            });
        };
        _ = self.outbox.send(Box::pin(async { drop(tokio::spawn(exchange)) }));
    }

    /// Calls `then` in the session after a pause, and after all that the editor has said by then.
    pub(super) fn listen(&self, pause: Duration, then: impl FnOnce(&mut Session) + Send + 'static) {
        let session = self.session.clone();
        let event = |session: &mut Session| {
            session.catch_up();
            then(session);
        };
        if pause.is_zero() {
            return session.tell(event);
        }
        thread::spawn(move || {
            thread::sleep(pause);
            session.tell(event);
        });
    }

    pub(super) fn inform(&self, message: impl Into<String>) {
        self.show(MessageType::INFO, message.into());
    }

    pub(super) fn complain(&self, message: impl Into<String>) {
        self.show(MessageType::WARNING, message.into());
    }

    fn show(&self, typ: MessageType, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ, message });
    }
}
