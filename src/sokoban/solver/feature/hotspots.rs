//! The feature that counts *hotspots*: boxes that keep another box from some target.
//!
//! Which spot blocks which is worked out once for the level, with a single box as the obstacle.

use std::sync::Arc;

use super::super::context::DirectionTables;
use super::super::reachable_targets::{Detail, ReachableTargets};
use super::{Child, Feature, Kind, LiftedBox, value};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, BoxMoves, Maze, Position};

/// The table is quadratic in the floor, so larger levels go without.
pub(super) const MOST_FLOOR: usize = 700;

pub(in super::super) struct HotspotTable<const N: usize> {
    /// By spot: the spots that lose a target when it is blocked, and the spots that block it.
    blocks: Vec<Bits<N>>,
    blocked_by: Vec<Bits<N>>,
    _lease: Lease,
}

impl<const N: usize> HotspotTable<N> {
    pub(in super::super) fn new(
        maze: &Maze<N>,
        tables: &DirectionTables<N>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut lease = budget.memory().lease();
        let mut blocks = lease.filled(Bits::EMPTY, maze.spots())?;
        let mut blocked_by = lease.filled(Bits::EMPTY, maze.spots())?;
        let spots = tables.distances.live - tables.targets;
        let mut box_moves = BoxMoves::new(maze);
        let detail = Detail::worth_having(&tables.targets);
        let mut open = ReachableTargets::default();
        let mut blocked = ReachableTargets::default();
        open.trace(&mut box_moves, tables.play, &tables.targets, detail);
        for blocker in spots {
            budget.check()?;
            box_moves.set_boxes(&Bits::single(blocker));
            blocked.trace(&mut box_moves, tables.play, &tables.targets, detail);
            let loses_a_target = |&spot: &usize| blocked.at(spot) != open.at(spot);
            for spot in spots.without(blocker).into_iter().filter(loses_a_target) {
                blocks[blocker].insert(spot);
                blocked_by[spot].insert(blocker);
            }
        }
        Ok(Self { blocks, blocked_by, _lease: lease })
    }
}

pub(super) struct Hotspots<const N: usize> {
    table: Arc<HotspotTable<N>>,
    /// The boxes that block at least one other, and at least two.
    once: Bits<N>,
    twice: Bits<N>,
}

impl<const N: usize> Hotspots<N> {
    pub(super) fn new(table: Arc<HotspotTable<N>>) -> Self {
        Self { table, once: Bits::EMPTY, twice: Bits::EMPTY }
    }
}

impl<const N: usize> Feature<N> for Hotspots<N> {
    fn measure(&mut self, _: &mut BoxMoves<N>, position: &Position<N>) -> Option<u16> {
        self.once = Bits::EMPTY;
        self.twice = Bits::EMPTY;
        for spot in position.boxes {
            let blockers = self.table.blocked_by[spot] & position.boxes;
            self.twice |= self.once & blockers;
            self.once |= blockers;
        }
        Some(value(self.once.count()))
    }

    fn rate(&mut self, lifted: &LiftedBox<N>, children: &mut [Child], kind: Kind) -> u64 {
        let HotspotTable { blocks, blocked_by, .. } = &*self.table;
        // A box that blocked only the lifted one is a hotspot no more.
        let blockers = (self.twice | (self.once - blocked_by[lifted.from])) & lifted.others;
        let count = blockers.count();
        let not_blocking = lifted.others - blockers;
        for child in children {
            let to = usize::from(child.to);
            let more = if blocked_by[to].meets(&not_blocking) {
                (blocked_by[to] & not_blocking).count()
            } else {
                0
            };
            let is_hotspot = blocks[to].meets(&lifted.others);
            child.values[kind] = value(count + more + usize::from(is_hotspot));
        }
        0
    }
}
