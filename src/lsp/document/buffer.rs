//! A file open in the editor: its text, its latest parse, and what is remembered about each level.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use tower_lsp::lsp_types::*;

use super::slots::{CachedDiagnostics, Changes, DiagnosticsInputs, Slot, Slots};
use super::surroundings::Surroundings;
use super::window::Window;
use crate::analysis::diagnostics::{EarlierWork, for_level_reusing, stored_solutions};
use crate::analysis::outlook::Outlook;
use crate::analysis::status::{Status, Verdicts};
use crate::collection::beside::may_be_companion;
use crate::collection::change::{Checked, Proposal, Refusal};
use crate::collection::store::LevelFile;
use crate::config::Settings;
use crate::diagnostic::{self, Code};
use crate::lsp::positions::Lines;
use crate::lsp::uri::path_of;
use crate::puzzle::Rating;
use crate::schedule::{Known, Scheduler};
use crate::search::Objective;
use crate::syntax::{self, Document, Level, ParseOptions};
use crate::text::{Span, printable};
use crate::walk::Listing;

/// How many levels on either side of one in view get design hints and the longer searches.
const NEAR: usize = 20;

/// The memory that an open file takes for each byte and each level, as measured on collections.
const BYTES_PER_TEXT_BYTE: usize = 16;
const BYTES_PER_LEVEL: usize = 2048;

pub(in crate::lsp) struct Buffer {
    /// As the editor spells it.
    pub(in crate::lsp) uri: Url,
    /// `None` for a text that is not on disk.
    pub(in crate::lsp) path: Option<PathBuf>,
    pub(in crate::lsp) version: i32,
    /// The text as the editor has it.
    pub(in crate::lsp) lines: Lines,
    /// The text that `parsed` and `slots` describe.
    pub(in crate::lsp) text: String,
    pub(in crate::lsp) parsed: Document,
    pub(in crate::lsp) slots: Slots,
    /// The index of the level that was last edited.
    pub(in crate::lsp) last_edited: usize,
    /// The index of the level that the editor last asked about.
    pub(in crate::lsp) at_cursor: usize,
    /// The index of a level that was on the screen when the editor last said what was.
    on_screen: usize,
    pub(super) window: Window,
    pub(in crate::lsp) sent_tokens: SentTokens,
    /// When an edit was sent or confirmed, if the text has not changed since.
    pub(in crate::lsp) edit_sent: Option<Instant>,
    settings: Settings,
    surroundings: Surroundings,
    parsed_with: Option<ParseOptions>,
    /// Whether `lines` is ahead of `text` and `parsed`.
    dirty: bool,
    /// Where the latest change to the text began.
    edit_offset: Option<usize>,
    /// The index of the level being edited and the letters of its solution, kept while the level is
    /// half typed.
    previous_solution: Option<(usize, Arc<str>)>,
}

/// The semantic tokens last sent for the whole file, from which the editor may ask for a delta.
#[derive(Clone, Default)]
pub(in crate::lsp) struct SentTokens {
    pub(in crate::lsp) id: u64,
    pub(in crate::lsp) data: Vec<SemanticToken>,
}

/// One level of an open file.
#[derive(Clone, Copy)]
pub(in crate::lsp) struct OpenLevel<'a> {
    pub(in crate::lsp) buffer: &'a Buffer,
    pub(in crate::lsp) index: usize,
    pub(in crate::lsp) level: &'a Level,
    pub(in crate::lsp) slot: &'a Slot,
}

impl Buffer {
    pub(in crate::lsp) fn new(item: TextDocumentItem, settings: Settings) -> Self {
        let path = path_of(&item.uri);
        Self {
            surroundings: Surroundings::new(&item, path.as_deref()),
            path,
            uri: item.uri,
            version: item.version,
            lines: Lines::new(&item.text),
            text: String::new(),
            parsed: syntax::parse(""),
            slots: Slots::default(),
            last_edited: 0,
            at_cursor: 0,
            on_screen: 0,
            window: Window::default(),
            sent_tokens: SentTokens::default(),
            edit_sent: None,
            settings,
            parsed_with: None,
            dirty: true,
            edit_offset: None,
            previous_solution: None,
        }
    }

    pub(in crate::lsp) fn change(
        &mut self,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        self.version = version;
        self.dirty = true;
        self.edit_sent = None;
        for change in changes {
            self.edit_offset = self.lines.replace(change.range, &change.text);
        }
    }

