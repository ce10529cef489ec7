//! A board laid out for search: its floor as a bitboard, and the player's reach across it.
//!
//! The spots are numbered row by row, so a neighbour is always the same distance away: 1 along a
//! row, and the *stride* across rows. A step in any direction is then a shift of the bitboard.

use super::{Bits, Position};
use crate::grid::{Cell, Direction};
use crate::sokoban::{Board, Square};

/// A square's number in a maze. It fits in 16 bits.
pub(crate) type Spot = usize;

/// Forward play pushes boxes; backward play starts from the solved board and pulls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayDirection {
    Push,
    Pull,
}

impl PlayDirection {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// Evaluates `$fits` with the constant `$n` set to a bitboard size that holds the board, or
/// `$too_large` if none does.
///
/// Every size is another compiled copy of the searches, so there are few, close together where
/// most levels lie. The largest has 65,536 spots, all that 16 bits can number.
macro_rules! sized {
    ($board:expr, $n:ident => $fits:expr, else $too_large:expr) => {
        sized!(@ $crate::sokoban::engine::words_needed($board), $n, $fits, $too_large, 2 4 6 12 48 1024)
    };
    (@ $words:expr, $n:ident, $fits:expr, $too_large:expr, $($size:literal)*) => {
        match $words {
            $(words if words <= $size => {
                const $n: usize = $size;
                $fits
            })*
            _ => $too_large,
        }
    };
}
pub(crate) use sized;

/// The words that a bitboard of this board takes.
pub(crate) fn words_needed(board: &Board) -> usize {
    Layout::new(board).spots.div_ceil(64)
}

/// The smallest rectangle around the floor, with a wall between rows and a row of wall above and
/// below, so that all eight neighbours of a floor spot have a number.
#[derive(Clone, Copy, Debug)]
struct Layout {
    corner: Cell,
    transposed: bool,
    stride: usize,
    spots: usize,
}

impl Layout {
    fn new(board: &Board) -> Self {
        let mut low = board.player();
        let mut high = board.player();
        for (cell, _) in board.squares().squares().filter(|&(_, square)| square != Square::Wall) {
            low = Cell::new(low.row.min(cell.row), low.column.min(cell.column));
            high = Cell::new(high.row.max(cell.row), high.column.max(cell.column));
        }
        let width = high.column - low.column + 1;
        let height = high.row - low.row + 1;
        let stride = width.min(height) + 1;
        Self {
            corner: low,
            transposed: width > height,
            stride,
            spots: (width.max(height) + 2) * stride + 1,
        }
    }
}

/// The fixed parts of a level, and where everything starts.
///
/// A *side* is a number below 4 that names one neighbour of a spot; `side ^ 2` is its opposite.
/// A move is named by the side of the box that the player is on, which a push or pull keeps.
#[derive(Clone, Debug)]
pub(crate) struct Maze<const N: usize> {
    pub(crate) floor: Bits<N>,
    pub(crate) goals: Bits<N>,
    pub(crate) boxes: Bits<N>,
    pub(crate) player: Spot,
    layout: Layout,
    offsets: [isize; 4],
}

impl<const N: usize> Maze<N> {
    /// `N` comes from [`sized`].
    pub(crate) fn new(board: &Board) -> Self {
        let layout = Layout::new(board);
        let stride = layout.stride as isize;
        let empty = Bits::EMPTY;
        let mut maze = Self {
            floor: empty,
            goals: empty,
            boxes: empty,
            player: 0,
            layout,
            offsets: [-1, -stride, 1, stride],
        };
        for (cell, square) in board.squares().squares() {
            if square == Square::Wall {
                continue;
            }
            let spot = maze.spot(cell);
            maze.floor.insert(spot);
            if square.is_goal() {
                maze.goals.insert(spot);
            }
            if square.has_box() {
                maze.boxes.insert(spot);
            }
        }
        maze.player = maze.spot(board.player());
        maze
    }

    /// The same maze in `M` words, which must hold it.
    pub(crate) fn resized<const M: usize>(&self) -> Maze<M> {
        let Self { floor, goals, boxes, player, layout, offsets } = *self;
        let (floor, goals, boxes) = (floor.resized(), goals.resized(), boxes.resized());
        Maze { floor, goals, boxes, player, layout, offsets }
    }

    /// The length of a table with an entry for each spot.
    pub(crate) fn spots(&self) -> usize {
        self.layout.spots
    }

    /// The spot of a cell that is not a wall.
    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        let Layout { corner, transposed, stride, .. } = self.layout;
        let (down, right) = (cell.row - corner.row, cell.column - corner.column);
        let (row, column) = if transposed { (right, down) } else { (down, right) };
        (row + 1) * stride + column + 1
    }

