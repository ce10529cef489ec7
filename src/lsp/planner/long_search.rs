//! The search with no time limit, as the session knows it. It lasts while its level keeps the board
//! that it had.

use std::time::{Duration, Instant};

use tower_lsp::lsp_types::Url;

use super::{PendingCommand, Purpose, request};
use crate::lsp::document::{Documents, OpenLevel};
use crate::lsp::work_done::WorkDone;
use crate::schedule::{Key, Scheduler, Urgency};
use crate::search::Objective;

/// The time between two reports, whose clock shows seconds.
const TICK: Duration = Duration::from_secs(1);

pub(in crate::lsp) struct OpenSearch {
    /// It ends as this command would.
    pub(in crate::lsp) command: PendingCommand,
    pub(in crate::lsp) key: Key,
    pub(in crate::lsp) progress: WorkDone,
    next_tick: Instant,
}

impl OpenSearch {
    /// `None` for a level that is not playable.
    pub(in crate::lsp) fn start(
        file: &Url,
        open: OpenLevel,
        objective: Objective,
        scheduler: &mut Scheduler,
    ) -> Option<Self> {
        let mut solve = request::for_level(open, Urgency::Solve)?;
        solve.request.objective = objective;
        let key = solve.key.clone();
        scheduler.start_long_search(solve);
        let command = PendingCommand {
            file: file.clone(),
            level_id: Some(open.slot.id),
            urgency: Urgency::Solve,
            objective,
            purpose: Purpose::Insert,
        };
        let progress = WorkDone::new("searching");
        Some(Self { command, key, progress, next_tick: Instant::now() + TICK })
    }

    /// `None` once the level is gone, or has another board.
    pub(in crate::lsp) fn level<'a>(&self, documents: &'a Documents) -> Option<OpenLevel<'a>> {
        self.command.levels(documents).find(|open| open.slot.key.as_ref() == Some(&self.key))
    }

    /// When the next report is due.
    pub(in crate::lsp) fn deadline(&self) -> Instant {
        self.next_tick
    }

    /// Says whether a report is due. The ticks keep to whole seconds, so the clock skips none.
    pub(in crate::lsp) fn take_tick(&mut self, now: Instant) -> bool {
        let is_due = self.next_tick <= now;
        while self.next_tick <= now {
            self.next_tick += TICK;
        }
        is_due
    }
}
