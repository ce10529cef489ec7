//! Joins the good parts of several solutions, by Dijkstra's algorithm over all their layouts.
//!
//! Any push from one of those layouts to another may be made, so the result can change solutions
//! wherever they meet or pass within a push of each other. It also has no loops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::prices::{Link, NO_BOX, Prices};
use crate::budget::{Budget, Limit};
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Position, Positions};
use crate::sokoban::exact::{Move, Walks, list_moves};

/// What a node takes in the list, the queue and the set, which may be half way through growing.
const NODE_BYTES: usize = 192;

/// Nodes are paid for so many at a time.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    layout: u32,
    /// The node before, and the push from there. The start has none.
    came_by: Option<(usize, Move)>,
}

/// A solution that is no dearer than any of these.
pub(super) fn join<const N: usize>(
    maze: &Maze<N>,
    solutions: &[&[Move]],
    prices: &Prices,
    budget: &Budget,
) -> Result<Vec<Move>, Limit> {
    let layouts = layouts(maze, solutions, budget)?;
    let mut lease = budget.memory().lease();
    let mut nodes = vec![Node { layout: 0, came_by: None }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut done = FxHashSet::default();
    let (mut walks, mut pushes) = (Walks::new(maze), Vec::new());
    while let Some(Reverse((cost, number))) = queue.pop() {
        let Node { layout, came_by } = nodes[number];
        let (player, last_box) = came_by.map_or((maze.player, NO_BOX), |(_, push)| {
            (push.spot, maze.moved(PlayDirection::Push, push.spot, push.side))
        });
        if !done.insert((layout, player, last_box)) {
            continue;
        }
        budget.spend(1)?;
        let boxes = layouts.get(layout).boxes;
        if boxes == maze.goals && came_by.is_some() {
            return Ok(pushes_to(&nodes, number));
        }
        let free = maze.floor - boxes;
        list_moves(&maze.movable(PlayDirection::Push, &boxes, &free, &free), &boxes, &mut pushes);
        let after = |push: &Move| {
            let boxes = push.apply(maze, PlayDirection::Push, &boxes).0;
            Some((*push, layouts.find(&Position { boxes, player: 0 })?))
        };
        let onward = Vec::from_iter(pushes.iter().filter_map(after));
        let stands: Bits<N> = onward.iter().map(|(push, _)| push.stand(maze)).collect();
        let shut_off = walks.measure(maze, free, player, stands);
        for (push, layout) in onward.into_iter().filter(|it| !shut_off.contains(it.0.stand(maze))) {
            let link = Link { last_box, walk: walks.to(push.stand(maze)), next_box: push.spot };
            if nodes.len() % BATCH == 1 {
                lease.grow(BATCH * NODE_BYTES)?;
            }
            queue.push(Reverse((cost + prices.of_push(link), nodes.len())));
            nodes.push(Node { layout, came_by: Some((number, push)) });
        }
    }
    Err(Limit::Fault)
}

/// The layouts along the solutions, the start first. They are positions with no player.
fn layouts<const N: usize>(
    maze: &Maze<N>,
    solutions: &[&[Move]],
    budget: &Budget,
) -> Result<Positions<N>, Limit> {
    let mut layouts = Positions::new(budget.memory());
    layouts.insert(&Position { boxes: maze.boxes, player: 0 })?;
    for pushes in solutions {
        let mut boxes = maze.boxes;
        for push in *pushes {
            budget.check()?;
            boxes = push.apply(maze, PlayDirection::Push, &boxes).0;
            layouts.insert(&Position { boxes, player: 0 })?;
        }
    }
    Ok(layouts)
}

fn pushes_to(nodes: &[Node], end: usize) -> Vec<Move> {
    let trail = std::iter::successors(nodes[end].came_by, |&(parent, _)| nodes[parent].came_by);
    let mut pushes = Vec::from_iter(trail.map(|(_, push)| push));
    pushes.reverse();
    pushes
}