    pub(in crate::lsp) fn estimated_bytes(&self) -> usize {
        self.text.len() * BYTES_PER_TEXT_BYTE + self.slots.len() * BYTES_PER_LEVEL
    }

    /// The file as the solution store sees it.
    pub(in crate::lsp) fn level_file(&self) -> LevelFile<'_> {
        let options = self.settings.parse_options().for_file(self.path.as_deref());
        LevelFile { path: self.path.as_deref(), text: &self.text, document: &self.parsed, options }
    }

    /// Whether the editor read the file in the wrong encoding, so that saving it would do harm.
    pub(in crate::lsp) fn is_garbled(&self) -> bool {
        self.parsed.problems.iter().any(|problem| problem.code == Code::NotUtf8)
    }

    /// The only way to an edit of this text.
    pub(in crate::lsp) fn check(&self, proposal: Proposal) -> Result<Checked, Refusal> {
        if !proposal.is_empty() && self.is_garbled() {
            return Err(Refusal::Garbled);
        }
        self.level_file().check(proposal)
    }

    pub(in crate::lsp) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(in crate::lsp) fn configure(&mut self, settings: Settings) {
        if self.surroundings.relist(self.path.as_deref()) || settings != self.settings {
            self.parsed_with = None;
            self.surroundings.forget_companions();
            self.settings = settings;
            self.dirty = true;
            self.slots.iter_mut().for_each(|slot| slot.diagnostics = None);
        }
    }

    /// Whether another language's tools colour, format, complete and outline it.
    pub(in crate::lsp) fn has_other_language(&self) -> bool {
        self.surroundings.has_other_language(&self.parsed)
    }

    /// Has the solutions beside the file read again, if `changed` may hold some.
    pub(in crate::lsp) fn follow_companion(&mut self, changed: &Path) {
        if self.path.as_ref().is_some_and(|path| may_be_companion(changed, path)) {
            self.surroundings.forget_companions();
            self.dirty = true;
        }
    }

    /// Whether the text or the settings have changed since the last [`Self::reparse`].
    pub(in crate::lsp) fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// Parses the text again, and says whether it holds a board that it did not before.
    pub(in crate::lsp) fn reparse(&mut self, scheduler: &mut Scheduler) -> bool {
        // Cleared first, so that a text which makes the parser panic is not tried for ever.
        self.dirty = false;
        let changes = self.parse();
        if let Some(offset) = self.edit_offset {
            self.window.follow(offset);
        }
        let typed_in = self.edit_offset.take().and_then(|offset| self.parsed.level_at(offset));
        if let Some(index) = changes.new_levels.first().copied().or(typed_in) {
            self.last_edited = index;
            self.at_cursor = index;
            self.on_screen = index;
        }
        let objective = self.settings.request().objective;
        let lost =
            changes.lost_puzzles.iter().find_map(|key| scheduler.known(key)?.best(objective));
        let lost = lost.map(|solution| (self.last_edited, solution.letters().into()));
        self.previous_solution = lost.or(self.previous_solution.take());
        if self.attach_companions() {
            self.slots.iter_mut().for_each(|slot| slot.diagnostics = None);
            (0..self.slots.len()).for_each(|index| self.seed_cache(scheduler, index));
        } else {
            changes.new_levels.iter().for_each(|&index| self.seed_cache(scheduler, index));
        }
        changes.has_new_board
    }

    /// The old levels go first, so that not even a panic can leave them beside the new text.
    fn parse(&mut self) -> Changes {
        let old_text = std::mem::replace(&mut self.text, self.lines.text());
        let mut slots = std::mem::take(&mut self.slots);
        let old = std::mem::replace(&mut self.parsed, syntax::parse(""));
        let options = self.settings.parse_options().for_file(self.path.as_deref());
        self.parsed = match self.parsed_with.take() {
            _ if self.surroundings.listing() == Listing::Excluded => syntax::parse(""),
            Some(same) if same == options => syntax::reparse(old, &old_text, &self.text, &options),
            _ => syntax::parse_with(&self.text, &options),
        };
        self.parsed.problems.extend(self.surroundings.listing().missing_level(&self.parsed));
        self.warn_if_garbled();
        let changes = slots.update(&old_text, &self.text, &self.parsed.levels);
        self.slots = slots;
        self.parsed_with = Some(options);
        changes
    }

    /// Gives the levels what is kept beside the file, and says whether that was read afresh.
    fn attach_companions(&mut self) -> bool {
        let options = self.settings.parse_options();
        let path = self.path.as_deref();
        let file = LevelFile { path, text: &self.text, document: &self.parsed, options };
        let encoding = self.settings.encoding.unwrap_or(encoding_rs::UTF_8);
        let is_fresh = self.surroundings.read_companions(&file, encoding);
        self.surroundings.attach_companions(&mut self.parsed);
        is_fresh
    }

    /// An editor hands over text, in which bytes that it could not decode are replaced.
    fn warn_if_garbled(&mut self) {
        self.parsed.problems.retain(|problem| problem.code != Code::NotUtf8);
        let message = "this file was opened in the wrong encoding, and saving it would lose every \
            character shown as \u{fffd}: reopen it with its encoding, such as GBK or Latin-1";
        let span = syntax::file::first_replacement(&self.text);
        let warning = span.map(|span| diagnostic::Diagnostic::new(Code::NotUtf8, span, message));
        self.parsed.problems.extend(warning);
    }

    /// Tells the scheduler of the solutions that a level has without any search.
    fn seed_cache(&self, scheduler: &mut Scheduler, index: usize) {
        let Some(key) = &self.slots[index].key else { return };
        // Many edits leave the old solution valid, and replaying it is far cheaper than a search.
        let previous = self.previous_solution.as_ref().filter(|_| index == self.last_edited);
        let still_good = previous.and_then(|(_, letters)| key.puzzle().verify(letters).ok());
        for solution in stored_solutions(&self.parsed.levels[index]).iter().chain(&still_good) {
            scheduler.add_solution(key, solution);
        }
    }

    /// Brings each level's diagnostics up to date, and says whether any had to be redone.
    pub(in crate::lsp) fn update_diagnostics(&mut self, scheduler: &Scheduler) -> bool {
        let without_hints = Settings { design_hints: Some(false), ..self.settings.clone() };
        let marks_undecided = self.settings.severity(Code::Undecided).is_some();
        let mut changed = false;
        for (index, level) in self.parsed.levels.iter().enumerate() {
            let hints = self.settings.gives_design_hints() && self.is_near(index);
            let slot = &mut self.slots[index];
            let known = slot.key.as_ref().and_then(|key| scheduler.known(key));
            let revision = known.map_or(0, Known::revision);
            let awaits_verdict =
                marks_undecided && slot.key.as_ref().is_some_and(|key| scheduler.is_solving(key));
            let inputs = DiagnosticsInputs { revision, hints, awaits_verdict };
            if slot.diagnostics.as_ref().is_none_or(|cached| cached.inputs != inputs) {
                let verdicts: Vec<_> = known.iter().flat_map(|k| k.verdicts()).flatten().collect();
                let settings = if hints { &self.settings } else { &without_hints };
                let fatal_step = &|_: &_, letters: &str| known?.fatal_step(letters);
                let earlier = EarlierWork { lint: &slot.lint, fatal_step };
                let mut diagnostics = for_level_reusing(level, &verdicts, settings, earlier);
                diagnostics.retain(|found| !awaits_verdict || found.code != Code::Undecided);
                slot.diagnostics = Some(CachedDiagnostics::new(inputs, level, diagnostics));
                changed = true;
            }
        }
        changed
    }

    /// Notes that a span is on the screen, and says whether that is a different part of the file.
    pub(in crate::lsp) fn scroll_to(&mut self, span: Span) -> bool {
        let visible: Vec<usize> = self.levels_in(span).map(|open| open.index).collect();
        let has_moved = !visible.is_empty() && !visible.contains(&self.on_screen);
        if has_moved {
            self.on_screen = visible[visible.len() / 2];
        }
        has_moved
    }

    /// Whether a level is close to the cursor or to what is on the screen.
    pub(in crate::lsp) fn is_near(&self, index: usize) -> bool {
        [self.at_cursor, self.on_screen].into_iter().any(|centre| index.abs_diff(centre) <= NEAR)
    }

    pub(in crate::lsp) fn level(&self, index: usize) -> Option<OpenLevel<'_>> {
        let level = self.parsed.levels.get(index)?;
        let slot = self.slots.get(index)?;
        Some(OpenLevel { buffer: self, index, level, slot })
    }

    pub(in crate::lsp) fn levels(&self) -> impl Iterator<Item = OpenLevel<'_>> {
        (0..).map_while(|index| self.level(index))
    }

    /// The levels that a span reaches into.
    pub(in crate::lsp) fn levels_in(&self, span: Span) -> impl Iterator<Item = OpenLevel<'_>> {
        let first = self.parsed.levels.partition_point(|level| level.span.end < span.start);
        let levels = (first..).map_while(|index| self.level(index));
        levels.take_while(move |open| open.level.span.start <= span.end)
    }

    /// An edit that an editor which checks versions applies only to the text as it is now.
    pub(in crate::lsp) fn workspace_edit(
        &self,
        change: &Checked,
        versioned: bool,
    ) -> WorkspaceEdit {
        let edits = self.lines.edits(change);
        if !versioned {
            return WorkspaceEdit::new([(self.uri.clone(), edits)].into());
        }
        let edit = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier::new(
                self.uri.clone(),
                self.version,
            ),
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        let document_changes = Some(DocumentChanges::Edits(vec![edit]));
        WorkspaceEdit { document_changes, ..WorkspaceEdit::default() }
    }
}

