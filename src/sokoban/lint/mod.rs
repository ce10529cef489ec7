//! Deadlocks that show without search, quickly enough for every keystroke.
//!
//! The checks run from the smallest cause to the largest, and the first to find anything ends the
//! run: one misplaced box also starves a goal, and that need not be said.

mod floor;
mod lone;
mod matching;
mod shrink;
mod stuck;
#[cfg(test)]
mod tests;

use super::Board;
use crate::diagnostic::{Code, Finding};
use crate::grid::Cell;

pub(super) use floor::Floor;
use shrink::shrink;
pub(super) use stuck::immovable;

/// The steps that a check may take where it is not linear in the level's area.
const WORK: usize = 500_000;

/// How many times immovable boxes become walls, each time showing more of them.
const ROUNDS: usize = 3;

/// On a level with more squares than this, a keystroke pays for the cheapest checks only.
const LARGE: usize = 10_000;

/// Each finding proves the position unsolvable.
pub(crate) fn deadlocks(board: &Board) -> Vec<Finding> {
    if board.squares().width() * board.squares().height() <= LARGE {
        return all_deadlocks(board);
    }
    examine_boxes(&Floor::new(board, &[])).err().unwrap_or_default()
}

/// The same with no check left out, whatever the size.
pub(super) fn all_deadlocks(board: &Board) -> Vec<Finding> {
    let mut walls = Vec::new();
    for _ in 0..=ROUNDS {
        match examine(&Floor::new(board, &walls)) {
            Ok(placed) if placed.is_empty() => break,
            Ok(placed) => walls.extend(placed),
            Err(findings) if walls.is_empty() => return findings,
            Err(mut findings) => return vec![blame_placed(board, walls, findings.swap_remove(0))],
        }
    }
    Vec::new()
}

/// The boxes that are on their goals for good, or what is wrong.
fn examine(floor: &Floor) -> Result<Vec<usize>, Vec<Finding>> {
    let placed = examine_boxes(floor)?;
    matching::unmatched(floor).map_or(Ok(placed), |finding| Err(vec![finding]))
}

fn examine_boxes(floor: &Floor) -> Result<Vec<usize>, Vec<Finding>> {
    let none = |findings: Vec<Finding>| if findings.is_empty() { Ok(()) } else { Err(findings) };
    none(lone::out_of_bounds(floor))?;
    let (live, dead): (Vec<usize>, Vec<usize>) =
        floor.boxes.iter().partition(|&&square| floor.is_live(floor.start(square)));
    let stuck = immovable(floor, &live);
    let dead = dead.into_iter().map(|square| lone::dead_square(floor, square));
    none(dead.chain(stuck::frozen_groups(floor, &stuck)).collect())?;
    none(lone::unreachable_goals(floor))?;
    none(Vec::from_iter(stuck::sealed_boxes(floor, &stuck)))?;
    Ok(stuck)
}

/// Rewords a finding that holds only because the boxes on `walls` never move, and names them.
fn blame_placed(board: &Board, walls: Vec<usize>, mut finding: Finding) -> Finding {
    let floor = Floor::new(board, &[]);
    let holds = |rest: &[usize]| {
        let floor = Floor::new(board, rest);
        let findings = examine(&floor).err().unwrap_or_default();
        findings.iter().any(|other| other.cells == finding.cells)
    };
    let walls = shrink(walls, affordable_tries(&floor) / 8, holds);
    let outside = lone::out_of_bounds(&Floor::new(board, &walls));
    let shut_off = outside.iter().any(|other| other.cells == finding.cells);
    let claim = finding.message.split(':').next().unwrap_or_default();
    let fact = if shut_off { "the player can never get to this goal" } else { claim };
    let (obstacle, advice) = match walls.len() {
        1 => ("a box that can never leave its goal is", "it"),
        _ => ("boxes that can never leave their goals are", "one of them"),
    };
    finding.message = format!("{fact}: {obstacle} in the way; move {advice}, or open a way round");
    finding.code = if shut_off { Code::SealedArea } else { finding.code };
    let note = |cell| (cell, "this box can never leave its goal".into());
    finding.related.extend(floor.cells(&walls).into_iter().map(note));
    finding
}

/// How often a linear pass may be repeated to make a cause smaller.
fn affordable_tries(floor: &Floor) -> usize {
    WORK / floor.size()
}

/// Floor from which a lone box can reach no goal.
pub(crate) fn dead_squares(board: &Board) -> Vec<Cell> {
    let floor = Floor::new(board, &[]);
    let is_dead = |&at: &usize| !floor.is_goal(at) && !floor.nodes_on(at).any(|n| floor.is_live(n));
    floor.cells(&floor.inside().iter().copied().filter(is_dead).collect::<Vec<_>>())
}

/// The goals that the box on `cell` could reach with the other boxes lifted off.
pub(crate) fn reachable_goals(board: &Board, cell: Cell) -> Vec<Cell> {
    let floor = Floor::new(board, &[]);
    let chosen = |&square: &usize| floor.cell(square) == cell && floor.is_inside(square);
    let range = floor.range_of(&Vec::from_iter(floor.boxes.iter().copied().find(chosen)));
    let reached = |&goal: &usize| floor.nodes_on(goal).any(|node| range[node]);
    floor.goals.iter().copied().filter(reached).map(|goal| floor.cell(goal)).collect()
}
