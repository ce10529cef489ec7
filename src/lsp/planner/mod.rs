//! Tells the scheduler which puzzles matter now: the position being played, the levels that
//! commands wait for or that are being improved, and in the background every level of the open files.

mod inquiry;
mod long_search;
mod pending;
mod request;

use tower_lsp::lsp_types::Url;

use super::document::{Buffer, Documents};
use super::generation::Generation;
use crate::config::Settings;
use crate::schedule::{Key, Scheduler, SolveRequest, Urgency};
pub(super) use inquiry::{OpenInquiry, studies};
pub(super) use long_search::OpenSearch;
pub(super) use pending::{PendingCommand, Purpose};

#[derive(Default)]
pub(super) struct Planner {
    /// The memory that the search for near copies takes from the solvers.
    pub(super) compared_bytes: usize,
    /// The run of the level generator, which has threads of its own.
    pub(super) generation: Option<Generation>,
    /// The search with no time limit, which is not among the scheduler's requests.
    pub(super) long_search: Option<OpenSearch>,
    commands: Vec<PendingCommand>,
    played: Option<PlayedPosition>,
    /// The inquiry that a preview shows.
    previewed: Option<OpenInquiry>,
    /// The inquiry that a command waits for.
    awaited: Option<OpenInquiry>,
    /// Whether the scheduler's requests are out of date.
    is_stale: bool,
}

/// The position that a preview last asked to have solved.
pub(super) struct PlayedPosition {
    pub(super) file: Url,
    pub(super) key: Key,
    /// The whole game last suggested, which a player who follows the hints stays on.
    pub(super) suggested_game: String,
}

impl Planner {
    pub(super) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// Gives the scheduler its requests again, if they are out of date.
    pub(super) fn update(
        &mut self,
        scheduler: &mut Scheduler,
        documents: &Documents,
        editor_settings: &Settings,
    ) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let current_file = documents.current_file();
        let current = current_file.and_then(|file| documents.get(file));
        let others = documents.iter().filter(|(file, _)| Some(*file) != current_file);

        // Among equally urgent requests, the earlier is served first.
        let mut requests = Vec::from_iter(self.played_request(documents));
        requests.extend(self.commands.iter().flat_map(|command| command.requests(documents)));
        requests.extend(current.into_iter().flat_map(|buffer| request::background(buffer, true)));
        requests.extend(others.flat_map(|(_, buffer)| request::background(buffer, false)));
        let inquiries = self.awaited.iter().chain(&self.previewed);
        requests.extend(inquiries.filter_map(|inquiry| inquiry.request(documents)));

        let threads = current.map_or(editor_settings, Buffer::settings).editor_thread_count();
        let open_bytes: usize = documents.buffers().map(Buffer::estimated_bytes).sum();
        scheduler.reserve_memory(open_bytes + self.compared_bytes);
        scheduler.set_requests(requests, threads);
    }

    /// A command that is already waiting is not added again.
    pub(super) fn add_command(&mut self, command: PendingCommand) {
        if !self.commands.contains(&command) {
            self.commands.push(command);
        }
    }

    pub(super) fn has_commands(&self) -> bool {
        !self.commands.is_empty() || self.awaited.is_some()
    }

    /// Removes the oldest command whose searches are over.
    pub(super) fn take_finished(
        &mut self,
        documents: &Documents,
        scheduler: &Scheduler,
    ) -> Option<PendingCommand> {
        let is_finished = |command: &PendingCommand| command.is_finished(documents, scheduler);
        let index = self.commands.iter().position(is_finished)?;
        Some(self.commands.remove(index))
    }

    /// Drops all that the user has asked for, and gives the commands that were waiting.
    pub(super) fn cancel_all(&mut self) -> Vec<PendingCommand> {
        self.played = None;
        self.awaited = None;
        // The preview goes on asking, which must not start its search again.
        self.previewed.iter_mut().for_each(OpenInquiry::stop);
        std::mem::take(&mut self.commands)
    }

    /// Drops all that the user has asked for in one file, and says whether a command was waiting.
    pub(super) fn cancel_in(&mut self, file: &Url) -> bool {
        self.played.take_if(|played| played.file == *file);
        self.previewed.take_if(|inquiry| inquiry.file == *file);
        self.commands.extract_if(.., |command| command.file == *file).count() > 0
    }

    pub(super) fn previewed(&self) -> Option<&OpenInquiry> {
        self.previewed.as_ref()
    }

    /// Asking the same again changes nothing, and so gives the search no more time.
    pub(super) fn set_previewed(&mut self, inquiry: Option<OpenInquiry>) {
        let both = self.previewed.as_ref().zip(inquiry.as_ref());
        if !both.is_some_and(|(old, new)| old.asks_the_same_as(new)) {
            self.previewed = inquiry;
            self.invalidate();
        }
    }

    pub(super) fn set_awaited(&mut self, inquiry: OpenInquiry) {
        self.awaited = Some(inquiry);
        self.invalidate();
    }

    /// Removes the inquiry that a command waits for, if its search is over.
    pub(super) fn take_answered(
        &mut self,
        documents: &Documents,
        scheduler: &Scheduler,
    ) -> Option<OpenInquiry> {
        let answered = self.awaited.take_if(|it| !it.is_searching(documents, scheduler));
        self.is_stale |= answered.is_some();
        answered
    }

    pub(super) fn played(&self) -> Option<&PlayedPosition> {
        self.played.as_ref()
    }

    pub(super) fn set_played(&mut self, file: Url, key: Key) {
        self.played = Some(PlayedPosition { file, key, suggested_game: String::new() });
    }

    pub(super) fn set_suggested_game(&mut self, moves: String) {
        if let Some(played) = &mut self.played {
            played.suggested_game = moves;
        }
    }

    fn played_request(&self, documents: &Documents) -> Option<SolveRequest> {
        let played = self.played.as_ref()?;
        let settings = documents.get(&played.file)?.settings();
        Some(request::for_puzzle(played.key.clone(), Urgency::Play, settings))
    }
}
