//! A search that restarts: a series of attempts, each with another length, other strategies and
//! new tie-breaks. An attempt is a few *phases*, each one feature-space search.
//!
//! Whether one search succeeds is largely luck, so many short unlike ones beat a long one. They
//! skip positions on guesses, so this search never says that a level is unsolvable.

use std::sync::Arc;

use super::context::SearchContext;
use super::deadlock::{DeadlockQuery, Deadlocks};
use super::feature::FeatureInputs;
use super::fess::{ChildEvaluator, Fess};
use super::luby::luby;
use super::plan::{Plan, Planner, Style};
use super::search::{Search, Step, Work};
use super::strategies::{Phase, PhaseList, Role};
use crate::budget::{Budget, Limit};
use crate::random::Random;
use crate::sokoban::engine::{PlayDirection, Position};

/// The nodes for a phase of length 1 in the shortest attempts: this many, or on a large level
/// this many for each pair of a box and a spot, since fewer would not get it anywhere.
const LEAST_EFFORT: u64 = 25_000;
const EFFORT_PER_PAIR: u64 = 4;

pub(super) struct RestartingSearch<const N: usize> {
    context: Arc<SearchContext<N>>,
    play: PlayDirection,
    phase_lists: &'static [PhaseList],
    attempts: usize,
    effort: u64,
    least_effort: u64,
    /// Half the effort of an attempt that ran out of memory.
    most_effort: u64,
    attempt: Attempt<N>,
    /// By direction of play. Their caches outlive the attempts.
    deadlocks: [Deadlocks<N>; 2],
    random: Random,
}

#[derive(Default)]
struct Attempt<const N: usize> {
    phases_left: PhaseList,
    search: Option<PhaseSearch<N>>,
    nodes_left: u64,
    /// What the earlier phases left: a plan, and the best position of each direction of play.
    plan: Option<Arc<Plan<N>>>,
    best: [Option<Position<N>>; 2],
}

enum PhaseSearch<const N: usize> {
    Relaxed(Box<Planner<N>>),
    Real(PlayDirection, Box<Fess<N>>),
}

impl<const N: usize> Search for RestartingSearch<N> {
    fn step(&mut self, work: &mut Work) -> Result<Step, Limit> {
        match self.go_on(work) {
            // Drop all that holds memory, and go on with smaller attempts.
            Err(Limit::Memory) if self.effort >= 2 * LEAST_EFFORT => {
                self.attempt = Attempt::default();
                self.most_effort = self.effort / 2;
                self.effort = self.most_effort;
                self.deadlocks =
                    Deadlocks::for_each_direction(&self.context.maze, work.budget.memory());
                Ok(Step::Going)
            }
            other => other,
        }
    }
}

impl<const N: usize> RestartingSearch<N> {
    pub(super) fn new(
        context: Arc<SearchContext<N>>,
        play: PlayDirection,
        phase_lists: &'static [PhaseList],
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let pairs = context.maze.boxes.count() * context.maze.spots();
        Self {
            play,
            phase_lists,
            attempts: 0,
            effort: 0,
            least_effort: LEAST_EFFORT.max(EFFORT_PER_PAIR * pairs as u64),
            most_effort: u64::MAX,
            attempt: Attempt::default(),
            deadlocks: Deadlocks::for_each_direction(&context.maze, budget.memory()),
            random: Random::new(seed),
            context,
        }
    }

    fn go_on(&mut self, work: &mut Work) -> Result<Step, Limit> {
        let step = match &mut self.attempt.search {
            Some(_) if self.attempt.nodes_left == 0 => None,
            Some(PhaseSearch::Relaxed(planner)) => planner.step(work)?.then_some(Step::Going),
            Some(PhaseSearch::Real(play, fess)) => {
                let deadlocks = &mut self.deadlocks[*play as usize];
                advance(&self.context, *play, fess, deadlocks, work)?
            }
            None => None,
        };
        self.attempt.nodes_left = self.attempt.nodes_left.saturating_sub(work.nodes);
        match step {
            Some(step) => Ok(step),
            None => self.next_phase(work).map(|()| Step::Going),
        }
    }

