//! What the eight neighbours of a spot say about walking round it.
//!
//! A ring is a byte with a bit for each neighbour that is a wall or a box, in circular order.
//! Bit `2 * side` is the neighbour on that side, and the odd bits are the corners between.

/// The obstacles of a ring in touching groups (arcs), and the gaps between them.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) arcs: u8,
    /// The bit at which each arc starts.
    pub(super) starts: [u8; 4],
    /// The sides in the gap that follows each arc.
    pub(super) gaps: [u8; 4],
    /// All free sides.
    pub(super) sides: u8,
}

#[inline]
pub(super) fn shape(ring: u8) -> &'static Shape {
    &SHAPES[usize::from(ring)]
}

static SHAPES: [Shape; 256] = {
    let mut shapes = [work_out(0); 256];
    let mut ring = 0;
    while ring < 256 {
        shapes[ring] = work_out(ring as u8);
        ring += 1;
    }
    shapes
};

const fn work_out(ring: u8) -> Shape {
    // Two blocked sides touch at their corner, whatever is in it.
    let ring = ring | (ring.rotate_left(1) & ring.rotate_right(1) & 0xaa);
    let mut shape = Shape { arcs: (ring == 0xff) as u8, starts: [0; 4], gaps: [0; 4], sides: 0 };
    let mut bit = 0;
    while bit < 8 {
        if ring >> bit & 1 == 0 {
            shape.sides |= (1 - bit % 2) << (bit / 2);
        } else if ring.rotate_left(1) >> bit & 1 == 0 {
            shape.starts[shape.arcs as usize] = bit;
            shape.gaps[shape.arcs as usize] = gap_after(ring, bit);
            shape.arcs += 1;
        }
        bit += 1;
    }
    shape
}

const fn gap_after(ring: u8, mut bit: u8) -> u8 {
    let mut sides = 0;
    while ring >> bit & 1 == 1 {
        bit = (bit + 1) % 8;
    }
    while ring >> bit & 1 == 0 {
        sides |= (1 - bit % 2) << (bit / 2);
        bit = (bit + 1) % 8;
    }
    sides
}
