//! Plays out the boxes round a corral on their own, to see whether they can ever be cleared.

use super::super::course::Course;
use super::Suspect;
use crate::budget::{Lease, Limit, Memory};
use crate::sokoban::engine::{Bits, Maze, Position, Positions, Spot, Way, is_frozen_off_goal};

const FIRST_EFFORT: u32 = 24;
const MOST_CACHED: usize = 1 << 19;

pub(super) struct CorralSearch<const N: usize> {
    is_deep: bool,
    asked: Positions<N>,
    answers: Vec<Answer>,
    /// The positions of one search, before and after the player has got into the corral.
    seen: [Positions<N>; 2],
    stack: Vec<(Bits<N>, Spot, bool)>,
    lease: Lease,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Dead,
    /// Searching on cannot show it dead.
    Alive,
    /// Out of effort, after being asked this often. Effort follows demand.
    Unknown(u32),
}

impl<const N: usize> CorralSearch<N> {
    pub(super) fn new(is_deep: bool, memory: &Memory) -> Self {
        let table = || Positions::new(memory);
        Self {
            is_deep, asked: table(),
            answers: Vec::new(),
            seen: [table(), table()],
            stack: Vec::new(),
            lease: memory.lease(),
        }
    }

    /// Tries each corral at the moved box with its own fence, then all that hang together there.
    pub(super) fn find_dead(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        suspect: &Suspect<N>,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        let Suspect { boxes, reach, moved } = *suspect;
        let (shut, moved) = (maze.floor - *reach, moved.map_or(*boxes, Bits::single));
        if shut == *boxes || super::super::tune(16, 3) >> course.way as usize & 1 == 0 {
            return Ok(false);
        }
        let cluster = maze.flood((moved | maze.around(&moved)) & shut, &shut);
        let player = reach.first().expect("the player stands somewhere");
        let (mut all_fences, mut last) = (Bits::EMPTY, Bits::EMPTY);
        for corral in maze.regions(cluster - *boxes) {
            let fence = maze.around(&corral) & *boxes;
            let fence = if super::super::tune(15, 1) == 1 {
                fence | props(maze, boxes, &fence)
            } else {
                fence
            };
            all_fences |= fence;
            if fence.meets(&moved) {
                last = fence;
                if self.is_dead(maze, course, boxes, fence, player, nodes)? {
                    return Ok(true);
                }
            }
        }
        let mode = super::super::tune(18, 2);
        if mode & 1 == 1 && all_fences != last && all_fences.meets(&moved) && self.is_dead(maze, course, boxes, all_fences, player, nodes)? {
            return Ok(true);
        }
        if course.way == Way::Pull || mode & 2 == 0 {
            return Ok(false);
        }
        *nodes += 3;
        let core = inward_only(maze, &course.distances.live, cluster & *boxes, reach);
        Ok(core.meets(&moved) && core != last && self.is_dead(maze, course, boxes, core, player, nodes)?)
    }

    fn is_dead(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        boxes: &Bits<N>,
        fence: Bits<N>,
        player: Spot,
        nodes: &mut u64,
    ) -> Result<bool, Limit> {
        if self.asked.len() >= MOST_CACHED {
            self.asked.clear();
            self.answers.clear();
        }
        let reach = maze.reach(&fence, player);
        let position = Position::new(*boxes - reach, &reach);
        let (number, is_new) = self.asked.insert(&position)?;
        if is_new {
            self.lease.push(&mut self.answers, Answer::Unknown(0))?;
        }
        *nodes += 3;
        if let Answer::Unknown(asked) = self.answers[number as usize] {
            let effort = if asked == 0 || asked * super::super::tune(21, 1) as u32 >= 2 * FIRST_EFFORT && asked.is_power_of_two() {
                (asked * super::super::tune(21, 1) as u32).max(FIRST_EFFORT)
            } else {
                0
            };
            let answer = self.search(maze, course, &position, &reach, effort, nodes)?;
            self.answers[number as usize] =
                answer.unwrap_or(Answer::Unknown(asked.saturating_add(1)));
        }
        Ok(self.answers[number as usize] == Answer::Dead)
    }

    /// A box that gets clear of the corral is lifted off.
    fn search(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        start: &Position<N>,
        reach: &Bits<N>,
        mut effort: u32,
        nodes: &mut u64,
    ) -> Result<Option<Answer>, Limit> {
        if effort == 0 {
            return Ok(None);
        }
        let (way, live) = (course.way, &course.distances.live);
        let shut = maze.floor - *reach;
        let (corral, zone) = (shut - start.boxes, (0..super::super::tune(23, 0)).fold(shut, |z, _| z | maze.around(&z) & maze.floor));
        self.seen.iter_mut().for_each(Positions::clear);
        self.stack.clear();
        self.stack.push((start.boxes, start.player, false));
        while let Some((boxes, player, was_open)) = self.stack.pop() {
            *nodes += 3;
            let reach = maze.reach(&boxes, player);
            let open = was_open || reach.meets(&corral);
            // Until the player has been inside, no other box can have got to a target in there.
            let finished = boxes.is_within(&course.targets)
                && (open || (corral & course.targets).is_within(&boxes));
            if finished
                || open && !self.is_deep || open && super::super::tune(22, 0) == 0 && maze.floor - boxes == reach
            {
                return Ok(Some(Answer::Alive));
            }
            if !self.seen[usize::from(open)].insert(&Position::new(boxes, &reach))?.1 {
                continue;
            }
            let Some(left) = effort.checked_sub(1) else { return Ok(None) };
            effort = left;
            *nodes += 3;
            let (siblings, mut cleared) = (self.stack.len(), Bits::EMPTY);
            for (side, movable) in maze.movable(way, &boxes, &reach, live).into_iter().enumerate() {
                for from in movable {
                    let to = maze.moved(way, from, side);
                    let after = boxes.without(from).with(to);
                    if !course.is_live(to, side)
                        || way == Way::Push && is_frozen_off_goal(maze, live, &after, to)
                    {
                        continue;
                    }
                    if !zone.contains(to) {
                        cleared.insert(from);
                    }
                    self.stack.push((after, maze.beside(to, side), open));
                    // Moves out of the corral are the likeliest to clear it, so they go on top.
                    if !reach.contains(to) {
                        let top = self.stack.len() - 1;
                        self.stack.swap(siblings, top);
                    }
                }
            }
            if !cleared.is_empty() {
                self.stack.truncate(siblings);
                self.stack.push((boxes - cleared, player, open));
            }
        }
        Ok(Some(Answer::Dead))
    }
}

/// The boxes right beside a fence, which may be what holds it in place.
fn props<const N: usize>(maze: &Maze<N>, boxes: &Bits<N>, fence: &Bits<N>) -> Bits<N> {
    maze.around(fence) & *boxes
}

/// What is left after lifting, again and again, each box that can be pushed onto open floor.
fn inward_only<const N: usize>(maze: &Maze<N>, live: &Bits<N>, mut boxes: Bits<N>, reach: &Bits<N>) -> Bits<N> {
    let mut reach = *reach;
    loop {
        reach = maze.flood(reach, &(maze.floor - boxes));
        let before = boxes;
        for (side, movable) in maze.movable(Way::Push, &boxes, &reach, &(*live & reach)).into_iter().enumerate() {
            for from in movable & boxes {
                if !is_frozen_off_goal(maze, live, &boxes.without(from), maze.moved(Way::Push, from, side)) {
                    boxes.remove(from);
                }
            }
        }
        if boxes == before || boxes.is_empty() {
            return boxes;
        }
    }
}
