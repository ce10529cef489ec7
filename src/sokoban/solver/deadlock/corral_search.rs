//! Plays out the boxes round a corral on their own, to see whether they can ever be cleared.

use super::super::course::Course;
use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, Maze, Position, Positions, Spot};

/// The positions that a first search may take. One that runs out is tried again with more each
/// time that the questions about it double, so effort follows demand.
const FIRST_EFFORT: u32 = 24;

/// The cache starts afresh at this many words of boxes.
const MOST_CACHED: usize = 1 << 20;

/// How far a search must get for the corral to count as alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Depth {
    UntilEntered,
    /// Until no floor is shut off any more. It costs more, and finds more.
    UntilCleared,
}

pub(super) struct CorralSearch<const N: usize> {
    depth: Depth,
    asked: Positions<N>,
    answers: Vec<Answer>,
    /// The positions of one search, before and after the player has got into the corral.
    seen: [Positions<N>; 2],
    stack: Vec<(Position<N>, bool)>,
    lease: Lease,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Dead,
    /// Searching on cannot show it dead.
    Alive,
    /// Out of effort, after being asked this often.
    Unknown(u32),
}

/// One question: a few boxes, and the floor that they and their corrals cover.
pub(super) struct Case<'a, const N: usize> {
    maze: &'a Maze<N>,
    course: &'a Course<N>,
    start: Position<N>,
    zone: Bits<N>,
}

impl<'a, const N: usize> Case<'a, N> {
    /// The fence, with all boxes that it shuts in.
    pub(super) fn new(
        maze: &'a Maze<N>,
        course: &'a Course<N>,
        boxes: &Bits<N>,
        fence: &Bits<N>,
        player: Spot,
    ) -> Self {
        let reach = maze.reach(fence, player);
        Self {
            maze,
            course,
            start: Position::new(*boxes - reach, &reach),
            zone: maze.floor - reach,
        }
    }
}

impl<const N: usize> CorralSearch<N> {
    pub(super) fn new(depth: Depth, memory: &Memory) -> Self {
        let table = || Positions::new(memory);
        Self {
            depth,
            asked: table(),
            answers: Vec::new(),
            seen: [table(), table()],
            stack: Vec::new(),
            lease: memory.lease(),
        }
    }

    pub(super) fn is_dead(&mut self, case: &Case<N>, nodes: &mut u64) -> Result<bool, Limit> {
        if self.asked.len() * N >= MOST_CACHED {
            self.asked.clear();
            self.answers.clear();
        }
        let (number, is_new) = self.asked.insert(&case.start)?;
        if is_new {
            self.lease.push(&mut self.answers, Answer::Unknown(0))?;
        }
        *nodes += 3;
        if let Answer::Unknown(asked) = self.answers[number as usize] {
            // A search cannot be interrupted, so it stays short however great the demand.
            let retries = 2 * FIRST_EFFORT..=(1 << 16) / N as u32;
            let is_due = asked == 0 || asked.is_power_of_two() && retries.contains(&asked);
            let answer =
                if is_due { self.search(case, asked.max(FIRST_EFFORT), nodes)? } else { None };
            self.answers[number as usize] =
                answer.unwrap_or(Answer::Unknown(asked.saturating_add(1)));
        }
        Ok(self.answers[number as usize] == Answer::Dead)
    }

    fn search(
        &mut self,
        case: &Case<N>,
        mut effort: u32,
        nodes: &mut u64,
    ) -> Result<Option<Answer>, Limit> {
        let (maze, targets, corral) =
            (case.maze, &case.course.targets, case.zone - case.start.boxes);
        self.seen.iter_mut().for_each(Positions::clear);
        self.stack.clear();
        self.lease.push(&mut self.stack, (case.start, false))?;
        while let Some((Position { boxes, player }, was_entered)) = self.stack.pop() {
            *nodes += 3;
            let reach = maze.reach(&boxes, player);
            let entered = was_entered || reach.meets(&corral);
            // Until the player has been inside, no other box can have got to a target in there.
            let finished =
                boxes.is_within(targets) && (entered || (corral & *targets).is_within(&boxes));
            if finished
                || entered && (self.depth == Depth::UntilEntered || maze.floor - boxes == reach)
            {
                return Ok(Some(Answer::Alive));
            }
            let position = Position::new(boxes, &reach);
            if self.seen[usize::from(entered)].insert(&position)?.1 {
                let Some(left) = effort.checked_sub(1) else { return Ok(None) };
                (effort, *nodes) = (left, *nodes + 3);
                self.branch(case, &position, &reach, entered)?;
            }
        }
        Ok(Some(Answer::Dead))
    }

    /// Boxes that can get clear of the zone are lifted off, and then nothing else need be tried.
    fn branch(
        &mut self,
        case: &Case<N>,
        position: &Position<N>,
        reach: &Bits<N>,
        entered: bool,
    ) -> Result<(), Limit> {
        let (Case { maze, course, .. }, boxes) = (case, position.boxes);
        let (way, live) = (course.way, &course.distances.live);
        let (siblings, mut cleared) = (self.stack.len(), Bits::EMPTY);
        for (side, movable) in maze.movable(way, &boxes, reach, live).into_iter().enumerate() {
            for from in movable {
                let (to, others) = (maze.moved(way, from, side), boxes.without(from));
                if !course.may_land(maze, &others, to, side) {
                    continue;
                }
                if !case.zone.contains(to) {
                    cleared.insert(from);
                }
                let child = Position { boxes: others.with(to), player: maze.beside(to, side) };
                self.lease.push(&mut self.stack, (child, entered))?;
            }
        }
        if !cleared.is_empty() {
            self.stack.truncate(siblings);
            self.stack.push((Position { boxes: boxes - cleared, ..*position }, entered));
        }
        Ok(())
    }
}
