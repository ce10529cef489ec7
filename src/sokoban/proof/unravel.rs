//! Tries to *unravel* a level: to push its boxes free one after another, lifting each off as soon
//! as it has a given number of places to go. If that cannot be done, the level is dead.
//!
//! The `trials` lift a box from the start if it can get free in any way. Here it is lifted only
//! from the position in which it got free, so the jam that freeing it has made is still there.

use super::subset::{Relaxation, Subset};
use crate::budget::{Budget, Limit};
use crate::sokoban::engine::{Bits, BucketQueue, PlayDirection, Position, Positions};
use crate::sokoban::exact::Move;

const PLAY: PlayDirection = PlayDirection::Push;

/// A box is free once it has this many places to go, its own included. The number starts low,
/// where the search is small, and rises whenever the level unravels.
const FEWEST_PLACES: usize = 3;
const MOST_PLACES: usize = 64;

/// It never forgets a position, so it may hold only one part in this many of the memory.
const MEMORY_PARTS: usize = 8;

/// A resumable search.
pub(super) struct Unravelling<const N: usize> {
    boxes: Bits<N>,
    places: usize,
    positions: Positions<N>,
    /// The fewest boxes first, so that a level which does unravel is soon seen to.
    frontier: BucketQueue<u32>,
    moves: Vec<Move>,
}

impl<const N: usize> Unravelling<N> {
    /// For these of the level's boxes, with the others lifted off.
    pub(super) fn new(
        relaxation: &Relaxation<N>,
        boxes: Bits<N>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        Self::at(relaxation, boxes, FEWEST_PLACES, budget)
    }

    fn at(
        relaxation: &Relaxation<N>,
        boxes: Bits<N>,
        places: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let memory = &budget.memory().part(budget.memory().limit() / MEMORY_PARTS);
        let (positions, frontier) = (Positions::new(memory), BucketQueue::new(memory));
        let mut search = Self { boxes, places, positions, frontier, moves: Vec::new() };
        search.add(relaxation.maze.position(boxes, relaxation.maze.player))?;
        Ok(search)
    }

    /// The boxes, if they are proved dead. `None` if they unravel however free a box must be.
    /// After [`Limit::Memory`] it must be dropped.
    pub(super) fn run(
        &mut self,
        relaxation: &mut Relaxation<N>,
        budget: &Budget,
    ) -> Result<Option<Subset<N>>, Limit> {
        loop {
            budget.spend(1)?;
            let Some(number) = self.frontier.pop() else {
                return Ok(Some(Subset { play: PLAY, spots: self.boxes }));
            };
            let position = self.positions.get(number);
            if !position.boxes.is_within(&relaxation.maze.goals) {
                self.expand(relaxation, &position)?;
            } else if self.places < MOST_PLACES {
                let places = self.places + 1 + self.places / 8;
                *self = Self::at(relaxation, self.boxes, places, budget)?;
            } else {
                return Ok(None);
            }
        }
    }

    fn expand(
        &mut self,
        relaxation: &mut Relaxation<N>,
        &Position { boxes, player }: &Position<N>,
    ) -> Result<(), Limit> {
        let reach = relaxation.maze.reach(&boxes, player);
        relaxation.list_moves(PLAY, &boxes, &reach, &mut self.moves);
        if let Some(free) = relaxation.free_box(PLAY, &boxes, &self.moves, self.places) {
            // Whatever finishes all these boxes finishes the others too, so no push need be tried.
            return self.add(relaxation.maze.position(boxes.without(free), player));
        }
        while let Some(push) = self.moves.pop() {
            if let Some(next) = relaxation.after(PLAY, &boxes, push) {
                self.add(next)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, position: Position<N>) -> Result<(), Limit> {
        if let (number, true) = self.positions.insert(&position)? {
            self.frontier.push(position.boxes.count() as u64, number)?;
        }
        Ok(())
    }
}
