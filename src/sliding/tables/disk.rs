//! Keeps large tables in the user's cache folder. A file is the table and then its checksum. It
//! appears only by renaming, and one that fails the check counts as absent.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;

use etcetera::BaseStrategy;
use memmap2::{Mmap, MmapOptions};

use super::Group;
use super::store::wait_for;
use crate::budget::{Budget, Limit};

/// Part of every file's name. Raise it when the numbering of entries changes.
const FORMAT: u32 = 1;

/// Bytes checked or written between two looks at the budget.
const SLICE: usize = 8 << 20;

#[derive(Clone, Debug)]
pub(in crate::sliding) struct Folder(pub(super) PathBuf);

impl Folder {
    /// `None` if the user has no home folder.
    pub(in crate::sliding) fn in_cache() -> Option<Self> {
        let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
        Some(Self(cache.join("puzzle-ls").join("tables")))
    }

    /// The table's `bytes`, if they are there and whole.
    pub(super) fn load(
        &self,
        group: Group,
        bytes: usize,
        budget: &Budget,
    ) -> Result<Option<Mmap>, Limit> {
        let Ok(map) = self.map(group, bytes + size_of::<u32>()) else { return Ok(None) };
        let (table, stored) = map.split_at(bytes);
        let mut checksum = checksum(group);
        for slice in table.chunks(SLICE) {
            budget.check()?;
            checksum.update(slice);
        }
        Ok((checksum.finalize().to_le_bytes() == stored).then_some(map))
    }

    /// Waits until no other process is building the table, and keeps them out while the file is
    /// open. `None` if the folder cannot be written.
    pub(super) fn lock(&self, group: Group, budget: &Budget) -> Result<Option<File>, Limit> {
        let file =
            fs::create_dir_all(&self.0).and_then(|()| File::create(self.path(group, "lock")));
        let Ok(file) = file else { return Ok(None) };
        let attempt = || match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            other => Some(other.is_ok()),
        };
        Ok(wait_for(attempt, budget)?.then_some(file))
    }

    /// Call it holding the lock. Nothing is flushed to the device: the checksum catches a crash.
    pub(super) fn save(&self, group: Group, table: &[u8]) -> io::Result<()> {
        let part = self.path(group, "part");
        let mut checksum = checksum(group);
        checksum.update(table);
        let write = || {
            let mut file = File::create(&part)?;
            file.write_all(table)?;
            file.write_all(&checksum.finalize().to_le_bytes())
        };
        let saved = write().and_then(|()| fs::rename(&part, self.path(group, "table")));
        saved.or_else(|error| fs::remove_file(&part).and(Err(error)))
    }

    pub(super) fn path(&self, group: Group, extension: &str) -> PathBuf {
        self.0.join(format!("{}.{extension}", name(group)))
    }

    fn map(&self, group: Group, length: usize) -> io::Result<Mmap> {
        let file = File::open(self.path(group, "table"))?;
        if file.metadata()?.len() != length as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        // SAFETY: a table's file is replaced by renaming and never changed in place.
        unsafe { MmapOptions::new().populate().map(&file) }
    }
}

fn name(Group { shape, homes, blank_home }: Group) -> String {
    format!("v{FORMAT}-{}x{}-{blank_home}-{homes:x}", shape.width, shape.height)
}

/// It begins with the name, so that one table cannot pass for another.
fn checksum(group: Group) -> crc32fast::Hasher {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name(group).as_bytes());
    checksum
}
