//! A solution as a looping GIF. After the first frame, each holds only the cells that change.

use std::cmp::Reverse;

use gif::{Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::artwork::Sprite;
use super::raster::{Image, Painter};
use super::scene::{Scene, tile_at};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Game, Puzzle, Solution};
use crate::sokoban::Drawing;

/// In hundredths of a second: a frame, the look at the start, and the look at the end.
const FRAME: u16 = 4;
const OPENING: u16 = 100;
const CLOSING: u16 = 200;

/// A piece that moves one cell: where from, and how it looks on the way and on arrival.
struct Mover {
    from: Cell,
    moving: Sprite,
    arrived: Sprite,
}

pub(crate) fn gif(
    puzzle: &Puzzle,
    drawing: Option<&Drawing>,
    solution: &Solution,
) -> Result<Vec<u8>, EncodingError> {
    let mut film = Film::open(&Scene::of(puzzle, drawing))?;
    // Pieces glide in a short solution and jump in a long one, which would be slow and large.
    let frames =
        (600 / solution.moves().max(1)).clamp(1, if solution.pushes().is_some() { 4 } else { 6 });
    let mut game = Game::new(puzzle);
    for (index, step) in solution.steps().into_iter().enumerate() {
        let movers = movers(&game, step);
        game.step(step).expect("the solution has been replayed");
        let rest = if index + 1 == solution.moves() { CLOSING } else { FRAME + FRAME / 2 };
        for frame in 1..=frames {
            let delay = if frame == frames { rest } else { FRAME };
            film.glide(&movers, step, film.side * frame / frames, delay)?;
        }
    }
    film.encoder.into_inner()
}

fn movers(game: &Game, step: Direction) -> Vec<Mover> {
    match game {
        Game::Sokoban(game) => {
            let (board, player) = (game.board(), Sprite::Player { facing: step });
            let ahead = board.player().step(step);
            let mut movers = vec![Mover { from: board.player(), moving: player, arrived: player }];
            movers.extend(board.at(ahead).has_box().then(|| Mover {
                from: ahead,
                moving: Sprite::Box { is_home: false },
                arrived: Sprite::Box { is_home: board.at(ahead.step(step)).is_goal() },
            }));
            movers
        }
        Game::Sliding(board) => {
            let mut after = board.clone();
            let number = after.slide(step).expect("the solution has been replayed");
            let moving = Sprite::Tile { number, is_home: false };
            vec![Mover { from: after.blank(), moving, arrived: tile_at(&after, board.blank()) }]
        }
    }
}

struct Film {
    encoder: Encoder<Vec<u8>>,
    painter: Painter,
    ground: Image,
    /// In pixels.
    side: usize,
    margin: usize,
}

impl Film {
    /// Starts with the whole scene.
    fn open(scene: &Scene) -> Result<Self, EncodingError> {
        let side = scene.cell_pixels();
        let margin = (scene.margin() * side as f32) as usize;
        let [width, height] = [scene.width, scene.height].map(|cells| cells * side + 2 * margin);
        let corner = |cell: Cell| (margin + cell.column * side, margin + cell.row * side);
        let (mut painter, mut ground) =
            (Painter::new(side), Image::filled(width, height, scene.backdrop));
        scene
            .ground
            .iter()
            .for_each(|&(cell, sprite)| painter.draw(&mut ground, sprite, corner(cell)));
        let mut start = ground.clone();
        scene
            .pieces
            .iter()
            .for_each(|&(cell, sprite)| painter.draw(&mut start, sprite, corner(cell)));
        let mut encoder = Encoder::new(Vec::new(), pixels(width)?, pixels(height)?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_frame(&frame(&start, (0, 0), OPENING)?)?;
        Ok(Self { encoder, painter, ground, side, margin })
    }

    /// Adds a frame with the movers so many pixels along their step.
    fn glide(
        &mut self,
        movers: &[Mover],
        step: Direction,
        along: usize,
        delay: u16,
    ) -> Result<(), EncodingError> {
        let cells = movers.iter().flat_map(|mover| [mover.from, mover.from.step(step)]);
        let first = cells.clone().min().expect("something moves");
        let last = cells.max().expect("something moves");
        let corner = (self.margin + first.column * self.side, self.margin + first.row * self.side);
        let size = |from: usize, to: usize| (to - from + 1) * self.side;
        let mut patch =
            self.ground.crop(corner, size(first.column, last.column), size(first.row, last.row));
        let (down, right) = step.offset();
        let shifted = |cells: usize, sign: isize| {
            (cells * self.side).wrapping_add_signed(sign * along as isize)
        };
        for Mover { from, moving, arrived } in movers {
            let place =
                (shifted(from.column - first.column, right), shifted(from.row - first.row, down));
            self.painter.draw(
                &mut patch,
                if along == self.side { *arrived } else { *moving },
                place,
            );
        }
        self.encoder.write_frame(&frame(&patch, corner, delay)?)
    }
}

/// A frame with a palette of its own: its 256 commonest colours, standing in for any others.
fn frame(
    image: &Image,
    (left, top): (usize, usize),
    delay: u16,
) -> Result<Frame<'static>, EncodingError> {
    let mut counts = FxHashMap::<[u8; 3], usize>::default();
    image.pixels.iter().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    let mut colours = Vec::from_iter(counts.keys().copied());
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(256)];
    let indices =
        FxHashMap::from_iter(colours.iter().map(|&colour| (colour, nearest(palette, colour))));
    let buffer = Vec::from_iter(image.pixels.iter().map(|pixel| indices[pixel]));
    let (width, height) = (pixels(image.width)?, pixels(image.height())?);
    let frame = Frame::from_palette_pixels(width, height, buffer, palette.as_flattened(), None);
    Ok(Frame { left: pixels(left)?, top: pixels(top)?, delay, ..frame })
}

fn nearest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: &[u8; 3]| -> u32 {
        (0..3).map(|at| u32::from(other[at].abs_diff(colour[at])).pow(2)).sum()
    };
    palette
        .iter()
        .zip(0..=u8::MAX)
        .min_by_key(|(other, _)| distance(other))
        .map_or(0, |(_, index)| index)
}

fn pixels(length: usize) -> Result<u16, EncodingError> {
    u16::try_from(length)
        .map_err(|_| std::io::Error::other("the board is too large for a GIF").into())
}
