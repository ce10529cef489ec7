//! The children of a position in the beam, and their ranks.

use super::hauls::FAR;
use super::layer::Node;
use super::{Beam, Best};
use crate::sokoban::engine::{Bits, Spot};
use crate::sokoban::exact::Move;
use crate::sokoban::optimizer::prices::Link;
use crate::sokoban::optimizer::route::walk_to;
use crate::sokoban::optimizer::stretch::{Milestone, Stance};

/// By how much a position may seem to lose, at the guide's prices, and still be expanded.
const DOUBT: i32 = 16;

/// The position that is being expanded.
struct Parent {
    /// Its node, with its own number as the parent, ready to be copied for each child.
    node: Node,
    stance: Stance,
    /// The estimate for all its chosen boxes.
    left: i32,
    /// The solution's next move, if this position is on the solution and no gain has been lost.
    favourite: Option<Move>,
}

impl<const N: usize> Beam<'_, N> {
    /// Makes candidates of the children of the layer's last position. Says whether the position
    /// deserves its place.
    pub(super) fn expand(&mut self, stance: Stance, key: u64) -> bool {
        let stretch = self.stretch;
        let maze = &stretch.maze;
        let number = self.trail.len() - 1;
        let node = Node { parent: number as u32, ..self.trail[number] };
        let milestone = stretch.milestones.get(&key);
        let (chosen, left) = self.weigh_boxes();
        let hope = node.spent + self.script.to_come[usize::from(node.stage)];
        // The estimate is no bound, so only a quarter of it is held against a position.
        if milestone.is_none() && hope + left / 4 > self.to_beat + DOUBT {
            return false;
        }

        let boxes = self.layer.boxes[self.layer.boxes.len() - 1];
        let free = maze.floor - boxes;
        let scripted = stretch.script(node.stage.into()).first();
        let own = scripted.map_or(chosen, |first| chosen.with(first.spot));
        let movable = maze.movable(stretch.play, &own, &free, &(self.live - boxes));
        let mut stands =
            (0..4).fold(Bits::EMPTY, |all, side| all | maze.shift(&movable[side], side));
        if let Some((stand, _)) = milestone.and_then(|it| stretch.start_of(it.index)) {
            stands.insert(stand);
        }
        if let Some((player, _)) = stance {
            stands -= self.walks.measure(maze, free, player, stands);
        }
        let is_open =
            |by: Move| movable[by.side].contains(by.spot) && stands.contains(by.stand(maze));

        let mut parent = Parent { node, stance, left, favourite: None };
        parent.favourite = milestone.and_then(|milestone| self.join(&parent, milestone, &stands));
        let first = self.layer.states.len() - self.costs.len();
        for target in 0..self.costs.len() {
            let spot = self.layer.states[first + target] as usize / 4;
            let sides = [0, 1, 2, 3].map(|side| is_open(Move { spot, side }));
            if sides != [false; 4] {
                self.move_box(&parent, target, spot, sides);
            }
        }
        if scripted.is_some_and(|&first| is_open(first)) {
            self.play_stage(&parent, boxes);
        }
        true
    }

    /// The chosen boxes and their estimate, which is also kept by target.
    fn weigh_boxes(&mut self) -> (Bits<N>, i32) {
        let states = &self.layer.states[self.layer.states.len() - self.costs.len()..];
        let (mut chosen, mut left) = (Bits::EMPTY, 0);
        for (target, (&state, cost)) in states.iter().zip(&mut self.costs).enumerate() {
            *cost = self.hauls.waiting(state as usize)[target];
            left += *cost;
            chosen.insert(state as usize / 4);
        }
        (chosen, left)
    }

    /// The price of walking to a move, and the same at the guide's prices.
    #[inline]
    fn link(&self, stance: Stance, stand: Spot, next_box: Spot) -> (u64, i32) {
        let Some((_, last_box)) = stance else { return (0, 0) };
        let link = Link { last_box, walk: self.walks.to(stand), next_box };
        (self.prices.of_link(link), self.plan.guide.of_link(link) as i32)
    }

    /// Notes a position that is on the solution, and gives the next move there if it is the best.
    fn join(&mut self, parent: &Parent, milestone: &Milestone, stands: &Bits<N>) -> Option<Move> {
        let link = match self.stretch.start_of(milestone.index) {
            Some((stand, _)) if !stands.contains(stand) => return None,
            Some((stand, next_box)) => self.link(parent.stance, stand, next_box).0,
            None => 0,
        };
        let gain = milestone.cost.checked_sub(parent.node.cost + link)?;
        if gain < self.best.gain {
            return None;
        }
        self.best = Best { gain, node: parent.node.parent, index: milestone.index };
        self.stretch.moves.get(milestone.index).copied()
    }

    /// The child after a first move, as far as its costs go.
    #[inline]
    fn child(&self, parent: &Parent, by: Move) -> Node {
        let (cost, spent) = self.link(parent.stance, by.stand(&self.stretch.maze), by.spot);
        Node {
            cost: parent.node.cost + cost + self.prices.push,
            spent: parent.node.spent + spent + self.plan.guide.push as i32,
            spot: by.spot as u16,
            side: by.side as u8,
            ..parent.node
        }
    }

    /// Moves the box that is meant for `target` from each of some sides. It may then trade targets
    /// with one other box, which is far cheaper than a whole matching and seldom worse.
    fn move_box(&mut self, parent: &Parent, target: usize, spot: Spot, sides: [bool; 4]) {
        let stage = usize::from(parent.node.stage);
        let states = &self.layer.states[self.layer.states.len() - self.costs.len()..];
        for ((trade, &state), cost) in self.trades.iter_mut().zip(states).zip(&self.costs) {
            *trade = self.hauls.waiting(state as usize)[target] - cost;
        }
        self.trades[target] = 0;
        let others = parent.left - self.costs[target] + self.script.to_come[stage];
        for side in (0..4).filter(|&side| sides[side]) {
            let state = 4 * self.stretch.maze.moved(self.stretch.play, spot, side) + side;
            let new = cheapest(self.hauls.waiting(state), &self.trades, target);
            let onward = self.plan.step_on * self.script.approach(stage, self.hauls.targets[new]);
            let left = others + self.trades[new] + self.hauls.in_hand(state, new) + onward;
            let by = Move { spot, side };
            let child = Node { targets: Some([target as u8, new as u8]), ..self.child(parent, by) };
            self.add(child, left, parent.favourite == Some(by));
        }
    }

    fn play_stage(&mut self, parent: &Parent, boxes: Bits<N>) -> Option<()> {
        let (maze, play) = (&self.stretch.maze, self.stretch.play);
        let (&first, rest) = self.stretch.script(parent.node.stage.into()).split_first()?;
        let mut child =
            Node { stage: parent.node.stage + 1, targets: None, ..self.child(parent, first) };
        let (mut boxes, mut player) = first.apply(maze, play, &boxes);
        for &by in rest {
            let walk = walk_to(maze, play, &boxes, player, by)?;
            let link = Link { last_box: by.spot, walk, next_box: by.spot };
            child.cost += self.prices.of_push(link);
            child.spent += self.plan.guide.of_push(link) as i32;
            (child.spot, child.side) = (by.spot as u16, by.side as u8);
            (boxes, player) = by.apply(maze, play, &boxes);
        }
        let stage = usize::from(child.stage);
        let onward = self.plan.step_on * self.script.approach(stage, player);
        let left = parent.left + self.script.to_come[stage] + onward;
        self.add(child, left, parent.favourite == Some(first));
        Some(())
    }

    #[inline]
    fn add(&mut self, child: Node, left: i32, is_favourite: bool) {
        if is_favourite {
            self.children.push(0, child);
        } else if left < FAR && child.cost + self.best.gain <= self.stretch.cost {
            self.children.push(child.spent + left, child);
        }
    }
}

/// The target for which the two costs come to least; `own` if that is one such.
#[inline]
fn cheapest(hauls: &[i32], trades: &[i32], own: usize) -> usize {
    let totals = || hauls.iter().zip(trades).map(|(haul, trade)| haul + trade);
    // The least is found first, since that loop runs on vectors and is nearly always enough.
    let least = totals().min().unwrap_or(0);
    if hauls[own] == least { own } else { totals().position(|total| total == least).unwrap_or(own) }
}
