//! Fills in the walks between pushes: of all the shortest ones, those with the fewest player lines.

use crate::grid::Direction;
use crate::sokoban::engine::{Maze, PlayDirection, Spot};
use crate::sokoban::exact::Move;

const NEVER: u32 = u32::MAX / 2;

/// What is known of the shortest walks to a spot.
#[derive(Clone, Copy)]
struct Arrival {
    steps: u32,
    /// The fewest turns, by the side that the last step went to.
    turns: [u32; 4],
}

const UNSEEN: Arrival = Arrival { steps: NEVER, turns: [NEVER; 4] };

/// Breadth-first search on the spots of a maze, which has nothing to do with its bitboard size.
struct Walker {
    offsets: [isize; 4],
    is_free: Vec<bool>,
    arrivals: Vec<Arrival>,
    queue: Vec<Spot>,
}

/// The steps of legal pushes from the maze's start.
pub(super) fn straight_steps<const N: usize>(maze: &Maze<N>, pushes: &[Move]) -> Vec<Direction> {
    let free = maze.floor - maze.boxes;
    let mut walker = Walker {
        offsets: [0, 1, 2, 3].map(|side| maze.beside(0, side) as isize),
        is_free: (0..maze.spots()).map(|spot| free.contains(spot)).collect(),
        arrivals: vec![UNSEEN; maze.spots()],
        queue: Vec::new(),
    };
    let (mut player, mut sides) = (maze.player, Vec::new());
    for push in pushes {
        walker.explore(player, sides.last().copied(), push.stand(maze));
        sides.extend(walker.way_back(push.stand(maze), push.side ^ 2).into_iter().rev());
        walker.is_free[push.spot] = true;
        walker.is_free[maze.moved(PlayDirection::Push, push.spot, push.side)] = false;
        player = push.spot;
    }
    sides.into_iter().map(|side| maze.direction(side)).collect()
}

/// The runs of steps in one direction.
pub(super) fn player_lines(steps: &[Direction]) -> usize {
    steps.chunk_by(|a, b| a == b).count()
}

impl Walker {
    /// Finds all shortest walks to `end`, for a player whose last step went to the side `facing`.
    fn explore(&mut self, start: Spot, facing: Option<usize>, end: Spot) {
        self.queue.drain(..).for_each(|spot| self.arrivals[spot] = UNSEEN);
        let turns = [0, 1, 2, 3].map(|side| u32::from(facing != Some(side)));
        self.arrivals[start] = Arrival { steps: 0, turns };
        self.queue.push(start);
        let mut next = 0;
        while let Some(&spot) = self.queue.get(next).filter(|&&spot| spot != end) {
            let here = self.arrivals[spot];
            for side in 0..4 {
                let to = spot.wrapping_add_signed(self.offsets[side]);
                let there = &mut self.arrivals[to];
                if self.is_free[to] && there.steps > here.steps {
                    self.queue.extend((there.steps == NEVER).then_some(to));
                    there.steps = here.steps + 1;
                    there.turns[side] = here.best_before(side).0;
                }
            }
            next += 1;
        }
    }

    /// A step from `end` to `side`, and then the steps that lead there, last first.
    fn way_back(&self, mut end: Spot, mut side: usize) -> Vec<usize> {
        let mut sides = vec![side];
        assert!(self.arrivals[end].steps != NEVER, "the push is legal");
        while self.arrivals[end].steps > 0 {
            side = self.arrivals[end].best_before(side).1;
            sides.push(side);
            end = end.wrapping_add_signed(-self.offsets[side]);
        }
        sides
    }
}

impl Arrival {
    /// The fewest turns with one more step to `side`, and the side of the step before that.
    fn best_before(&self, side: usize) -> (u32, usize) {
        let turns = |last: usize| (self.turns[last] + u32::from(last != side), last);
        turns(0).min(turns(1)).min(turns(2)).min(turns(3))
    }
}
