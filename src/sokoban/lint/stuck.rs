//! Boxes that can never move: frozen by their neighbours, or out of the player's reach.

use rustc_hash::FxHashSet;

use super::{Floor, affordable_tries, shrink};
use crate::diagnostic::{Code, Finding};

/// One finding for each clump of `boxes` that is frozen with a box off its goal.
pub(super) fn frozen_groups(floor: &Floor, boxes: &[usize]) -> Vec<Finding> {
    let mut frozen = frozen_among(floor, boxes);
    let mut findings = Vec::new();
    for &seed in boxes.iter().filter(|&&square| !floor.is_goal(square)) {
        if !frozen.remove(&seed) {
            continue;
        }
        let mut clump = vec![seed];
        let mut done = 0;
        while let Some(&square) = clump.get(done) {
            clump.extend((0..4).map(|way| floor.step(square, way)).filter(|at| frozen.remove(at)));
            done += 1;
        }
        let holds = |rest: &[usize]| frozen_among(floor, rest).iter().any(|&at| !floor.is_goal(at));
        let group = shrink(clump, 64, holds);
        let message = match group.len() {
            1 => "this box can only be pushed to squares where it is lost: move it".into(),
            2 => "these 2 boxes block each other for good: move them apart".into(),
            count => format!("these {count} boxes block each other for good: move one of them"),
        };
        findings.push(Finding::new(Code::FrozenBoxes, floor.cells(&group), message));
    }
    findings
}

/// The largest set of `boxes` in which none can be the first to move, wherever the player is.
fn frozen_among(floor: &Floor, boxes: &[usize]) -> FxHashSet<usize> {
    let mut frozen: FxHashSet<usize> = boxes.iter().copied().collect();
    let mut doubtful = boxes.to_vec();
    while let Some(square) = doubtful.pop() {
        let around = [0, 1, 2, 3].map(|way| floor.step(square, way));
        let free = around.map(|at| floor.is_inside(at) && !frozen.contains(&at));
        let moves =
            (0..4).any(|way| free[way] && free[way ^ 2] && floor.survives(around[way], way));
        if moves && frozen.remove(&square) {
            doubtful.extend(around.into_iter().filter(|at| frozen.contains(at)));
        }
    }
    frozen
}

/// The `boxes` that stay put in every solution, even if each box vanished at its first push.
pub(crate) fn immovable(floor: &Floor, boxes: &[usize]) -> Vec<usize> {
    let (mut standing, mut reached) = (vec![false; floor.size()], vec![false; floor.size()]);
    boxes.iter().for_each(|&square| standing[square] = true);
    reached[floor.player] = true;
    let mut stack = vec![floor.player];
    while let Some(square) = stack.pop() {
        for way in 0..4 {
            let next = floor.step(square, way);
            if reached[next] || !floor.is_inside(next) {
                continue;
            }
            let beyond = floor.step(next, way);
            let yields = !standing[next]
                || (!standing[beyond] && floor.survives(beyond, way))
                || (reached[beyond] && floor.survives(square, way ^ 2));
            if yields {
                (standing[next], reached[next]) = (false, true);
                stack.push(next);
            }
        }
    }
    boxes.iter().copied().filter(|&square| standing[square]).collect()
}

/// Blames the fewest of the immovable boxes that keep one of them off its goal.
pub(super) fn sealed_boxes(floor: &Floor, stuck: &[usize]) -> Option<Finding> {
    let any_loose = |boxes: &[usize]| boxes.iter().any(|&square| !floor.is_goal(square));
    if !any_loose(stuck) {
        return None;
    }
    let holds = |rest: &[usize]| any_loose(&immovable(floor, rest));
    let fence = shrink(stuck.to_vec(), affordable_tries(floor), holds);
    let message = format!(
        "these {} boxes seal off part of the level, and from the player's side none can be pushed \
         without losing it: move one of them, or open another way round",
        fence.len()
    );
    Some(Finding::new(Code::SealedArea, floor.cells(&fence), message))
}
