//! Estimates of what it costs to take each chosen box to each target, walks included.
//!
//! They rank the positions of a beam search, and are not bounds. A box's *state* is its spot and
//! the side that it was last moved from, as `4 * spot + side`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Plan;
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot};
use crate::sokoban::exact::Walks;
use crate::sokoban::optimizer::stretch::Stretch;

/// The cost of a haul that cannot be made. A sum over all chosen boxes does not overflow.
pub(super) const FAR: i32 = 1 << 22;

const NO_WAY: u16 = u16::MAX;

pub(super) struct Hauls {
    pub(super) targets: Vec<Spot>,
    /// By state and target: the cost if the player goes on with the box right now.
    in_hand: Vec<i32>,
    /// The cost if the player has to come back for it. Without that, a position would lose rank
    /// just when the player makes the walk back that all its rivals have still to make.
    waiting: Vec<i32>,
    _lease: Lease,
}

/// The moves of a lone box, by state.
struct Ways {
    /// The state in which a move begins that ends in this one, if there is room for that move.
    before: Vec<Option<u32>>,
    /// The steps round the box from each of its sides.
    turns: Vec<[u16; 4]>,
}

impl Hauls {
    pub(super) fn new<const N: usize>(
        stretch: &Stretch<N>,
        plan: &Plan,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let maze = &stretch.maze;
        let targets = Vec::from_iter(stretch.targets);
        let mut lease = budget.memory().lease();
        let size = 4 * maze.spots() * targets.len();
        let (in_hand, waiting) = (lease.filled(FAR, size)?, lease.filled(FAR, size)?);
        // For the ways and the queue.
        lease.grow(4 * maze.spots() * 32)?;
        let mut hauls = Self { targets, in_hand, waiting, _lease: lease };
        let ways = Ways::new(maze, stretch.play, budget)?;
        for index in 0..hauls.targets.len() {
            budget.spend(maze.spots() as u64 / 32)?;
            let back = maze.walks_from(&Bits::single(hauls.targets[index]));
            hauls.measure(index, &ways, &back, plan);
        }
        Ok(hauls)
    }

    /// Dijkstra's algorithm backwards from one target. `back` has the walks from there.
    fn measure(&mut self, index: usize, ways: &Ways, back: &[u16], plan: &Plan) {
        let (count, target) = (self.targets.len(), self.targets[index]);
        let mut queue = BinaryHeap::new();
        for state in 4 * target..4 * target + 4 {
            self.in_hand[state * count + index] = 0;
            self.waiting[state * count + index] = 0;
            queue.push(Reverse((0, state as u32)));
        }
        let (walk, line) = (plan.guide.walk as i32, plan.guide.box_line as i32);
        while let Some(Reverse((cost, state))) = queue.pop() {
            let Some(before) = ways.before[state as usize] else { continue };
            if cost > self.in_hand[state as usize * count + index] {
                continue;
            }
            let (spot, cost) = (before as usize / 4, cost + plan.push);
            let waiting = cost + line + plan.visit + plan.step_back * i32::from(back[spot]);
            let turns = ways.turns[before as usize].into_iter().enumerate();
            for (side, steps) in turns.filter(|&(_, steps)| steps != NO_WAY) {
                let entry = (4 * spot + side) * count + index;
                self.waiting[entry] = self.waiting[entry].min(waiting);
                let cost = if steps == 0 { cost } else { cost + line + walk * i32::from(steps) };
                if cost < self.in_hand[entry] {
                    self.in_hand[entry] = cost;
                    queue.push(Reverse((cost, (4 * spot + side) as u32)));
                }
            }
        }
    }

    #[inline]
    pub(super) fn in_hand(&self, state: usize, target: usize) -> i32 {
        self.in_hand[state * self.targets.len() + target]
    }

    /// By target.
    #[inline]
    pub(super) fn waiting(&self, state: usize) -> &[i32] {
        &self.waiting[state * self.targets.len()..][..self.targets.len()]
    }

    /// Whether a box on this spot could reach any target.
    pub(super) fn is_live(&self, spot: Spot) -> bool {
        (0..4).any(|side| self.waiting(4 * spot + side).iter().any(|&cost| cost < FAR))
    }

    /// Lets pairs of boxes trade targets while that pays. `states` is by target.
    pub(super) fn trade(&self, states: &mut [u32]) {
        let mut has_traded = true;
        while std::mem::take(&mut has_traded) {
            for (a, b) in (0..states.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let [first, second] = [a, b].map(|at| self.waiting(states[at] as usize));
                if first[b] + second[a] < first[a] + second[b] {
                    states.swap(a, b);
                    has_traded = true;
                }
            }
        }
    }
}

impl Ways {
    fn new<const N: usize>(
        maze: &Maze<N>,
        play: PlayDirection,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let states = 4 * maze.spots();
        let mut ways = Self { before: vec![None; states], turns: vec![[NO_WAY; 4]; states] };
        let mut walks = Walks::new(maze);
        let is_floor = |spot| maze.floor.contains(spot);
        for (index, spot) in maze.floor.into_iter().enumerate() {
            if index % 16 == 0 {
                budget.spend(2)?;
            }
            let stands = [0, 1, 2, 3].map(|side| maze.beside(spot, side));
            let sides = stands.map(is_floor);
            let corners = [0, 1, 2, 3].map(|side| is_floor(maze.beside(stands[side], side + 1)));
            for side in (0..4).filter(|&side| sides[side]) {
                let to = maze.moved(play, spot, side);
                if !is_floor(to) || !is_floor(maze.beside(to, side)) {
                    continue;
                }
                ways.before[4 * to + side] = Some((4 * spot + side) as u32);
                let mut turns = tight_turns(side, sides, corners);
                if (0..4).any(|other| sides[other] && turns[other] == NO_WAY) {
                    let wanted = stands.into_iter().collect::<Bits<N>>() & maze.floor;
                    let free = maze.floor.without(spot);
                    let reached = wanted - walks.measure(maze, free, stands[side], wanted);
                    turns = stands
                        .map(|at| if reached.contains(at) { walks.to(at) as u16 } else { NO_WAY });
                }
                ways.turns[4 * spot + side] = turns;
            }
        }
        Ok(ways)
    }
}

/// The steps from one side of a box to each, on the eight squares round it. That is nearly always
/// enough, and far cheaper than a search. Each corner comes after the side with its index.
fn tight_turns(from: usize, sides: [bool; 4], corners: [bool; 4]) -> [u16; 4] {
    let mut turns = [NO_WAY; 4];
    turns[from] = 0;
    for way in [1, 3] {
        let mut side = from;
        for steps in [2, 4, 6] {
            let next = (side + way) % 4;
            if !sides[next] || !corners[if way == 1 { side } else { next }] {
                break;
            }
            turns[next] = turns[next].min(steps);
            side = next;
        }
    }
    turns
}
