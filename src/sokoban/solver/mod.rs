//! Finds a first solution quickly, by letting unlike searches take turns.
//!
//! Each search is a resumable *lane*. Forward lanes push and backward lanes pull, and any two
//! that cross have solved the level. docs/sokoban-solver.md explains how the parts fit.

mod campaign;
mod course;
mod deadlock;
mod feature;
mod feeders;
mod fess;
mod lane;
mod meeting;
mod plan;
mod recipe;
mod sweep;
pub(crate) mod turns;

use std::sync::Arc;

use super::Board;
use super::engine::{Way, sized};
use crate::budget::{Budget, Limit};
use crate::grid::Direction;
use course::Level;
use sweep::Sweep;
use turns::Turns;

/// All lanes of one level.
pub(crate) struct Portfolio {
    board: Board,
    turns: Option<Turns>,
}

impl Portfolio {
    /// Nothing is computed or charged until the first run.
    pub(crate) fn new(board: &Board, _budget: &Budget) -> Self {
        Self { board: board.clone(), turns: None }
    }

    /// Searches on from where the last call stopped. `None` proves that there is no solution.
    pub(crate) fn run(&mut self, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
        let turns = match &mut self.turns {
            Some(turns) => turns,
            None => self.turns.insert(sized!(&self.board, N => lanes::<N>(&self.board, budget)?, else return Err(Limit::Memory))),
        };
        turns.run(budget)
    }
}

fn lanes<const N: usize>(board: &Board, budget: &Budget) -> Result<Turns, Limit> {
    let level = Arc::new(Level::<N>::new(board, budget)?);
    let mut turns = Turns::default();
    for spec in std::env::var("LANES").unwrap_or("fs bs b2Q/BTR.BRTCW.TR:f8/URS.URCSHW.URCSHoe*2@10000 f2/RT.RTCW.RTg:b8>/RM.RMD.gMD@20000 b2/RT.RTCW.RTg:f8>/RM.RMD.gMD@20000".into()).split_whitespace() {
        let level = level.clone();
        let (spec, delay) = spec.split_once('@').map_or((spec, 0), |(a, b)| (a, b.parse().unwrap()));
        let (spec, share) = spec.split_once('*').map_or((spec, 1), |(a, b)| (a, b.parse().unwrap()));
        if &spec[1..2] == "s" {
            let way = if spec.starts_with('f') { Way::Push } else { Way::Pull };
            let mode = spec[2..].parse().unwrap_or(3);
            turns.add(share, delay, move |budget| Ok(Box::new(Sweep::new(level.clone(), way, mode, budget)?)));
        } else {
            let seed = spec.bytes().map(u64::from).sum();
let recipe = &*spec.split('|').map(recipe::parse).collect::<Vec<_>>().leak();
            turns.add(share, delay, move |budget| Ok(Box::new(campaign::Campaign::new(level.clone(), recipe, seed, budget))));
        }
    }
    Ok(turns)
}

fn tune(index: usize, default: i64) -> i64 {
    static T: std::sync::LazyLock<Vec<Option<i64>>> = std::sync::LazyLock::new(|| {
        (0..40).map(|i| std::env::var(format!("T{i}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    T[index].unwrap_or(default)
}

fn show<const N: usize>(
    maze: &super::engine::Maze<N>,
    boxes: &super::engine::Bits<N>,
    player: usize,
) -> String {
    let cells: Vec<_> = maze.floor.into_iter().map(|s| (maze.cell(s), s)).collect();
    let (h, w) = (
        cells.iter().map(|c| c.0.row).max().unwrap() + 2,
        cells.iter().map(|c| c.0.column).max().unwrap() + 2,
    );
    let mut g = vec![vec!['#'; w]; h];
    for (c, s) in cells {
        g[c.row][c.column] = match (boxes.contains(s), maze.goals.contains(s), s == player) {
            (true, true, _) => '*',
            (true, _, _) => '$',
            (_, true, true) => '+',
            (_, _, true) => '@',
            (_, true, _) => '.',
            _ => ' ',
        };
    }
    g.iter().map(|r| r.iter().collect::<String>() + "\n").collect()
}