impl<'a> OpenLevel<'a> {
    /// The level's title, or its number.
    pub(in crate::lsp) fn name(&self) -> String {
        level_name(self.level.title(), self.index)
    }

    /// The letters of the solution that the level had before the latest edits.
    pub(in crate::lsp) fn previous_solution(&self) -> Option<Arc<str>> {
        let (index, letters) = self.buffer.previous_solution.as_ref()?;
        (*index == self.index).then(|| letters.clone())
    }

    pub(in crate::lsp) fn range(&self) -> Range {
        self.buffer.lines.range(self.level.board_span)
    }

    /// As of the last [`Buffer::update_diagnostics`].
    pub(in crate::lsp) fn diagnostics(self) -> impl Iterator<Item = crate::diagnostic::Diagnostic> {
        self.slot.diagnostics.iter().flat_map(move |cached| cached.moved_to(self.level))
    }

    pub(in crate::lsp) fn verdicts(&self, scheduler: &'a Scheduler) -> Verdicts<'a> {
        let key = self.slot.key.as_ref();
        Verdicts {
            by_objective: key
                .and_then(|key| scheduler.known(key))
                .map_or([None; 3], Known::verdicts),
            objective: self.buffer.settings.request().objective,
            solving: key.is_some_and(|key| scheduler.is_solving(key)),
        }
    }

    pub(in crate::lsp) fn status(&self, scheduler: &'a Scheduler) -> Status<'a> {
        self.status_by(self.verdicts(scheduler))
    }

    pub(in crate::lsp) fn outlook(&self, scheduler: &'a Scheduler) -> Outlook<'a> {
        let Some(key) = &self.slot.key else { return Outlook::default() };
        let best_board = scheduler.known(key).and_then(Known::best_board);
        Outlook::new(&self.status(scheduler), scheduler.long_search_time(key), best_board)
    }

    /// `None` until the level has a solution and, if it is Sokoban, an estimate.
    pub(in crate::lsp) fn rating(&self, scheduler: &Scheduler) -> Option<Rating> {
        let known = scheduler.known(self.slot.key.as_ref()?)?;
        Rating::of(known.best(Objective::Moves)?, || known.difficulty())
    }

    pub(in crate::lsp) fn status_by(&self, verdicts: Verdicts<'a>) -> Status<'a> {
        if self.slot.key.is_none() {
            return Status::Invalid(self.level.problems.first());
        }
        let slot = self.slot;
        verdicts.status(|| slot.lint().first())
    }
}

/// A level's title as it may be shown, or else its number.
pub(in crate::lsp) fn level_name(title: Option<&str>, index: usize) -> String {
    let title = title.filter(|title| !title.trim().is_empty());
    title.map_or_else(|| format!("Level {}", index + 1), printable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lint_for_the_diagnostics_serves_the_status_too() {
        let uri = "file:///a.sok".parse().unwrap();
        let text = "#####\n#$ .#\n# @ #\n#####\n";
        let item = TextDocumentItem::new(uri, String::new(), 1, text.into());
        let mut buffer = Buffer::new(item, Settings::editor_defaults());
        let mut scheduler = Scheduler::new(drop);
        buffer.reparse(&mut scheduler);
        buffer.update_diagnostics(&scheduler);
        let kept = buffer.slots[0].lint.get().unwrap();
        assert_eq!(buffer.level(0).unwrap().status(&scheduler), Status::Unsolvable(&kept[0]));
    }
}
