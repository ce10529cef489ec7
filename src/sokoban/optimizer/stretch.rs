//! A part of a solution as a level of its own, to be played forwards or backwards.
//!
//! The *chosen* boxes are planned afresh: they may be moved at any moment, and may trade targets.
//! The moves of the others keep their order and form a *script*, whose *stages* are runs of one
//! box. Boxes that are neither chosen nor moved become walls.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::neighbourhood::Scope;
use super::prices::{NO_BOX, Prices};
use super::route::{Change, Route};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot};
use crate::sokoban::exact::Move;

/// A moment of the solution at which a search can join it again.
#[derive(Clone, Copy)]
pub(super) struct Milestone {
    /// The index of the next move.
    pub(super) index: usize,
    /// The cost so far, with the walk to that move.
    pub(super) cost: u64,
}

/// Where the player stands, and the box last moved or next to be moved. A solution may end with
/// the player anywhere, which is `None`.
pub(super) type Stance = Option<(Spot, Spot)>;

pub(super) struct Stretch<const N: usize> {
    /// Its boxes and goals are the first and the last layout in the order of play.
    pub(super) maze: Maze<N>,
    pub(super) play: PlayDirection,
    times: Range<usize>,
    /// The solution's own moves, in the order of play.
    pub(super) moves: Vec<Move>,
    pub(super) entry: Stance,
    exit: Stance,
    /// Parts of `moves`. The last is empty.
    pub(super) stages: Vec<Range<usize>>,
    /// Where the chosen boxes begin and end.
    pub(super) chosen: Bits<N>,
    pub(super) targets: Bits<N>,
    /// By [`Self::key`]. There is one before each stage and each move of a chosen box.
    pub(super) milestones: FxHashMap<u64, Milestone>,
    /// What the solution pays for the stretch and the links at its ends.
    pub(super) cost: u64,
}

impl<const N: usize> Stretch<N> {
    pub(super) fn new(route: &Route<N>, scope: &Scope<N>, prices: &Prices) -> Self {
        let Scope { ref times, chosen, play } = *scope;
        let mut maze = route.maze.clone();
        let mut moves = route.pushes[times.clone()].to_vec();
        let moved: Bits<N> = moves.iter().map(|push| push.spot).collect();
        let still = route.layouts[times.start] - moved - chosen;
        maze.floor -= still;
        maze.boxes = route.layouts[times.start] - still;
        maze.goals = route.layouts[times.end] - still;
        maze.player = route.player(times.start);
        let mut targets = chosen;
        for push in &moves {
            if targets.contains(push.spot) {
                targets = push.apply(&maze, PlayDirection::Push, &targets).0;
            }
        }
        let mut ends = [
            (chosen, Some((maze.player, route.last_box(times.start)))),
            (targets, route.pushes.get(times.end).map(|next| (next.stand(&maze), next.spot))),
        ];
        if play == PlayDirection::Pull {
            ends.reverse();
            moves = undone(&maze, PlayDirection::Push, &moves);
            (maze.boxes, maze.goals) = (maze.goals, maze.boxes);
            maze.player = route.player(times.end);
        }
        let [(chosen, entry), (targets, exit)] = ends;
        let (times, stages, milestones) = (times.clone(), Vec::new(), FxHashMap::default());
        let mut stretch = Self {
            maze,
            play,
            times,
            moves,
            entry,
            exit,
            stages,
            chosen,
            targets,
            milestones,
            cost: 0,
        };
        stretch.follow(route, prices);
        stretch
    }

    /// Names a layout at a stage. A collision does no harm, since every change is replayed.
    #[inline]
    pub(super) fn key(boxes: &Bits<N>, stage: usize) -> u64 {
        boxes.digest((stage as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    /// How the move with this index begins, or the one after the stretch.
    #[inline]
    pub(super) fn start_of(&self, index: usize) -> Stance {
        self.moves.get(index).map(|next| (next.stand(&self.maze), next.spot)).or(self.exit)
    }

    /// The moves of a stage.
    #[inline]
    pub(super) fn script(&self, stage: usize) -> &[Move] {
        &self.moves[self.stages[stage].clone()]
    }

    /// Where the solution has a box at any time.
    pub(super) fn tracks(&self) -> Bits<N> {
        self.maze.boxes | self.maze.goals | self.moves.iter().map(|it| it.spot).collect()
    }

    /// The change by which `moves` take the place of those before `index`.
    pub(super) fn change(&self, moves: Vec<Move>, index: usize) -> Change {
        let Range { start, end } = self.times;
        match self.play {
            PlayDirection::Push => (start..start + index, moves),
            PlayDirection::Pull => (end - index..end, undone(&self.maze, self.play, &moves)),
        }
    }

    /// Finds the stages, the milestones and the cost.
    fn follow(&mut self, route: &Route<N>, prices: &Prices) {
        let (mut boxes, mut chosen, mut last_box) = (self.maze.boxes, self.chosen, NO_BOX);
        for index in 0..=self.moves.len() {
            let time = match self.play {
                PlayDirection::Push => self.times.start + index,
                PlayDirection::Pull => self.times.end - index,
            };
            if time < route.len() {
                self.cost += prices.of_link(route.link(time));
            }
            let next = self.moves.get(index).copied();
            let is_scripted = next.is_none_or(|next| !chosen.contains(next.spot));
            if is_scripted && next.is_some_and(|next| next.spot == last_box) {
                self.stages.last_mut().expect("the box has been moved").end += 1;
            } else {
                let milestone = Milestone { index, cost: self.cost };
                self.milestones.insert(Self::key(&boxes, self.stages.len()), milestone);
                self.stages.extend(is_scripted.then_some(index..self.moves.len().min(index + 1)));
            }
            let Some(next) = next else { break };
            self.cost += prices.push;
            last_box = self.maze.moved(self.play, next.spot, next.side);
            boxes = boxes.without(next.spot).with(last_box);
            if !is_scripted {
                chosen = chosen.without(next.spot).with(last_box);
            }
        }
    }
}

/// The moves that take these back, last first.
fn undone<const N: usize>(maze: &Maze<N>, play: PlayDirection, moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|by| by.undone(maze, play)).collect()
}
