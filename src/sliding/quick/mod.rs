//! Short solutions without proof: one at once, then better ones from ever dearer attempts.
//!
//! The first is built line by line (`lines`). Each later attempt is a beam search (`beam`) that is
//! wider than the last. On a board too large for the beam, the outer lines are done first.

mod beam;
#[cfg(test)]
mod fit;
mod lines;
mod partial_board;
mod patterns;
mod score;
mod window;

use std::time::Instant;

use super::cpu::on_threads;
use super::position::{Path, Position};
use crate::budget::{Budget, Limit};
use beam::Beam;
use lines::construct;
use patterns::Patterns;

/// The boards that the first beam keeps at each depth.
const FIRST_WIDTH: usize = 32;

/// No beam is wider, whatever the budget.
const MOST_WIDTH: usize = 1 << 22;

/// How much wider each attempt is than the last.
const WIDENING: usize = 6;

/// A beam has stalled when its best score is this many moves old.
const STALL_MOVES: usize = 26;

/// Looking further ahead while carrying a tile gains almost nothing.
const MOST_LOOKAHEAD: usize = 7;

/// About how many boards a beam generates for each that it may keep.
const BRANCHING: usize = 2;

/// Any solution of a solvable position of at least 2×2. It spends time but no nodes.
pub(super) fn first_solution(start: &Position, budget: &Budget) -> Result<Path, Limit> {
    construct(&start.cropped(), 1, 0, budget)
}

/// The series of attempts on one board.
pub(super) struct Shortener {
    start: Position,
    /// Of the last attempt.
    width: usize,
    lookahead: usize,
    /// How many moves of the last attempt were the beam's; until then, a guess.
    depth: usize,
    /// Boards kept in a second, on one thread.
    speed: f64,
}

impl Shortener {
    /// `length` is that of a known solution.
    pub(super) fn new(start: &Position, length: usize) -> Self {
        let start = start.cropped();
        let depth = length.min(beam::MOST_CELLS * (start.shape.width + start.shape.height));
        Self { start, width: 0, lookahead: 1, depth, speed: f64::INFINITY }
    }

    /// About how many nodes the next attempt takes, on one thread; `None` if it could do no better.
    pub(super) fn next_cost(&self, budget: &Budget) -> Option<u64> {
        let width = self.next_width(budget);
        (width > self.width).then_some((BRANCHING * width * self.depth) as u64)
    }

    /// Makes an attempt on each thread, and gives the best result if it has under `length` moves.
    pub(super) fn advance(
        &mut self,
        length: usize,
        budget: &Budget,
    ) -> Result<Option<Path>, Limit> {
        self.width = self.next_width(budget);
        self.lookahead = MOST_LOOKAHEAD.min(self.lookahead + 2);
        let mut head = construct(&self.start, self.lookahead, beam::MOST_CELLS, budget)?;
        let mut rest = self.start.clone();
        rest.follow(&head);

        let began = Instant::now();
        let nodes = budget.nodes();
        // The most moves that the beam may take. Its memory is reserved for all of them.
        let room = length.saturating_sub(head.len()).min(2 * self.depth);
        // A narrow beam is over too soon to be worth starting threads for.
        let threads = if self.width < 1000 { 1 } else { budget.threads() };
        let tails = on_threads(threads, |variant| self.finish(&rest, variant, room, budget));
        let kept = (budget.nodes() - nodes) as f64 / (BRANCHING * threads) as f64;
        self.speed = kept / began.elapsed().as_secs_f64();
        let failure = tails.iter().find_map(|tail| tail.as_ref().err().copied());
        let Some(tail) = tails.into_iter().flatten().flatten().min_by_key(Vec::len) else {
            return failure.map_or(Ok(None), Err);
        };
        self.depth = tail.len().max(1);
        head.extend(tail);
        Ok(Some(head))
    }

    /// The next in the series, or all that can be afforded if the one after it could not be.
    fn next_width(&self, budget: &Budget) -> usize {
        let bytes = Beam::bytes(self.start.shape.cells().min(beam::MOST_CELLS), 2 * self.depth);
        let in_memory = budget.memory().available() / 4 * 3 / budget.threads() / bytes;
        let affordable = affordable(self.depth, self.speed, budget).min(in_memory).min(MOST_WIDTH);
        let next = FIRST_WIDTH.max(self.width * WIDENING);
        if self.width > 0 && affordable < next * WIDENING {
            affordable
        } else {
            next.min(affordable)
        }
    }

