//! A height for each spot, by which pushes can be charged for the walks that they make necessary.
//!
//! Let neighbouring spots differ in height by at most one step. A walk is then at least as long as
//! the height that it gains, and the player must regain on foot whatever height is lost in pushing.
//! So if each push costs one step plus the height that it loses, the cheapest matching at those
//! costs, plus the rise from the player's spot to the last one, is a lower bound on the moves.
//!
//! Any such heights give a true bound. The best are the dual solution of a linear program, in
//! which boxes flow to the goals, the player flows along with each push, and walks close the gaps.
//! It is solved roughly, by the primal-dual method of Chambolle and Pock (2011). Rounding errors
//! can only weaken the bound, since the heights are made whole and gentle afterwards.

use crate::budget::{Budget, Limit};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot};

/// The height that one step may gain. Heights are finer than steps, since the best are fractions.
pub(super) const STEP: i32 = 16;

/// News crosses the maze by about a spot a round, and must do so many times.
const ROUNDS_A_SPOT: usize = 8;

/// The most updates of a flow in all rounds, which take some milliseconds.
const MOST_UPDATES: usize = 5_000_000;

/// How much faster heights change than flows. They have further to go.
const HASTE: f32 = 3.0;

pub(super) struct Potential {
    pub(super) heights: Vec<i32>,
    /// The height at which the player starts, and the least at which a last push can end.
    pub(super) start: i32,
    pub(super) end: i32,
}

/// The ways in which the player and the boxes can flow.
struct Network {
    /// From and to.
    walks: Vec<[u16; 2]>,
    /// Where the player stands, where the box stands and where it goes.
    pushes: Vec<[u16; 3]>,
    /// Where the player may stop.
    ends: Vec<u16>,
    /// By spot: what flows out of it at the start, less what must be there at the end.
    players: Vec<f32>,
    boxes: Vec<f32>,
}

impl Potential {
    /// A box is only ever on `live`.
    pub(super) fn new<const N: usize>(
        maze: &Maze<N>,
        live: &Bits<N>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut lease = budget.memory().lease();
        lease.grow(256 * maze.spots())?;
        let network = Network::new(maze, live);
        let rounds = ROUNDS_A_SPOT * maze.floor.count();
        let heights = network.made_gentle(&network.solve(rounds, budget)?, budget)?;
        let end = network.ends.iter().map(|&spot| heights[usize::from(spot)]).min();
        Ok(Self { start: heights[maze.player], end: end.unwrap_or(0), heights })
    }

    /// The cost of a push that takes the player between these spots. It is never negative.
    pub(super) fn of_push(&self, from: Spot, to: Spot) -> i32 {
        STEP + self.heights[from] - self.heights[to]
    }
}

impl Network {
    fn new<const N: usize>(maze: &Maze<N>, live: &Bits<N>) -> Self {
        let count = |set: &Bits<N>, spot| f32::from(set.contains(spot));
        let boxes = (0..maze.spots()).map(|at| count(&maze.boxes, at) - count(&maze.goals, at));
        let players = (0..maze.spots()).map(|spot| f32::from(spot == maze.player)).collect();
        let (mut walks, mut pushes, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for spot in maze.floor {
            for side in (0..4).filter(|&side| maze.floor.contains(maze.beside(spot, side))) {
                let (stand, to) =
                    (maze.beside(spot, side), maze.moved(PlayDirection::Push, spot, side));
                walks.push([stand, spot].map(|at| at as u16));
                if live.contains(spot) && live.contains(to) {
                    pushes.push([stand, spot, to].map(|at| at as u16));
                    let is_last = maze.goals.contains(to) && !maze.goals.contains(spot);
                    ends.extend(is_last.then_some(spot as u16));
                }
            }
        }
        Self { walks, pushes, ends, players, boxes: boxes.collect() }
    }

    /// Heights in steps. In turn, each flow grows if it would pay at the present heights and box
    /// values, and these move so as to balance the flows.
    fn solve(&self, rounds: usize, budget: &Budget) -> Result<Vec<f32>, Limit> {
        let sizes = [self.walks.len(), self.pushes.len(), self.ends.len()];
        let updates = sizes.iter().sum::<usize>().max(1);
        let [mut walked, mut pushed, mut ended] = sizes.map(|size| vec![0.0_f32; size]);
        let [mut heights, mut values] = [(); 2].map(|()| vec![0.0_f32; self.players.len()]);
        let (mut players, mut boxes) = (self.players.clone(), self.boxes.clone());
        // Gives the flow as it would be after a second such change, which damps oscillation. The
        // rates are the inverses of how many balances each flow is in, and the other way round.
        let adjust = |flow: &mut f32, cost: f32, rate: f32| {
            let old = std::mem::replace(flow, (*flow - cost * rate / HASTE).max(0.0));
            2.0 * *flow - old
        };
        for _ in 0..rounds.min(MOST_UPDATES / updates) {
            budget.spend(updates as u64 / 1024)?;
            players.copy_from_slice(&self.players);
            boxes.copy_from_slice(&self.boxes);
            for (walk, flow) in self.walks.iter().zip(&mut walked) {
                let [from, to] = walk.map(usize::from);
                let flow = adjust(flow, 1.0 + heights[from] - heights[to], 0.5);
                players[from] -= flow;
                players[to] += flow;
            }
            for (push, flow) in self.pushes.iter().zip(&mut pushed) {
                let [stand, from, to] = push.map(usize::from);
                let cost = 1.0 + heights[stand] - heights[from] + values[from] - values[to];
                let flow = adjust(flow, cost, 0.25);
                players[stand] -= flow;
                players[from] += flow;
                boxes[from] -= flow;
                boxes[to] += flow;
            }
            for (&end, flow) in self.ends.iter().zip(&mut ended) {
                players[usize::from(end)] -= adjust(flow, heights[usize::from(end)], 1.0);
            }
            heights.iter_mut().zip(&players).for_each(|(it, spare)| *it -= spare * (HASTE / 16.0));
            values.iter_mut().zip(&boxes).for_each(|(it, spare)| *it -= spare * (HASTE / 8.0));
        }
        Ok(heights)
    }

    /// Rounds the heights, and lowers them until no step gains more than [`STEP`].
    fn made_gentle(&self, heights: &[f32], budget: &Budget) -> Result<Vec<i32>, Limit> {
        let round = |height: &f32| (height.clamp(-1e5, 1e5) * STEP as f32).round() as i32;
        let mut heights = Vec::from_iter(heights.iter().map(round));
        let mut has_lowered = true;
        while std::mem::take(&mut has_lowered) {
            budget.check()?;
            for [from, to] in self.walks.iter().map(|walk| walk.map(usize::from)) {
                if heights[to] > heights[from] + STEP {
                    heights[to] = heights[from] + STEP;
                    has_lowered = true;
                }
            }
        }
        Ok(heights)
    }
}
