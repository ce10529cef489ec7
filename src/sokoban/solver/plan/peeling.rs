//! Takes boxes off a full board in an order in which they could have arrived.
//!
//! Playing against the plan's direction, a box may vanish once it can be taken to the *bases*,
//! the squares that boxes start from. Each box that vanishes uses one base up.

use super::super::course::{Course, Level};
use super::super::feeders::{Feeders, Targets, can_all_be_placed};
use crate::sokoban::engine::{Bits, Spot, Way, Yard};

/// How a plan orders the boxes that could vanish at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Peeling {
    /// Not at all: they may arrive in any order.
    Layers,
    /// One by one, so that the boxes which arrive first are least in the way.
    Sequence,
}

/// A board in the middle of being peeled.
#[derive(Clone, Copy)]
pub(super) struct Remains<const N: usize> {
    pub(super) boxes: Bits<N>,
    pub(super) bases: Bits<N>,
    pub(super) reach: Bits<N>,
}

pub(super) struct Peeler<const N: usize> {
    pub(super) seed: u64,
    peeling: Peeling,
    way: Way,
    yard: Yard<N>,
    all_bases: Vec<Spot>,
    /// The bases that each spot can be taken to on the empty board.
    feeders: Feeders,
    /// The boxes that can vanish, each with its bases and its distance from the nearest.
    ready: Vec<(Spot, Bits<N>, u16)>,
    depth: Vec<u16>,
}

impl<const N: usize> Peeler<N> {
    pub(super) fn new(level: &Level<N>, course: &Course<N>, peeling: Peeling, seed: u64) -> Self {
        let (mut yard, mut feeders) = (Yard::new(&level.maze), Feeders::default());
        feeders.trace(&mut yard, course.way, &course.targets);
        let depth = level.maze.walks_from(&course.targets);
        Self { seed, peeling,
            way: course.way,
            yard,
            all_bases: Vec::from_iter(course.targets),
            feeders,
            ready: Vec::new(),
            depth,
        }
    }

    /// Lets boxes vanish while any can, and reports each board on the way.
    pub(super) fn peel(
        &mut self,
        remains: &mut Remains<N>,
        sources: &Bits<N>,
        work: &mut u64,
        mut report: impl FnMut(Bits<N>),
    ) {
        self.ready.clear();
        loop {
            self.find_ready(remains, work);
            let before = remains.boxes;
            if self.peeling == Peeling::Sequence {
                self.put_best_last(remains, sources);
            }
            while let Some((spot, bases, _)) = self.ready.pop() {
                if let Some(base) = self.spare_base(remains, spot, &bases) {
                    (remains.boxes, remains.bases) =
                        (remains.boxes.without(spot), remains.bases.without(base));
                    if self.peeling == Peeling::Sequence {
                        break;
                    }
                }
            }
            if remains.boxes == before {
                return;
            }
            remains.reach =
                self.yard.maze.flood(remains.reach, &(self.yard.maze.floor - remains.boxes));
            report(remains.boxes);
        }
    }

    /// A box that can only be fed from a few bases has to wait: in real play those boxes will
    /// long since have been moved out of the way.
    fn find_ready(&mut self, remains: &Remains<N>, work: &mut u64) {
        let floor = self.yard.maze.floor;
        self.yard.set_boxes(&remains.boxes);
        let movable = self.yard.maze.movable(self.way, &remains.boxes, &remains.reach, &floor);
        let (mut untried, mut largest) =
            (remains.boxes - self.ready.iter().map(|ready| ready.0).collect(), None);
        for (side, boxes) in movable.into_iter().enumerate() {
            for spot in boxes & untried {
                untried.remove(spot);
                self.yard.toggle(spot);
                let (bases, distance) = self.bases_from(spot, side, &remains.bases, work);
                self.yard.toggle(spot);
                let count = bases.count();
                let k = [20, 11, 20, 99][(self.seed >> 8) as usize % 4];
                if count > 0
                    && (count * k > remains.bases.count() * 10
                        || count * k
                            > 10 * *largest
                                .get_or_insert_with(|| self.largest_basin(remains, work)))
                {
                    self.ready.push((spot, bases, distance));
                }
            }
        }
    }

