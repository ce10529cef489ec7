//! Finds the pushes that look wasted, since they do not lower the matching estimate.

use super::route::Route;
use crate::budget::{Budget, Limit};
use crate::random::Random;
use crate::sokoban::engine::{Distances, Matching, PlayDirection};
use crate::sokoban::exact::MOST_BOXES;

/// A list serves for so many steps. The route changes little in that time.
const LIFETIME: usize = 12;

#[derive(Default)]
pub(super) struct Waste<const N: usize> {
    /// Made when first needed.
    bound: Option<(Distances<N>, Matching)>,
    /// `None` if the level is too large for a matching.
    times: Option<Vec<usize>>,
    steps: usize,
}

impl<const N: usize> Waste<N> {
    /// Whether any push could be saved. It is called once for each step.
    pub(super) fn is_possible(&mut self, route: &Route<N>, budget: &Budget) -> Result<bool, Limit> {
        if self.steps == 0 && route.maze.boxes.count() <= MOST_BOXES {
            let distances = Distances::to_the_end(&route.maze, PlayDirection::Push, budget).ok();
            self.bound = distances.map(|distances| {
                let matching = Matching::new(&distances);
                (distances, matching)
            });
        }
        if let Some((distances, matching)) = &mut self.bound
            && self.steps.is_multiple_of(LIFETIME)
        {
            let mut times = Vec::new();
            let mut before = None;
            for (time, boxes) in route.layouts.iter().enumerate() {
                budget.check()?;
                let left = matching.cost(distances, boxes, route.player(time));
                if before.is_some() && left >= before {
                    times.push(time - 1);
                }
                before = left;
            }
            self.times = Some(times);
        }
        self.steps += 1;
        Ok(self.times.as_ref().is_none_or(|times| !times.is_empty()))
    }

    /// The time of a wasted push.
    pub(super) fn draw(&self, random: &mut Random) -> Option<usize> {
        self.times.as_ref().filter(|times| !times.is_empty()).map(|times| random.pick(times))
    }
}
