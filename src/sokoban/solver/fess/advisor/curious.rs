//! The advisors that look for something new when no feature can be improved.

use std::ops::Range;

use super::{Child, Gauge, Kind, Situation, Work};
use crate::budget::Limit;
use crate::sokoban::engine::{Bits, Spot};

impl<const N: usize> Gauge<N> {
    pub(super) fn seek_new_spots(&mut self, situation: &Situation<N>) {
        let stood = remember(&mut self.counsel.stood, situation.cell, &situation.position.boxes);
        self.counsel.favour(&self.children, situation, |child| !stood.contains(child.to.into()));
    }

    pub(super) fn follow_up(
        &mut self,
        situation: &Situation<N>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let Situation { position, reach, parent, .. } = *situation;
        let before = self.movable(&parent.boxes, &self.maze().reach(&parent.boxes, parent.player));
        let freed = gained(&before, &self.movable(&position.boxes, reach)) & parent.boxes;
        self.counsel.favour(&self.children, situation, |child| freed.contains(child.from.into()));
        work.spend(3)
    }

    pub(super) fn seek_new_floor(
        &mut self,
        situation: &Situation<N>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let (maze, boxes) = (&self.level.maze, &situation.position.boxes);
        let walked = remember(&mut self.counsel.walked, situation.cell, situation.reach);
        for (from, moves) in moves_by_box(&self.children) {
            work.spend(1)?;
            if maze
                .flood(situation.reach.with(from), &(maze.floor - boxes.without(from)))
                .is_within(&walked)
            {
                continue;
            }
            work.spend(2)?;
            let best = best_of(&self.children, moves, situation, |_| true);
            let opens = |&(_, index): &(u64, usize)| {
                !self.children[index].result(maze, boxes).1.is_within(&walked)
            };
            self.counsel.favourites.extend(best.filter(opens));
        }
        Ok(())
    }

    pub(super) fn explore(
        &mut self,
        situation: &Situation<N>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let (maze, live) = (&self.level.maze, &self.level.course(self.way).distances.live);
        let (boxes, reach) = (&situation.position.boxes, situation.reach);
        let before = maze.movable(self.way, boxes, reach, live);
        for (from, moves) in moves_by_box(&self.children) {
            let others = boxes.without(from);
            let frees = |(boxes, reach)| {
                gained(&before, &maze.movable(self.way, &boxes, &reach, live)).meets(&others)
            };
            work.spend(1)?;
            if !frees((others, maze.flood(reach.with(from), &(maze.floor - others)))) {
                continue;
            }
            let side = (0..4)
                .find(|&side| reach.contains(maze.beside(from, side)))
                .expect("the box can be moved");
            self.yard.toggle(from);
            let returns: Bits<N> = self
                .yard
                .landings(self.way.opposite(), from, side, live)
                .iter()
                .map(|at| at.spot)
                .collect();
            self.yard.toggle(from);
            work.spend(4 + returns.count() as u64 / 4)?;
            let best = best_of(&self.children, moves, situation, |child| {
                returns.contains(child.to.into())
            });
            self.counsel
                .favourites
                .extend(best.filter(|&(_, index)| frees(self.children[index].result(maze, boxes))));
        }
        Ok(())
    }
}

/// Adds spots to a cell's memory, and gives all that it holds.
fn remember<const N: usize>(memory: &mut Vec<Bits<N>>, cell: usize, spots: &Bits<N>) -> Bits<N> {
    memory.resize(memory.len().max(cell + 1), Bits::EMPTY);
    memory[cell] |= *spots;
    memory[cell]
}

/// The boxes that can be moved from a side that they could not be moved from before.
fn gained<const N: usize>(before: &[Bits<N>; 4], now: &[Bits<N>; 4]) -> Bits<N> {
    (0..4).fold(Bits::EMPTY, |all, side| all | (now[side] - before[side]))
}

fn moves_by_box(children: &[Child]) -> impl Iterator<Item = (Spot, Range<usize>)> {
    children.chunk_by(|a, b| a.from == b.from).scan(0, |start, moves| {
        let range = *start..*start + moves.len();
        *start = range.end;
        Some((moves[0].from.into(), range))
    })
}

fn best_of<const N: usize>(
    children: &[Child],
    moves: Range<usize>,
    situation: &Situation<N>,
    test: impl Fn(&Child) -> bool,
) -> Option<(u64, usize)> {
    let passes = |&index: &usize| {
        test(&children[index]) && situation.is_kept_by(Kind::Unpacked, &children[index])
    };
    moves.filter(passes).map(|index| (children[index].score, index)).min()
}
