//! Searches for a solution that stays as close to the old one as it can.
//!
//! One search pushes from the start and one pulls from the goals, a whole haul at a time. Hauls of
//! the old solution cost nothing, so each runs straight through whatever still holds at its end.
//! Then they spread out around the trouble until they meet. The way between is the *patch*.

use super::guide::{Guide, WALLED};
use super::price::Prices;
use super::trace::{Trace, ends_of};
use crate::budget::{Budget, Lease, Limit};
use crate::grid::{Cell, Direction};
use crate::sokoban::engine::{
    Bits, BoxMoves, BucketQueue, Distances, Maze, PlayDirection, Position, Positions,
    is_frozen_off_goal, steps_through, stuck_boxes,
};
use crate::sokoban::{Board, Square};

/// The nodes that a position counts as, besides one for each of its hauls.
const NODES_PER_POSITION: u64 = 20;

/// The nodes that it counts as to come back to a position for one of its boxes.
const NODES_PER_LIFT: u64 = 5;

#[derive(Clone, Copy)]
enum Entry {
    Lift(Lift),
    Haul(Move),
}

/// A box whose hauls have yet to be listed.
#[derive(Clone, Copy)]
struct Lift {
    parent: u32,
    from: u16,
    /// A side of the box that the player can reach.
    side: u8,
    /// The price of all hauls from the root to the parent.
    cost: u32,
}

/// A haul that has yet to be made.
#[derive(Clone, Copy)]
struct Move {
    parent: u32,
    from: u16,
    to: u16,
    /// The side of the box on which the player ends.
    side: u8,
    /// The price of all hauls from the root, this one included.
    cost: u32,
}

/// One of the two searches.
struct Front<'a, const N: usize> {
    maze: &'a Maze<N>,
    play: PlayDirection,
    guide: &'a Guide,
    /// By spot.
    cells: &'a [Cell],
    targets: Bits<N>,
    live: Bits<N>,
    positions: Positions<N>,
    /// By position's number. A root is its own parent.
    parents: Vec<u32>,
    queue: BucketQueue<Entry>,
    lease: Lease,
}

