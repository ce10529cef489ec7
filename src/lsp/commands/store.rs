//! Gets found solutions into the user's file. Each step may wait for the editor, so each looks
//! its levels up again, and an edit is only ever made for the text as it is.

use tower_lsp::lsp_types::request::ShowMessageRequest;
use tower_lsp::lsp_types::*;

use super::files;
use super::offer::request_edit;
use crate::diagnostic::count;
use crate::lsp::document::{Buffer, Place};
use crate::lsp::session::Session;
use crate::lsp::workspace::file_name;
use crate::puzzle::Solution;
use crate::schedule::Key;
use crate::syntax::{self, Insertion};
use crate::text::Edit;

/// A solution of more moves is not inserted without asking.
pub(in crate::lsp) const LONG_SOLUTION: usize = 10_000;
const INSERT: &str = "Insert";
const WRITE: &str = "Write to a file";

pub(super) struct Found {
    id: u64,
    key: Option<Key>,
    solution: Solution,
}

impl Found {
    pub(super) fn new(place: Place, solution: &Solution) -> Self {
        Self { id: place.slot.id, key: place.slot.key.clone(), solution: solution.clone() }
    }
}

/// Stores the solutions, then tells the user `outcome` and what became of them.
pub(super) fn deliver(session: &Session, file: Url, found: Vec<Found>, outcome: String) {
    let (long, short): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|found| found.solution.moves() > LONG_SOLUTION);
    match (long.is_empty(), short.is_empty()) {
        (true, true) => session.editor.inform(outcome),
        (true, false) => insert(session, file, short, outcome),
        (false, true) => ask_first(session, file, long, outcome),
        (false, false) => {
            insert(session, file.clone(), short, outcome);
            let others = format!("{} of the solutions came out long.", long.len());
            ask_first(session, file, long, others);
        }
    }
}

/// Asks the editor to make edits, and says so if it will not.
pub(super) fn apply(session: &Session, buffer: &Buffer, edits: Vec<Edit>, done: Option<String>) {
    request_edit(session, buffer, edits, |session, refusal| match refusal {
        Some(refusal) => session.editor.complain(refusal),
        None => done.into_iter().for_each(|done| session.editor.inform(done)),
    });
}

fn insert(session: &Session, file: Url, found: Vec<Found>, outcome: String) {
    let current = locate(session, &file, &found);
    let Some(buffer) = current.first().map(|(place, _)| place.buffer) else {
        return session
            .editor
            .inform(format!("{outcome} The text has changed since, so nothing was inserted."));
    };
    let mut insertions = Vec::new();
    for (place, solution) in &current {
        match syntax::insert_solution(&buffer.text, &buffer.parsed, place.level, solution) {
            Insertion::Edits(more) => insertions.push(more),
            Insertion::NeedsSidecar => {
                return report(session, &outcome, files::write_beside(session, &current));
            }
            Insertion::NotBetter => {}
        }
    }
    if insertions.is_empty() {
        return session.editor.inform(format!("{outcome} What the file holds is already as good."));
    }
    let (version, inserted) = (buffer.version, insertions.len());
    request_edit(session, buffer, insertions.concat(), move |session, refusal| {
        let has_changed = session.buffers.get(&file).is_some_and(|now| now.version != version);
        let done = format!("Inserted {}.", count(inserted, "solution", "solutions"));
        match refusal {
            Some(_) if has_changed => insert(session, file, found, outcome),
            refusal => report(session, &outcome, refusal.map_or(Ok(done), Err)),
        }
    });
}

fn ask_first(session: &Session, file: Url, found: Vec<Found>, outcome: String) {
    let moves: usize = found.iter().map(|found| found.solution.moves()).sum();
    let choice =
        |title: &str| MessageActionItem { title: title.into(), properties: Default::default() };
    let question = ShowMessageRequestParams {
        typ: MessageType::INFO,
        message: format!("{outcome} Put all {moves} moves in the text?"),
        actions: Some(vec![choice(WRITE), choice(INSERT)]),
    };
    session.editor.request::<ShowMessageRequest>(question, move |session, answer| {
        match answer.ok().flatten().as_ref().map(|chosen| chosen.title.as_str()) {
            Some(INSERT) => insert(session, file, found, outcome),
            Some(WRITE) => report(session, &outcome, write_moves(session, &file, &found)),
            _ => session.editor.inform(format!("{outcome} Nothing was inserted.")),
        }
    });
}

/// Writes each solution's letters to a file of its own.
fn write_moves(session: &Session, file: &Url, found: &[Found]) -> Result<String, String> {
    let mut names = Vec::new();
    for (place, solution) in locate(session, file, found) {
        let extension = format!("level-{}.{}-moves.txt", place.index + 1, solution.moves());
        let target = files::beside(file, &extension).ok_or("Save the file first.")?;
        files::create(&target, &format!("{}\n", solution.letters()))?;
        names.push(file_name(&target));
    }
    if names.is_empty() {
        return Err("The text has changed since, so nothing was written.".into());
    }
    Ok(format!("Written to {}.", names.join(", ")))
}

/// The levels that still have the boards that were solved.
fn locate<'a, 'f>(
    session: &'a Session,
    file: &Url,
    found: &'f [Found],
) -> Vec<(Place<'a>, &'f Solution)> {
    let places = session.buffers.get(file).into_iter().flat_map(Buffer::places);
    let by_id: rustc_hash::FxHashMap<u64, &Found> =
        found.iter().map(|found| (found.id, found)).collect();
    let located = places.filter_map(|place| {
        let found = by_id.get(&place.slot.id).filter(|found| found.key == place.slot.key)?;
        Some((place, &found.solution))
    });
    located.collect()
}

fn report(session: &Session, outcome: &str, result: Result<String, String>) {
    match result {
        Ok(done) => session.editor.inform(format!("{outcome} {done}")),
        Err(complaint) => session.editor.complain(format!("{outcome} {complaint}")),
    }
}
