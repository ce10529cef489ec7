//! Shortens a solution by large-neighbourhood search: a part of it is drawn and planned afresh,
//! again and again, and the kinds of part that have been paying are drawn more often.

mod choice;
mod detour;
mod rearrange;
mod route;
mod vicinity;

use super::engine::{Distances, Matching, Maze, Way};
use super::exact::{MOST_BOXES, Metric, Move};
use crate::budget::{Budget, Limit};
use crate::random::Random;
use crate::search::Objective;
use choice::Shape;
use route::Route;

const SHAPES: [Shape; 8] = [
    Shape::Boxes(1),
    Shape::Boxes(2),
    Shape::Boxes(3),
    Shape::Boxes(5),
    Shape::Window,
    Shape::Vicinity(1),
    Shape::Vicinity(2),
    Shape::Vicinity(3),
];

pub(crate) fn tune(name: &'static str, default: usize) -> usize {
    static MAP: std::sync::OnceLock<std::collections::HashMap<String, usize>> =
        std::sync::OnceLock::new();
    let map = MAP.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    map.get(name).copied().unwrap_or(default)
}

/// A way to look for a gain, and its record.
struct Tool {
    /// `None` rearranges.
    shape: Option<Shape>,
    metric: Metric,
    /// Nodes spent and length gained, both fading.
    spent: f64,
    gained: f64,
    total: (u64, u64, u64),
}

/// A resumable optimizer. Its solution only ever gets better.
pub(super) struct Optimizer<const N: usize> {
    route: Route<N>,
    tools: Vec<Tool>,
    bound: Option<(Distances<N>, Matching)>,
    /// The times of pushes that bring the end no nearer; `None` after a change.
    waste: Option<Vec<usize>>,
    /// The next time to rearrange at.
    cursor: usize,
    nodes_since_gain: u64,
    random: Random,
}

impl<const N: usize> Drop for Optimizer<N> {
    fn drop(&mut self) {
        if tune("STATS", 0) > 0 {
            for tool in &self.tools {
                eprintln!(
                    "TOOL {:?}/{} {} {} {}",
                    tool.shape,
                    tool.metric.counts_walks(),
                    tool.total.0,
                    tool.total.1,
                    tool.total.2
                );
            }
        }
    }
}

impl<const N: usize> Optimizer<N> {
    /// The pushes solve the maze.
    pub(super) fn new(
        maze: &Maze<N>,
        objective: Objective,
        pushes: &[Move],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let metric = Metric::of(objective);
        let tool =
            |shape, metric| Tool { shape, metric, spent: 0.0, gained: 0.0, total: (0, 0, 0) };
        let mut tools = vec![tool(None, metric)];
        for metric in [Metric::PUSHES_ONLY, metric] {
            tools.extend(
                SHAPES
                    .iter()
                    .enumerate()
                    .filter(|(i, _)| tune("OFF", 0) >> i & 1 == 0)
                    .map(|(_, &shape)| tool(Some(shape), metric)),
            );
        }
        let distances = (maze.boxes.count() <= MOST_BOXES)
            .then(|| Distances::to_the_end(maze, Way::Push, budget));
        let bound = distances.transpose()?.map(|distances| {
            let matching = Matching::new(&distances);
            (distances, matching)
        });
        Ok(Self {
            route: Route::new(maze, metric, pushes, budget)?,
            tools,
            bound,
            waste: None,
            cursor: 0,
            nodes_since_gain: 0,
            random: Random::new(tune("SEED", 1) as u64),
        })
    }

    pub(super) fn pushes(&self) -> &[Move] {
        &self.route.pushes
    }

    pub(super) fn cost(&self, metric: Metric) -> u64 {
        self.route.cost(0..self.route.len(), metric)
    }

    /// Takes another solution if it is better.
    pub(super) fn offer(&mut self, pushes: &[Move], budget: &Budget) -> Result<(), Limit> {
        self.waste = None;
        self.route.offer(0..self.route.len(), pushes, budget).map(drop)
    }