/// The steps of a solution, or `None` if a search runs out of moves.
pub(super) fn search<const N: usize>(
    board: &Board,
    trace: &Trace,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Limit> {
    let maze = Maze::<N>::new(board);
    let spot = |cell| if board.at(cell) == Square::Wall { WALLED } else { maze.spot(cell) };
    let hauls = trace.hauls().map(ends_of).map(|(from, to)| (spot(from), spot(to)));
    let hauls: Vec<_> = hauls.collect();
    let undone = hauls.iter().rev().map(|&(from, to)| (to, from)).collect();
    let forward = Guide::new(maze.spots(), hauls, &Vec::from_iter(maze.goals));
    let backward = Guide::new(maze.spots(), undone, &Vec::from_iter(maze.boxes));
    let mut cells = vec![Cell::default(); maze.spots()];
    maze.floor.into_iter().for_each(|spot| cells[spot] = maze.cell(spot));
    let mut box_moves = BoxMoves::new(&maze);
    let mut own = Front::new(&maze, &mut box_moves, PlayDirection::Push, &forward, &cells, budget)?;
    let mut other =
        Front::new(&maze, &mut box_moves, PlayDirection::Pull, &backward, &cells, budget)?;
    let (mut own, mut other) = (&mut own, &mut other);
    while let Some(Move { parent, from, to, side, cost }) = own.next_haul(&mut box_moves, budget)? {
        let boxes = own.positions.get(parent).boxes.without(from.into()).with(to.into());
        let position = maze.position(boxes, maze.beside(to.into(), side.into()));
        if let Some(met) = other.positions.find(&position) {
            let mut path = own.path(parent);
            path.reverse();
            path.extend(other.path(met));
            if own.play == PlayDirection::Pull {
                path.reverse();
            }
            return Ok(steps_through(&maze, &path));
        }
        if own.enter(&mut box_moves, &position, Some(parent), cost, budget)? {
            std::mem::swap(&mut own, &mut other);
        }
    }
    Ok(None)
}

impl<'a, const N: usize> Front<'a, N> {
    fn new(
        maze: &'a Maze<N>,
        box_moves: &mut BoxMoves<N>,
        play: PlayDirection,
        guide: &'a Guide,
        cells: &'a [Cell],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (boxes, targets, players) = match play {
            PlayDirection::Push => (maze.boxes, maze.goals, maze.reach(&maze.boxes, maze.player)),
            PlayDirection::Pull => (maze.goals, maze.boxes, maze.floor - maze.goals),
        };
        let mut front = Self {
            maze,
            cells,
            play,
            guide,
            targets,
            live: Distances::to_the_end(maze, play, budget)?.live,
            positions: Positions::new(budget.memory()),
            parents: Vec::new(),
            queue: BucketQueue::new(budget.memory()),
            lease: budget.memory().lease(),
        };
        for region in maze.regions(players) {
            front.enter(box_moves, &Position::new(boxes, &region), None, 0, budget)?;
        }
        Ok(front)
    }

    /// Takes up a position unless it is known or dead, and says whether it did.
    fn enter(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        position: &Position<N>,
        parent: Option<u32>,
        cost: u32,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        budget.spend(1)?;
        let (number, is_new) = self.positions.insert(position)?;
        if !is_new {
            return Ok(false);
        }
        self.lease.push(&mut self.parents, parent.unwrap_or(number))?;
        let reach = self.maze.reach(&position.boxes, position.player);
        let stuck = stuck_boxes(self.maze, self.play, &self.live, position.boxes, reach);
        if !stuck.is_within(&self.targets) {
            return Ok(false);
        }
        self.queue_boxes(box_moves, number, &reach, cost, budget)?;
        Ok(true)
    }

    /// Most boxes are never moved in most positions, so their hauls are put off until they are due.
    fn queue_boxes(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        parent: u32,
        reach: &Bits<N>,
        cost: u32,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let boxes = self.positions.get(parent).boxes;
        let prices = Prices::new(self.guide, self.cells, &Vec::from_iter(boxes));
        let movable = self.maze.movable(self.play, &boxes, reach, &self.live);
        budget.spend(NODES_PER_POSITION)?;
        for from in Bits::union(&movable) {
            let side = movable.iter().position(|on_side| on_side.contains(from)).unwrap_or(0);
            let lift = Lift { parent, from: from as u16, side: side as u8, cost };
            match prices.least(from) {
                0 => self.queue_hauls(box_moves, &prices, lift, budget)?,
                least => self.queue.push((cost + least).into(), Entry::Lift(lift))?,
            }
        }
        Ok(())
    }

    fn queue_hauls(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        prices: &Prices,
        Lift { parent, from, side, cost }: Lift,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let others = self.positions.get(parent).boxes.without(from.into());
        let remoteness = prices.remoteness(from.into());
        box_moves.set_boxes(&others);
        // The first landing is where the box stands.
        let landings = &box_moves.landings(self.play, from.into(), side.into(), &self.live)[1..];
        budget.spend(landings.len() as u64)?;
        for landing in landings {
            let is_push = self.play == PlayDirection::Push;
            if is_push && is_frozen_off_goal(self.maze, &self.live, &others, landing.spot) {
                continue;
            }
            let price = prices.of((from.into(), landing.spot), landing.distance, remoteness);
            let cost = cost + price.of_haul;
            let haul =
                Move { parent, from, to: landing.spot as u16, side: landing.side as u8, cost };
            self.queue.push((cost + price.of_strays).into(), Entry::Haul(haul))?;
        }
        Ok(())
    }

    /// The cheapest haul that has yet to be made.
    fn next_haul(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        budget: &Budget,
    ) -> Result<Option<Move>, Limit> {
        loop {
            match self.queue.pop() {
                None => return Ok(None),
                Some(Entry::Haul(haul)) => return Ok(Some(haul)),
                Some(Entry::Lift(lift)) => {
                    let boxes = Vec::from_iter(self.positions.get(lift.parent).boxes);
                    let prices = Prices::new(self.guide, self.cells, &boxes);
                    budget.spend(NODES_PER_LIFT)?;
                    self.queue_hauls(box_moves, &prices, lift, budget)?;
                }
            }
        }
    }

    /// From a position back to its root.
    fn path(&self, number: u32) -> Vec<Position<N>> {
        self.positions.path(number, |at| self.parents[at as usize])
    }
}
