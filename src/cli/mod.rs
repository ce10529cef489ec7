//! The command line, one file a command.

use std::process::ExitCode;

/// The binary's entry point; not part of the library's promise.
pub fn run() -> ExitCode {
    crate::lsp::serve()
}
