//! The level files of the workspace as they are on disk, and which levels are twins.

mod disk;
mod scanner;
mod twins;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use tower_lsp::lsp_types::{FileEvent, Url};

use super::document::Buffer;
use super::session::Handle;
use crate::config::Settings;
pub(super) use disk::DiskFile;
use scanner::{Order, Scanner};
use twins::Twins;

pub(super) struct Workspace {
    roots: BTreeSet<PathBuf>,
    files: BTreeMap<Url, DiskFile>,
    twins: Twins,
    scanner: Scanner,
}

/// One spelling for each file, since editors differ in what they escape.
pub(super) fn identity(uri: &Url) -> Url {
    let respelled = path_of(uri).and_then(|path| Url::from_file_path(path).ok());
    respelled.unwrap_or_else(|| uri.clone())
}

/// `None` unless it names a file on disk. Other schemes can have paths too.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// The last part of a file's address, for messages.
pub(super) fn file_name(uri: &Url) -> String {
    let name = path_of(uri).and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    name.unwrap_or_else(|| uri.path().rsplit('/').next().unwrap_or_default().into())
}

impl Workspace {
    pub(super) fn new(session: Handle) -> Self {
        let scanner = Scanner::spawn(session);
        Self { roots: BTreeSet::new(), files: BTreeMap::new(), twins: Twins::default(), scanner }
    }

    pub(super) fn change_roots(&mut self, added: Vec<Url>, removed: &[Url]) {
        removed.iter().filter_map(path_of).for_each(|root| _ = self.roots.remove(&root));
        self.roots.extend(added.iter().filter_map(path_of));
    }

    /// Reads every level file under the roots, in the background.
    pub(super) fn scan(&self, settings: &Settings) {
        self.scanner.send(Order::Scan(self.roots.clone(), Box::new(settings.clone())));
    }

    /// Looks again at files that the editor says have changed.
    pub(super) fn recheck(&self, changes: Vec<FileEvent>) {
        let paths = changes.iter().filter_map(|change| path_of(&change.uri));
        self.scanner.send(Order::Changed(paths.collect()));
    }

    /// Watches the folders in which a settings file would apply to this file.
    pub(super) fn watch_settings_of(&self, file: &Url) {
        self.scanner.send(Order::WatchAbove(file.clone()));
    }

    pub(super) fn store(&mut self, file: &Url, found: Option<DiskFile>) {
        match found {
            Some(found) => self.files.insert(file.clone(), found),
            None => self.files.remove(file),
        };
    }

    pub(super) fn file(&self, file: &Url) -> Option<&DiskFile> {
        self.files.get(file)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&Url, &DiskFile)> {
        self.files.iter()
    }

    /// Indexes a file as it is in the editor, or else on disk. Gives the files that share a level
    /// with it, or did until now.
    pub(super) fn index(&mut self, file: &Url, open: Option<&Buffer>) -> BTreeSet<Url> {
        let prints = match (open, self.files.get(file)) {
            (Some(buffer), _) => buffer.slots.iter().map(|slot| slot.fingerprint).collect(),
            (None, Some(on_disk)) => on_disk.levels.iter().map(|level| level.fingerprint).collect(),
            (None, None) => Vec::new(),
        };
        self.twins.enter(file, prints)
    }
}
