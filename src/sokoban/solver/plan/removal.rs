//! Takes boxes off a full board in an order in which they could have arrived.
//!
//! Playing against the plan's direction, a box may vanish once it can be taken to a *start square*,
//! a spot that a box of the real level starts from. Each box that vanishes uses one of them up.

use std::cmp::Reverse;

use super::super::context::SearchContext;
use super::super::reachable_targets::{Detail, ReachableTargets, Targets, can_all_be_placed};
use super::super::search::Work;
use super::style::{Order, Style};
use crate::budget::Limit;
use crate::random::Random;
use crate::sokoban::engine::{Bits, BoxMoves, PlayDirection, Spot};

/// A board from which some boxes have vanished, with the start squares not yet used up.
#[derive(Clone, Copy)]
pub(super) struct RelaxedBoard<const N: usize> {
    pub(super) boxes: Bits<N>,
    pub(super) starts: Bits<N>,
    pub(super) reach: Bits<N>,
}

pub(super) struct BoxRemover<const N: usize> {
    style: Style,
    play: PlayDirection,
    box_moves: BoxMoves<N>,
    all_starts: Bits<N>,
    /// Where the boxes stand on the full board.
    homes: Bits<N>,
    /// The start squares that each spot can be taken to on the empty board.
    reachable: ReachableTargets,
    removable: Vec<Removable<N>>,
}

/// A box that can vanish.
#[derive(Clone, Copy)]
struct Removable<const N: usize> {
    spot: Spot,
    /// The start squares that it can be taken to.
    starts: Bits<N>,
    /// To the nearest of them.
    distance: u16,
}

/// The box with the highest priority vanishes first. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_parked: bool,
    /// The regions that its going joins up.
    splits: u8,
    by_style: (u8, usize, u32, u16),
}

impl<const N: usize> BoxRemover<N> {
    pub(super) fn new(context: &SearchContext<N>, play: PlayDirection, style: Style) -> Self {
        let all_starts = context.tables(play).targets;
        let homes = context.tables(play.opposite()).targets;
        let mut box_moves = BoxMoves::new(&context.maze);
        let mut reachable = ReachableTargets::default();
        reachable.trace(&mut box_moves, play, &all_starts, Detail::Which);
        Self { style, play, box_moves, all_starts, homes, reachable, removable: Vec::new() }
    }

    /// Lets boxes vanish while any can, and reports each board on the way.
    pub(super) fn remove_boxes(
        &mut self,
        relaxed: &mut RelaxedBoard<N>,
        work: &mut Work,
        mut report: impl FnMut(Bits<N>),
    ) -> Result<(), Limit> {
        self.removable.clear();
        loop {
            self.find_removable(relaxed, work)?;
            let before = relaxed.boxes;
            let is_layered = self.style.order == Order::Layers;
            if !is_layered {
                self.put_best_last();
            }
            // A whole layer vanishes at once. In any other order, one box does.
            while (is_layered || relaxed.boxes == before)
                && let Some(removable) = self.removable.pop()
            {
                work.spend(2 + self.removable.len() as u64 / 4)?;
                if let Some(start) = self.spare_start(relaxed, &removable) {
                    relaxed.boxes.remove(removable.spot);
                    relaxed.starts.remove(start);
                }
            }
            if relaxed.boxes == before {
                return Ok(());
            }
            let maze = &self.box_moves.maze;
            relaxed.reach = maze.flood(relaxed.reach, &(maze.floor - relaxed.boxes));
            report(relaxed.boxes);
        }
    }

    /// Lists the boxes that can vanish. One that could only come from a few of the start squares
    /// has to wait: in real play those boxes will long since have been moved out of the way.
    fn find_removable(&mut self, relaxed: &RelaxedBoard<N>, work: &mut Work) -> Result<(), Limit> {
        let maze = &self.box_moves.maze;
        let movable = maze.movable(self.play, &relaxed.boxes, &relaxed.reach, &maze.floor);
        let mut untried =
            relaxed.boxes - self.removable.iter().map(|removable| removable.spot).collect();
        let mut largest = None;
        self.box_moves.set_boxes(&relaxed.boxes);
        for (side, boxes) in movable.into_iter().enumerate() {
            for spot in boxes & untried {
                untried.remove(spot);
                self.box_moves.toggle(spot);
                let removable = self.starts_from(spot, side, &relaxed.starts, work)?;
                self.box_moves.toggle(spot);
                // The box may go if the largest group is smaller than this. Finding that group is
                // dear, so it is put off until the answer matters.
                let enough_for =
                    (removable.starts.count() * 100).div_ceil(self.style.least_percent);
                if enough_for > 0 && enough_for <= relaxed.starts.count() && largest.is_none() {
                    largest = Some(self.largest_group(relaxed, work)?);
                }
                if enough_for > largest.unwrap_or(relaxed.starts.count()) {
                    self.removable.push(removable);
                }
            }
        }
        Ok(())
    }