    fn bases_from(
        &mut self,
        spot: Spot,
        side: usize,
        bases: &Bits<N>,
        work: &mut u64,
    ) -> (Bits<N>, u16) {
        let floor = self.yard.maze.floor;
        let landings = self.yard.landings(self.way, spot, side, &floor);
        *work += 4 + landings.len() as u64 / 2;
        let mut on_bases = landings.iter().filter(|at| bases.contains(at.spot)).peekable();
        let distance = on_bases.peek().map_or(0, |at| at.distance);
        (on_bases.map(|at| at.spot).collect(), distance)
    }

    /// The most bases that can feed any one of them.
    fn largest_basin(&mut self, remains: &Remains<N>, work: &mut u64) -> usize {
        let (mut untried, mut largest) = (remains.bases - remains.boxes, 0);
        while let Some(base) = untried.first() {
            untried.remove(base);
            let mut sides = self.yard.free_sides(base);
            while sides != 0 {
                let side = sides.trailing_zeros() as usize;
                sides &= !self.yard.effect(base, side).sides;
                let basin = self.bases_from(base, side, &remains.bases, work).0;
                untried -= basin;
                largest = largest.max(basin.count());
            }
        }
        largest
    }

    /// Parked boxes go first, then those that open the floor, and those in dead ends last.
    fn put_best_last(&mut self, remains: &Remains<N>, sources: &Bits<N>) {
        let mode = self.seed % 4; let seed = self.seed;
        let yard = &mut self.yard;
        self.ready.sort_by_cached_key(|&(spot, _, distance)| {
            yard.toggle(spot);
            let free = yard.free_sides(spot);
            let effect = yard.effect(spot, free.trailing_zeros() as usize);
            yard.toggle(spot);
            let walls = (0..4)
                .filter(|&side| !yard.maze.floor.contains(yard.maze.beside(spot, side)))
                .count() as u32;
            let _ = remains;
            match mode {
                0 => (
                    !sources.contains(spot),
                    effect.splits,
                    effect.cuts,
                    4 - walls,
                    free.count_ones(),
                    u16::MAX - distance,
                ),
                1 => {
                    (!sources.contains(spot), effect.splits, effect.cuts, 0, 0, u16::MAX - distance)
                }
                3 => (!sources.contains(spot), effect.splits, 0, 0, 0, ((spot as u64).wrapping_mul(seed | 1).wrapping_mul(0x9e3779b97f4a7c15) >> 48) as u16),
                _ => (!sources.contains(spot), effect.splits, 0, (walls < 3) as u32, 0, distance),
            }
        });
    }

    /// The base to use up: one that leaves a base for every other box.
    fn spare_base(&self, remains: &Remains<N>, spot: Spot, bases: &Bits<N>) -> Option<Spot> {
        let mut choices = Vec::from_iter(*bases & remains.bases);
        // Bases near the boxes that are left can feed them when nothing else can.
        choices.sort_by_key(|&base| {
            (
                remains.boxes.without(spot).contains(base),
                self.feeders.at(base).count_ones() as i32 * -super::super::tune(7, 1) as i32,
                self.depth[base],
            )
        });
        choices.into_iter().find(|&base| {
            self.are_matched(&remains.boxes.without(spot), &remains.bases.without(base))
        })
    }

    /// Whether each box can be taken to a base of its own on the empty board.
    pub(super) fn are_matched(&self, boxes: &Bits<N>, bases: &Bits<N>) -> bool {
        let unused = self.all_bases.iter().enumerate().filter(|(_, base)| bases.contains(**base));
        let unused = unused.fold(0, |all: Targets, (index, _)| all | 1 << (index % 64));
        self.all_bases.len() > 64
            || can_all_be_placed(boxes.into_iter().map(|spot| self.feeders.at(spot) & unused))
    }
}
