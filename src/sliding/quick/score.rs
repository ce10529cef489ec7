//! How promising a board looks to the beam: lower is better, and only differences mean anything.
//!
//! Distances count more than in proportion, since a lone straggler takes five moves a step. The
//! rim counts more than the middle, since the blank passes there seldom and has fewer choices. The
//! `patterns` add what depends on the tiles round about.

use super::patterns::{BLANK, Kind, OUTSIDE, Offset, PARTNERS, Patterns, kind_of};
use crate::grid::Direction;
use crate::random::Random;
use crate::sliding::position::{Position, Shape};

/// The score of a tile one step from home, before its weight.
const UNIT: f32 = 8.0;

/// What the blank gains with each step away from its home, so that it ends its work there.
const BLANK_BONUS: i32 = 2;

/// The powers of a tile's distance, for beams that run side by side.
const POWERS: [f32; 4] = [1.6, 1.55, 1.65, 1.5];

/// The cells that make a pair with the blank, or with a tile that can slide.
#[rustfmt::skip]
const AROUND: [Offset; 24] = [
                                  (0, -3),
                        (-1, -2), (0, -2), (1, -2),
              (-2, -1), (-1, -1), (0, -1), (1, -1), (2, -1),
    (-3, 0),  (-2, 0),  (-1, 0),           (1, 0),  (2, 0),  (3, 0),
              (-2, 1),  (-1, 1),  (0, 1),  (1, 1),  (2, 1),
                        (-1, 2),  (0, 2),  (1, 2),
                                  (0, 3),
];

/// By the blank's direction: the indices in `AROUND` that a slide concerns.
const SLIDES: [Slide; 4] =
    [Slide::from((-1, 0)), Slide::from((0, -1)), Slide::from((1, 0)), Slide::from((0, 1))];

/// The index that follows those of `AROUND` stands for the blank, wherever it is.
const THE_BLANK: usize = AROUND.len();

#[derive(Clone, Copy)]
struct Slide {
    tile: usize,
    /// The tile's partners before and after it slides.
    before: [usize; PARTNERS.len()],
    after: [usize; PARTNERS.len()],
}

impl Slide {
    /// The slide of the tile at this offset from the blank.
    const fn from(tile: Offset) -> Self {
        let mut slide = Self { tile: index_around(tile), before: [0; _], after: [0; _] };
        let mut partner = 0;
        while partner < PARTNERS.len() {
            let (right, down) = PARTNERS[partner];
            slide.before[partner] = index_around((tile.0 + right, tile.1 + down));
            let after = index_around((right, down));
            slide.after[partner] = if after == slide.tile { THE_BLANK } else { after };
            partner += 1;
        }
        slide
    }
}

const fn index_around((right, down): Offset) -> usize {
    let mut index = 0;
    while index < THE_BLANK && (AROUND[index].0 != right || AROUND[index].1 != down) {
        index += 1;
    }
    index
}

pub(super) struct Scorer<'a> {
    patterns: &'a Patterns,
    cells: usize,
    /// What a slide does to the score, apart from pairs. By the blank's cell, the direction in
    /// which it goes, and the tile.
    slides: Vec<i16>,
    /// By the blank's cell: the cells of `AROUND`. For those off the board it has the blank's own.
    around: Vec<[u8; AROUND.len()]>,
    /// By cell and tile. To match `around`, the blank's own kind here is the outside.
    kinds: Box<[[Kind; 256]; 256]>,
    cell_keys: [u64; 256],
    tile_keys: [u64; 256],
}

impl<'a> Scorer<'a> {
    /// The bytes of its tables.
    pub(super) fn bytes(cells: usize) -> usize {
        cells * (4 * cells * size_of::<i16>() + AROUND.len()) + size_of::<[[Kind; 256]; 256]>()
    }

    pub(super) fn new(start: &Position, patterns: &'a Patterns, variant: usize) -> Self {
        let shape = start.shape;
        let cells = shape.cells();
        let mut random = Random::new(variant as u64);
        let mut kinds = vec![[0; 256]; 256];
        for (cell, by_tile) in kinds[..cells].iter_mut().enumerate() {
            (0..cells).for_each(|home| by_tile[home] = kind_of(shape.offset(cell, home)));
            by_tile[start.blank_home()] = OUTSIDE;
        }
        let around =
            |blank| AROUND.map(|offset| shape.at_offset(blank, offset).unwrap_or(blank) as u8);
        Self {
            patterns,
            cells,
            slides: slides(shape, start.blank_home(), patterns, POWERS[variant % POWERS.len()]),
            around: (0..cells).map(around).collect(),
            kinds: kinds.try_into().expect("it has a row for each byte"),
            cell_keys: std::array::from_fn(|_| random.next()),
            tile_keys: std::array::from_fn(|_| random.next() | 1),
        }
    }

