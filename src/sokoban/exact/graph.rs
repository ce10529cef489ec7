//! The positions that an optimal search has met, the moves between them, and for each the least
//! pushes to the end and from the start. Positions that no solution passes through are left out.

use std::ops::Range;

use super::{Move, list_moves};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{
    Bits, Distances, Matching, Maze, PlayDirection, Position, Positions, Spot, boxes_worth_pushing,
    stuck_boxes,
};

/// A matching takes time cubic in the boxes and cannot be interrupted, so larger levels get none.
pub(crate) const MOST_BOXES: usize = 300;

const NONE: u32 = u32::MAX;

/// A move, or the last move of a box line, and the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) position: u32,
    spot: u16,
    side: u8,
}

impl Edge {
    pub(super) fn by(self) -> Move {
        Move { spot: self.spot.into(), side: self.side.into() }
    }
}

/// What is known of a position. Like every pair in this file, these are indexed by [`PlayDirection`].
#[derive(Clone, Copy)]
struct PositionInfo {
    /// `NONE` if the position is dead.
    estimates: [u32; 2],
    /// `NONE` until its edges are listed.
    first_edge: [u32; 2],
    edge_count: [u16; 2],
}

pub(crate) struct Graph<const N: usize> {
    pub(crate) maze: Maze<N>,
    /// Whether the player's exact spot matters. A position is then visited several times, so its
    /// edges are kept, and no push may be left out for being as good later.
    counts_walks: bool,
    /// Whether an edge is a whole box line. No push may be left out then, either.
    pub(super) has_lines: bool,
    distances: [Distances<N>; 2],
    matchings: [Matching; 2],
    /// The spots that a box can both get to and go on from.
    pub(super) live: Bits<N>,
    pub(super) positions: Positions<N>,
    info: Vec<PositionInfo>,
    pub(crate) edges: Vec<Edge>,
    moves: Vec<Move>,
    lease: Lease,
}

impl<const N: usize> Graph<N> {
    pub(crate) fn new(maze: &Maze<N>, counts_walks: bool, budget: &Budget) -> Result<Self, Limit> {
        let distances = [
            Distances::to_the_end(maze, PlayDirection::Push, budget)?,
            Distances::to_the_end(maze, PlayDirection::Pull, budget)?,
        ];
        let mut lease = budget.memory().lease();
        // For the tables of the two matchings.
        lease.grow(2 * size_of::<usize>() * distances[0].stance_count())?;
        Ok(Self {
            maze: maze.clone(),
            counts_walks,
            has_lines: false,
            matchings: distances.each_ref().map(Matching::new),
            live: distances[0].live & distances[1].live,
            distances,
            positions: Positions::new(budget.memory()),
            info: Vec::new(),
            edges: Vec::new(),
            moves: Vec::new(),
            lease,
        })
    }

    /// The least moves of boxes that finish a search in this direction.
    pub(crate) fn estimate(&self, position: u32, play: PlayDirection) -> u64 {
        self.info[position as usize].estimates[play as usize].into()
    }

    /// The number of a position that a search in this direction has come to, unless it is dead.
    pub(crate) fn number(
        &mut self,
        play: PlayDirection,
        boxes: Bits<N>,
        player: Spot,
    ) -> Result<Option<u32>, Limit> {
        let reach = self.maze.reach(&boxes, player);
        let (number, is_new) = self.positions.insert(&Position::new(boxes, &reach))?;
        if is_new {
            let estimates = self.estimates(play, &boxes, player, &reach).unwrap_or([NONE; 2]);
            let info = PositionInfo { estimates, first_edge: [NONE; 2], edge_count: [0; 2] };
            self.lease.push(&mut self.info, info)?;
        }
        Ok((self.info[number as usize].estimates[0] != NONE).then_some(number))
    }

