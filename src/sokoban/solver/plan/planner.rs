//! Finds a packing plan by a relaxed search from the other end, in which boxes vanish.
//!
//! Whatever can vanish does so at once, so the search is only over moves that make room. Played
//! the other way round, those are the parking moves.

use std::sync::Arc;

use super::super::course::Level;
use super::super::fess::Fess;
use super::super::recipe::Strategy;
use super::peeling::{Peeler, Remains};
use super::{Peeling, Plan};
use crate::budget::{Budget, Lease, Limit};
use crate::sokoban::engine::{Bits, Position, Spot, Way, boxes_worth_pushing, stuck_boxes};

pub(in super::super) struct Planner<const N: usize> {
    level: Arc<Level<N>>,
    way: Way,
    fess: Fess<N>,
    peeler: Peeler<N>,
    /// By node: the board before it was peeled, and the bases left afterwards.
    arrivals: Vec<(Position<N>, Bits<N>)>,
    finished: Option<u32>,
    lease: Lease,
}

impl<const N: usize> Planner<N> {
    /// `way` is the planner's own, the opposite of the plan's.
    pub(in super::super) fn new(
        level: Arc<Level<N>>,
        way: Way,
        fess: Fess<N>,
        peeling: Peeling, seed: u64,
        budget: &Budget,
    ) -> Self {
        let peeler = Peeler::new(&level, level.course(way), if (seed >> 16) % 3 == 2 { Peeling::Layers } else { peeling }, seed);
        Self {
            level,
            way,
            fess,
            peeler,
            arrivals: Vec::new(),
            finished: None,
            lease: budget.memory().lease(),
        }
    }

    /// Says whether there is more to do.
    pub(in super::super) fn step(&mut self, work: &mut u64) -> Result<bool, Limit> {
        let Some(proposal) = self.fess.propose(work)? else { return Ok(false) };
        let level = self.level.clone();
        let arrival = Position { boxes: proposal.boxes, player: proposal.player };
        let mut remains = self.remains(proposal.parent, &arrival);
        *work += 4;
        if self.fess.is_known(&Position::new(remains.boxes, &remains.reach))
            || !self.is_playable(&remains, proposal.moved)
        {
            return Ok(true);
        }
        self.peeler.peel(&mut remains, &level.course(self.way.opposite()).targets, work, drop);
        let Some(number) =
            self.fess.admit(&proposal, &Position::new(remains.boxes, &remains.reach))?
        else {
            return Ok(true);
        };
        self.lease.push(&mut self.arrivals, (arrival, remains.bases))?;
        if remains.boxes == remains.bases {
            self.finished = Some(number);
            return Ok(false);
        }
        self.fess.expand(number, &remains.reach, work, |_, _, _, _| Ok(true))?;
        Ok(true)
    }

    pub(in super::super) fn is_finished(&self) -> bool {
        self.finished.is_some()
    }

    /// The plan along the best path so far.
    pub(in super::super) fn plan(&mut self, budget: &Budget) -> Result<Plan<N>, Limit> {
        let level = self.level.clone();
        let course = level.course(self.way.opposite());
        let mut path = Vec::from_iter(
            self.finished.or(self.fess.best()).into_iter().flat_map(|best| self.fess.lineage(best)),
        );
        let (mut boards, mut parent) = (vec![course.targets], None);
        while let Some(number) = path.pop() {
            let arrival = self.arrivals[number as usize].0;
            add_board(&mut boards, arrival.boxes);
            self.peeler.peel(
                &mut self.remains(parent, &arrival),
                &course.targets,
                &mut 0,
                |boxes| add_board(&mut boards, boxes),
            );
            parent = Some(number);
        }
        if super::super::tune(0, 0) > 0 {
            eprintln!(
                "plan finished {} boards {} {}",
                self.is_finished(),
                boards.len(),
                self.fess.report()
            );
        }
        if super::super::tune(0, 0) > 2 {
            for b in &boards {
                eprintln!("{}", super::super::show(&level.maze, b, 0));
            }
        }
        Plan::new(&level.maze, course, &boards, (self.peeler.seed >> 24) as i64 % 2, budget)
    }

    fn remains(&self, parent: Option<u32>, position: &Position<N>) -> Remains<N> {
        let bases = parent
            .map_or(self.level.course(self.way).targets, |parent| self.arrivals[parent as usize].1);
        Remains {
            boxes: position.boxes,
            bases,
            reach: self.level.maze.reach(&position.boxes, position.player),
        }
    }

    fn is_playable(&self, remains: &Remains<N>, moved: Option<Spot>) -> bool {
        let Remains { boxes, bases, reach } = remains;
        let (maze, forward) = (&self.level.maze, self.level.course(Way::Push));
        // Forward play would never make this move while a corral forces another.
        let is_pruned = |moved| {
            self.way == Way::Pull
                && super::super::tune(8, 1) == 1
                && !boxes_worth_pushing(maze, &forward.distances.live, boxes, reach).contains(moved)
        };
        stuck_boxes(maze, self.way, &maze.floor, *boxes, *reach).is_within(bases)
            && self.peeler.are_matched(boxes, bases)
            && !moved.is_some_and(is_pruned)
    }
}

/// Two moves of one box in a row are one step of the plan.
fn add_board<const N: usize>(boards: &mut Vec<Bits<N>>, board: Bits<N>) {
    if let [.., earlier, last] = boards[..]
        && !(last - earlier).is_empty()
        && last - earlier == last - board
    {
        boards.pop();
    }
    if boards.last() != Some(&board) {
        boards.push(board);
    }
}