    /// By direction: what a step of the blank does to the score. A step off the board gives a
    /// number that means nothing, which is quicker than a branch.
    #[inline(always)]
    pub(super) fn changes(&self, board: &[u8; 256], blank: u8) -> [i32; 4] {
        let blank = usize::from(blank);
        let around = &self.around[blank];
        let tile_at = |index: usize| usize::from(board[usize::from(around[index])]);
        let mut near = [BLANK; THE_BLANK + 1];
        for (index, &cell) in around.iter().enumerate() {
            near[index] = self.kinds[usize::from(cell)][tile_at(index)];
        }
        // Written out, so that the compiler knows every index.
        [
            self.change(blank, 0, tile_at(SLIDES[0].tile), &near),
            self.change(blank, 1, tile_at(SLIDES[1].tile), &near),
            self.change(blank, 2, tile_at(SLIDES[2].tile), &near),
            self.change(blank, 3, tile_at(SLIDES[3].tile), &near),
        ]
    }

    #[inline(always)]
    fn change(&self, blank: usize, direction: usize, tile: usize, near: &[Kind]) -> i32 {
        let slide = &SLIDES[direction];
        i32::from(self.slides[(blank * 4 + direction) * self.cells + tile])
            + self.patterns.pairs(self.kinds[blank][tile], |partner| near[slide.after[partner]])
            - self.patterns.pairs(near[slide.tile], |partner| near[slide.before[partner]])
    }

    /// What a slide adds to a board's hash, with wrapping. The hash is the sum of the slides that
    /// would bring each tile straight from its home, so the goal's is 0.
    #[inline(always)]
    pub(super) fn rehash(&self, tile: u8, from: u8, to: u8) -> u64 {
        let travel =
            self.cell_keys[usize::from(to)].wrapping_sub(self.cell_keys[usize::from(from)]);
        self.tile_keys[usize::from(tile)].wrapping_mul(travel)
    }
}

/// The table of what every slide does to the score, apart from pairs.
fn slides(shape: Shape, blank_home: usize, patterns: &Patterns, power: f32) -> Vec<i16> {
    let cells = shape.cells();
    let sides = [shape.width, shape.height];
    let lines = Vec::from_iter((0..cells).map(|cell| [cell % shape.width, cell / shape.width]));
    // 0 in the middle line and 1 in the outermost.
    let rim = |cell: usize, axis: usize| {
        (2.0 * lines[cell][axis] as f32 / (sides[axis] - 1) as f32 - 1.0).powi(2)
    };
    let rim_weight = (cells as f32 / 200.0).max(0.2);
    let by_distance =
        Vec::from_iter((0..sides[0] + sides[1]).map(|steps| (steps as f32).powf(power)));
    let cost = |cell, home| {
        let weight = (1.0 + rim_weight * (rim(home, 0) + rim(home, 1)))
            * (1.0 + 0.1 * (rim(cell, 0) + rim(cell, 1)));
        (UNIT * weight * by_distance[shape.distance(cell, home)]) as i32
            + patterns.lone(shape.offset(cell, home))
    };
    let costs = Vec::from_iter((0..cells * cells).map(|index| cost(index / cells, index % cells)));
    let mut slides = vec![0; 4 * cells * cells];
    for (to, direction) in (0..cells).flat_map(|to| Direction::ALL.map(|direction| (to, direction)))
    {
        let Some(from) = shape.step(to, direction) else { continue };
        let is_homeward = shape.distance(from, blank_home) < shape.distance(to, blank_home);
        let blank_bonus = if is_homeward { BLANK_BONUS } else { -BLANK_BONUS };
        let by_tile = &mut slides[(to * 4 + direction as usize) * cells..][..cells];
        for (home, slide) in by_tile.iter_mut().enumerate() {
            *slide = (costs[to * cells + home] - costs[from * cells + home] + blank_bonus) as i16;
        }
    }
    slides
}
