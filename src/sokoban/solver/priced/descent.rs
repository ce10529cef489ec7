//! One round of the priced search: a short greedy search for a cheap board, by whole-box moves.
//!
//! A board's cost is a sum over its boxes, regions and contacts, so a move's effect on it is known
//! without making the move. As in feature-space search, each new low along a path opens a cell,
//! and the cells take turns, so that one dead end cannot use up the round.

use std::collections::VecDeque;

use super::super::context::SearchContext;
use super::super::deadlock::{DeadlockQuery, Deadlocks};
use super::super::frontier::Frontier;
use super::super::search::{Step, Work};
use super::{Terms, focus};
use crate::budget::{Lease, Limit, Memory};
use crate::random::Random;
use crate::sokoban::engine::{
    Bits, BoxMoves, Landing, Maze, PlayDirection, Position, Positions, boxes_worth_pushing,
};

/// A position keeps only this many moves, and this many for any one box. A round is too short to
/// come back for more.
const MOVES_KEPT: usize = 16;
const MOVES_PER_BOX: usize = 5;

/// None of this many last offers is made again, or the bargaining could go round in circles.
const TABU_OFFERS: usize = 256;

/// Costs that differ by less than this may share a cell.
const CELL_WIDTH: u64 = 16;

pub(super) struct Descent<const N: usize> {
    terms: Terms,
    play: PlayDirection,
    /// By spot: what a box costs there.
    costs: Vec<i32>,
    starts: Vec<Position<N>>,
    expansions_left: usize,
    positions: Positions<N>,
    /// By position's number.
    nodes: Vec<Node>,
    reaches: Vec<Bits<N>>,
    frontier: Frontier<Move>,
    /// The lowest cost so far, and its position.
    cheapest: Option<(i32, Position<N>)>,
    /// The digests of the last offers.
    tabu: VecDeque<u64>,
    /// By direction of play. Their caches outlive the rounds.
    deadlocks: [Deadlocks<N>; 2],
    box_moves: BoxMoves<N>,
    moves: Vec<Move>,
    random: Random,
    lease: Lease,
}

#[derive(Clone, Copy)]
struct Node {
    /// A start is its own parent.
    parent: u32,
    /// The lowest cost on the path here, and the cell that it opened.
    path_cost: i32,
    cell: u32,
}

/// The cheapest is the least, and among equals the one from the older position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// Of the board that it leads to.
    cost: i32,
    parent: u32,
    from: u16,
    to: u16,
    side: u8,
}

impl<const N: usize> Descent<N> {
    /// Boxed, since on the largest boards its copies would crowd the stack.
    pub(super) fn new(maze: &Maze<N>, memory: &Memory) -> Result<Box<Self>, Limit> {
        let mut lease = memory.lease();
        Ok(Box::new(Self {
            terms: Terms::USUAL[0],
            play: PlayDirection::Push,
            costs: lease.filled(0, maze.spots())?,
            starts: Vec::new(),
            expansions_left: 0,
            positions: Positions::new(memory),
            nodes: Vec::new(),
            reaches: Vec::new(),
            frontier: Frontier::new(memory),
            cheapest: None,
            tabu: VecDeque::new(),
            deadlocks: Deadlocks::for_each_direction(maze, memory),
            box_moves: BoxMoves::new(maze),
            moves: Vec::new(),
            random: Random::new(0),
            lease,
        }))
    }

    pub(super) fn play(&self) -> PlayDirection {
        self.play
    }

    /// By spot. Only between rounds.
    pub(super) fn set_costs(&mut self, costs: impl Iterator<Item = i32>) {
        self.costs.iter_mut().zip(costs).for_each(|(old, new)| *old = new);
    }

    pub(super) fn restart(
        &mut self,
        play: PlayDirection,
        starts: Vec<Position<N>>,
        terms: Terms,
        seed: u64,
    ) {
        self.terms = terms;
        self.play = play;
        self.expansions_left = terms.effort + self.box_moves.maze.boxes.count() / 2 + starts.len();
        self.starts = starts;
        self.random = Random::new(seed);
        self.positions.clear();
        self.nodes.clear();
        self.reaches.clear();
        self.cheapest = None;
        self.frontier.clear();
    }

    /// Empties the caches, which are all that grows from round to round.
    pub(super) fn give_back_memory(&mut self, maze: &Maze<N>, memory: &Memory) {
        self.deadlocks = Deadlocks::for_each_direction(maze, memory);
        self.frontier = Frontier::new(memory);
    }

    /// The round's cheapest position that has a move left and is no recent offer.
    pub(super) fn take_offer(&mut self) -> Option<Position<N>> {
        let (_, offer) = self.cheapest?;
        self.tabu.truncate(TABU_OFFERS - 1);
        self.tabu.push_front(offer.digest());
        Some(offer)
    }

