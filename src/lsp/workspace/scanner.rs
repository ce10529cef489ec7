//! The thread that walks the workspace and watches it. The server does its own watching, so that
//! this works with every editor.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use ignore::WalkBuilder;
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tower_lsp::lsp_types::Url;

use super::disk::{DiskFile, is_candidate};
use super::path_of;
use crate::config::{self, Settings};
use crate::lsp::session::{Handle, Session};

/// How long a burst of changes, such as one save, is given to finish.
const SETTLING: Duration = Duration::from_millis(50);
/// The system's watches are shared with other programs, and a workspace can be a whole home folder.
const MOST_WATCHED: usize = 4096;

pub(super) enum Order {
    /// Start afresh with these roots and the editor's settings.
    Scan(BTreeSet<PathBuf>, Box<Settings>),
    Changed(Vec<PathBuf>),
    /// Watch the folders above a file for settings.
    WatchAbove(Url),
}

pub(super) struct Scanner(Sender<Order>);

struct Walker {
    session: Handle,
    /// `None` if the system has no watcher to spare.
    watcher: Option<RecommendedWatcher>,
    settings: Settings,
    /// What the walk has reached: ignored and hidden folders are neither read nor watched.
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Scanner {
    pub(super) fn spawn(session: Handle) -> Self {
        let (sender, orders) = mpsc::channel();
        let (changes, reloads) = (sender.clone(), session.clone());
        let on_change = move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => reloads.tell(Session::reload_settings),
            Ok(event) => _ = changes.send(Order::Changed(changed_paths(event))),
            Err(_) => {}
        };
        thread::spawn(move || {
            let config = Config::default().with_event_kinds(EventKindMask::CORE);
            let watcher = RecommendedWatcher::new(on_change, config).ok();
            let (settings, folders, files) = Default::default();
            Walker { session, watcher, settings, folders, files }.run(&orders);
        });
        Self(sender)
    }

    pub(super) fn send(&self, order: Order) {
        _ = self.0.send(order);
    }
}

impl Walker {
    fn run(mut self, orders: &Receiver<Order>) {
        while let Ok(first) = orders.recv() {
            if matches!(first, Order::Changed(_)) {
                thread::sleep(SETTLING);
            }
            let (mut changed, mut roots) = (BTreeSet::new(), None);
            for order in [first].into_iter().chain(orders.try_iter()) {
                match order {
                    Order::Scan(new, settings) => (roots, self.settings) = (Some(new), *settings),
                    Order::Changed(paths) => changed.extend(paths),
                    Order::WatchAbove(file) => self.watch_above(file),
                }
            }
            if let Some(roots) = roots {
                self.rescan(Path::new(""), &roots);
            }
            self.follow(&changed);
        }
    }

    fn follow(&mut self, changed: &BTreeSet<PathBuf>) {
        if changed.iter().any(|path| path.ends_with(config::FILE_NAME)) {
            self.session.tell(Session::reload_settings);
        }
        let matters = |path: &&PathBuf| {
            path.parent().is_some_and(|parent| self.folders.contains(parent))
                && (is_candidate(path) || self.folders.contains(*path) || path.is_dir())
        };
        let changed: Vec<&PathBuf> = changed.iter().filter(matters).collect();
        // A walk never ignores the path that it starts from, so ask each parent what it lists.
        let parents: BTreeSet<&Path> = changed.iter().filter_map(|path| path.parent()).collect();
        let list = |parent| WalkBuilder::new(parent).max_depth(Some(1)).build().flatten();
        let listed: BTreeSet<PathBuf> =
            parents.iter().flat_map(list).map(|e| e.into_path()).collect();
        for path in changed {
            self.rescan(path, listed.get(path));
        }
    }

    /// Replaces what is known under `scope` by what walks from `starts` find.
    fn rescan<'a>(&mut self, scope: &Path, starts: impl IntoIterator<Item = &'a PathBuf>) {
        let mut gone = take_under(&mut self.files, scope);
        take_under(&mut self.folders, scope);
        for entry in starts.into_iter().flat_map(|start| WalkBuilder::new(start).build()).flatten()
        {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let path = entry.into_path();
            if is_folder {
                if self.folders.len() < MOST_WATCHED {
                    self.watch(&path);
                }
                self.folders.insert(path);
            } else if is_candidate(&path) && path.is_file() && !self.files.contains(&path) {
                gone.remove(&path);
                self.report(&path, true);
                self.files.insert(path);
            }
        }
        gone.iter().for_each(|path| self.report(path, false));
    }

    fn report(&self, path: &Path, exists: bool) {
        let Ok(file) = Url::from_file_path(path) else { return };
        let found = exists.then(|| DiskFile::read(path, &file, &self.settings)).flatten();
        self.session.tell(|session| session.read_from_disk(file, found));
    }

    fn watch_above(&mut self, file: Url) {
        let Some(path) = path_of(&file) else { return };
        path.ancestors().skip(1).for_each(|folder| self.watch(folder));
        // The settings may have changed between their reading and now.
        self.session.tell(|session| session.reload_settings_of(file));
    }

    /// A folder that cannot be watched is still read once.
    fn watch(&mut self, folder: &Path) {
        if let Some(watcher) = &mut self.watcher {
            _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

/// Some systems report a folder as modified whenever its files are, which is no news.
fn changed_paths(Event { kind, mut paths, .. }: Event) -> Vec<PathBuf> {
    if kind.is_modify() && !matches!(kind, EventKind::Modify(ModifyKind::Name(_))) {
        paths.retain(|path| !path.is_dir());
    }
    paths
}

fn take_under(paths: &mut BTreeSet<PathBuf>, scope: &Path) -> BTreeSet<PathBuf> {
    let from_scope = paths.range(scope.to_path_buf()..);
    let under: BTreeSet<_> =
        from_scope.take_while(|path| path.starts_with(scope)).cloned().collect();
    under.iter().for_each(|path| _ = paths.remove(path));
    under
}