    /// Tries one thing.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<(), Limit> {
        let (cost, nodes) = (self.cost(self.route.metric), budget.nodes());
        budget.spend(1)?;
        let index = self.pick_tool();
        let clock = std::time::Instant::now();
        let Tool { shape, metric, .. } = self.tools[index];
        let result = match shape {
            Some(shape) => self.replan(shape, metric, budget),
            None => self.rearrange(budget),
        };
        let now = self.cost(self.route.metric);
        let gain = Metric::length(cost) - Metric::length(now);
        // Setting a search up takes about as long as a hundred nodes.
        let spent = budget.nodes() - nodes + 100;
        self.nodes_since_gain = if gain > 0 { 0 } else { self.nodes_since_gain + spent };
        if now < cost {
            self.waste = None;
        }
        let fade = 1.0 / (1.0 + spent as f64 / tune("FADE", 200_000) as f64);
        for tool in &mut self.tools {
            (tool.spent, tool.gained) = (tool.spent * fade, tool.gained * fade);
        }
        let tool = &mut self.tools[index];
        tool.spent += spent as f64;
        tool.gained += gain as f64;
        tool.total = (
            tool.total.0 + 1,
            tool.total.1 + clock.elapsed().as_micros() as u64,
            tool.total.2 + gain as u64,
        );
        result
    }

    /// The tool that has had the least for what it has gained.
    fn pick_tool(&self) -> usize {
        let by_pushes = self.route.metric == Metric::of(Objective::Pushes);
        let no_waste = self.waste.as_ref().is_some_and(Vec::is_empty) && self.bound.is_some();
        let debt = |tool: &Tool| {
            let prior = match (tool.metric.counts_walks(), by_pushes) {
                (false, _) if no_waste => return f64::INFINITY,
                (true, true) => 0.1,
                _ => 2.0,
            };
            let outlay = match tool.shape {
                Some(Shape::Vicinity(_)) => 10_000.0,
                Some(Shape::Boxes(1)) | None => 0.0,
                Some(_) => 1000.0,
            };
            (tool.spent + outlay) / (tool.gained + prior)
        };
        let debts = self.tools.iter().map(debt).enumerate();
        debts.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    fn rearrange(&mut self, budget: &Budget) -> Result<(), Limit> {
        for _ in 0..100 {
            if self.cursor == 0 {
                self.route.cut_loops(budget)?;
            }
            self.cursor %= self.route.len();
            while rearrange::bring_forward(&mut self.route, self.cursor, budget)? {}
            self.cursor = (self.cursor + 1) % self.route.len();
            if self.cursor == 0 {
                break;
            }
        }
        Ok(())
    }

    fn replan(&mut self, shape: Shape, metric: Metric, budget: &Budget) -> Result<(), Limit> {
        let mut time = self.random.below(self.route.len());
        if !metric.counts_walks() {
            let waste = match self.waste.take() {
                Some(waste) => waste,
                None => self.find_waste(budget)?,
            };
            time = waste.get(self.random.below(waste.len())).copied().unwrap_or(time);
            self.waste = Some(waste);
        }
        let scale = 1 + self.nodes_since_gain as usize / tune("GROW", 300_000);
        let scope = choice::draw(&self.route, time, shape, metric, scale, &mut self.random);
        if let Some((times, pushes)) = detour::find(&self.route, &scope, budget)? {
            self.route.offer(times, &pushes, budget)?;
        }
        Ok(())
    }

    fn find_waste(&mut self, budget: &Budget) -> Result<Vec<usize>, Limit> {
        let Some((distances, matching)) = &mut self.bound else { return Ok(Vec::new()) };
        let (mut waste, mut before) = (Vec::new(), None);
        for (time, boxes) in self.route.layouts.iter().enumerate() {
            budget.check()?;
            let left = matching.cost(distances, boxes, self.route.player(time));
            if before.is_some() && left >= before {
                waste.push(time - 1);
            }
            before = left;
        }
        Ok(waste)
    }
}
