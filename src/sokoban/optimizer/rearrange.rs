//! Rearrangement: the same pushes in a cheaper order.

use super::prices::{Link, Prices};
use super::route::{Route, walk_to};
use crate::budget::{Budget, Limit};
use crate::sokoban::engine::{Bits, PlayDirection};

/// How far ahead, in pushes, a block is fetched from, and how long it may be.
const HORIZON: usize = 600;
const LONGEST_BLOCK: usize = 80;

/// Tries to make some later block of pushes at `time`, and says whether one was moved.
pub(super) fn bring_forward<const N: usize>(
    route: &mut Route<N>,
    time: usize,
    prices: &Prices,
    budget: &Budget,
) -> Result<bool, Limit> {
    if route.walks[time] == 0 && route.last_box(time) == route.pushes[time].spot {
        return Ok(false);
    }
    let mut unmoved = route.layouts[time].without(route.pushes[time].spot);
    for later in time + 1..route.len().min(time + HORIZON) {
        let spot = route.pushes[later].spot;
        if unmoved.contains(spot) && try_blocks(route, time, later, prices, budget)? {
            return Ok(true);
        }
        unmoved.remove(spot);
    }
    Ok(false)
}

/// Plays the pushes from `start` on at `time` for as long as that is legal. Where the three new
/// links look cheaper than the old ones, the whole change is offered.
fn try_blocks<const N: usize>(
    route: &mut Route<N>,
    time: usize,
    start: usize,
    prices: &Prices,
    budget: &Budget,
) -> Result<bool, Limit> {
    let old = |route: &Route<N>, at| prices.of_link(route.link(at)) as i64;
    let mut boxes = route.layouts[time];
    // The block or the route has been played up to this time.
    let mut after = time;
    let mut saved = old(route, time);
    for end in start + 1..=route.len().min(start + LONGEST_BLOCK) {
        let Some(new) = relinked(route, &boxes, after, end - 1, prices) else { break };
        saved += old(route, end - 1) - new;
        boxes = route.pushes[end - 1].apply(&route.maze, PlayDirection::Push, &boxes).0;
        after = end;
        // A block does not end in the middle of a straight run of pushes.
        if route.walks.get(end) == Some(&0) {
            continue;
        }
        budget.spend(1)?;
        let Some(back) = relinked(route, &boxes, end, time, prices) else { continue };
        let onward = if end == route.len() {
            Some(0)
        } else {
            relinked(route, &route.layouts[end], start, end, prices)
                .map(|new| new - old(route, end))
        };
        if onward.is_some_and(|extra| back + extra < saved) {
            let swapped = [&route.pushes[start..end], &route.pushes[time..start]].concat();
            budget.spend((end - time) as u64 / 16)?;
            if route.offer((time..end, swapped), prices, budget)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The price of going from where the player is at time `after` to the push at `next`.
fn relinked<const N: usize>(
    route: &Route<N>,
    boxes: &Bits<N>,
    after: usize,
    next: usize,
    prices: &Prices,
) -> Option<i64> {
    let push = route.pushes[next];
    let walk = walk_to(&route.maze, PlayDirection::Push, boxes, route.player(after), push)?;
    Some(prices.of_link(Link { last_box: route.last_box(after), walk, next_box: push.spot }) as i64)
}
