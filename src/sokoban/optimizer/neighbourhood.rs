//! Draws the parts of a solution to plan afresh.

use std::ops::Range;

use super::route::Route;
use crate::random::Random;
use crate::sokoban::engine::{Bits, PlayDirection, Spot};

/// Each node costs an assignment of the chosen boxes to targets, so their number is capped.
pub(super) const MOST_CHOSEN: usize = 100;

/// What to plan afresh.
pub(super) struct Scope<const N: usize> {
    pub(super) times: Range<usize>,
    /// The chosen boxes, where they are at the start of `times`.
    pub(super) chosen: Bits<N>,
    pub(super) play: PlayDirection,
}

/// The size of a scope.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood {
    /// Roughly how many pushes it spans.
    pub(super) pushes: usize,
    /// How many boxes are chosen. If no more than that move, those are the ones.
    pub(super) boxes: usize,
    /// How many are chosen besides for being near, whether they move or not.
    pub(super) bystanders: usize,
}

/// A random scope round the push at `time`.
pub(super) fn draw<const N: usize>(
    route: &Route<N>,
    time: usize,
    Neighbourhood { pushes, boxes, bystanders }: Neighbourhood,
    random: &mut Random,
) -> Scope<N> {
    let length = pushes * 3 / 4 + random.below(pushes / 2) + 1;
    let start = time.saturating_sub(random.below(length));
    let times = start..route.len().min(start + length);
    let moved: Bits<N> = route.pushes[times.clone()].iter().map(|push| push.spot).collect();
    let mut chosen = moved & route.layouts[start];
    if chosen.count() > boxes {
        chosen = boxes_near(route, &times, time, boxes, random);
    }
    if bystanders >= route.maze.boxes.count() {
        chosen = route.layouts[start];
    } else if bystanders > 0 {
        chosen |= boxes_near(route, &times, time, bystanders, random);
    }
    Scope { times, chosen, play: random.pick(&[PlayDirection::Push, PlayDirection::Pull]) }
}

/// The box pushed at `time`, and others that are close to it in space or in turn.
fn boxes_near<const N: usize>(
    route: &Route<N>,
    times: &Range<usize>,
    time: usize,
    count: usize,
    random: &mut Random,
) -> Bits<N> {
    // Where the box that is on `spot` at `time` stood when the stretch began.
    let origin = |mut spot: Spot, time: usize| {
        for push in route.pushes[times.start..time].iter().rev() {
            if route.maze.moved(PlayDirection::Push, push.spot, push.side) == spot {
                spot = push.spot;
            }
        }
        spot
    };
    let centre = route.pushes[time].spot;
    let mut chosen = Bits::single(origin(centre, time));
    let distance = |spot: Spot| {
        let [here, there] = [centre, spot].map(|spot| route.maze.cell(spot));
        here.row.abs_diff(there.row) + here.column.abs_diff(there.column)
    };
    let neighbours = sorted_by(route.layouts[time].into_iter().collect(), &distance);
    // The times at which the solution turns to another box.
    let turns: Vec<usize> = times
        .clone()
        .filter(|&at| at == 0 || route.layouts[at - 1].contains(route.pushes[at].spot))
        .collect();
    let turns = sorted_by(turns, &|at| at.abs_diff(time));
    for _ in 0..4 * count {
        if chosen.count() == count {
            break;
        }
        let bound = 4 << random.below(4);
        chosen.insert(if turns.is_empty() || random.below(2) == 0 {
            origin(neighbours[random.below(bound.min(neighbours.len()))], time)
        } else {
            let turn = turns[random.below(bound.min(turns.len()))];
            origin(route.pushes[turn].spot, turn)
        });
    }
    chosen
}

/// A stable sort. It is not generic, so it is compiled once and not for each bitboard size.
fn sorted_by(items: Vec<usize>, key: &dyn Fn(usize) -> usize) -> Vec<usize> {
    let mut keyed: Vec<_> = items.into_iter().map(|item| (key(item), item)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, item)| item).collect()
}