    /// The cell of a floor spot.
    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        let Layout { corner, transposed, stride, .. } = self.layout;
        let (row, column) = ((spot - 1) / stride - 1, (spot - 1) % stride);
        let (down, right) = if transposed { (column, row) } else { (row, column) };
        Cell::new(corner.row + down, corner.column + right)
    }

    /// The direction on the board in which a spot's neighbour on `side` lies.
    pub(crate) fn direction(&self, side: usize) -> Direction {
        // Transposing swaps left with up and right with down, which differ in the lowest bit.
        Direction::ALL[side ^ usize::from(self.layout.transposed)]
    }

    /// The inverse of [`Self::direction`].
    pub(crate) fn side(&self, direction: Direction) -> usize {
        direction as usize ^ usize::from(self.layout.transposed)
    }

    /// The neighbour on `side`.
    #[inline]
    pub(crate) fn beside(&self, spot: Spot, side: usize) -> Spot {
        spot.wrapping_add_signed(self.offsets[side & 3])
    }

    /// Where a box goes when the player moves it once from `side`.
    #[inline]
    pub(crate) fn moved(&self, play: PlayDirection, spot: Spot, side: usize) -> Spot {
        self.beside(spot, if play == PlayDirection::Push { side ^ 2 } else { side })
    }

    /// Every spot replaced by its neighbour on `side`.
    #[inline(always)]
    pub(crate) fn shift(&self, spots: &Bits<N>, side: usize) -> Bits<N> {
        match side {
            0 => spots.lowered(1),
            1 => spots.lowered(self.layout.stride),
            2 => spots.raised(1),
            _ => spots.raised(self.layout.stride),
        }
    }

    /// The spots next to any of these, walls included.
    #[inline(always)]
    pub(crate) fn around(&self, spots: &Bits<N>) -> Bits<N> {
        self.shift(spots, 0) | self.shift(spots, 1) | self.shift(spots, 2) | self.shift(spots, 3)
    }

    /// For each side, the boxes that a player within `reach` can move once from it onto `live`.
    #[inline]
    pub(crate) fn movable(
        &self,
        play: PlayDirection,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        live: &Bits<N>,
    ) -> [Bits<N>; 4] {
        // Two functions, because unoptimised code keeps every bitboard of both on the stack.
        match play {
            PlayDirection::Push => self.pushable(boxes, reach, live),
            PlayDirection::Pull => self.pullable(boxes, reach, live),
        }
    }

    #[inline]
    fn pushable(&self, boxes: &Bits<N>, reach: &Bits<N>, live: &Bits<N>) -> [Bits<N>; 4] {
        // A push needs the player on one side and an empty live spot on the other.
        let stands = self.neighbours(reach);
        let room = self.neighbours(&(*live - *boxes));
        [
            *boxes & stands[2] & room[0],
            *boxes & stands[3] & room[1],
            *boxes & stands[0] & room[2],
            *boxes & stands[1] & room[3],
        ]
    }

    #[inline]
    fn pullable(&self, boxes: &Bits<N>, reach: &Bits<N>, live: &Bits<N>) -> [Bits<N>; 4] {
        // A pull needs two spots in a row: the box takes the first, and the player the second.
        let stands = *live & *reach;
        let behind = self.neighbours(reach);
        [
            *boxes & self.shift(&(stands & behind[2]), 2),
            *boxes & self.shift(&(stands & behind[3]), 3),
            *boxes & self.shift(&(stands & behind[0]), 0),
            *boxes & self.shift(&(stands & behind[1]), 1),
        ]
    }

    #[inline(always)]
    fn neighbours(&self, spots: &Bits<N>) -> [Bits<N>; 4] {
        [self.shift(spots, 0), self.shift(spots, 1), self.shift(spots, 2), self.shift(spots, 3)]
    }

    /// Where a player on `player` can walk.
    #[inline]
    pub(crate) fn reach(&self, boxes: &Bits<N>, player: Spot) -> Bits<N> {
        self.flood(Bits::single(player), &(self.floor - *boxes))
    }

    /// The position with the player on the lowest spot within reach, which names the region.
    #[inline]
    pub(crate) fn position(&self, boxes: Bits<N>, player: Spot) -> Position<N> {
        Position::new(boxes, &self.reach(&boxes, player))
    }

    /// The connected parts of `spots`.
    pub(crate) fn regions(&self, mut spots: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::single(spots.first()?), &spots);
            spots -= region;
            Some(region)
        })
    }

    /// By spot: the steps from the nearest of `spots` across the empty floor.
    pub(crate) fn walks_from(&self, spots: &Bits<N>) -> Vec<u16> {
        self.steps_from(spots, |_, _| true)
    }

    /// By spot: the pushes or pulls from the nearest of `spots`, if the player could be anywhere.
    pub(crate) fn hauls_from(&self, play: PlayDirection, spots: &Bits<N>) -> Vec<u16> {
        self.steps_from(spots, |from, side| {
            let player = match play {
                PlayDirection::Push => self.beside(from, side ^ 2),
                PlayDirection::Pull => self.beside(self.beside(from, side), side),
            };
            self.floor.contains(player)
        })
    }

    /// A breadth-first search. `may_step` is asked about a spot and a side on which there is floor.
    fn steps_from(&self, spots: &Bits<N>, may_step: impl Fn(Spot, usize) -> bool) -> Vec<u16> {
        let mut steps = vec![u16::MAX; self.spots()];
        let mut queue = Vec::from_iter(*spots & self.floor);
        queue.iter().for_each(|&spot| steps[spot] = 0);
        let mut next = 0;
        while let Some(&from) = queue.get(next) {
            for side in 0..4 {
                let to = self.beside(from, side);
                if steps[to] == u16::MAX && self.floor.contains(to) && may_step(from, side) {
                    steps[to] = steps[from] + 1;
                    queue.push(to);
                }
            }
            next += 1;
        }
        steps
    }

    /// All of `free` that is connected to `seeds`, which lie within it.
    pub(crate) fn flood(&self, mut seeds: Bits<N>, free: &Bits<N>) -> Bits<N> {
        // Up to this size, it is cheap to pass over all words in each round.
        if N > 6 {
            return self.flood_by_word(seeds, free);
        }
        loop {
            let mut grown = (seeds | self.around(&seeds)) & *free;
            for index in 0..N {
                grown.0[index] = run_upwards(grown.0[index], free.0[index]);
            }
            if grown == seeds {
                return seeds;
            }
            seeds = grown;
        }
    }

    /// On a large board most words stand still, so only those beside a change are looked at.
    fn flood_by_word(&self, seeds: Bits<N>, free: &Bits<N>) -> Bits<N> {
        let (words, bits) = (self.layout.stride / 64, self.layout.stride % 64);
        // `offered` holds the spots next to what is filled, which may themselves be free.
        let mut filled = Bits::EMPTY;
        let mut offered = seeds;
        let mut index = 0;
        while index < self.layout.spots.div_ceil(64) {
            let mut word = offered.0[index] & free.0[index] & !filled.0[index];
            if word == 0 {
                index += 1;
                continue;
            }
            // First fill as far as possible within this word.
            loop {
                let vertical = if words == 0 { word << bits | word >> bits } else { 0 };
                let grown =
                    run_upwards((word | word >> 1 | vertical) & free.0[index], free.0[index]);
                if std::mem::replace(&mut word, grown) == grown {
                    break;
                }
            }
            filled.0[index] |= word;
            // Then tell the words that hold its neighbours: along the row, and a row on or back.
            let mut offer =
                |index: usize, spots: u64| offered.0.get_mut(index).map(|word| *word |= spots);
            offer(index + 1, word >> 63);
            offer(index + words, word << bits);
            offer(index + words + 1, word >> 1 >> (63 - bits));
            offer(index.wrapping_sub(1), word << 63);
            offer(index.wrapping_sub(words), word >> bits);
            offer(index.wrapping_sub(words + 1), word << 1 << (63 - bits));
            // Go back to the earliest word that may have been offered something.
            index = index.saturating_sub(words + 1);
        }
        filled
    }
}

