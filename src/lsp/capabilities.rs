//! What the server offers, and what the editor has said that it can do.

use tower_lsp::lsp_types::*;

use super::commands::Verb;
use super::features::tokens;

/// All false for an editor that declares nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Abilities {
    pub(super) versioned_edits: bool,
    pub(super) progress: bool,
    pub(super) lens_refresh: bool,
    pub(super) token_refresh: bool,
    pub(super) markdown: bool,
    pub(super) snippets: bool,
    pub(super) symbol_trees: bool,
    /// Whether it wants `puzzle-ls/changed`.
    pub(super) preview: bool,
}

impl Abilities {
    pub(super) fn of(params: &InitializeParams) -> Self {
        let declared = serde_json::json!(params.capabilities);
        let has = |path: &str| declared.pointer(path).is_some_and(|value| value == true);
        let formats = declared["textDocument"]["hover"]["contentFormat"].as_array();
        Self {
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            progress: has("/window/workDoneProgress"),
            lens_refresh: has("/workspace/codeLens/refreshSupport"),
            token_refresh: has("/workspace/semanticTokens/refreshSupport"),
            markdown: formats.is_some_and(|formats| formats.contains(&"markdown".into())),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            symbol_trees: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            preview: params.initialization_options.as_ref().is_some_and(|o| o["preview"] == true),
        }
    }
}

pub(super) fn offered() -> InitializeResult {
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            ..TextDocumentSyncOptions::default()
        })),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions::default()),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]),
            ..CodeActionOptions::default()
        })),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: Verb::ALL.map(|(_, id)| id.to_owned()).into(),
            ..ExecuteCommandOptions::default()
        }),
        semantic_tokens_provider: Some(tokens::options().into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..ServerCapabilities::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").into());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "puzzle-ls".into(), version }),
    }
}
