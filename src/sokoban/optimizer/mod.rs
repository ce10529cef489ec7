//! Shortens a solution by large-neighbourhood search: a part of it is drawn and planned afresh,
//! again and again. The prices are noisy at first and exact in the end, as in simulated annealing,
//! so the *route* that is being worked on may be worse than the best solution for a while.
//!
//! Any number of [`Worker`]s share the route. Each changes a copy and hands in the difference,
//! which is kept if it still fits.
//!
//! A *time* is an index into the list of pushes: time `t` is just before push `t`.

mod beam;
mod cooling;
mod join;
mod neighbourhood;
mod operators;
mod prices;
mod reach;
mod rearrange;
mod replan;
mod route;
mod steps;
mod stretch;
#[cfg(test)]
mod tests;
mod vicinity;
mod waste;
mod worker;

use std::sync::{Mutex, MutexGuard};

use super::engine::Maze;
use super::exact::{Metric, Move};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::search::Objective;
use cooling::Cooling;
use join::join;
use operators::Weather;
use prices::Prices;
use route::Route;
use steps::{player_lines, straight_steps};

pub(super) use worker::Worker;

/// Counting player lines takes all the walks, which is too slow for solutions of more pushes.
const LONGEST_TIE: usize = 5000;

/// A resumable optimizer. Its best solution only ever gets better.
pub(super) struct Optimizer<const N: usize>(Mutex<State<N>>);

struct State<const N: usize> {
    objective: Objective,
    aim: Objective,
    route: Route<N>,
    best: Route<N>,
    /// The solutions that it began with, whose parts may come to fit later.
    given: Vec<Vec<Move>>,
    cooling: Cooling,
}

impl<const N: usize> Optimizer<N> {
    /// Each list of pushes solves the maze, and there is at least one.
    pub(super) fn new(
        maze: &Maze<N>,
        objective: Objective,
        given: Vec<Vec<Move>>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut state = State {
            objective,
            aim: objective,
            route: Route::new(maze, &given[0], budget)?,
            best: Route::new(maze, &given[0], budget)?,
            cooling: Cooling::new(objective, given[0].len(), budget),
            given,
        };
        state.restart(budget)?;
        Ok(Self(Mutex::new(state)))
    }

    /// The best solution.
    pub(super) fn steps(&self) -> Vec<Direction> {
        let best = &self.state().best;
        straight_steps(&best.maze, &best.pushes)
    }

    /// The cost of the best solution.
    pub(super) fn cost(&self, metric: Metric) -> u64 {
        self.state().best.cost(metric)
    }

    /// Takes another solution if it is better.
    pub(super) fn offer(&self, pushes: Vec<Move>, budget: &Budget) -> Result<(), Limit> {
        let state = &mut *self.state();
        let whole = 0..state.best.len();
        if state.best.offer((whole, pushes), &Prices::of(state.objective), budget)? {
            state.route.copy(&state.best)?;
        }
        Ok(())
    }

    /// Begins afresh on the moves, since the objective's own score is as low as it can be.
    pub(super) fn turn_to_moves(&self, budget: &Budget) -> Result<(), Limit> {
        let state = &mut *self.state();
        state.aim = Objective::Moves;
        state.cooling = Cooling::new(state.aim, state.best.len(), budget);
        state.route.copy(&state.best)
    }

    /// Copies the route for a worker.
    fn lend(&self, copy: &mut Route<N>, budget: &Budget) -> Result<Weather, Limit> {
        let state = &mut *self.state();
        let heat = state.cooling.heat(budget);
        if heat.is_none() {
            budget.spend(0)?;
            state.cooling.next_round(budget);
            state.restart(budget)?;
        }
        copy.copy(&state.route)?;
        let (objective, aim, scale) = (state.objective, state.aim, state.cooling.scale(budget));
        Ok(Weather { objective, aim, heat: heat.unwrap_or(1.0), scale })
    }

    /// As [`Self::lend`], with the best solution as the route and no heat at all.
    fn settle(&self, copy: &mut Route<N>) -> Result<Weather, Limit> {
        let state = &mut *self.state();
        state.route.copy(&state.best)?;
        copy.copy(&state.best)?;
        Ok(Weather { objective: state.objective, aim: Objective::Moves, heat: 0.0, scale: 1 })
    }

    /// Takes what a worker has made of its copy, if that still fits and pays at its prices.
    fn take_back(
        &self,
        copy: &Route<N>,
        before: &[Move],
        prices: &Prices,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if copy.pushes == before {
            return Ok(());
        }
        let state = &mut *self.state();
        let Some(change) = state.route.change_like(copy, before) else { return Ok(()) };
        // A gain in hand is worth playing through even if the time has just run out.
        if state.route.offer(change, prices, &Budget::new(budget.memory().clone()))? {
            state.keep_if_best()?;
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State<N>> {
        self.0.lock().expect("no worker has panicked")
    }
}

impl<const N: usize> State<N> {
    /// Makes a route of the good parts of every solution at hand.
    fn restart(&mut self, budget: &Budget) -> Result<(), Limit> {
        let mut solutions = vec![&self.best.pushes[..], &self.route.pushes];
        solutions.extend(self.given.iter().map(Vec::as_slice));
        let prices = Prices::of(self.objective);
        match join(&self.best.maze, &solutions, &prices, budget) {
            Ok(pushes) => self.route.offer((0..self.route.len(), pushes), &prices, budget)?,
            // The smaller searches may still fit.
            Err(Limit::Memory) => return self.route.copy(&self.best),
            Err(limit) => return Err(limit),
        };
        self.keep_if_best()
    }

    fn keep_if_best(&mut self) -> Result<(), Limit> {
        let prices = Prices::of(self.objective);
        let [new, old] = [&self.route, &self.best].map(|it| it.price(0..it.len(), &prices));
        let lines = |route: &Route<N>| player_lines(&straight_steps(&route.maze, &route.pushes));
        let is_tie =
            new == old && self.best.len() <= LONGEST_TIE && self.route.pushes != self.best.pushes;
        let is_better = new < old || is_tie && lines(&self.route) < lines(&self.best);
        if is_better { self.best.copy(&self.route) } else { Ok(()) }
    }
}
