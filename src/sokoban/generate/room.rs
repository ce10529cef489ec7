//! A level's floor and goals, and the small random changes that annealing makes to them.

use super::WORDS;
use super::plan::{Plan, Walls};
use crate::random::Random;
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot};

/// About so many goals begin near others. Many more would jam.
const CLUSTERED_GOALS: usize = 8;

pub(super) type Spots = Bits<WORDS>;

/// A level without boxes or player, in the spots of a plan's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub(super) floor: Spots,
    pub(super) goals: Spots,
}

impl Room {
    /// Where annealing starts. `None` if chance gave a useless room.
    pub(super) fn first(plan: &Plan, random: &mut Random) -> Option<Self> {
        let frame = &plan.frame;
        let floor = match plan.walls {
            Walls::Near(original) => return Some(original),
            Walls::Fixed => frame.floor,
            Walls::Free => {
                let open = frame.floor.into_iter().filter(|_| random.below(4) > 0).collect();
                frame.regions(open).max_by_key(Spots::count)?
            }
        };
        let mut places = Self::pullable(frame, &floor) - plan.clear;
        let mut goals = Spots::EMPTY;
        for _ in 0..plan.boxes {
            // Goals that lie together get in each other's way, and leave the boxes far to go.
            let near = places & frame.around(&(goals | frame.around(&goals)));
            let is_clustered = random.below(plan.boxes) < CLUSTERED_GOALS;
            let goal =
                pick(&near, random).filter(|_| is_clustered).or_else(|| pick(&places, random))?;
            goals.insert(goal);
            places.remove(goal);
        }
        Some(Self { floor, goals })
    }

    /// The room after one or two small changes. `None` if they spoil it or break the plan.
    pub(super) fn changed(mut self, plan: &Plan, random: &mut Random) -> Option<Self> {
        let frame = &plan.frame;
        // An author's level may begin with some.
        let stuck_goals = |room: &Self| (room.goals - Self::pullable(frame, &room.floor)).count();
        let were_stuck = stuck_goals(&self);
        for _ in 0..1 + usize::from(random.below(3) == 0) {
            self.change(plan, random)?;
        }
        self.floor = frame.flood(Spots::single(self.goals.first()?), &self.floor);
        let is_sound = self.goals.is_within(&self.floor) && stuck_goals(&self) <= were_stuck;
        (is_sound && self.keeps_to(plan)).then_some(self)
    }

    /// The spots of `floor` from which a lone box can be pulled.
    pub(super) fn pullable(frame: &Maze<WORDS>, floor: &Spots) -> Spots {
        Spots::union(&frame.movable(PlayDirection::Pull, floor, floor, floor))
    }

    pub(super) fn differences(&self, other: &Self) -> Spots {
        (self.floor ^ other.floor) | (self.goals ^ other.goals)
    }

    pub(super) fn digest(&self) -> u64 {
        self.floor.digest(self.goals.digest(0))
    }

    fn change(&mut self, plan: &Plan, random: &mut Random) -> Option<()> {
        let frame = &plan.frame;
        let free = self.floor - self.goals - plan.clear;
        let walls = (frame.floor - self.floor) & frame.around(&self.floor);
        let beside = |spot| frame.around(&Spots::single(spot));
        let kinds = if matches!(plan.walls, Walls::Fixed) { 2 } else { 6 };
        match random.below(kinds) {
            kind @ (0 | 1) => {
                let from = pick(&self.goals, random)?;
                let places = if kind == 0 { free & beside(from) } else { free };
                self.goals = self.goals.without(from).with(pick(&places, random)?);
            }
            2 => self.floor.remove(pick(&free, random)?),
            3 => self.floor.insert(pick(&walls, random)?),
            kind => {
                let from = pick(&walls, random)?;
                let places = if kind == 4 { free & beside(from) } else { free };
                self.floor = self.floor.with(from).without(pick(&places, random)?);
            }
        }
        Some(())
    }

    /// A variation may differ in a fifth of the squares, so that its original still shows.
    fn keeps_to(&self, plan: &Plan) -> bool {
        let Walls::Near(original) = plan.walls else { return true };
        self.differences(&original).count() <= (original.floor.count() / 5).max(4)
    }
}

fn pick(spots: &Spots, random: &mut Random) -> Option<Spot> {
    spots.into_iter().nth(random.below(spots.count()))
}
