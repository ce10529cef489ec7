//! A solution as a list of pushes. It takes a change only after playing it and pricing it.

use std::ops::Range;

use super::prices::{Link, NO_BOX, Prices};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot};
use crate::sokoban::exact::{Metric, Move, Walks};

/// Some times of a route, and other pushes to put in their place.
pub(super) type Change = (Range<usize>, Vec<Move>);

/// The layout after each of some pushes, and the walk before it.
type Played<const N: usize> = (Vec<Bits<N>>, Vec<u64>);

/// Time `t` is just before push `t`.
pub(super) struct Route<const N: usize> {
    pub(super) maze: Maze<N>,
    pub(super) pushes: Vec<Move>,
    /// The boxes at each time, the end included.
    pub(super) layouts: Vec<Bits<N>>,
    /// The length of the walk to each push.
    pub(super) walks: Vec<u64>,
    /// How many pushes the lease pays for.
    room: usize,
    lease: Lease,
}

impl<const N: usize> Route<N> {
    /// The pushes are legal.
    pub(super) fn new(maze: &Maze<N>, pushes: &[Move], budget: &Budget) -> Result<Self, Limit> {
        let mut route = Self {
            maze: maze.clone(),
            pushes: Vec::new(),
            layouts: vec![maze.boxes],
            walks: Vec::new(),
            room: 0,
            lease: budget.memory().lease(),
        };
        let played = route.play(0, pushes, &Prices::default(), 0, budget)?.ok_or(Limit::Fault)?;
        route.splice(0..0, pushes, played)?;
        Ok(route)
    }

    /// Becomes the same as another route of its maze.
    pub(super) fn copy(&mut self, other: &Self) -> Result<(), Limit> {
        self.make_room(other.len())?;
        self.pushes.clone_from(&other.pushes);
        self.layouts.clone_from(&other.layouts);
        self.walks.clone_from(&other.walks);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.pushes.len()
    }

    /// Where the player is at a time, before walking.
    pub(super) fn player(&self, time: usize) -> Spot {
        time.checked_sub(1).map_or(self.maze.player, |last| self.pushes[last].spot)
    }

    /// Where the box that was pushed last stands at a time.
    pub(super) fn last_box(&self, time: usize) -> Spot {
        let last = time.checked_sub(1).map(|last| self.pushes[last]);
        last.map_or(NO_BOX, |push| self.maze.moved(PlayDirection::Push, push.spot, push.side))
    }

    /// What comes between the push at `time` and the one before it.
    pub(super) fn link(&self, time: usize) -> Link {
        let next_box = self.pushes[time].spot;
        Link { last_box: self.last_box(time), walk: self.walks[time], next_box }
    }

    /// The price of some pushes and the walks to them.
    pub(super) fn price(&self, times: Range<usize>, prices: &Prices) -> u64 {
        times.map(|time| prices.of_push(self.link(time))).sum()
    }

    /// What the whole costs to an optimal search.
    pub(super) fn cost(&self, Metric { walk, push, box_line }: Metric) -> u64 {
        self.price(0..self.len(), &Prices { walk, push, box_line, ..Prices::default() })
    }

    /// Makes the change if it is legal, leads to the same layout and is no dearer.
    pub(super) fn offer(
        &mut self,
        (times, mut pushes): Change,
        prices: &Prices,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        if self.pushes[times.clone()] == pushes {
            return Ok(false);
        }
        // The walk to the next push changes too.
        pushes.extend(self.pushes.get(times.end));
        let times = times.start..self.len().min(times.end + 1);
        let ceiling = self.price(times.clone(), prices);
        let Some(played) = self.play(times.start, &pushes, prices, ceiling, budget)? else {
            return Ok(false);
        };
        let end = played.0.last().unwrap_or(&self.layouts[times.start]);
        // A level that starts solved still needs a push, so the route may not become empty.
        let is_solution =
            *end == self.layouts[times.end] && pushes.len() + self.len() > times.len();
        if is_solution {
            self.splice(times, &pushes, played)?;
        }
        Ok(is_solution)
    }

