//! The connection to the editor: what it can do, and a way to talk to it in order and without ever
//! waiting for an answer.

use std::pin::Pin;

use tokio::sync::mpsc;
use tower_lsp::lsp_types::notification::{Notification, ShowMessage};
use tower_lsp::lsp_types::request::Request;
use tower_lsp::lsp_types::{InitializeParams, MessageType, ShowMessageParams};
use tower_lsp::{Client, jsonrpc};

use crate::text::printable;

type Outgoing = Pin<Box<dyn Future<Output = ()> + Send>>;

pub(super) struct Editor {
    pub(super) supports: Support,
    client: Client,
    outbox: mpsc::UnboundedSender<Outgoing>,
}

impl Editor {
    /// Has to be called on the runtime.
    pub(super) fn new(client: Client) -> Self {
        let (outbox, mut queued) = mpsc::unbounded_channel::<Outgoing>();
        // One task sends everything, which keeps the messages in order.
        tokio::spawn(async move {
            while let Some(message) = queued.recv().await {
                message.await;
            }
        });
        Self { supports: Support::default(), client, outbox }
    }

    pub(super) fn notify<N: Notification<Params: Send> + 'static>(&self, params: N::Params) {
        let client = self.client.clone();
        _ = self.outbox.send(Box::pin(async move { client.send_notification::<N>(params).await }));
    }

    /// Calls `on_answer` when the answer comes, which may be never, on the runtime's thread.
    pub(super) fn request<R: Request<Params: Send, Result: Send> + 'static>(
        &self,
        params: R::Params,
        on_answer: impl FnOnce(jsonrpc::Result<R::Result>) + Send + 'static,
    ) {
        let client = self.client.clone();
        let exchange = async move { on_answer(client.send_request::<R>(params).await) };
        // A task of its own, since tower-lsp panics at an answer that nobody awaits any more.
        _ = self.outbox.send(Box::pin(async { drop(tokio::spawn(exchange)) }));
    }

    pub(super) fn inform(&self, message: impl Into<String>) {
        self.show(MessageType::INFO, message.into());
    }

    pub(super) fn warn(&self, message: impl Into<String>) {
        self.show(MessageType::WARNING, message.into());
    }

    fn show(&self, typ: MessageType, message: String) {
        self.notify::<ShowMessage>(ShowMessageParams { typ, message: plain_message(&message) });
    }
}

/// A message that may quote the user's text, with nothing that an editor would obey. VS Code turns
/// `[label](command:name)` in a message into a link that runs the command.
pub(super) fn plain_message(text: &str) -> String {
    printable(text).replace("](", "] (")
}

/// The optional parts of the protocol that the editor has declared. All false by default.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Support {
    /// Whether it takes `workspace/applyEdit`.
    pub(super) edit_requests: bool,
    pub(super) versioned_edits: bool,
    /// Whether a code action may be more than a command, and so carry an edit.
    pub(super) action_literals: bool,
    /// Whether it answers `workspace/configuration`.
    pub(super) settings_requests: bool,
    /// Whether we may register to hear of new settings.
    pub(super) settings_subscription: bool,
    /// Whether it watches files if we register for that.
    pub(super) file_watchers: bool,
    /// Whether it shows `window/showMessageRequest` with its choices.
    pub(super) questions: bool,
    /// Whether it shows such a request without taking the keyboard, so that one may come unasked.
    pub(super) message_buttons: bool,
    pub(super) progress: bool,
    pub(super) lens_refresh: bool,
    pub(super) token_refresh: bool,
    pub(super) markdown: bool,
    pub(super) snippets: bool,
    pub(super) symbol_trees: bool,
    /// Whether it wants `puzzle-ls/changed`.
    pub(super) preview: bool,
}

impl Support {
    pub(super) fn of(params: &InitializeParams) -> Self {
        let declared = serde_json::json!(params.capabilities);
        let has = |path: &str| declared.pointer(path).is_some_and(|value| value == true);
        // The editor lists the formats in the order in which it prefers them.
        let favourite_format = &declared["textDocument"]["hover"]["contentFormat"][0];
        let literals = &declared["textDocument"]["codeAction"]["codeActionLiteralSupport"];
        let options = params.initialization_options.as_ref();
        let opts_for = |name: &str| options.is_some_and(|options| options[name] == true);
        Self {
            edit_requests: takes_edit_requests(params),
            action_literals: literals.is_object(),
            settings_requests: has("/workspace/configuration"),
            settings_subscription: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            file_watchers: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            questions: declared["window"]["showMessage"].is_object(),
            message_buttons: opts_for("messageButtons"),
            progress: has("/window/workDoneProgress"),
            lens_refresh: has("/workspace/codeLens/refreshSupport"),
            token_refresh: has("/workspace/semanticTokens/refreshSupport"),
            markdown: favourite_format == "markdown",
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            symbol_trees: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            preview: opts_for("preview"),
        }
    }
}

/// Scripts often declare nothing, or only the form of edits that they want, and yet wait for a
/// command's edit. Asking them is harmless, since a refusal is reported like any other.
fn takes_edit_requests(params: &InitializeParams) -> bool {
    let workspace = params.capabilities.workspace.as_ref();
    workspace.is_none_or(|it| it.apply_edit.unwrap_or(it.workspace_edit.is_some()))
}
