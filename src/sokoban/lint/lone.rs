//! Faults of one box or one goal, which show with every other box lifted off.

use super::Floor;
use crate::diagnostic::{Code, Finding};

/// Loose boxes and empty goals where the player can never go.
pub(super) fn out_of_bounds(floor: &Floor) -> Vec<Finding> {
    let outside = |squares: &[usize]| -> Vec<usize> {
        squares.iter().copied().filter(|&square| !floor.is_inside(square)).collect()
    };
    let (boxes, goals) = (outside(&floor.boxes), outside(&floor.goals));
    // A room with both in it is one fault: it has no door.
    let goal_code = if boxes.is_empty() { Code::UnreachableGoal } else { Code::SealedArea };
    let blame = |code, square, thing| {
        let message =
            format!("this {thing} is walled off from the player: open a way to it, or move it");
        Finding::new(code, vec![floor.cell(square)], message)
    };
    let boxes = boxes.into_iter().map(|square| blame(Code::SealedArea, square, "box"));
    boxes.chain(goals.into_iter().map(|square| blame(goal_code, square, "goal"))).collect()
}

pub(super) fn dead_square(floor: &Floor, square: usize) -> Finding {
    let wall = |way: usize| !floor.is_inside(floor.step(square, way % 4));
    let reason = if (0..4).any(|way| wall(way) && wall(way + 1)) {
        "it is in a corner; move it, or put a goal under it"
    } else if floor.nodes_on(square).any(|node| floor.is_live(node)) {
        "the player cannot get behind it; start the player on its other side, or open a way round"
    } else if (0..4).any(|way| wall(way) && hugs_wall(floor, square, way)) {
        "it cannot leave this wall; move it away, or put a goal along the wall"
    } else {
        "no pushes lead from here to one; move it, or make room for the player to turn it"
    };
    let message = format!("this box can never reach a goal: {reason}");
    Finding::new(Code::DeadSquare, vec![floor.cell(square)], message)
}

/// Whether the wall on one side runs unbroken to a corner at each end, with no goal along it.
fn hugs_wall(floor: &Floor, square: usize, side: usize) -> bool {
    [(side + 1) % 4, (side + 3) % 4].into_iter().all(|way| {
        std::iter::successors(Some(square), |&at| Some(floor.step(at, way)))
            .take_while(|&at| floor.is_inside(at))
            .all(|at| !floor.is_goal(at) && !floor.is_inside(floor.step(at, side)))
    })
}

pub(super) fn unreachable_goals(floor: &Floor) -> Vec<Finding> {
    let range = floor.range_of(&floor.boxes);
    let blame = |&goal: &usize| {
        let reason = if floor.nodes_on(goal).all(|node| floor.pulls(node).next().is_none()) {
            "the player has no room to push one onto it; move it, or take out a wall near it"
        } else {
            "none can be pushed this far; move it, or open a way for a box"
        };
        let message = format!("no box can ever reach this goal: {reason}");
        Finding::new(Code::UnreachableGoal, vec![floor.cell(goal)], message)
    };
    let unreached = |&&goal: &&usize| !floor.nodes_on(goal).any(|node| range[node]);
    floor.goals.iter().filter(unreached).map(blame).collect()
}
