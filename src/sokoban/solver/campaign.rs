//! A lane made of legs, each a feature-space search that builds on the one before. When the last
//! leg has failed it starts over, with more effort and new tie-breaks.

use std::sync::Arc;

use super::course::Level;
use super::deadlock::{Deadlocks, Suspect};
use super::feature::Context;
use super::fess::{Fess, Gauge};
use super::lane::{Lane, Step};
use super::plan::{Plan, Planner};
use super::recipe::Leg;
use super::tune;
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use crate::random::Random;
use crate::sokoban::engine::{Position, Way};

pub(super) struct Campaign<const N: usize> {
    level: Arc<Level<N>>,
    recipes: &'static [&'static [Leg]], attempt: usize, legs_begun: usize,
    phase: Phase<N>,
    /// The nodes for a leg of length 1 in this attempt.
    effort: u64,
    nodes_left: u64,
    /// What the earlier legs of this attempt left: a plan, and the best position of each way.
    plan: Option<Arc<Plan<N>>>,
    best: [Option<Position<N>>; 2],
    deadlocks: [Deadlocks<N>; 2],
    random: Random,
}

enum Phase<const N: usize> {
    Between,
    Planning(Box<Planner<N>>),
    Searching(Way, Box<Fess<N>>),
}

enum Progress {
    Going,
    Exhausted,
    Solved(Vec<Direction>),
}

impl<const N: usize> Lane for Campaign<N> {
    fn step(&mut self, budget: &Budget) -> Result<Step, Limit> {
        if self.nodes_left == 0 {
            self.end_leg(budget)?;
            self.begin_leg(budget)?;
            return Ok(Step::Worked(self.level.maze.spots() as u64 * 4));
        }
        let mut work = 1;
        let progress = match &mut self.phase {
            Phase::Between => Progress::Exhausted,
            Phase::Planning(planner) => {
                if planner.step(&mut work)? {
                    Progress::Going
                } else {
                    Progress::Exhausted
                }
            }
            Phase::Searching(way, fess) => {
                advance(&self.level, *way, fess, &mut self.deadlocks[*way as usize], &mut work)?
            }
        };
        self.nodes_left = match progress {
            Progress::Going => self.nodes_left.saturating_sub(work),
            Progress::Exhausted => 0,
            Progress::Solved(steps) => return Ok(Step::Solved(steps)),
        };
        Ok(Step::Worked(work))
    }
}

impl<const N: usize> Campaign<N> {
    pub(super) fn new(
        level: Arc<Level<N>>,
        recipes: &'static [&'static [Leg]], seed: u64,
        budget: &Budget,
    ) -> Self {
        let deadlocks = [0, 1].map(|w| Deadlocks::new(&level.maze, tune(17, 1) >> w & 1 == 1,  budget.memory()));
        Self {
            level, recipes, attempt: 0, legs_begun: 0,
            phase: Phase::Between,
            effort: tune(9, 25) as u64 * 1000,
            nodes_left: 0,
            plan: None,
            best: [None; 2],
            deadlocks,
            random: Random::new(seed + tune(12, 0) as u64),
        }
    }

    fn end_leg(&mut self, budget: &Budget) -> Result<(), Limit> {
        match &mut self.phase {
            Phase::Between => {}
            Phase::Planning(planner) => self.plan = Some(Arc::new(planner.plan(budget)?)),
            Phase::Searching(way, fess) => {
                if tune(0, 0) > 0 {
                    eprintln!("{way:?} {}", fess.report());
                }
                self.best[*way as usize] = fess.best().map(|best| fess.position(best));
            }
        }
        self.phase = Phase::Between;
        if self.legs_begun == self.recipes[self.attempt % self.recipes.len()].len() { self.attempt += 1;
            (self.legs_begun, self.plan, self.best) = (0, None, [None; 2]);
            self.effort = self.effort.saturating_mul(tune(10, 120) as u64) / 100;
        }
        Ok(())
    }

    fn begin_leg(&mut self, budget: &Budget) -> Result<(), Limit> {
        let Leg { way, strategy, length, aims_at_best, resumes, peeling } =
            self.recipes[self.attempt % self.recipes.len()][self.legs_begun];
        let (level, course) = (&self.level, self.level.course(way));
        let aim = self.best[way.opposite() as usize]
            .filter(|_| aims_at_best)
            .map_or(course.targets, |best| best.boxes);
        let context = Context { level, way, aim, plan: self.plan.as_ref(), seed: self.random.next() };
        let features = strategy
            .order
            .iter()
            .map(|&kind| Ok((kind, kind.feature(&context, budget)?)))
            .collect::<Result<_, Limit>>()?;
        let gauge =
            Gauge::new(level.clone(), way, features, self.plan.clone(), self.random.next() | 1);
        let trail =
            self.best[way as usize].filter(|_| resumes).and_then(|best| level.trail(way, &best));
        let mut roots = trail.unwrap_or_else(|| course.roots.clone());
        if resumes && (peeling.is_some() || tune(13, 0) == 1) {
            roots.truncate(1);
        }
        let fess = Fess::new(strategy, gauge, &roots, budget.memory());
        self.phase = match peeling {
            Some(peeling) => {
                Phase::Planning(Box::new(Planner::new(level.clone(), way, fess, peeling, if self.effort == tune(9, 25) as u64 * 1000 { 0 } else { self.random.next() }, budget)))
            }
            None => Phase::Searching(way, Box::new(fess)),
        };
        self.nodes_left = self.effort.saturating_mul(length);
        self.legs_begun += 1;
        Ok(())
    }
}

/// Takes the search's next move, if it is alive, and looks for the other direction's tracks.
fn advance<const N: usize>(
    level: &Level<N>,
    way: Way,
    fess: &mut Fess<N>,
    deadlocks: &mut Deadlocks<N>,
    work: &mut u64,
) -> Result<Progress, Limit> {
    let Some(proposal) = fess.propose(work)? else { return Ok(Progress::Exhausted) };
    let (maze, course) = (&level.maze, level.course(way));
    let reach = maze.reach(&proposal.boxes, proposal.player);
    let position = Position::new(proposal.boxes, &reach);
    *work += 4;
    let Some(number) = fess.admit(&proposal, &position)? else { return Ok(Progress::Going) };
    if proposal.moved.is_some()
        && deadlocks.is_dead(
            maze,
            course,
            &Suspect { boxes: &position.boxes, reach: &reach, moved: proposal.moved.filter(|_| number % tune(20, 1) as u32 != 0) },
            work,
        )?
    {
        return Ok(Progress::Going);
    }
    let parent = fess.position(proposal.parent.unwrap_or(number));
    if let Some(steps) = level.arrive(way, &parent, &position, || {
        fess.lineage(number).map(|node| fess.position(node)).collect()
    }) {
        return Ok(Progress::Solved(steps));
    }
    fess.expand(number, &reach, work, |boxes, reach, moved, work| {
        Ok(!deadlocks.is_dead(maze, course, &Suspect { boxes, reach, moved: Some(moved) }, work)?)
    })?;
    if tune(14, 1) == 1 {
        for child in fess.children().to_vec() {
            let boxes = position.boxes.without(child.from.into()).with(child.to.into());
            if level.may_meet(way, &boxes) {
                let next = maze.position(boxes, maze.beside(child.to.into(), child.side.into()));
                if let Some(steps) = level.arrive(way, &position, &next, || {
                    [next]
                        .into_iter()
                        .chain(fess.lineage(number).map(|node| fess.position(node)))
                        .collect()
                }) {
                    return Ok(Progress::Solved(steps));
                }
            }
        }
    }
    Ok(Progress::Going)
}
