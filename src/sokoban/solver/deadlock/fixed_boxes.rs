//! Boxes that can never move again are walls, and may shut the others out of their targets.
//!
//! Such boxes are on targets themselves, or the position would be dead already. Few different sets
//! of them occur, so what each set does to the maze is worked out once and cached.

use super::super::context::DirectionTables;
use super::super::reachable_targets::{Detail, ReachableTargets, Targets, can_all_be_placed};
use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, BoxMoves, Maze, Position, Positions, stuck_boxes};

/// The cache starts afresh at this many table entries.
const MOST_ENTRIES: usize = 1 << 20;

/// The most words of `undeliverable` groups that one set of fixed boxes may have.
const MOST_GROUP_WORDS: usize = 2048;

pub(super) struct FixedBoxes<const N: usize> {
    box_moves: BoxMoves<N>,
    reachable: ReachableTargets,
    known: Positions<N>,
    /// For each known set of fixed boxes, the targets within reach of each spot.
    reach: Vec<Targets>,
    /// For each known set, the targets that no box could be the last to arrive on, by the region
    /// in which the player ends. The boxes of one of these groups must be in place already.
    undeliverable: Vec<Vec<Bits<N>>>,
    memory: Memory,
    lease: Lease,
}

impl<const N: usize> FixedBoxes<N> {
    pub(super) fn new(maze: &Maze<N>, memory: &Memory) -> Self {
        Self {
            box_moves: BoxMoves::new(maze),
            reachable: ReachableTargets::default(),
            known: Positions::new(memory),
            reach: Vec::new(),
            undeliverable: Vec::new(),
            memory: memory.clone(),
            lease: memory.lease(),
        }
    }

    /// Whether the other boxes cannot fill the other targets with `fixed` standing as walls.
    pub(super) fn block_targets(
        &mut self,
        tables: &DirectionTables<N>,
        fixed: &Bits<N>,
        boxes: &Bits<N>,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        if self.reach.len() >= MOST_ENTRIES {
            *self = Self::new(&self.box_moves.maze, &self.memory);
        }
        // The player does not matter here, so the table is used as a set of box sets.
        let (number, is_new) = self.known.insert(&Position { boxes: *fixed, player: 0 })?;
        let spots = self.box_moves.maze.spots();
        if is_new {
            self.analyse(tables, fixed)?;
            *nodes += spots as u64 / 2;
        }
        let reach = &self.reach[number as usize * spots..][..spots];
        Ok(!self.undeliverable[number as usize].iter().any(|group| group.is_within(boxes))
            || !can_all_be_placed((*boxes - *fixed).into_iter().map(|spot| reach[spot])))
    }

    /// Adds the entries of `reach` and `undeliverable` for a new set.
    fn analyse(&mut self, tables: &DirectionTables<N>, fixed: &Bits<N>) -> Result<(), Limit> {
        let spots = self.box_moves.maze.spots();
        let targets = tables.targets - *fixed;
        self.box_moves.set_boxes(fixed);
        self.reachable.trace(
            &mut self.box_moves,
            tables.play,
            &targets,
            Detail::worth_having(&targets),
        );
        self.lease.reserve(&mut self.reach, spots)?;
        self.reach.extend((0..spots).map(|spot| self.reachable.at(spot)));
        let mut walled = self.box_moves.maze.clone();
        walled.floor -= *fixed;
        let mut groups = Vec::new();
        for region in walled.regions(walled.floor - targets) {
            // Played backwards from the end, these boxes could never leave their targets.
            let group =
                stuck_boxes(&walled, tables.play.opposite(), &walled.floor, targets, region);
            // An empty group asks for nothing. So do too many regions, which would take long to
            // try.
            if group.is_empty() || groups.len() * N >= MOST_GROUP_WORDS {
                groups = vec![Bits::EMPTY];
                break;
            }
            groups.push(group);
        }
        self.lease.grow(groups.capacity() * size_of::<Bits<N>>())?;
        self.lease.push(&mut self.undeliverable, groups)
    }
}
