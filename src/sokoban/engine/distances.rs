//! How far a lone box is from each target, given which side of it the player is on.
//!
//! Other boxes can only be in the way, so these distances are lower bounds. The player's side
//! matters where a box cuts the maze apart, as in a corridor: it can then be pushed one way only.
//! The table has a row for each *stance*, which is a spot together with the player's part of the
//! maze. Most spots cut nothing and have one stance.

use super::{Bits, BoxMoves, Maze, PlayDirection, Spot};
use crate::budget::{Budget, Lease, Limit};

/// The distance to a target that cannot be reached. No sum of real distances comes to half of it.
pub(crate) const UNREACHABLE: i32 = 1 << 26;

/// The distance from each stance to each target.
pub(crate) struct Distances<const N: usize> {
    /// The spots from which a lone box can reach some target.
    pub(crate) live: Bits<N>,
    targets: usize,
    /// By spot and side.
    stances: Vec<[u32; 4]>,
    /// For a spot that cuts the maze: the player's region for each of its stances but the last.
    regions: Vec<Vec<Bits<N>>>,
    /// By spot. A spot's stances have consecutive numbers.
    first_stance: Vec<u32>,
    table: Vec<i32>,
    _lease: Lease,
}

/// The table alone, so that code which only reads it is not compiled again for each `N`.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    table: &'a [i32],
    targets: usize,
}

impl<'a> Rows<'a> {
    #[inline]
    pub(super) fn row(self, stance: usize) -> &'a [i32] {
        &self.table[stance * self.targets..][..self.targets]
    }
}

impl<const N: usize> Distances<N> {
    /// Pushes to the goals, or pulls to the start.
    pub(crate) fn to_the_end(
        maze: &Maze<N>,
        play: PlayDirection,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        match play {
            PlayDirection::Push => Self::new(maze, play, &maze.goals, None, budget),
            PlayDirection::Pull => Self::new(maze, play, &maze.boxes, Some(maze.player), budget),
        }
    }

    /// With `player`, the player must be able to end there too.
    pub(crate) fn new(
        maze: &Maze<N>,
        play: PlayDirection,
        targets: &Bits<N>,
        player: Option<Spot>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut lease = budget.memory().lease();
        let mut distances = Self {
            live: *targets,
            targets: targets.count(),
            stances: lease.filled([0; 4], maze.spots())?,
            regions: lease.filled(Vec::new(), maze.spots())?,
            first_stance: lease.filled(0, maze.spots())?,
            table: Vec::new(),
            _lease: lease,
        };
        let mut box_moves = BoxMoves::new(maze);
        let stances = distances.number_stances(&mut box_moves, budget)?;
        // A distance is below `stances`, so this keeps every sum under half of `UNREACHABLE`.
        if stances * distances.targets >= UNREACHABLE as usize / 2 {
            return Err(Limit::Memory);
        }
        distances.table = distances._lease.filled(UNREACHABLE, stances * distances.targets)?;
        for (index, target) in targets.into_iter().enumerate() {
            budget.check()?;
            distances.measure(&mut box_moves, play, index, target, player);
        }
        Ok(distances)
    }

    /// Gives each spot a stance for each group of its sides that the player can walk between.
    fn number_stances(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        budget: &Budget,
    ) -> Result<usize, Limit> {
        let mut count = 0;
        for spot in box_moves.maze.floor {
            self.first_stance[spot] = count;
            let mut left = box_moves.free_sides(spot);
            while left != 0 {
                let side = left.trailing_zeros() as usize;
                let sides = box_moves.effect(spot, side).sides;
                (0..4)
                    .filter(|side| sides >> side & 1 == 1)
                    .for_each(|side| self.stances[spot][side] = count);
                left &= !sides;
                if left != 0 {
                    budget.check()?;
                    self._lease.grow(size_of::<Bits<N>>())?;
                    self.regions[spot].reserve_exact(1);
                    let player = box_moves.maze.beside(spot, side);
                    self.regions[spot].push(box_moves.maze.reach(&Bits::single(spot), player));
                    count += 1;
                }
            }
            count += 1;
        }
        Ok(count as usize)
    }

    /// Fills one target's column, by moving a box away from it in the opposite direction of play.
    fn measure(
        &mut self,
        box_moves: &mut BoxMoves<N>,
        play: PlayDirection,
        index: usize,
        target: Spot,
        player: Option<Spot>,
    ) {
        let floor = box_moves.maze.floor;
        let first = self.first_stance[target] as usize;
        for stance in first..=first + self.regions[target].len() {
            if player.is_some_and(|player| self.stance(target, player) != stance) {
                continue;
            }
            self.table[stance * self.targets + index] = 0;
            let in_stance = |&side: &usize| {
                box_moves.free_sides(target) >> side & 1 == 1
                    && self.stance_from(target, side) == stance
            };
            let Some(side) = (0..4).find(in_stance) else { continue };
            for landing in box_moves.landings(play.opposite(), target, side, &floor) {
                let entry = self.stance_from(landing.spot, landing.side) * self.targets + index;
                self.table[entry] = self.table[entry].min(landing.distance.into());
                self.live.insert(landing.spot);
            }
        }
    }

    pub(crate) fn targets(&self) -> usize {
        self.targets
    }

    pub(crate) fn stance_count(&self) -> usize {
        self.table.len() / self.targets.max(1)
    }

    /// The stance of a box on `spot` with the player on any other spot.
    #[inline]
    pub(crate) fn stance(&self, spot: Spot, player: Spot) -> usize {
        self.first_stance[spot] as usize
            + self.regions[spot].iter().take_while(|region| !region.contains(player)).count()
    }

    /// The stance of a box with the player right beside it.
    #[inline]
    pub(crate) fn stance_from(&self, spot: Spot, side: usize) -> usize {
        self.stances[spot][side] as usize
    }

    /// The distance to each target, in the order of their spots.
    #[inline]
    pub(crate) fn row(&self, stance: usize) -> &[i32] {
        self.rows().row(stance)
    }

    /// The rows, one after another, for measuring the same ways in other units.
    pub(crate) fn table_mut(&mut self) -> &mut [i32] {
        &mut self.table
    }

    #[inline]
    pub(super) fn rows(&self) -> Rows<'_> {
        Rows { table: &self.table, targets: self.targets }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::Board;

    #[test]
    fn the_side_of_the_player_counts() {
        let maze = Maze::<2>::new(&Board::picture("########\n#@ $ . #\n########"));
        let distances =
            Distances::to_the_end(&maze, PlayDirection::Push, &Budget::unlimited()).unwrap();
        let spot = maze.boxes.first().unwrap();
        let goal = maze.goals.first().unwrap();
        assert_eq!(distances.row(distances.stance(spot, maze.player)), [2]);
        assert_eq!(distances.row(distances.stance(spot, goal)), [UNREACHABLE]);
        assert_eq!(distances.live.count(), 4);
    }
}