    fn starts_from(
        &mut self,
        spot: Spot,
        side: usize,
        starts: &Bits<N>,
        work: &mut Work,
    ) -> Result<Removable<N>, Limit> {
        let floor = self.box_moves.maze.floor;
        let landings = self.box_moves.landings(self.play, spot, side, &floor);
        work.spend(4 + landings.len() as u64 / 2)?;
        let mut on_starts = landings.iter().filter(|at| starts.contains(at.spot)).peekable();
        let distance = on_starts.peek().map_or(0, |at| at.distance);
        Ok(Removable { spot, starts: on_starts.map(|at| at.spot).collect(), distance })
    }

    /// The most start squares from which boxes can be brought to any one of them.
    fn largest_group(
        &mut self,
        relaxed: &RelaxedBoard<N>,
        work: &mut Work,
    ) -> Result<usize, Limit> {
        let mut untried = relaxed.starts - relaxed.boxes;
        let mut largest = 0;
        while let Some(start) = untried.first() {
            untried.remove(start);
            let mut sides = self.box_moves.free_sides(start);
            while sides != 0 {
                let side = sides.trailing_zeros() as usize;
                sides &= !self.box_moves.effect(start, side).sides;
                let group = self.starts_from(start, side, &relaxed.starts, work)?.starts;
                untried -= group;
                largest = largest.max(group.count());
            }
        }
        Ok(largest)
    }

    /// Sorts the removable boxes by priority. Equals keep their order.
    fn put_best_last(&mut self) {
        if self.removable.len() < 2 {
            return;
        }
        let removable = std::mem::take(&mut self.removable);
        let mut order =
            Vec::from_iter(removable.iter().map(|removable| self.priority(removable)).zip(0..));
        sort_priorities(&mut order);
        self.removable.extend(order.iter().map(|&(_, index)| removable[index]));
    }

    /// Parked boxes go first, then those that open the floor, then by the style.
    fn priority(&mut self, &Removable { spot, distance, .. }: &Removable<N>) -> Priority {
        self.box_moves.toggle(spot);
        let free = self.box_moves.free_sides(spot);
        let effect = self.box_moves.effect(spot, free.trailing_zeros() as usize);
        self.box_moves.toggle(spot);
        let maze = &self.box_moves.maze;
        let floors = (0..4).filter(|&side| maze.floor.contains(maze.beside(spot, side))).count();
        let nearness = !distance;
        let by_style = match self.style.order {
            Order::Layers | Order::Exposed => (effect.cuts, floors, free.count_ones(), nearness),
            Order::Nearest => (effect.cuts, 0, 0, nearness),
            Order::Farthest => (0, floors.min(2), 0, distance),
            Order::Shuffled(seed) => (0, 0, 0, Random::new(seed ^ spot as u64).next() as u16),
        };
        Priority { is_parked: !self.homes.contains(spot), splits: effect.splits, by_style }
    }

    /// The start square to use up: one that leaves one for every other box. A square with a box on
    /// it is kept for that box, and one cut off from the others for when nothing else is left.
    fn spare_start(&self, relaxed: &RelaxedBoard<N>, removable: &Removable<N>) -> Option<Spot> {
        let others = relaxed.boxes.without(removable.spot);
        let choice =
            |start| (others.contains(start), Reverse(self.reachable.at(start).count_ones()), start);
        let mut choices =
            Vec::from_iter((removable.starts & relaxed.starts).into_iter().map(choice));
        sort_choices(&mut choices);
        let mut in_order = choices.into_iter().map(|(.., start)| start);
        in_order.find(|&start| self.are_matched(&others, &relaxed.starts.without(start)))
    }

    /// Whether each box can be taken to a start square of its own on the empty board. Past the
    /// size of a set of targets it is assumed so.
    pub(super) fn are_matched(&self, boxes: &Bits<N>, starts: &Bits<N>) -> bool {
        if self.all_starts.count() > Targets::BITS as usize {
            return true;
        }
        let unused =
            self.all_starts.into_iter().enumerate().filter(|&(_, start)| starts.contains(start));
        let unused = unused.fold(0, |all: Targets, (index, _)| all | 1 << index);
        can_all_be_placed(boxes.into_iter().map(|spot| self.reachable.at(spot) & unused))
    }
}

// The sorts stand outside `BoxRemover<N>`, so that they are compiled once and not for each `N`.

fn sort_priorities(order: &mut [(Priority, usize)]) {
    order.sort_unstable();
}

fn sort_choices(choices: &mut [(bool, Reverse<u32>, Spot)]) {
    choices.sort_unstable();
}
