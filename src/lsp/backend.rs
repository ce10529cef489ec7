//! Hands each LSP message to the session. tower-lsp interleaves handlers, so every one of them
//! queues its work before its first `await`, which keeps edits in order.

use serde_json::Value;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::features::{actions, completion, formatting, hover, lenses, symbols, tokens};
use super::session::{Handle, Session};
use super::{capabilities, commands, preview};

pub(super) struct Backend {
    pub(super) session: Handle,
}

pub(super) fn service() -> (LspService<Backend>, ClientSocket) {
    macro_rules! request {
        ($handler:path) => {
            |backend: &Backend, params| backend.session.try_ask($handler, params)
        };
    }
    LspService::build(|client| Backend { session: Handle::spawn(client) })
        .custom_method("puzzle-ls/view", request!(preview::view))
        .custom_method("puzzle-ls/deadSquares", request!(preview::dead_squares))
        .custom_method("puzzle-ls/paint", request!(preview::paint))
        .custom_method("puzzle-ls/play", request!(preview::play))
        .custom_method("puzzle-ls/continue", request!(preview::continuation))
        .custom_method("puzzle-ls/saveMoves", request!(preview::save_moves))
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_progress)
        .finish()
}

impl Backend {
    async fn cancel_progress(&self, _: WorkDoneProgressCancelParams) {
        self.session.tell(commands::cancel);
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.session.tell(|session| session.greet(params));
        Ok(capabilities::offered())
    }

    async fn initialized(&self, _: InitializedParams) {
        self.session.tell(Session::start);
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.ask(|session, ()| session.shut_down(), ()).await
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session.tell(|session| session.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.session.tell(|session| session.change(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.tell(move |session| session.close(&params.text_document.uri));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.session.tell(move |session| session.configure(&params.settings));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.session.tell(|session| session.workspace.recheck(params.changes));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.session.tell(|session| session.change_folders(params.event));
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.session.try_ask(commands::execute, params).await.map(|()| None)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.session.ask(actions::at, params).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.session.ask(lenses::all, params).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.session.ask(hover::at, params).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.session.ask(completion::at, params).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.session.ask(formatting::whole, params).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.session.ask(symbols::outline, params).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        self.session.ask(symbols::search, params).await.map(Some)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.session.ask(symbols::folds, params).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.session.ask(tokens::full, params).await
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        self.session.ask(tokens::delta, params).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.session.ask(tokens::range, params).await
    }
}
