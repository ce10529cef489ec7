//! A file open in the editor: its text, its latest parse, and what is remembered about each level.

mod slots;

use std::cell::RefCell;
use std::time::Instant;

use tower_lsp::lsp_types::*;

use super::positions::Lines;
use crate::analysis::diagnostics::{for_level_keeping_lint, stored_solutions};
use crate::analysis::status::{Status, Verdicts};
use crate::config::Settings;
use crate::puzzle::Solution;
use crate::schedule::{Known, Scheduler};
use crate::syntax::{self, Document, Level, ParseOptions};
use crate::text::{Edit, Span};
pub(super) use slots::Slot;
use slots::{Carried, Review, Slots};

/// How many levels on either side of one in view get design hints and the longer searches.
const NEAR: usize = 20;

/// The memory that an open file takes for each byte and each level, as measured on collections.
const BYTE_SIZE: usize = 16;
const LEVEL_SIZE: usize = 2048;

pub(super) struct Buffer {
    /// As the editor spells it.
    pub(super) uri: Url,
    pub(super) version: i32,
    pub(super) lines: Lines,
    pub(super) text: String,
    pub(super) parsed: Document,
    pub(super) slots: Slots,
    /// The level last edited, the one last at the cursor, and one that was last on the screen.
    pub(super) edited: usize,
    pub(super) viewed: usize,
    pub(super) shown: usize,
    /// The semantic tokens last sent, under their id.
    pub(super) tokens: RefCell<(u64, Vec<SemanticToken>)>,
    /// When an edit without a version was sent, if the text has not changed since.
    pub(super) edit_sent: Option<Instant>,
    settings: Settings,
    parsed_with: Option<ParseOptions>,
    /// Whether `lines` is ahead of `text` and `parsed`.
    dirty: bool,
    last_edit: Option<usize>,
    /// The solution of the level being edited, kept while the level is half typed.
    previous: Option<Solution>,
}

/// One level of an open file.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) buffer: &'a Buffer,
    pub(super) index: usize,
    pub(super) level: &'a Level,
    pub(super) slot: &'a Slot,
}

