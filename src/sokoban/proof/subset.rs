//! A complete search of a few boxes with all the others lifted off.
//!
//! Lifting boxes only ever makes a level easier. So boxes that cannot all be pushed to goals
//! prove it dead, and so do goals whose boxes cannot all be pulled back to where boxes start.

use std::collections::VecDeque;

use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::Board;
use crate::sokoban::engine::{
    Bits, BoxMoves, BucketQueue, Maze, PlayDirection, Position, Positions, Spot,
    boxes_worth_pushing,
};
use crate::sokoban::exact::{Move, is_stuck, list_moves, targets};
use crate::sokoban::lint::Floor;

/// Some of the boxes to be pushed, or some of the goals to be pulled from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Subset<const N: usize> {
    pub(super) play: PlayDirection,
    pub(super) spots: Bits<N>,
}

/// What a search has shown about a subset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook<const N: usize> {
    /// These, of the subset, cannot be finished, as a search of so many positions shows.
    Dead(Subset<N>, usize),
    /// This search will never show it dead.
    Open,
    /// More nodes might.
    Unknown,
}

enum End {
    Exhausted(usize),
    Finished,
    /// The box that started here got free.
    Escaped(Spot),
}

/// A level from which boxes may be lifted off.
pub(super) struct Relaxation<const N: usize> {
    pub(super) maze: Maze<N>,
    /// The spots that a box can both get to and go on from.
    live: Bits<N>,
    /// By direction of play and spot: roughly how far the nearest target is.
    distances: [Vec<u16>; 2],
    box_moves: BoxMoves<N>,
}

/// The positions of one search, each with its parent, the move from there, and its priority.
struct Tree<const N: usize> {
    positions: Positions<N>,
    links: Vec<(Option<(u32, Move)>, u64)>,
    frontier: BucketQueue<u32>,
    lease: Lease,
}

impl<const N: usize> Tree<N> {
    fn add(
        &mut self,
        position: Position<N>,
        link: Option<(u32, Move)>,
        priority: u64,
    ) -> Result<(), Limit> {
        if let (number, true) = self.positions.insert(&position)? {
            self.lease.push(&mut self.links, (link, priority))?;
            self.frontier.push(priority, number)?;
        }
        Ok(())
    }

    /// Where the box that is on `spot` in a position started.
    fn origin(&self, maze: &Maze<N>, play: PlayDirection, mut number: u32, mut spot: Spot) -> Spot {
        while let (Some((parent, by)), _) = self.links[number as usize] {
            spot = if maze.moved(play, by.spot, by.side) == spot { by.spot } else { spot };
            number = parent;
        }
        spot
    }
}

impl<const N: usize> Relaxation<N> {
    pub(super) fn new(board: &Board) -> Self {
        let maze = Maze::new(board);
        let floor = Floor::new(board, &[]);
        let range = floor.range_of(&floor.boxes);
        let useful = (0..range.len()).filter(|&node| range[node] && floor.is_live(node));
        // A node of the floor is a square with the player on one of its four sides.
        let live = useful.map(|node| maze.spot(floor.cell(node / 4))).collect();
        let distances =
            [PlayDirection::Push, PlayDirection::Pull].map(|play| distances(&maze, play));
        Self { box_moves: BoxMoves::new(&maze), maze, live, distances }
    }

    /// All the boxes, or all the goals.
    pub(super) fn whole(&self, play: PlayDirection) -> Subset<N> {
        Subset { play, spots: *targets(&self.maze, play.opposite()) }
    }

