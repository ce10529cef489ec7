//! What is left of the script at each of its stages, at the prices that guide a beam search.

use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Spot};
use crate::sokoban::exact::Walks;
use crate::sokoban::optimizer::prices::{Link, Prices};
use crate::sokoban::optimizer::stretch::Stretch;

/// No approach counts as longer, not even one that cannot be made.
const LONGEST_APPROACH: u16 = 1000;

pub(super) struct Script {
    /// By stage: what it and the later ones cost with the chosen boxes out of the way, but for the
    /// walk to its own first move.
    pub(super) to_come: Vec<i32>,
    /// By stage and spot: the steps to where the stage begins.
    approaches: Vec<Vec<u16>>,
    _lease: Lease,
}

impl Script {
    pub(super) fn new<const N: usize>(
        stretch: &Stretch<N>,
        guide: &Prices,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let Stretch { maze, play, stages, .. } = stretch;
        let mut lease = budget.memory().lease();
        lease.grow(stages.len() * maze.spots() * size_of::<u16>())?;
        let mut to_come = vec![0; stages.len()];
        let mut approaches = Vec::new();
        let mut boxes = maze.boxes - stretch.chosen;
        for (number, stage) in stages.iter().enumerate() {
            budget.spend(2)?;
            approaches.push(match stretch.start_of(stage.start) {
                Some((stand, _)) => maze.walks_from(&Bits::single(stand)),
                None => vec![0; maze.spots()],
            });
            for index in stage.clone() {
                let by = stretch.moves[index];
                let (after, player) = by.apply(maze, *play, &boxes);
                boxes = after;
                let next = if index + 1 < stage.end { index + 1 } else { stages[number + 1].start };
                let link = stretch.start_of(next).map_or(0, |(stand, next_box)| {
                    let walk = Walks::between(maze, maze.floor - boxes, player, stand).unwrap_or(0);
                    let last_box = maze.moved(*play, by.spot, by.side);
                    guide.of_link(Link { last_box, walk, next_box })
                });
                to_come[number] += (guide.push + link) as i32;
            }
        }
        for number in (1..stages.len()).rev() {
            to_come[number - 1] += to_come[number];
        }
        Ok(Self { to_come, approaches, _lease: lease })
    }

    #[inline]
    pub(super) fn approach(&self, stage: usize, from: Spot) -> i32 {
        self.approaches[stage][from].min(LONGEST_APPROACH).into()
    }
}