    /// Keeps what the last phase found and starts the next, in a new attempt if need be.
    fn next_phase(&mut self, work: &mut Work) -> Result<(), Limit> {
        let attempt = &mut self.attempt;
        attempt.nodes_left = 0;
        match &mut attempt.search {
            Some(PhaseSearch::Relaxed(planner)) => {
                attempt.plan = Some(Arc::new(planner.plan(work)?))
            }
            Some(PhaseSearch::Real(play, fess)) => {
                attempt.best[*play as usize] = fess.best().map(|best| fess.position(best))
            }
            None => {}
        }
        attempt.search = None;
        if attempt.phases_left.is_empty() {
            *attempt = Attempt {
                phases_left: self.phase_lists[self.attempts % self.phase_lists.len()],
                ..Attempt::default()
            };
            self.effort =
                self.most_effort.min(self.least_effort.saturating_mul(luby(self.attempts)));
            self.attempts += 1;
        }
        let (phase, rest) = self.attempt.phases_left.split_first().expect("an attempt has phases");
        // Setting a phase up fills a few tables with an entry for each spot.
        work.nodes += self.context.maze.spots() as u64 * 4;
        self.attempt.search = Some(self.begin(phase, work.budget)?);
        self.attempt.phases_left = rest;
        self.attempt.nodes_left = self.effort.saturating_mul(phase.length);
        Ok(())
    }

    fn begin(&mut self, phase: &Phase, budget: &Budget) -> Result<PhaseSearch<N>, Limit> {
        let play = if phase.is_opposite { self.play.opposite() } else { self.play };
        let context = &self.context;
        let Attempt { plan, best, .. } = &self.attempt;
        let tables = context.tables(play);
        let other_end = best[play.opposite() as usize].filter(|_| phase.role == Role::Meet);
        let aim = other_end.map_or(tables.targets, |other_end| other_end.boxes);
        let inputs =
            FeatureInputs { context, play, aim, plan: plan.as_ref(), seed: self.random.next() };
        let evaluator = ChildEvaluator::new(&inputs, phase.strategy, budget)?;
        let mut resumed = best[play as usize]
            .filter(|_| phase.resumes)
            .and_then(|best| context.path_to_root(play, &best));
        // A plan is one line of play, so it starts from the best position alone.
        if let (Role::Plan, Some(path)) = (phase.role, &mut resumed) {
            path.truncate(1);
        }
        let roots = resumed.unwrap_or_else(|| tables.roots.clone());
        let fess = Fess::new(evaluator, roots, budget.memory());
        if phase.role != Role::Plan {
            return Ok(PhaseSearch::Real(play, Box::new(fess)));
        }
        let style = if self.attempts == 1 { Style::USUAL } else { Style::random(&mut self.random) };
        let planner = Planner::new(context.clone(), play, fess, style, budget);
        Ok(PhaseSearch::Relaxed(Box::new(planner)))
    }
}

/// Takes the search's next move, if it is alive, and sees whether the other direction has been
/// there. `None` when there is no move left.
fn advance<const N: usize>(
    context: &SearchContext<N>,
    play: PlayDirection,
    fess: &mut Fess<N>,
    deadlocks: &mut Deadlocks<N>,
    work: &mut Work,
) -> Result<Option<Step>, Limit> {
    let Some(proposal) = fess.propose(work)? else { return Ok(None) };
    let maze = &context.maze;
    let tables = context.tables(play);
    let reach = maze.reach(&proposal.boxes, proposal.player);
    let position = Position::new(proposal.boxes, &reach);
    work.nodes += 4;
    let Some(number) = fess.admit(&proposal, &position)? else { return Ok(Some(Step::Going)) };
    // Every corral is asked about again, so that one which keeps turning up is searched harder.
    let query = DeadlockQuery { boxes: &position.boxes, reach: &reach, moved: None };
    if deadlocks.is_dead(maze, tables, &query, &mut work.nodes)? {
        return Ok(Some(Step::Going));
    }
    let parent = fess.position(proposal.parent.unwrap_or(number));
    let path = || fess.ancestry(number).map(|node| fess.position(node)).collect();
    if let Some(steps) = context.arrive(play, &parent, &position, path) {
        return Ok(Some(Step::Solved(steps)));
    }
    fess.expand(number, &reach, work, |query, nodes| {
        deadlocks.is_dead(maze, tables, query, nodes)
    })?;
    Ok(Some(Step::Going))
}
