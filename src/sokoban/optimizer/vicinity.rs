//! Vicinity search (as in YASS): keeps a search to layouts that differ from one along the
//! solution in only a few boxes. Boxes have no names here, so they may change roles and turns.

use super::prices::NO_BOX;
use super::stretch::Stretch;
use crate::budget::{Budget, Limit};
use crate::sokoban::engine::{Bits, Spot};

/// How far a position may lag behind the solution and still be searched from.
const SPARE_PUSHES: u64 = 2;

/// A moment of the solution.
struct Anchor<const N: usize> {
    boxes: Bits<N>,
    /// The most that pushes and estimate may come to near it.
    ceiling: u64,
    /// How many runs of one box have begun. Each changes the layout by one box at most.
    runs: usize,
}

pub(super) struct Vicinity<const N: usize> {
    anchors: Vec<Anchor<N>>,
    /// The first anchor of each run.
    run_starts: Vec<usize>,
    most_differing: usize,
    /// The anchors within one push of the layout last entered, and how many boxes differ.
    near: Vec<(usize, usize)>,
}

impl<const N: usize> Vicinity<N> {
    /// All the stretch's boxes are chosen. `estimate` gives the least pushes left in it.
    pub(super) fn new(
        stretch: &Stretch<N>,
        most_differing: usize,
        mut estimate: impl FnMut(&Bits<N>, Spot) -> Option<u32>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let maze = &stretch.maze;
        let (mut boxes, mut player, mut last_box) = (maze.boxes, maze.player, NO_BOX);
        let mut anchors = Vec::new();
        let mut run_starts = vec![0];
        for index in 0..=stretch.moves.len() {
            budget.spend(1)?;
            let left = u64::from(estimate(&boxes, player).unwrap_or(0));
            let ceiling = index as u64 + left + SPARE_PUSHES;
            anchors.push(Anchor { boxes, ceiling, runs: run_starts.len() - 1 });
            if let Some(by) = stretch.moves.get(index) {
                run_starts.extend((by.spot != last_box).then_some(anchors.len()));
                (boxes, player) = by.apply(maze, stretch.play, &boxes);
                last_box = maze.moved(stretch.play, by.spot, by.side);
            }
        }
        Ok(Self { anchors, run_starts, most_differing, near: Vec::new() })
    }

    /// Prepares [`Self::allows`] for the moves from a layout.
    pub(super) fn enter(&mut self, boxes: &Bits<N>) {
        self.near.clear();
        let mut index = 0;
        while let Some(anchor) = self.anchors.get(index) {
            let differing = (*boxes - anchor.boxes).count();
            if differing <= self.most_differing + 1 {
                self.near.push((index, differing));
            }
            // A run changes the layout by one box at most, so from a distant anchor whole runs are
            // skipped.
            index = match differing.checked_sub(self.most_differing + 3) {
                Some(runs) => *self.run_starts.get(anchor.runs + 1 + runs).unwrap_or(&usize::MAX),
                None => index + 1,
            };
        }
    }

    /// Whether moving a box stays in the vicinity, at a promising `total` of pushes and estimate.
    pub(super) fn allows(&self, from: Spot, to: Spot, total: u64) -> bool {
        self.near.iter().rev().any(|&(index, differing)| {
            let Anchor { boxes, ceiling, .. } = &self.anchors[index];
            let after =
                differing + usize::from(boxes.contains(from)) - usize::from(boxes.contains(to));
            after <= self.most_differing && total <= *ceiling
        })
    }
}
