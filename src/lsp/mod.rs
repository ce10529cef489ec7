//! The language server. All tokio and LSP types stay in here.
//!
//! `transport` screens what the editor sends, and `backend` queues it in order for the `session`,
//! whose one thread owns all state and answers from what is already known.
//! docs/architecture.md lists the modules from the bottom up.
//!
//! A new request is a function of a `Context` and its parameters, and one entry in `backend`.
//! A new command is an entry in the table in `commands`.

mod backend;
mod capabilities;
mod commands;
mod context;
mod diagnostics;
mod document;
mod editor;
mod features;
mod generation;
mod inquiries;
mod mailbox;
mod near_copies;
mod planner;
mod positions;
mod preview;
mod progress;
mod protocol;
mod publisher;
mod session;
mod settings;
mod subscriptions;
mod transport;
mod twins;
mod uri;
mod work_done;
mod workspace;

use std::process::ExitCode;

use tower_lsp::Server;

/// Requests wait only for the session, so this merely has to exceed what an editor sends at once.
const CONCURRENT_REQUESTS: usize = 64;

/// Serves one editor over standard input and output.
pub(crate) fn serve() -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    runtime.expect("a runtime without drivers needs nothing from the system").block_on(async {
        let (service, socket) = backend::service();
        let session = service.inner().session.clone();
        let on_skipped = move |head: String| session.post(move |it| it.skip_message(&head));
        let (input, output, shutdown) = transport::open(on_skipped);
        Server::new(input, output, socket)
            .concurrency_level(CONCURRENT_REQUESTS)
            .serve(service)
            .await;
        ExitCode::from(shutdown.exit_status())
    })
}