impl Buffer {
    pub(super) fn new(item: TextDocumentItem, settings: Settings) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            lines: Lines::new(&item.text),
            text: String::new(),
            parsed: syntax::parse(""),
            slots: Slots::default(),
            edited: 0,
            viewed: 0,
            shown: 0,
            tokens: RefCell::default(),
            edit_sent: None,
            settings,
            parsed_with: None,
            dirty: true,
            last_edit: None,
            previous: None,
        }
    }

    pub(super) fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        (self.version, self.dirty, self.edit_sent) = (version, true, None);
        for change in changes {
            self.last_edit = self.lines.replace(change.range, &change.text);
        }
    }

    /// An estimate of the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.text.len() * BYTE_SIZE + self.slots.len() * LEVEL_SIZE
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn configure(&mut self, settings: Settings) {
        if settings != self.settings {
            (self.settings, self.dirty) = (settings, true);
            self.slots.iter_mut().for_each(|slot| slot.review = None);
        }
    }

    /// Parses the text if it has changed. Gives `Some` if so, with whether a board is new.
    pub(super) fn refresh(&mut self, scheduler: &mut Scheduler) -> Option<bool> {
        std::mem::take(&mut self.dirty).then_some(())?;
        let carried = self.parse();
        let typed_in = self.last_edit.take().and_then(|offset| self.parsed.level_at(offset));
        if let Some(index) = carried.renewed.first().copied().or(typed_in) {
            (self.edited, self.viewed, self.shown) = (index, index, index);
        }
        let objective = self.settings.request().objective;
        let lost = carried.lost.iter().find_map(|key| scheduler.known(key)?.best(objective));
        self.previous = lost.cloned().or(self.previous.take());
        carried.renewed.iter().for_each(|&index| self.teach(scheduler, index));
        Some(carried.has_new_board)
    }

    /// The old levels go first, so that not even a panic can leave them beside the new text.
    fn parse(&mut self) -> Carried {
        let old_text = std::mem::replace(&mut self.text, self.lines.text());
        let mut slots = std::mem::take(&mut self.slots);
        let old = std::mem::replace(&mut self.parsed, syntax::parse(""));
        let options = self.settings.parse_options();
        self.parsed = match self.parsed_with.take() {
            Some(same) if same == options => syntax::reparse(old, &old_text, &self.text, &options),
            _ => syntax::parse_with(&self.text, &options),
        };
        let carried = slots.carry(&old_text, &self.text, &self.parsed.levels);
        (self.slots, self.parsed_with) = (slots, Some(options));
        carried
    }

    /// Tells the scheduler of the solutions that a level has without any search.
    fn teach(&self, scheduler: &mut Scheduler, index: usize) {
        let Some(key) = &self.slots[index].key else { return };
        let previous = self.previous.as_ref().filter(|_| index == self.edited);
        let still_good = previous.and_then(|previous| key.puzzle().verify(previous.letters()).ok());
        for solution in stored_solutions(&self.parsed.levels[index]).iter().chain(&still_good) {
            scheduler.learn(key, solution);
        }
    }

    /// Brings each level's diagnostics up to date, and says whether any had to be redone.
    pub(super) fn review(&mut self, scheduler: &Scheduler) -> bool {
        let without_hints = Settings { design_hints: Some(false), ..self.settings.clone() };
        let mut changed = false;
        for (index, level) in self.parsed.levels.iter().enumerate() {
            let hints = self.settings.gives_design_hints() && self.is_near(index);
            let slot = &mut self.slots[index];
            let known = slot.key.as_ref().and_then(|key| scheduler.known(key));
            let basis = (known.map_or(0, Known::revision), hints);
            if slot.review.as_ref().is_none_or(|review| review.basis != basis) {
                let verdicts: Vec<_> = known.iter().flat_map(|k| k.verdicts()).flatten().collect();
                let settings = if hints { &self.settings } else { &without_hints };
                let diagnostics = for_level_keeping_lint(level, &verdicts, settings, &slot.lint);
                slot.review = Some(Review::new(basis, level, diagnostics));
                changed = true;
            }
        }
        changed
    }

    pub(super) fn is_near(&self, index: usize) -> bool {
        [self.viewed, self.shown].into_iter().any(|centre| index.abs_diff(centre) <= NEAR)
    }

    pub(super) fn place(&self, index: usize) -> Option<Place<'_>> {
        let (level, slot) = (self.parsed.levels.get(index)?, self.slots.get(index)?);
        Some(Place { buffer: self, index, level, slot })
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place<'_>> {
        (0..).map_while(|index| self.place(index))
    }

    /// The levels that a span reaches into.
    pub(super) fn places_in(&self, span: Span) -> impl Iterator<Item = Place<'_>> {
        let first = self.parsed.levels.partition_point(|level| level.span.end < span.start);
        let places = (first..).map_while(|index| self.place(index));
        places.take_while(move |place| place.level.span.start <= span.end)
    }

    /// An edit that an editor which checks versions applies only to the text as it is now.
    pub(super) fn edit(&self, edits: Vec<Edit>, versioned: bool) -> WorkspaceEdit {
        let edits = self.lines.edits(edits);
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

impl<'a> Place<'a> {
    /// The level's title, or its number.
    pub(super) fn name(&self) -> String {
        name(self.level.title(), self.index)
    }

    pub(super) fn range(&self) -> Range {
        self.buffer.lines.range(self.level.board_span)
    }

    /// As of the last [`Buffer::review`].
    pub(super) fn diagnostics(self) -> impl Iterator<Item = crate::diagnostic::Diagnostic> {
        self.slot.review.iter().flat_map(move |review| review.diagnostics(self.level))
    }

    pub(super) fn verdicts(&self, scheduler: &'a Scheduler) -> Verdicts<'a> {
        let key = self.slot.key.as_ref();
        Verdicts {
            by_objective: key
                .and_then(|key| scheduler.known(key))
                .map_or([None; 2], Known::verdicts),
            objective: self.buffer.settings.request().objective,
            solving: key.is_some_and(|key| scheduler.is_solving(key)),
        }
    }

    pub(super) fn status(&self, scheduler: &'a Scheduler) -> Status<'a> {
        self.status_by(self.verdicts(scheduler))
    }

    pub(super) fn status_by(&self, verdicts: Verdicts<'a>) -> Status<'a> {
        if self.slot.key.is_none() {
            return Status::Invalid(self.level.problems.first());
        }
        let slot = self.slot;
        verdicts.status(|| slot.lint().first())
    }
}

pub(super) fn name(title: Option<&str>, index: usize) -> String {
    let title = title.filter(|title| !title.trim().is_empty());
    title.map_or_else(|| format!("Level {}", index + 1), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lint_for_the_diagnostics_serves_the_status_too() {
        let (uri, text) = ("file:///a.sok".parse().unwrap(), "#####\n#$ .#\n# @ #\n#####\n");
        let item = TextDocumentItem::new(uri, String::new(), 1, text.into());
        let mut buffer = Buffer::new(item, Settings::editor_defaults());
        let mut scheduler = Scheduler::new(drop);
        buffer.refresh(&mut scheduler);
        buffer.review(&scheduler);
        let kept = buffer.slots[0].lint.get().unwrap();
        assert_eq!(buffer.place(0).unwrap().status(&scheduler), Status::Unsolvable(&kept[0]));
    }
}
