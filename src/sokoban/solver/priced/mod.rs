//! A search from both ends in which the two directions bargain over where to meet.
//!
//! Each direction holds one board, its *offer*. In turn, each looks for a board that is open and
//! like the other's offer (`descent`). Where the offers still differ, the `prices` of those spots
//! rise, until moving a box there is worth undoing something else. So the search learns which
//! boxes are hard to bring together and sees to those first, and a dead end grows dearer until it
//! is given up. Prices that reconcile two halves of a problem are known as *dual decomposition*.
//!
//! Success is partly luck, so it starts again now and then on other `terms`. It skips moves on
//! guesses, so it never says that a level is unsolvable.

mod descent;
mod focus;
mod prices;
mod terms;

use std::sync::Arc;

use super::context::SearchContext;
use super::luby::luby;
use super::search::{Search, Step, Work};
use crate::budget::{Budget, Limit};
use crate::random::Random;
use crate::sokoban::engine::{Bits, PlayDirection, Position};
use descent::Descent;
use prices::Prices;
use terms::Terms;

/// A round also starts from this many roots of the level, taken at random.
const FRESH_ROOTS: usize = 3;

/// The shortest attempts expand about this many positions, and the first twice as many.
const SHORTEST: u64 = 12_000;

pub(super) struct PricedSearch<const N: usize> {
    context: Arc<SearchContext<N>>,
    terms: Terms,
    attempts: usize,
    /// What is left of this attempt.
    length_left: u64,
    prices: Prices,
    /// By direction of play. Before its first round, a direction offers its end of the level.
    offers: [Option<Position<N>>; 2],
    descent: Box<Descent<N>>,
    /// Since it was made, or last refused memory.
    has_run_a_round: bool,
    random: Random,
}

impl<const N: usize> Search for PricedSearch<N> {
    fn step(&mut self, work: &mut Work) -> Result<Step, Limit> {
        match self.descent.step(&self.context, work) {
            Ok(Some(step)) => return Ok(step),
            Ok(None) => self.next_round(work),
            // The caches go and the prices stay, unless that did not help the last time.
            Err(Limit::Memory) if self.has_run_a_round => {
                let play = self.descent.play();
                self.has_run_a_round = false;
                self.descent.give_back_memory(&self.context.maze, work.budget.memory());
                self.begin_round(play, work);
            }
            Err(limit) => return Err(limit),
        }
        Ok(Step::Going)
    }
}

impl<const N: usize> PricedSearch<N> {
    pub(super) fn new(
        context: Arc<SearchContext<N>>,
        play: PlayDirection,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut search = Self {
            terms: Terms::USUAL[play as usize],
            attempts: 0,
            length_left: 2 * SHORTEST,
            prices: Prices::new(&context.maze, budget.memory())?,
            offers: [None; 2],
            descent: Descent::new(&context.maze, budget.memory())?,
            has_run_a_round: false,
            random: Random::new(seed),
            context,
        };
        search.begin_round(play, &mut Work::new(budget));
        Ok(search)
    }

    /// Takes the round's cheapest board as its direction's offer, and lets the other reply.
    fn next_round(&mut self, work: &mut Work) {
        self.has_run_a_round = true;
        let play = self.descent.play();
        if let Some(offer) = self.descent.take_offer() {
            self.offers[play as usize] = Some(offer);
        }
        self.prices.adjust(&self.offered(), &self.terms);
        self.length_left = self.length_left.saturating_sub(self.terms.effort as u64);
        if self.length_left == 0 {
            self.next_attempt();
        }
        self.begin_round(play.opposite(), work);
    }

    /// The meeting table keeps what the earlier attempts reached.
    fn next_attempt(&mut self) {
        self.length_left = SHORTEST * luby(self.attempts);
        self.attempts += 1;
        self.terms = Terms::random(&mut self.random);
        self.prices.clear();
        self.offers = [None; 2];
    }

    fn begin_round(&mut self, play: PlayDirection, work: &mut Work) {
        let maze = &self.context.maze;
        let offered = self.offered();
        self.descent.set_costs(self.prices.costs(
            maze,
            play,
            &offered,
            &self.terms,
            &mut self.random,
        ));
        work.nodes += maze.spots() as u64 / 4;
        let starts = self.starts(play, work);
        self.descent.restart(play, starts, self.terms, self.random.next());
    }

    /// The boxes of both offers.
    fn offered(&self) -> [Bits<N>; 2] {
        [PlayDirection::Push, PlayDirection::Pull].map(|play| {
            self.offers[play as usize]
                .map_or(self.context.tables(play).sources, |offer| offer.boxes)
        })
    }

    /// The last offer, and ever sparser positions on the way to it. From those the search can take
    /// back a wrong move, however long ago it was made.
    fn starts(&mut self, play: PlayDirection, work: &mut Work) -> Vec<Position<N>> {
        let roots = &self.context.tables(play).roots;
        let offer = self.offers[play as usize];
        let Some(path) = offer.and_then(|offer| self.context.path_to_root(play, &offer)) else {
            return roots.clone();
        };
        work.nodes += path.len() as u64;
        let moves_back = std::iter::successors(Some(0), |back| Some(3 * (back + 1)));
        let mut starts = Vec::from_iter(moves_back.map_while(|back| path.get(back).copied()));
        starts.extend(path.last());
        starts.extend((0..FRESH_ROOTS).map(|_| self.random.pick(roots)));
        starts
    }
}
