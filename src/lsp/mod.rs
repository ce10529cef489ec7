//! The language server. All tokio and LSP types stay in here.

use std::process::ExitCode;

/// Serves one editor over standard input and output.
pub(crate) fn serve() -> ExitCode {
    ExitCode::FAILURE
}
