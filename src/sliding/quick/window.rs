//! Puts one or two nearby tiles in place in the fewest moves, by breadth-first search over where
//! they and the blank are. It spares the line-by-line solver all special cases at edges and corners.

use super::site::{NEAR, Site};
use crate::grid::Direction;

/// Takes tiles home. They and the blank must be in the window round the first home.
pub(super) fn settle(site: &mut Site, homes: &[usize]) {
    deliver(site, homes, homes);
}

/// Takes the tile that belongs at `home` to another cell.
pub(super) fn park(site: &mut Site, home: usize, target: usize) {
    deliver(site, &[home], &[target]);
}

fn deliver(site: &mut Site, homes: &[usize], targets: &[usize]) {
    let window = site.around(targets[0], NEAR + 1);
    let local = |cell| window.binary_search(&cell).ok();
    let inside = |cell| local(cell).expect("the tiles and the blank are in the window");
    let neighbours = Vec::from_iter(
        window.iter().map(|&cell| Direction::ALL.map(|way| local(site.beside(cell, way)))),
    );
    // A lone tile stands for both.
    let ends = |cells: &[usize]| [inside(cells[0]), inside(cells[cells.len() - 1])];
    let (tiles, goal) =
        (ends(&Vec::from_iter(homes.iter().map(|&home| site.find(home)))), ends(targets));

    let size = window.len();
    let mut seen = vec![false; size.pow(1 + homes.len() as u32)];
    let mut is_new = |blank: usize, [first, second]: [usize; 2]| {
        !std::mem::replace(
            &mut seen[blank + size * (first + size * second * (homes.len() - 1))],
            true,
        )
    };
    let mut states = vec![(inside(site.blank), tiles, 0, Direction::Up)];
    let mut at = 0;
    while states[at].1 != goal {
        let (blank, tiles, ..) = states[at];
        for (way, next) in Direction::ALL.into_iter().zip(neighbours[blank]) {
            let Some(next) = next else { continue };
            let moved = tiles.map(|tile| if tile == next { blank } else { tile });
            if is_new(next, moved) {
                states.push((next, moved, at, way));
            }
        }
        at += 1;
    }
    let trail = std::iter::successors(Some(at), |&at| Some(states[at].2)).take_while(|&at| at != 0);
    Vec::from_iter(trail).into_iter().rev().for_each(|at| site.step(states[at].3));
}