/// Extends each seed through the free bits above it: the carry of an addition runs along them.
#[inline]
fn run_upwards(seeds: u64, free: u64) -> u64 {
    seeds | (free.wrapping_add(seeds) ^ free) & free
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sokoban::Drawing;

    fn check_reach<const N: usize>(width: usize, height: usize, random: &mut Random) {
        let mut drawing = Drawing::filled(width + 2, height + 2, Square::Wall);
        for cell in
            (1..=height).flat_map(|row| (1..=width).map(move |column| Cell::new(row, column)))
        {
            drawing.set(cell, if random.below(3) == 0 { Square::BoxOnGoal } else { Square::Floor });
        }
        let player = Cell::new(1 + random.below(height), 1 + random.below(width));
        drawing.set(player, Square::Player);
        let mut expected = std::collections::BTreeSet::from([player]);
        let mut open = vec![player];
        while let Some(cell) = open.pop() {
            let next = Direction::ALL.map(|direction| cell.step(direction));
            open.extend(
                next.into_iter()
                    .filter(|&at| drawing.get(at) == Some(Square::Floor) && expected.insert(at)),
            );
        }
        let maze = Maze::<N>::new(&Board::new(&drawing).unwrap());
        let reach = maze.reach(&maze.boxes, maze.player);
        assert_eq!(expected, reach.into_iter().map(|spot| maze.cell(spot)).collect());
    }

    #[test]
    fn a_haul_needs_room_for_the_player() {
        let maze = Maze::<2>::new(&Board::picture("######\n#@$ .#\n######"));
        let along = |steps: Vec<u16>| Vec::from_iter(maze.floor.into_iter().map(|it| steps[it]));
        const NEVER: u16 = u16::MAX;
        assert_eq!(along(maze.walks_from(&maze.goals)), [3, 2, 1, 0]);
        assert_eq!(along(maze.hauls_from(PlayDirection::Pull, &maze.goals)), [NEVER, 2, 1, 0]);
        assert_eq!(
            along(maze.hauls_from(PlayDirection::Push, &maze.goals)),
            [NEVER, NEVER, NEVER, 0]
        );
    }

    #[test]
    fn reach_matches_a_plain_walk_at_every_size() {
        let mut random = Random::new(1);
        for _ in 0..20 {
            check_reach::<2>(9, 7, &mut random);
            check_reach::<6>(15, 20, &mut random);
            check_reach::<48>(60, 40, &mut random);
            check_reach::<1024>(63, 70, &mut random);
            check_reach::<1024>(90, 70, &mut random);
        }
    }
}
