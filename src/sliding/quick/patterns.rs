//! Small tables of what a tile, and a pair of tiles near each other, add to the beam's score.
//!
//! A table knows a tile only by its *way*, the columns and rows from it to its home. So the same
//! tables serve every size of board and every goal. They hold what distances miss, such as that two
//! tiles must pass each other, or can travel together. `fit` makes their values.

use std::sync::LazyLock;

/// Columns to the right, and rows down.
pub(super) type Offset = (isize, isize);

/// What the tables of pairs see in a cell: a tile's way, the blank, or the outside of the board.
pub(super) type Kind = u8;

pub(super) const BLANK: Kind = (SIDE * SIDE) as Kind;
pub(super) const OUTSIDE: Kind = BLANK + 1;
pub(super) const KINDS: usize = OUTSIDE as usize + 1;

/// In a pair, a way that is longer than this on either axis counts as this long.
const LONGEST_WAY: isize = 3;
const SIDE: isize = 2 * LONGEST_WAY + 1;

/// The table of lone tiles has this many rows and columns.
pub(super) const LONE_SIDE: usize = 8;

/// The cells that make a pair with a cell. Each line is one table, in its four quarter turns.
#[rustfmt::skip]
pub(super) const PARTNERS: [Offset; 12] = [
    (1, 0), (0, 1), (-1, 0), (0, -1),
    (1, 1), (-1, 1), (-1, -1), (1, -1),
    (2, 0), (0, 2), (-2, 0), (0, -2),
];

/// The tables of pairs come first, and then that of lone tiles.
pub(super) const PAIR_VALUES: usize = PARTNERS.len() / 4 * KINDS * KINDS;
pub(super) const VALUES: usize = PAIR_VALUES + LONE_SIDE * LONE_SIDE;

/// `KINDS` as a power of two, so that a mask can stand in for a bounds check.
const ROW: usize = KINDS.next_power_of_two();

static FITTED: LazyLock<Patterns> = LazyLock::new(|| Patterns::new(stored_values()));

pub(super) struct Patterns {
    values: Vec<i8>,
    /// By a tile's kind, the partner and its kind: the pair's value, less what it is worth with the
    /// blank in the tile's place. A slide swaps the two, so that saves half of the lookups.
    over_blank: Vec<[[i8; ROW]; PARTNERS.len()]>,
}

impl Patterns {
    pub(super) fn fitted() -> &'static Self {
        &FITTED
    }

    /// No value may be so large that the difference of two overflows.
    pub(super) fn new(values: Vec<i8>) -> Self {
        assert_eq!(values.len(), VALUES);
        let mut over_blank = vec![[[0; ROW]; PARTNERS.len()]; ROW];
        for (own, by_partner) in (0..KINDS as Kind).zip(&mut over_blank) {
            for (partner, row) in by_partner.iter_mut().enumerate() {
                for (other, entry) in (0..KINDS as Kind).zip(row) {
                    *entry = values[pair_index(own, partner, other)]
                        - values[pair_index(BLANK, partner, other)];
                }
            }
        }
        Self { values, over_blank }
    }

    pub(super) fn lone(&self, way: Offset) -> i32 {
        self.values[lone_index(way)].into()
    }

    /// What all its pairs gain when a tile takes the blank's place. `other` gives a partner's kind.
    #[inline(always)]
    pub(super) fn pairs(&self, own: Kind, other: impl Fn(usize) -> Kind) -> i32 {
        let rows = &self.over_blank[..ROW][usize::from(own) % ROW];
        let mut sum = 0;
        for (partner, row) in rows.iter().enumerate() {
            sum += i32::from(row[usize::from(other(partner)) % ROW]);
        }
        sum
    }
}

pub(super) fn stored_values() -> Vec<i8> {
    let rows = include_str!("pattern_values.txt").lines().filter(|line| !line.starts_with('#'));
    let value = |word: &str| word.parse().expect("the file holds small numbers");
    rows.flat_map(str::split_whitespace).map(value).collect()
}

pub(super) fn kind_of((right, down): Offset) -> Kind {
    let place = |steps: isize| steps.clamp(-LONGEST_WAY, LONGEST_WAY) + LONGEST_WAY;
    (place(down) * SIDE + place(right)) as Kind
}

/// The kind after the board has been turned or mirrored.
pub(super) fn image(kind: Kind, change: impl Fn(Offset) -> Offset) -> Kind {
    let way = (isize::from(kind) % SIDE - LONGEST_WAY, isize::from(kind) / SIDE - LONGEST_WAY);
    if kind < BLANK { kind_of(change(way)) } else { kind }
}

/// Where a pair's value is, given its second cell's index in `PARTNERS`.
pub(super) fn pair_index(own: Kind, partner: usize, other: Kind) -> usize {
    let turn_back = |way| (0..partner % 4).fold(way, |(right, down): Offset, _| (down, -right));
    let [own, other] = [own, other].map(|kind| usize::from(image(kind, turn_back)));
    (partner / 4 * KINDS + own) * KINDS + other
}

pub(super) fn lone_index((right, down): Offset) -> usize {
    let [column, row] = [right, down].map(|steps| steps.unsigned_abs().min(LONE_SIDE - 1));
    PAIR_VALUES + row * LONE_SIDE + column
}
