//! Turns sprites into pixels. Edges are smoothed by each pixel's distance from the shape.

use rustc_hash::FxHashMap;

use super::artwork::{Colour, Point, SIDE, Shape, Sprite};
use super::digits;

/// An edge has this many shades, which keeps a picture within a GIF's palette.
const SHADES: f32 = 6.0;

#[derive(Clone)]
pub(super) struct Image {
    pub(super) width: usize,
    pub(super) pixels: Vec<[u8; 3]>,
}

impl Image {
    pub(super) fn filled(width: usize, height: usize, colour: Colour) -> Self {
        Self { width, pixels: vec![channels(colour); width * height] }
    }

    pub(super) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub(super) fn crop(&self, (left, top): (usize, usize), width: usize, height: usize) -> Self {
        let rows = self.pixels.chunks(self.width).skip(top).take(height);
        Self { width, pixels: rows.flat_map(|row| &row[left..left + width]).copied().collect() }
    }
}

/// Red, green and blue already multiplied by the opacity that follows them.
type Paint = [f32; 4];

/// Draws sprites at one size, working out each only once.
pub(super) struct Painter {
    side: usize,
    stamps: FxHashMap<Sprite, Vec<Paint>>,
}

impl Painter {
    pub(super) fn new(side: usize) -> Self {
        Self { side, stamps: FxHashMap::default() }
    }

    pub(super) fn draw(&mut self, image: &mut Image, sprite: Sprite, (left, top): (usize, usize)) {
        let side = self.side;
        let stamp = self.stamps.entry(sprite).or_insert_with(|| stamp(sprite, side));
        for (row, paints) in image.pixels.chunks_mut(image.width).skip(top).zip(stamp.chunks(side))
        {
            for (pixel, paint) in row[left..].iter_mut().zip(paints) {
                *pixel = [0, 1, 2]
                    .map(|at| (paint[at] + f32::from(pixel[at]) * (1.0 - paint[3])).round() as u8);
            }
        }
    }
}

fn stamp(sprite: Sprite, side: usize) -> Vec<Paint> {
    let unit = SIDE / side as f32;
    let mut paints = vec![[0.0; 4]; side * side];
    for shape in sprite.shapes() {
        let (distance, colour) = outline(shape);
        let [red, green, blue] = channels(colour).map(f32::from);
        for (index, paint) in paints.iter_mut().enumerate() {
            let [x, y] = [index % side, index / side].map(|pixel| (pixel as f32 + 0.5) * unit);
            let cover = ((0.5 - distance((x, y)) / unit).clamp(0.0, 1.0) * SHADES).round() / SHADES;
            for (under, over) in paint.iter_mut().zip([red, green, blue, 1.0]) {
                *under += (over - *under) * cover;
            }
        }
    }
    paints
}

/// How far a point is outside the shape, or inside it when negative; and its colour.
fn outline(shape: Shape) -> (Box<dyn Fn(Point) -> f32>, Colour) {
    let pen = |lines: Vec<Vec<Point>>, width: f32| {
        Box::new(move |point| {
            let segments = lines.iter().flat_map(|line| line.windows(2));
            let distances = segments.map(|ends| from_segment(point, ends[0], ends[1]));
            distances.fold(f32::MAX, f32::min) - width / 2.0
        })
    };
    match shape {
        Shape::Rectangle(frame, radius, colour) => {
            (Box::new(move |point| from_rectangle(point, frame, radius)), colour)
        }
        Shape::Stroke(points, width, colour) => (pen(vec![points], width), colour),
        Shape::Number(number, centre, height, colour) => {
            let (lines, width) = digits::strokes(number, centre, height);
            (pen(lines, width), colour)
        }
    }
}

fn from_rectangle((x, y): Point, [left, top, width, height]: [f32; 4], radius: f32) -> f32 {
    let beyond = |at: f32, start: f32, length: f32| {
        (at - start - length / 2.0).abs() - length / 2.0 + radius
    };
    let (across, down) = (beyond(x, left, width), beyond(y, top, height));
    across.max(0.0).hypot(down.max(0.0)) + across.max(down).min(0.0) - radius
}

fn from_segment((x, y): Point, from: Point, to: Point) -> f32 {
    let (x, y, across, down) = (x - from.0, y - from.1, to.0 - from.0, to.1 - from.1);
    let length_squared = (across * across + down * down).max(f32::EPSILON);
    let along = ((x * across + y * down) / length_squared).clamp(0.0, 1.0);
    (x - along * across).hypot(y - along * down)
}

fn channels(colour: Colour) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
