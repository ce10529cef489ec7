//! Lets the optimizer and the optimal search take turns, until the one meets the other's bound.
//! Any further threads all go to the optimizer.

use std::thread;
use std::time::Duration;

use super::alternatives::{alternatives, only_looks_shorter};
use super::part;
use super::partner::Partner;
use crate::budget::{Budget, Cancel, Limit};
use crate::grid::Direction;
use crate::search::{Effort, Objective, Outcome};
use crate::sokoban::Board;
use crate::sokoban::engine::Maze;
use crate::sokoban::exact::{Metric, pushes_in};
use crate::sokoban::optimizer::{Optimizer, Worker};

const FIRST_TURN: Duration = Duration::from_millis(2);
const LONGEST_TURN: Duration = Duration::from_millis(250);

/// Most small levels are settled before a turn is this long, and are not worth more threads.
const HELPED_TURN: Duration = Duration::from_millis(8);

/// The optimizer has stalled once it has gained nothing for so many times as long as it took to
/// come this far. Its rounds grow about as fast, and gain mostly near their ends.
const PATIENCE: u32 = 6;

/// On a large level it has at least this long.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// What polishing spends on the fewest moves once the fewest pushes or box lines are proved.
const TIE_BREAK: Duration = Duration::from_millis(100);

/// With more layouts than 2 to this power, the optimal search seldom ends in seconds.
const SMALL_LEVEL: f64 = 40.0;

struct Shortener<'a, const N: usize> {
    maze: &'a Maze<N>,
    optimizer: &'a Optimizer<N>,
    worker: Worker<N>,
    lower_bound: Option<usize>,
}

/// Stops the helping threads when it is dropped, even by a panic.
struct Dismissal(Cancel);

impl Drop for Dismissal {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A solution no worse than the `given` ones, of which the first is the best. With it comes the
/// best lower bound, given that `lower_bound` holds.
pub(super) fn shorten<const N: usize>(
    board: &Board,
    given: &[Vec<Direction>],
    lower_bound: Option<usize>,
    objective: Objective,
    effort: Effort,
    budget: &Budget,
) -> Outcome {
    let maze = &Maze::<N>::new(board);
    // On a small level, the optimal search will find the best plan anyway.
    let mut others = if is_small(maze) { Vec::new() } else { alternatives(board, budget) };
    if objective == Objective::Moves {
        let score = |steps: &[Direction]| (steps.len(), pushes_in(maze, steps).len());
        others.retain(|other| !only_looks_shorter(score(other), score(&given[0])));
    }
    let pushes = given.iter().chain(&others).map(|steps| pushes_in(maze, steps)).collect();
    let (Ok(optimizer), Ok(worker)) =
        (&Optimizer::new(maze, objective, pushes, budget), Worker::new(maze, 0, budget))
    else {
        return Outcome::Found { steps: given[0].clone(), lower_bound };
    };
    let mut shortener = Shortener { maze, optimizer, worker, lower_bound };
    // Whatever stops it, the best solution so far is the answer.
    let _ = shortener.optimize(objective, effort, budget);
    let _ = shortener.worker.break_ties(optimizer, budget);
    Outcome::Found { steps: optimizer.steps(), lower_bound: shortener.lower_bound }
}

impl<const N: usize> Shortener<'_, N> {
    fn optimize(
        &mut self,
        objective: Objective,
        effort: Effort,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // The other scores are far cheaper to prove while walks are ignored, so that comes first.
        let alone = match objective {
            Objective::Moves => return self.prove(Metric::of(objective), budget),
            Objective::Pushes => Metric::PUSHES_ONLY,
            Objective::BoxLines => Metric::BOX_LINES_ONLY,
        };
        self.prove(alone, budget)?;
        let budget =
            if effort == Effort::Optimal { budget.clone() } else { part(budget, TIE_BREAK) };
        self.optimizer.turn_to_moves(&budget)?;
        self.prove(Metric::of(objective), &budget)
    }

    /// Returns once the solution is the cheapest in `metric`.
    fn prove(&mut self, metric: Metric, budget: &Budget) -> Result<(), Limit> {
        let (maze, optimizer) = (self.maze, self.optimizer);
        thread::scope(|scope| {
            let dismissal = Dismissal(Cancel::default());
            let hire = || {
                for number in 1..budget.threads() {
                    let budget = budget.clone().with_cancel(dismissal.0.clone());
                    let help = move || -> Result<(), Limit> {
                        let mut worker = Worker::new(maze, number, &budget)?;
                        loop {
                            match worker.step(optimizer, &budget) {
                                // The optimal search may have it all, and will soon give it up.
                                Err(Limit::Memory) => thread::sleep(HELPED_TURN),
                                result => result?,
                            }
                        }
                    };
                    // If the system has no more threads to give, the others do the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
            };
            self.take_turns(metric, &hire, budget)
        })
    }

    fn take_turns(
        &mut self,
        metric: Metric,
        hire: &dyn Fn(),
        budget: &Budget,
    ) -> Result<(), Limit> {
        let is_small = is_small(self.maze);
        let mut turn = FIRST_TURN;
        if !is_small {
            // Setting the search up may take longer than the budget has.
            self.improve(turn, budget)?;
        }
        let mut partner = Partner::new(self.maze, metric);
        let least_patience = if is_small { Duration::ZERO } else { LEAST_PATIENCE };
        // How long the optimizer has been at work, and how long it took for its last gain.
        let (mut elapsed, mut gained_at) = (Duration::ZERO, Duration::ZERO);
        loop {
            budget.spend(0)?;
            if turn == HELPED_TURN {
                hire();
            }
            let has_stalled = elapsed > least_patience.max(gained_at * PATIENCE);
            let share = if is_small || has_stalled { turn } else { turn / 16 };
            let is_proved = partner.take_turn(self.optimizer, share, budget);
            self.lower_bound = self.lower_bound.max(partner.lower_bound);
            if is_proved {
                return Ok(());
            }
            let before = self.optimizer.cost(metric);
            // On a small level the search will soon finish, so a stalled optimizer makes room.
            let yields = is_small && has_stalled && partner.is_searching();
            match self.improve(if yields { turn / 8 } else { turn }, budget) {
                Err(Limit::Memory) if partner.is_searching() => {}
                result => result?,
            }
            elapsed += turn;
            if self.optimizer.cost(metric) < before {
                gained_at = elapsed;
            }
            turn = LONGEST_TURN.min(turn * 2);
        }
    }

    /// A step that has begun is finished, so that short turns are not wasted.
    fn improve(&mut self, time: Duration, budget: &Budget) -> Result<(), Limit> {
        let slice = part(budget, time);
        while slice.spend(0).is_ok() {
            self.worker.step(self.optimizer, budget)?;
        }
        Ok(())
    }
}

fn is_small<const N: usize>(maze: &Maze<N>) -> bool {
    let floor = maze.floor.count();
    // Their product is the number of ways to place the boxes.
    let factors =
        (0..maze.boxes.count()).map(|placed| (floor - placed) as f64 / (placed + 1) as f64);
    factors.map(f64::log2).sum::<f64>() < SMALL_LEVEL
}