    /// The change that gives this route what another gained when it was changed from `before`.
    /// `None` if this one no longer passes the layouts at both ends of that.
    pub(super) fn change_like(&self, other: &Self, before: &[Move]) -> Option<Change> {
        let after = &other.pushes;
        let head = after.iter().zip(before).take_while(|(new, old)| new == old).count();
        let tails = after[head..].iter().rev().zip(before[head..].iter().rev());
        let tail = tails.take_while(|(new, old)| new == old).count();
        let nearest = |time: usize, expected: usize| {
            let same = (0..=self.len()).filter(|&at| self.layouts[at] == other.layouts[time]);
            same.min_by_key(|at| at.abs_diff(expected))
        };
        let start = nearest(head, head)?;
        let end = nearest(other.len() - tail, start + before.len() - head - tail)?;
        (start <= end).then(|| (start..end, after[head..other.len() - tail].to_vec()))
    }

    /// `None` unless the pushes are legal and cost no more than `ceiling`.
    fn play(
        &self,
        time: usize,
        pushes: &[Move],
        prices: &Prices,
        ceiling: u64,
        budget: &Budget,
    ) -> Result<Option<Played<N>>, Limit> {
        let mut boxes = self.layouts[time];
        let (mut player, mut last_box) = (self.player(time), self.last_box(time));
        let mut lease = budget.memory().lease();
        lease.grow(pushes.len() * size_of::<Bits<N>>())?;
        let mut layouts = Vec::with_capacity(pushes.len());
        let mut walks = Vec::with_capacity(pushes.len());
        let mut cost = 0;
        for &push in pushes {
            let Some(walk) = walk_to(&self.maze, PlayDirection::Push, &boxes, player, push) else {
                return Ok(None);
            };
            if walk > 0 {
                budget.check()?;
            }
            cost += prices.of_push(Link { last_box, walk, next_box: push.spot });
            if cost > ceiling {
                return Ok(None);
            }
            (boxes, player) = push.apply(&self.maze, PlayDirection::Push, &boxes);
            last_box = self.maze.moved(PlayDirection::Push, push.spot, push.side);
            layouts.push(boxes);
            walks.push(walk);
        }
        Ok(Some((layouts, walks)))
    }

    fn splice(
        &mut self,
        times: Range<usize>,
        pushes: &[Move],
        (layouts, walks): Played<N>,
    ) -> Result<(), Limit> {
        self.make_room(self.len() + pushes.len() - times.len())?;
        self.layouts.splice(times.start + 1..times.end + 1, layouts);
        self.walks.splice(times.clone(), walks);
        self.pushes.splice(times, pushes.iter().copied());
        Ok(())
    }

    fn make_room(&mut self, pushes: usize) -> Result<(), Limit> {
        if let Some(more) = pushes.checked_sub(self.room).filter(|&more| more > 0) {
            // The searches keep a few more tables with an entry for each push.
            self.lease.grow(more * (size_of::<Bits<N>>() + 128))?;
            self.layouts.reserve_exact(pushes + 1 - self.layouts.len());
            self.room = pushes;
        }
        Ok(())
    }
}

/// The length of the walk to a push or a pull, if it is legal.
#[inline]
pub(super) fn walk_to<const N: usize>(
    maze: &Maze<N>,
    play: PlayDirection,
    boxes: &Bits<N>,
    player: Spot,
    by: Move,
) -> Option<u64> {
    let to = maze.moved(play, by.spot, by.side);
    // A push needs room for the box, and a pull for the player.
    let room = if play == PlayDirection::Push { to } else { maze.beside(to, by.side) };
    if !boxes.contains(by.spot) || boxes.contains(room) {
        return None;
    }
    Walks::between(maze, maze.floor - *boxes, player, by.stand(maze))
}