    fn estimates(
        &mut self,
        play: PlayDirection,
        boxes: &Bits<N>,
        player: Spot,
        reach: &Bits<N>,
    ) -> Option<[u32; 2]> {
        // A corral is floor that the boxes keep the player out of. The test for stuck boxes is slow,
        // and is run only where there is one.
        let has_corral = *reach != self.maze.floor - *boxes;
        if has_corral && is_stuck(&self.maze, play, &self.live, boxes, reach) {
            return None;
        }
        let mut cost =
            |play: usize| self.matchings[play].cost(&self.distances[play], boxes, player);
        Some([cost(0)?, cost(1)?])
    }

    /// Where in `edges` the moves from a position are, until the next call.
    pub(crate) fn edges_from(
        &mut self,
        position: u32,
        play: PlayDirection,
        budget: &Budget,
    ) -> Result<Range<usize>, Limit> {
        let PositionInfo { first_edge, edge_count, .. } = self.info[position as usize];
        if !self.counts_walks {
            self.edges.clear();
        } else if first_edge[play as usize] != NONE {
            let first = first_edge[play as usize] as usize;
            return Ok(first..first + usize::from(edge_count[play as usize]));
        }
        let first = self.edges.len();
        self.add_edges(self.positions.get(position), play, budget)?;
        let info = &mut self.info[position as usize];
        info.first_edge[play as usize] = first.try_into().map_err(|_| Limit::Memory)?;
        info.edge_count[play as usize] =
            (self.edges.len() - first).try_into().map_err(|_| Limit::Memory)?;
        Ok(first..self.edges.len())
    }

    fn add_edges(
        &mut self,
        from: Position<N>,
        play: PlayDirection,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.list_moves(play, &from.boxes, &self.maze.reach(&from.boxes, from.player));
        for index in 0..self.moves.len() {
            // With hundreds of boxes one position is slow enough to overrun a deadline.
            if index % 64 == 63 {
                budget.check()?;
            }
            let (mut by, mut before) = (self.moves[index], from.boxes);
            // What comes after a dead position is dead too, so a line ends there.
            while let Some((boxes, player)) =
                by.apply_unless_frozen(&self.maze, play, &self.live, &before)
                && let Some(position) = self.number(play, boxes, player)?
            {
                let edge = Edge { position, spot: by.spot as u16, side: by.side as u8 };
                self.lease.push(&mut self.edges, edge)?;
                (by.spot, before) = (self.maze.moved(play, by.spot, by.side), boxes);
                if !self.has_lines || !self.has_room(play, by, &boxes) {
                    break;
                }
                budget.check()?;
            }
        }
        Ok(())
    }

    /// Whether a player who is in place can make the move.
    fn has_room(&self, play: PlayDirection, by: Move, boxes: &Bits<N>) -> bool {
        let to = self.maze.moved(play, by.spot, by.side);
        let ahead = if play == PlayDirection::Push { to } else { self.maze.beside(to, by.side) };
        self.live.contains(to) && self.maze.floor.contains(ahead) && !boxes.contains(ahead)
    }

    /// `proof/subset.rs` has a sibling, which must allow for goals that stay empty.
    fn list_moves(&mut self, play: PlayDirection, boxes: &Bits<N>, reach: &Bits<N>) {
        let Self { maze, live, .. } = &*self;
        let movable = maze.movable(play, boxes, reach, live);
        let forced = if play == PlayDirection::Push {
            boxes_worth_pushing(maze, live, boxes, reach)
        } else {
            *boxes
        };
        list_moves(&movable, &forced, &mut self.moves);
        // Opening a corral first may lengthen the walks or break a box line, but one that cannot be
        // opened is fatal.
        if (self.counts_walks || self.has_lines) && !self.moves.is_empty() && forced != *boxes {
            list_moves(&movable, boxes, &mut self.moves);
        }
    }
}

/// Where a search in this direction takes the boxes.
pub(crate) fn targets<const N: usize>(maze: &Maze<N>, play: PlayDirection) -> &Bits<N> {
    if play == PlayDirection::Push { &maze.goals } else { &maze.boxes }
}

/// Whether a box that is off its target can never be moved.
pub(crate) fn is_stuck<const N: usize>(
    maze: &Maze<N>,
    play: PlayDirection,
    live: &Bits<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> bool {
    !stuck_boxes(maze, play, live, *boxes, *reach).is_within(targets(maze, play))
}