    /// Searches up to `nodes` positions. With `lift_at`, a box that comes to have that many places
    /// to go is taken to be no part of a deadlock: it is lifted off too, and the search starts again.
    pub(super) fn judge(
        &mut self,
        mut subset: Subset<N>,
        lift_at: Option<usize>,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Outlook<N>, Limit> {
        let mut nodes_left = nodes;
        loop {
            match self.search(subset, lift_at, &mut nodes_left, budget)? {
                Some(End::Exhausted(positions)) => return Ok(Outlook::Dead(subset, positions)),
                Some(End::Finished) => return Ok(Outlook::Open),
                Some(End::Escaped(spot)) => subset.spots.remove(spot),
                None => return Ok(Outlook::Unknown),
            }
        }
    }

    /// Goes breadth-first when it looks for a box to escape, and otherwise greedily for the end.
    fn search(
        &mut self,
        Subset { play, spots }: Subset<N>,
        lift_at: Option<usize>,
        nodes_left: &mut u64,
        budget: &Budget,
    ) -> Result<Option<End>, Limit> {
        let mut tree = self.roots(play, spots, budget)?;
        let mut list = Vec::new();
        while let Some(number) = tree.frontier.pop() {
            let Some(left) = nodes_left.checked_sub(1) else { return Ok(None) };
            *nodes_left = left;
            budget.spend(1)?;
            let Position { boxes, player } = tree.positions.get(number);
            let reach = self.maze.reach(&boxes, player);
            // Pulling is finished only where the player can walk back to the level's start.
            let at_home = play == PlayDirection::Push || reach.contains(self.maze.player);
            if at_home && boxes.is_within(targets(&self.maze, play)) {
                return Ok(Some(End::Finished));
            }
            self.list_moves(play, &boxes, &reach, &mut list);
            if let Some(spot) =
                lift_at.and_then(|places| self.free_box(play, &boxes, &list, places))
            {
                return Ok(Some(End::Escaped(tree.origin(&self.maze, play, number, spot))));
            }
            let priority = tree.links[number as usize].1;
            let distances = &self.distances[play as usize];
            for &by in &list {
                if let Some(next) = self.after(play, &boxes, by) {
                    let to = self.maze.moved(play, by.spot, by.side);
                    let priority = match lift_at {
                        Some(_) => priority + 1,
                        None => priority + u64::from(distances[to]) - u64::from(distances[by.spot]),
                    };
                    tree.add(next, Some((number, by)), priority)?;
                }
            }
        }
        Ok(Some(End::Exhausted(tree.positions.len())))
    }

    /// The position after a move, unless it freezes a box off its goal.
    #[inline]
    pub(super) fn after(
        &self,
        play: PlayDirection,
        boxes: &Bits<N>,
        by: Move,
    ) -> Option<Position<N>> {
        let (boxes, player) = by.apply_unless_frozen(&self.maze, play, &self.live, boxes)?;
        Some(self.maze.position(boxes, player))
    }

    /// A solution may end with the player anywhere, so pulling starts from every region.
    fn roots(
        &self,
        play: PlayDirection,
        boxes: Bits<N>,
        budget: &Budget,
    ) -> Result<Tree<N>, Limit> {
        let memory = budget.memory();
        let mut tree = Tree {
            positions: Positions::new(memory),
            links: Vec::new(),
            frontier: BucketQueue::new(memory),
            lease: memory.lease(),
        };
        let priority =
            boxes.into_iter().map(|spot| u64::from(self.distances[play as usize][spot])).sum();
        for region in self.maze.regions(self.maze.floor - boxes) {
            if play == PlayDirection::Pull || region.contains(self.maze.player) {
                tree.add(Position::new(boxes, &region), None, priority)?;
            }
        }
        Ok(tree)
    }

    /// `exact/graph.rs` has a sibling, for searches that must fill every goal.
    pub(super) fn list_moves(
        &self,
        play: PlayDirection,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        list: &mut Vec<Move>,
    ) {
        let Self { maze, live, .. } = self;
        let mut chosen = *boxes;
        if *reach != maze.floor - *boxes {
            if is_stuck(maze, play, live, boxes, reach) {
                chosen = Bits::EMPTY;
            } else if play == PlayDirection::Push {
                // Goals may stay empty here, so only a loose box makes a corral need opening.
                let fence = boxes_worth_pushing(maze, live, boxes, reach);
                chosen = if fence.is_within(&maze.goals) { *boxes } else { fence };
            }
        }
        list_moves(&maze.movable(play, boxes, reach, live), &chosen, list);
    }

    /// A box among the moves in `list` that can be taken to so many `places`, the others standing still.
    pub(super) fn free_box(
        &mut self,
        play: PlayDirection,
        boxes: &Bits<N>,
        list: &[Move],
        places: usize,
    ) -> Option<Spot> {
        let mut untried = *boxes;
        self.box_moves.set_boxes(boxes);
        let is_free = |by: &&Move| {
            if !untried.contains(by.spot) {
                return false;
            }
            untried.remove(by.spot);
            self.box_moves.lift(by.spot);
            let landings = self.box_moves.landings(play, by.spot, by.side, &self.live).len();
            self.box_moves.put_back(by.spot);
            landings >= places
        };
        list.iter().find(is_free).map(|by| by.spot)
    }
}

/// Moves to the nearest target if the player could be on any side; 0 where there is no way.
fn distances<const N: usize>(maze: &Maze<N>, play: PlayDirection) -> Vec<u16> {
    let mut unseen = maze.floor - *targets(maze, play);
    let mut queue: VecDeque<Spot> = targets(maze, play).into_iter().collect();
    let mut distances = vec![0; maze.spots()];
    while let Some(spot) = queue.pop_front() {
        for side in 0..4 {
            let from = maze.moved(play.opposite(), spot, side);
            if unseen.contains(from)
                && [spot, from].iter().all(|&at| maze.floor.contains(maze.beside(at, side)))
            {
                unseen.remove(from);
                distances[from] = distances[spot] + 1;
                queue.push_back(from);
            }
        }
    }
    distances
}
