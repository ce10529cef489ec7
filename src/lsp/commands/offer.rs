//! Sends an edit to the editor. For one that cannot check versions, the check is made here.

use std::time::{Duration, Instant};

use tower_lsp::lsp_types::request::ApplyWorkspaceEdit;
use tower_lsp::lsp_types::{ApplyWorkspaceEditParams, Url, WorkspaceEdit};

use crate::lsp::document::Buffer;
use crate::lsp::session::Session;
use crate::lsp::workspace::identity;
use crate::text::Edit;

/// How long an editor may take to report the change that an edit of ours made.
const ECHO: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);

type Then = Box<dyn FnOnce(&mut Session, Option<String>) + Send>;

struct Offer {
    file: Url,
    /// Of the text that the edit was made for.
    version: i32,
    edit: WorkspaceEdit,
    then: Then,
}

/// Calls `then` with the words for a refusal, if there is one.
pub(super) fn request_edit(
    session: &Session,
    buffer: &Buffer,
    edits: Vec<Edit>,
    then: impl FnOnce(&mut Session, Option<String>) + Send + 'static,
) {
    let versioned = session.editor.can.versioned_edits;
    let (file, edit) = (identity(&buffer.uri), buffer.edit(edits, versioned));
    let offer = Offer { file, version: buffer.version, edit, then: Box::new(then) };
    if versioned {
        offer.send(session);
    } else {
        session.editor.listen(Duration::ZERO, |session| offer.send_if_current(session));
    }
}

impl Offer {
    /// An edit that is on its way is about to change the text, so this one waits to see.
    fn send_if_current(self, session: &mut Session) {
        let current = session.buffers.get_mut(&self.file).filter(|now| now.version == self.version);
        let Some(buffer) = current else {
            let refusal = "The text has changed since, so the edit was not made.";
            return (self.then)(session, Some(refusal.into()));
        };
        if buffer.edit_sent.is_some_and(|sent| sent.elapsed() < ECHO) {
            return session.editor.listen(RETRY, |session| self.send_if_current(session));
        }
        buffer.edit_sent = Some(Instant::now());
        self.send(session);
    }

    fn send(self, session: &Session) {
        let Self { file, version, edit, then } = self;
        let params = ApplyWorkspaceEditParams { label: None, edit };
        session.editor.request::<ApplyWorkspaceEdit>(params, move |session, answer| {
            let reason = match answer {
                Ok(answer) if answer.applied => return then(session, None),
                Ok(answer) => answer.failure_reason,
                Err(error) => Some(error.message.into_owned()),
            };
            if let Some(buffer) =
                session.buffers.get_mut(&file).filter(|now| now.version == version)
            {
                buffer.edit_sent = None;
            }
            let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            then(session, Some(format!("The editor did not make the edit{reason}.")));
        });
    }
}
