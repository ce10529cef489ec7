//! The one table in which every search records its visits, so that any forward search can meet any
//! backward one, even one that has since been dropped.
//!
//! A visit keeps the move that led to it, so the path back to a *root*, a position where a search
//! starts, can be rebuilt. The table holds digests alone, to stay small. A false match gives a path
//! that does not replay, and is ignored.
//!
//! When it is full it forgets everything, since the searches have moved on and need the room for
//! where they are now. A visit is recorded only after its parent's, so each leads back to a root.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashSet;

use crate::budget::{Lease, Memory};
use crate::sokoban::engine::{PlayDirection, Position};

/// The table is in parts with a lock each, so that threads seldom wait for each other.
const SHARDS: usize = 16;

pub(super) struct MeetingTable {
    shards: [Mutex<Shard>; SHARDS],
    /// For each shard.
    most_visits: usize,
    /// How often the table has forgotten everything. It changes only while all shards are locked.
    era: AtomicU32,
}

struct Shard {
    visits: Vec<Visit>,
    used: usize,
    lease: Lease,
}

/// A position, and the move that first led to it. A root's move changes nothing.
#[derive(Clone, Copy, Default)]
struct Visit {
    digest: u64,
    from: u16,
    to: u16,
    player_before: u16,
    /// `None` marks an empty slot.
    play: Option<PlayDirection>,
}

/// What the table makes of a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// The other direction has been there.
    Met,
    /// It has not.
    Alone,
    /// It has not, and the visit was not recorded because its parent has been forgotten.
    Orphaned,
}

impl MeetingTable {
    pub(super) fn new(memory: &Memory) -> Self {
        let shard = |_| Mutex::new(Shard { visits: Vec::new(), used: 0, lease: memory.lease() });
        // Three quarters of the memory are left to the searches themselves.
        let most_visits = memory.available() / 4 / SHARDS / size_of::<Visit>();
        Self { shards: std::array::from_fn(shard), most_visits, era: AtomicU32::new(0) }
    }

    pub(super) fn add_root<const N: usize>(&self, play: PlayDirection, root: &Position<N>) {
        self.record(Visit::new(play, root, root), None);
    }

    /// Records that a search got from `parent` to `position`.
    pub(super) fn visit<const N: usize>(
        &self,
        play: PlayDirection,
        parent: &Position<N>,
        position: &Position<N>,
    ) -> Arrival {
        self.record(Visit::new(play, parent, position), Some(parent.digest()))
    }

    fn record(&self, visit: Visit, parent: Option<u64>) -> Arrival {
        let era = self.era.load(Relaxed);
        // Until the table first forgets, no parent need be looked up.
        let has_parent = era == 0 || parent.is_none_or(|parent| self.has(visit.play, parent));
        let mut shard = self.shard(visit.digest);
        match shard.find(visit.digest) {
            Some(earlier) if earlier.play == visit.play => return Arrival::Alone,
            Some(_) => return Arrival::Met,
            None if !has_parent || self.era.load(Relaxed) != era => return Arrival::Orphaned,
            None => {}
        }
        if shard.add(visit, self.most_visits).is_none() {
            drop(shard);
            self.forget(era);
        }
        Arrival::Alone
    }

    fn has(&self, play: Option<PlayDirection>, digest: u64) -> bool {
        self.shard(digest).find(digest).is_some_and(|visit| visit.play == play)
    }

    /// Ends the era, unless another thread has just done so.
    #[cold]
    fn forget(&self, era: u32) {
        // Every thread takes the locks in one order, so no two can wait for each other.
        let shards = Vec::from_iter((0..SHARDS as u64).map(|index| self.shard(index)));
        if self.era.compare_exchange(era, era.saturating_add(1), Relaxed, Relaxed).is_ok() {
            for mut shard in shards.into_iter().filter(|shard| shard.used > 0) {
                shard.visits.fill(Visit::default());
                shard.used = 0;
            }
        }
    }

    /// The positions from this one back to the root of the search that was here first.
    pub(super) fn path_to_root<const N: usize>(
        &self,
        position: &Position<N>,
    ) -> Option<Vec<Position<N>>> {
        let mut path = Vec::new();
        let mut here = *position;
        let mut passed = FxHashSet::default();
        // A root leads to itself, which ends the loop; so does a circle made by a false match.
        while passed.insert(here.digest()) {
            path.push(here);
            let visit = self.shard(here.digest()).find(here.digest())?;
            let boxes = if visit.from == visit.to {
                here.boxes
            } else {
                here.boxes.without(visit.to.into()).with(visit.from.into())
            };
            here = Position { boxes, player: visit.player_before.into() };
        }
        Some(path)
    }

    fn shard(&self, digest: u64) -> MutexGuard<'_, Shard> {
        self.shards[digest as usize % SHARDS].lock().expect("nothing panics under the lock")
    }
}

impl Visit {
    fn new<const N: usize>(
        play: PlayDirection,
        parent: &Position<N>,
        position: &Position<N>,
    ) -> Self {
        let moved =
            |a: &Position<N>, b: &Position<N>| (a.boxes - b.boxes).first().unwrap_or(0) as u16;
        Self {
            digest: position.digest(),
            from: moved(parent, position),
            to: moved(position, parent),
            player_before: parent.player as u16,
            play: Some(play),
        }
    }
}

impl Shard {
    fn find(&self, digest: u64) -> Option<Visit> {
        self.visits.get(self.slot(digest)).copied().filter(|visit| visit.play.is_some())
    }

    fn add(&mut self, visit: Visit, most: usize) -> Option<()> {
        if self.used >= self.visits.len() / 4 * 3 {
            let length = (self.visits.len() * 2).max(16).min(most);
            // Growing by less would not bring the table back under three quarters full.
            if length <= self.visits.len() + 4 {
                return None;
            }
            let empty = self.lease.filled(Visit::default(), length).ok()?;
            let old = std::mem::replace(&mut self.visits, empty);
            old.iter().filter(|visit| visit.play.is_some()).for_each(|&visit| self.put(visit));
            self.lease.shrink(size_of_val(&old[..]));
        }
        self.put(visit);
        self.used += 1;
        Some(())
    }

    fn put(&mut self, visit: Visit) {
        let slot = self.slot(visit.digest);
        self.visits[slot] = visit;
    }

    /// The slot that holds the digest, or the empty one where it belongs.
    fn slot(&self, digest: u64) -> usize {
        // Scales the digest to the length, which need not be a power of two.
        let mut slot = ((u128::from(digest) * self.visits.len() as u128) >> 64) as usize;
        let is_another = |visit: &Visit| visit.play.is_some() && visit.digest != digest;
        while self.visits.get(slot).is_some_and(is_another) {
            slot = if slot + 1 == self.visits.len() { 0 } else { slot + 1 };
        }
        slot
    }
}
