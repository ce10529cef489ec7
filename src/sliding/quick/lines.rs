//! Solves any board without search, a row or a column at a time (Parberry, 1995).
//!
//! Lines are peeled off the longer side, away from the blank's home, down to a 2×2. Each tile is
//! fetched and carried by a shortest way; among those, the one taken is the one that does most for
//! the tiles that it disturbs.

use super::site::{NEAR, Site};
use super::window;
use crate::budget::{Budget, Limit};
use crate::grid::{Cell, Direction};
use crate::sliding::position::{Path, Position};

/// Solves a solvable position of at least 2×2, looking `foresight` steps of a tile ahead. It stops
/// early once no more than `leave` cells are unsolved. Only looking ahead spends nodes.
pub(super) fn construct(
    start: &Position,
    foresight: usize,
    leave: usize,
    budget: &Budget,
) -> Result<Path, Limit> {
    let mut site = Site::new(start);
    let mut lease = budget.memory().lease();
    let home = start.shape.cell(start.blank_home());
    let (mut rows, mut columns) = (0..start.shape.height, 0..start.shape.width);
    while rows.len() * columns.len() > leave.max(4) {
        let line: Vec<Cell> = if rows.len() >= columns.len() {
            let row = peel(&mut rows, home.row);
            columns.clone().map(|column| Cell::new(row, column)).collect()
        } else {
            let column = peel(&mut columns, home.column);
            rows.clone().map(|row| Cell::new(row, column)).collect()
        };
        let mut line = Vec::from_iter(line.into_iter().map(|cell| site.index(cell)));
        if site.span(site.blank, line[0]) > site.span(site.blank, line[line.len() - 1]) {
            line.reverse();
        }
        let before = site.path.capacity();
        let placed = site.path.len();
        place_line(&mut site, &line, foresight, budget)?;
        if foresight > 1 {
            budget.spend((site.path.len().saturating_sub(placed) as u64) << (foresight + 2))?;
        }
        lease.grow(site.path.capacity() - before)?;
    }
    if rows.len() * columns.len() > leave {
        let last = rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)));
        let last = last.filter(|&cell| cell != home).map(|cell| site.index(cell));
        let pair = Vec::from_iter(last.take(2));
        window::settle(&mut site, &pair);
        // Two tiles of a 2×2 are home, so by parity the third is at most a step away.
        let home = site.index(home);
        let last_step =
            Direction::ALL.into_iter().find(|&way| site.beside(site.blank, way) == home);
        last_step.into_iter().for_each(|way| site.step(way));
    }
    Ok(site.path)
}

/// Takes the end of the range that is further from `kept`.
fn peel(range: &mut std::ops::Range<usize>, kept: usize) -> usize {
    let end =
        if kept - range.start >= range.end - 1 - kept { range.next() } else { range.next_back() };
    end.expect("only a side of three or more is peeled")
}

fn place_line(
    site: &mut Site,
    line: &[usize],
    foresight: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    let [singles @ .., second_last, last] = line else {
        unreachable!("a line has two cells or more")
    };
    for &home in singles {
        budget.check()?;
        if site.find(home) != home {
            bring_near(site, home, home, foresight);
            window::settle(site, &[home]);
        }
        site.locked[home] = true;
    }
    // The last two go in together: one waits in the corner while the other is fetched.
    if site.find(*second_last) != *second_last || site.find(*last) != *last {
        bring_near(site, *second_last, *last, foresight);
        window::park(site, *second_last, *last);
        site.locked[*last] = true;
        bring_near(site, *last, *last, foresight);
        site.locked[*last] = false;
        window::settle(site, &[*last, *second_last]);
    }
    (site.locked[*second_last], site.locked[*last]) = (true, true);
    budget.check()
}

/// Brings the tile that belongs at `home` near the target, and the blank into the window there.
fn bring_near(site: &mut Site, home: usize, target: usize, foresight: usize) {
    let tile = site.find(home);
    let is_far = site.span(tile, target) > NEAR;
    let arrived = |site: &Site| match is_far {
        true => site.side_of(tile).is_some(),
        false => site.span(site.blank, target) <= NEAR + 1,
    };
    while !arrived(site) {
        for way in site.kindest_walk(site.waypoint(tile)) {
            site.step(way);
            if arrived(site) {
                break;
            }
        }
    }
    while site.span(site.find(home), target) > NEAR {
        let (_, haul) = best_haul(site, site.find(home), target, foresight);
        haul.expect("a tile that is not near has room round it")
            .ways()
            .for_each(|way| site.step(way));
    }
}

/// The blank goes round a tile, by quarter turns, and the tile slides into it.
#[derive(Clone, Copy)]
struct Haul {
    /// The side of the tile on which the blank starts.
    side: Direction,
    quarters: usize,
    /// 1 for clockwise and 3 for anticlockwise.
    turn: usize,
}

impl Haul {
    fn side_after(self, quarters: usize) -> Direction {
        Direction::ALL[(self.side as usize + quarters * self.turn) % 4]
    }

    fn ways(self) -> impl Iterator<Item = Direction> {
        let quarter = move |done| [self.side_after(done + 1), self.side_after(done).opposite()];
        (0..self.quarters).flat_map(quarter).chain([self.side_after(self.quarters).opposite()])
    }
}

/// The first of the best `foresight` hauls towards the target, and what they all cost.
fn best_haul(site: &mut Site, tile: usize, target: usize, foresight: usize) -> (i32, Option<Haul>) {
    let side = site.side_of(tile).expect("the blank stays beside the tile");
    if foresight == 0 || site.span(tile, target) <= NEAR {
        return (site.carrying_cost(tile, target, side), None);
    }
    let mut best = (i32::MAX / 2, None);
    for (quarters, turn) in [(0, 1), (1, 1), (1, 3), (2, 1), (2, 3)] {
        let haul = Haul { side, quarters, turn };
        let next = site.beside(tile, haul.side_after(quarters));
        if site.distance(next, target) > site.distance(tile, target) || !site.is_open(haul.ways()) {
            continue;
        }
        let cost =
            site.try_out(haul.ways(), tile, |site| best_haul(site, next, target, foresight - 1).0);
        if cost < best.0 {
            best = (cost, Some(haul));
        }
    }
    best
}