    /// A beam can stall with a few misplaced tiles left that are far apart. The outer line is then
    /// finished without search, and a new beam takes the smaller board.
    fn finish(
        &self,
        start: &Position,
        variant: usize,
        room: usize,
        budget: &Budget,
    ) -> Result<Option<Path>, Limit> {
        let mut rest = start.cropped();
        let mut path = Path::new();
        while path.len() < room && rest.manhattan() > 0 {
            let Some(mut stage) = self.beam(&rest, variant, path.len(), room, budget)? else {
                return Ok(None);
            };
            rest.follow(&stage);
            rest = rest.cropped();
            if rest.manhattan() > 0 {
                let line = construct(&rest, self.lookahead, rest.shape.cells() - 1, budget)?;
                rest.follow(&line);
                rest = rest.cropped();
                stage.extend(line);
            }
            path.extend(stage);
        }
        Ok((path.len() < room).then_some(path))
    }

    /// The path to the goal, or to the best board met if the beam stalls. `done` moves of `room`
    /// have been used, and the beam narrows if that is the only way to end within the budget.
    fn beam(
        &self,
        start: &Position,
        variant: usize,
        done: usize,
        room: usize,
        budget: &Budget,
    ) -> Result<Option<Path>, Limit> {
        let mut beam =
            Beam::new(start, Patterns::fitted(), variant, self.width, room - done, budget)?;
        let mut best_score = 0;
        let mut path_to_best = Path::new();
        let mut speed = self.speed;
        for depth in 1..room - done {
            let began = Instant::now();
            // The moves still to go, judged by the last attempt, but never next to none.
            let ahead = self.depth.saturating_sub(done + depth).max(self.depth / 16) + 1;
            let width = affordable(ahead, speed, budget).clamp(1, self.width);
            beam.advance(width, budget)?;
            if let Some(path) = beam.path_to_goal() {
                return Ok(Some(path));
            }
            if beam.best() < best_score
                && let Some(path) = beam.path_to_best()
            {
                best_score = beam.best();
                path_to_best = path;
            }
            if depth > path_to_best.len() + STALL_MOVES {
                return Ok(Some(path_to_best));
            }
            // A moving average of the time for one board, so that one slow depth changes little.
            let seconds_each = began.elapsed().as_secs_f64() / width as f64;
            speed = 1.0 / (0.75 / speed + 0.25 * seconds_each);
        }
        Ok(None)
    }
}

/// The width at which a beam can go `depth` moves further, with a little to spare.
fn affordable(depth: usize, speed: f64, budget: &Budget) -> usize {
    let in_time = budget.time_left().map_or(f64::INFINITY, |left| 0.9 * left.as_secs_f64() * speed);
    let in_nodes = 0.8 * budget.nodes_left() as f64 / (BRANCHING * budget.threads()) as f64;
    (in_time.min(in_nodes) / depth as f64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sliding::position::opposite;
    use crate::sliding::testing::{assert_solves, distances, goal_board, random_goal, scrambled};
    use crate::sliding::{Board, Goal, shuffled};

    fn constructed(board: &Board, lookahead: usize) -> usize {
        let path =
            construct(&Position::of(board).cropped(), lookahead, 0, &Budget::unlimited()).unwrap();
        assert_solves(board, &opposite(&path));
        path.len()
    }

    #[test]
    fn lines_solve_every_position_of_a_small_board() {
        for goal in Goal::ALL {
            for (board, fewest) in distances(&goal_board(3, 2, goal)) {
                assert!(constructed(&board, 1) >= fewest);
            }
        }
    }

    #[test]
    fn lines_solve_any_shape_and_goal() {
        let mut random = Random::new(4);
        for _ in 0..400 {
            let goal = random_goal(2 + random.below(9), 2 + random.below(9), &mut random);
            constructed(&shuffled(&goal, &mut random), 1 + random.below(3));
            constructed(&scrambled(goal, random.below(60), &mut random), 1);
        }
    }

    #[test]
    fn lines_solve_boards_that_the_blank_crosses_in_several_segments() {
        let mut random = Random::new(7);
        for (width, height) in [(2, 100), (100, 3), (70, 36)] {
            constructed(&shuffled(&random_goal(width, height, &mut random), &mut random), 1);
        }
    }

    #[test]
    fn lines_take_far_fewer_moves_than_the_greedy_eight_thirds_of_n_cubed() {
        let board = shuffled(&goal_board(40, 40, Goal::BlankLast), &mut Random::new(5));
        assert!(constructed(&board, 1) < 2 * 40 * 40 * 40);
    }

    #[test]
    fn attempts_shorten_boards_of_any_shape() {
        let mut random = Random::new(6);
        let budget = Budget::unlimited().with_threads(2);
        for (width, height) in [(5, 5), (7, 4), (3, 12), (9, 9), (18, 17)] {
            let board = shuffled(&random_goal(width, height, &mut random), &mut random);
            let start = Position::of(&board);
            let first = constructed(&board, 1);
            let mut shortener = Shortener::new(&start, first);
            let attempts = [(); 2].map(|()| shortener.advance(first, &budget).unwrap());
            let best = attempts.into_iter().flatten().min_by_key(Vec::len).unwrap();
            assert_solves(&board, &opposite(&best));
            assert!(best.len() < first);
        }
    }
}