    /// Looks at one position. `None` when the round is over.
    pub(super) fn step(
        &mut self,
        context: &SearchContext<N>,
        work: &mut Work,
    ) -> Result<Option<Step>, Limit> {
        let maze = &context.maze;
        let Some((Position { boxes, player }, last_move)) = self.next(maze) else {
            return Ok(None);
        };
        let reach = maze.reach(&boxes, player);
        let position = Position::new(boxes, &reach);
        work.nodes += 2;
        let (number, is_new) = self.positions.insert(&position)?;
        if !is_new {
            return Ok(Some(Step::Going));
        }
        let parent = last_move.map_or(number, |last| last.parent);
        self.lease.push(&mut self.nodes, Node { parent, path_cost: i32::MAX, cell: 0 })?;
        self.lease.push(&mut self.reaches, reach)?;
        let query = DeadlockQuery { boxes: &boxes, reach: &reach, moved: None };
        let deadlocks = &mut self.deadlocks[self.play as usize];
        if deadlocks.is_dead(maze, context.tables(self.play), &query, &mut work.nodes)? {
            return Ok(Some(Step::Going));
        }
        let before = self.positions.get(parent);
        if let Some(steps) = context.arrive(self.play, &before, &position, || self.path(number)) {
            return Ok(Some(Step::Solved(steps)));
        }
        self.box_moves.set_boxes(&boxes);
        let cost = last_move.map_or_else(|| self.cost_of(maze, &boxes), |last| last.cost);
        let touched = last_move.map(|Move { from, to, .. }| {
            let ends = Bits::single(from.into()).with(to.into());
            focus::touched(maze, ends, reach - self.reaches[parent as usize])
        });
        self.list_moves(context, number, cost, touched, work)?;
        self.enqueue(number, cost, &position)?;
        Ok(Some(Step::Going))
    }

    /// The next position, and the move that leads to it unless it is a start.
    fn next(&mut self, maze: &Maze<N>) -> Option<(Position<N>, Option<Move>)> {
        if self.expansions_left == 0 {
            return None;
        }
        if let Some(start) = self.starts.pop() {
            return Some((start, None));
        }
        let next @ Move { parent, from, to, side, .. } = self.frontier.pop()?;
        let boxes = self.positions.get(parent).boxes.without(from.into()).with(to.into());
        Some((Position { boxes, player: maze.beside(to.into(), side.into()) }, Some(next)))
    }

    /// The boxes must be set in `box_moves`.
    fn cost_of(&self, maze: &Maze<N>, boxes: &Bits<N>) -> i32 {
        boxes.into_iter().map(|spot| self.costs[spot]).sum::<i32>()
            + self.terms.region * maze.regions(maze.floor - *boxes).count() as i32
            + self.terms.contact * self.box_moves.contacts() as i32
    }

    /// Leaves the position's cheapest moves in `moves`.
    fn list_moves(
        &mut self,
        context: &SearchContext<N>,
        parent: u32,
        cost: i32,
        touched: Option<Bits<N>>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let maze = &context.maze;
        let tables = context.tables(self.play);
        let live = &tables.distances.live;
        let boxes = self.positions.get(parent).boxes;
        let reach = &self.reaches[parent as usize];
        let movable = maze.movable(self.play, &boxes, reach, live);
        let mut worth = Bits::union(&movable);
        if self.play == PlayDirection::Push {
            worth &= boxes_worth_pushing(maze, live, &boxes, reach);
        }
        let blur = 2 * self.terms.mismatch as usize;
        worth = focus::choose(worth, touched, &self.costs, blur, &mut self.random);
        let Terms { region, contact, .. } = self.terms;
        let cost_at = |at: &Landing| {
            self.costs[at.spot]
                + region * i32::from(at.effect.splits)
                + contact * i32::from(at.effect.contacts)
        };
        let lifting = 2 + boxes.count() as u64 / 16;
        work.nodes += 10;
        self.moves.clear();
        for from in worth {
            let side =
                (0..4).find(|&side| movable[side].contains(from)).expect("the box can be moved");
            let others = boxes.without(from);
            let first = self.moves.len();
            self.box_moves.lift(from);
            let landings = self.box_moves.landings(self.play, from, side, live);
            let nodes = lifting + landings.len() as u64 / 3;
            // The first landing is where the box stood.
            let without = cost - cost_at(&landings[0]);
            let is_safe = |at: &&Landing| tables.may_land(maze, &others, at.spot, at.side);
            self.moves.extend(landings[1..].iter().filter(is_safe).map(|at| Move {
                cost: without + cost_at(at),
                parent,
                from: from as u16,
                to: at.spot as u16,
                side: at.side as u8,
            }));
            self.box_moves.put_back(from);
            keep_cheapest(&mut self.moves, first, MOVES_PER_BOX);
            work.spend(nodes)?;
        }
        keep_cheapest(&mut self.moves, 0, MOVES_KEPT);
        Ok(())
    }

    /// Queues `moves` in the position's cell, and notes whether it is the cheapest so far.
    fn enqueue(&mut self, number: u32, cost: i32, position: &Position<N>) -> Result<(), Limit> {
        let parent = self.nodes[self.nodes[number as usize].parent as usize];
        let node = &mut self.nodes[number as usize];
        (node.path_cost, node.cell) = if cost < parent.path_cost {
            // Cells are ranked by unsigned numbers.
            let score = cost.abs_diff(i32::MIN).into();
            (cost, self.frontier.cell(score / CELL_WIDTH, score))
        } else {
            (parent.path_cost, parent.cell)
        };
        self.expansions_left -= 1;
        if self.cheapest.is_none_or(|(lowest, _)| cost < lowest)
            && !self.moves.is_empty()
            && !self.tabu.contains(&position.digest())
        {
            self.cheapest = Some((cost, *position));
        }
        self.frontier.end_turn();
        self.moves.iter().try_for_each(|&entry| self.frontier.push(node.cell, entry))
    }

    /// From a position back to its start.
    fn path(&self, number: u32) -> Vec<Position<N>> {
        self.positions.path(number, |number| self.nodes[number as usize].parent)
    }
}

/// Of the moves from `first` on, keeps the `count` cheapest.
fn keep_cheapest(moves: &mut Vec<Move>, first: usize, count: usize) {
    if moves.len() > first + count {
        moves[first..].select_nth_unstable_by_key(count, |entry| entry.cost);
        moves.truncate(first + count);
    }
}
