//! Finds a first solution quickly, with a *portfolio*: unlike searches that take turns.
//!
//! No one search solves most hard levels, but they fail on different ones. Forward searches push
//! and backward searches pull, and any two that reach the same position have solved the level.
//!
//! - `strategies` lists the searches as data, and `scheduler` shares the work among them.
//! - `best_first` is a complete search. In the `priced` search, the two ends bargain over where to
//!   meet. `restarts` runs many short feature-space searches (`fess`), steered by `feature`s and by
//!   a packing `plan`.
//! - `context`, `frontier`, `meeting` and `deadlock` serve them all, and `best_board` tells how far they got.
//!
//! The `engine` module defines the basic words, and docs/sokoban-solver.md gives the overview.

mod best_board;
mod best_first;
mod context;
mod deadlock;
mod feature;
mod fess;
mod frontier;
mod luby;
mod meeting;
mod plan;
mod priced;
mod reachable_targets;
mod restarts;
mod scheduler;
mod search;
mod strategies;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Board;
use super::engine::{PlayDirection, sized};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use best_first::BestFirst;
use context::SearchContext;
use priced::PricedSearch;
use restarts::RestartingSearch;
use scheduler::Scheduler;
use search::Search;
use strategies::{Method, PORTFOLIO, PortfolioEntry};

/// All searches of one level.
pub(crate) struct Portfolio {
    board: Board,
    variant: u64,
    scheduler: Option<Scheduler>,
}

impl Portfolio {
    /// Nothing is computed or charged until the first run. Each variant has seeds of its own.
    pub(crate) fn new(board: &Board, variant: u64) -> Self {
        Self { board: board.clone(), variant, scheduler: None }
    }

    /// Searches on from where the last call stopped. `None` proves that there is no solution.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let Self { board, variant, .. } = self;
        let scheduler = match &mut self.scheduler {
            Some(scheduler) => scheduler,
            None => {
                let new = sized!(board, N => schedule::<N>(board, *variant, budget), else Err(Limit::Memory));
                self.scheduler.insert(new?)
            }
        };
        scheduler.run(budget)
    }
}

/// Lists the portfolio's searches. Each is made only when its first turn comes.
fn schedule<const N: usize>(
    board: &Board,
    variant: u64,
    budget: &Budget,
) -> Result<Scheduler, Limit> {
    let context = Arc::new(SearchContext::<N>::new(board, budget)?);
    let mut scheduler = Scheduler::default();
    for &PortfolioEntry { play, method, share, delay } in PORTFOLIO {
        let context = context.clone();
        scheduler.add(share, delay, move |seed, budget| {
            start(context.clone(), play, method, variant << 32 | seed, budget)
        });
    }
    Ok(scheduler)
}

fn start<const N: usize>(
    context: Arc<SearchContext<N>>,
    play: PlayDirection,
    method: Method,
    seed: u64,
    budget: &Budget,
) -> Result<Box<dyn Search>, Limit> {
    Ok(match method {
        Method::BestFirst => Box::new(BestFirst::new(context, play, seed, budget)?),
        Method::Priced => Box::new(PricedSearch::new(context, play, seed, budget)?),
        Method::RestartingSearch(phase_lists) => {
            Box::new(RestartingSearch::new(context, play, phase_lists, seed, budget))
        }
    })
}
