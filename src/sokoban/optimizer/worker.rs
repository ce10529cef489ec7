//! One thread's part in the optimizer. It improves a copy of the route, and hands in the change.

use super::neighbourhood::{Neighbourhood, Scope, draw};
use super::operators::{Operator, Shares, Weather};
use super::prices::Prices;
use super::route::Route;
use super::stretch::Stretch;
use super::waste::Waste;
use super::{Optimizer, beam, rearrange, replan};
use crate::budget::{Budget, Limit};
use crate::random::Random;
use crate::search::Objective;
use crate::sokoban::engine::{Maze, PlayDirection};

/// Setting a step up takes about as long as this many nodes.
const SET_UP: u64 = 30;

/// The times that one step rearranges at.
const REARRANGED: usize = 100;

/// After so many searches in a row have been refused memory, none is likely to fit.
const MOST_REFUSALS: usize = 32;

/// The size of the searches that break the last ties. Most proved solutions fit in whole.
const TIE_WIDTH: usize = 24;
const TIE_SCOPE: Neighbourhood = Neighbourhood { pushes: 1500, boxes: 16, bystanders: 0 };

pub(crate) struct Worker<const N: usize> {
    route: Route<N>,
    shares: Shares,
    waste: Waste<N>,
    /// The next time to rearrange at.
    cursor: usize,
    /// Whether every step so far has changed something.
    is_fresh: bool,
    /// How many searches in a row have been refused memory.
    refusals: usize,
    random: Random,
}

impl<const N: usize> Worker<N> {
    /// Workers with different numbers try different things.
    pub(crate) fn new(maze: &Maze<N>, number: usize, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            route: Route::new(maze, &[], budget)?,
            shares: Shares::default(),
            waste: Waste::default(),
            cursor: number * REARRANGED,
            is_fresh: true,
            refusals: 0,
            random: Random::new(number as u64 + 1),
        })
    }

    /// Tries one thing. After [`Limit::Memory`] it can go on once there is more.
    pub(crate) fn step(&mut self, optimizer: &Optimizer<N>, budget: &Budget) -> Result<(), Limit> {
        let nodes_before = budget.nodes();
        budget.spend(SET_UP)?;
        let mut weather = optimizer.lend(&mut self.route, budget)?;
        // The end of each round is for the tie-break, and so is a route with no push to save.
        if weather.aim != Objective::Moves && weather.heat == 0.0
            || weather.aim == Objective::Pushes && !self.waste.is_possible(&self.route, budget)?
        {
            weather.aim = Objective::Moves;
        }
        // A first solution has most to gain from its order, so that is put right before anything.
        let is_tidying = self.is_fresh && weather.aim == Objective::Moves;
        weather.heat = if is_tidying { 0.0 } else { weather.heat };
        let operator = if is_tidying { Operator::Rearrange } else { self.shares.pick(&weather) };
        let (prices, guide) = weather.prices(&mut self.random);
        let before = self.route.pushes.clone();
        let result = self.apply(operator, &weather, &prices, guide, budget);
        self.shares.record(&weather, operator, budget.nodes() - nodes_before);
        self.is_fresh &= self.route.pushes != before;
        optimizer.take_back(&self.route, &before, &prices, budget)?;
        if operator != Operator::Rearrange {
            self.refusals = if result == Err(Limit::Memory) { self.refusals + 1 } else { 0 };
        }
        // A smaller search may still fit.
        if (1..MOST_REFUSALS).contains(&self.refusals) { budget.check() } else { result }
    }

    /// A short try at the minor scores of the best solution, for when the others are settled.
    pub(crate) fn break_ties(
        &mut self,
        optimizer: &Optimizer<N>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let weather = optimizer.settle(&mut self.route)?;
        let before = self.route.pushes.clone();
        let (prices, guide) = weather.prices(&mut self.random);
        // Moves can hardly fall any more, so the rank is mostly a matter of box lines.
        let guide = Prices { box_line: guide.box_line + guide.walk / 4, ..guide };
        let result = [PlayDirection::Push, PlayDirection::Pull].into_iter().try_for_each(|play| {
            self.rearrange(self.route.len(), &prices, budget)?;
            let (_, plan) = weather.beam(guide, &mut self.random);
            let scope = Scope { play, ..self.draw(TIE_SCOPE, weather.aim) };
            let (plan, seed) = (beam::Plan { width: TIE_WIDTH, ..plan }, self.random.next());
            let change = beam::find(&self.route, &scope, &prices, &plan, seed, budget)?;
            self.route.offer(change, &prices, budget).map(drop)
        });
        optimizer.take_back(&self.route, &before, &prices, budget).and(result)
    }

    fn apply(
        &mut self,
        operator: Operator,
        weather: &Weather,
        prices: &Prices,
        guide: Prices,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let change = match operator {
            Operator::Rearrange => return self.rearrange(REARRANGED, prices, budget),
            Operator::Beam => {
                let (neighbourhood, plan) = weather.beam(guide, &mut self.random);
                let scope = self.draw(neighbourhood, weather.aim);
                Some(beam::find(&self.route, &scope, prices, &plan, self.random.next(), budget)?)
            }
            Operator::Replan | Operator::Vicinity => {
                let (neighbourhood, mut plan) = if operator == Operator::Replan {
                    weather.replan(&mut self.random)
                } else {
                    weather.vicinity(&mut self.random)
                };
                let scope = self.draw(neighbourhood, weather.aim);
                let pushes_alone = Prices { push: 1, ..Prices::default() };
                let stretch = Stretch::new(&self.route, &scope, &pushes_alone);
                plan.most_differing = plan.most_differing.filter(|_| stretch.stages.len() == 1);
                budget.spend(stretch.maze.spots() as u64 * scope.chosen.count() as u64 / 128)?;
                replan::find(&stretch, plan, budget)?
            }
        };
        change.map_or(Ok(()), |change| self.route.offer(change, prices, budget).map(drop))
    }

    fn draw(&mut self, neighbourhood: Neighbourhood, aim: Objective) -> Scope<N> {
        // Pushes can only be saved near one that is wasted.
        let wasted = (aim == Objective::Pushes).then(|| self.waste.draw(&mut self.random));
        let time = wasted.flatten().unwrap_or_else(|| self.random.below(self.route.len()));
        draw(&self.route, time.min(self.route.len() - 1), neighbourhood, &mut self.random)
    }

    fn rearrange(&mut self, times: usize, prices: &Prices, budget: &Budget) -> Result<(), Limit> {
        for _ in 0..times.min(self.route.len()) {
            self.cursor %= self.route.len();
            // Twice is nearly always enough, and a tie could otherwise go back and forth for ever.
            for _ in 0..2 {
                if !rearrange::bring_forward(&mut self.route, self.cursor, prices, budget)? {
                    break;
                }
            }
            self.cursor += 1;
        }
        Ok(())
    }
}
