//! Everywhere that one box can be taken while the others stand still.
//!
//! It is a breadth-first search over the box's spot and the player's side of it. At each spot it
//! must know which sides the player can walk round to, and a flood fill for each would be slow.
//! Instead, walls and boxes that touch, diagonally too, are joined into *islands*. A box parts the
//! floor exactly where it touches one island twice, which its eight neighbours show (see `ring`).

use super::ring::arcs_of;
use super::{Bits, Maze, PlayDirection, Spot};

/// The bits of a ring for the four neighbours with lower numbers.
const EARLIER: u8 = 0x0f;

/// A place that a box can be taken to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub(crate) spot: Spot,
    /// The side of the box on which the player arrives.
    pub(crate) side: usize,
    /// The pushes or pulls that it takes.
    pub(crate) distance: u16,
    pub(crate) effect: Effect,
}

/// What a box on a spot does to the floor around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effect {
    /// The sides that a player beside the box can walk to, as a bit mask.
    pub(crate) sides: u8,
    /// The regions that it adds.
    pub(crate) splits: u8,
    /// The ways round a wall that it closes.
    pub(crate) cuts: u8,
    /// The separate groups of walls and boxes that it touches.
    pub(crate) contacts: u8,
}

/// A maze with boxes in it, cheap to change by a few boxes.
pub(crate) struct BoxMoves<const N: usize> {
    pub(crate) maze: Maze<N>,
    boxes: Bits<N>,
    /// By bit of a ring: how far away that neighbour is.
    offsets: [isize; 8],
    /// By spot: its ring, and its ring without the boxes.
    rings: Vec<u8>,
    wall_rings: Vec<u8>,
    /// Union-find over walls and boxes. An island with a wall in it has a wall as its root.
    parents: Vec<u16>,
    wall_roots: Vec<u16>,
    /// The islands are joined again only when somebody asks after a change.
    islands_known: bool,
    /// Whether the islands still count the box that was last lifted.
    has_lifted_box: bool,
    /// By spot: the sides that the search for landings has reached.
    seen: Vec<u8>,
    landings: Vec<Landing>,
}

impl<const N: usize> BoxMoves<N> {
    /// The maze without boxes.
    pub(crate) fn new(maze: &Maze<N>) -> Self {
        let offset = |side| maze.beside(0, side) as isize;
        // A corner's offset is the sum of those of the sides before and after it.
        let offsets =
            std::array::from_fn(|bit| offset(bit / 2) + (bit % 2) as isize * offset(bit / 2 + 1));
        let mut rings = vec![0; maze.spots()];
        for spot in maze.floor {
            let is_wall = |bit: usize| !maze.floor.contains(spot.wrapping_add_signed(offsets[bit]));
            rings[spot] = (0..8).map(|bit| u8::from(is_wall(bit)) << bit).sum();
        }
        let mut box_moves = Self {
            maze: maze.clone(),
            boxes: Bits::EMPTY,
            offsets,
            wall_rings: rings.clone(),
            rings,
            parents: (0..maze.spots()).map(|spot| spot as u16).collect(),
            wall_roots: Vec::new(),
            islands_known: true,
            has_lifted_box: false,
            seen: vec![0; maze.spots()],
            landings: Vec::new(),
        };
        box_moves.join_walls();
        box_moves
    }

    fn join_walls(&mut self) {
        let floor = self.maze.floor;
        let walls = (0..self.maze.spots()).filter(|&spot| !floor.contains(spot));
        for wall in walls.clone() {
            for offset in self.offsets.into_iter().take(4) {
                if let Some(other) =
                    wall.checked_add_signed(offset).filter(|&spot| !floor.contains(spot))
                {
                    let roots = (self.root(wall), self.root(other));
                    self.parents[roots.0.max(roots.1)] = roots.0.min(roots.1) as u16;
                }
            }
        }
        for wall in walls {
            self.parents[wall] = self.root(wall) as u16;
            if usize::from(self.parents[wall]) == wall {
                self.wall_roots.push(wall as u16);
            }
        }
    }

    pub(crate) fn set_boxes(&mut self, boxes: &Bits<N>) {
        for spot in self.boxes ^ *boxes {
            self.toggle(spot);
        }
    }

    /// Puts a box on an empty spot, or lifts the one that is there.
    #[inline]
    pub(crate) fn toggle(&mut self, spot: Spot) {
        self.boxes.0[spot / 64] ^= 1 << (spot % 64);
        for (bit, offset) in self.offsets.into_iter().enumerate() {
            // The neighbour sees this spot on the opposite side of its own ring.
            self.rings[spot.wrapping_add_signed(offset)] ^= 1 << (bit ^ 4);
        }
        self.islands_known = false;
    }

    /// Lifts a box, until [`Self::put_back`]. It is quicker than [`Self::toggle`], since a box with
    /// a single contact holds no others together: without it, the islands are still the same.
    #[inline]
    pub(crate) fn lift(&mut self, spot: Spot) {
        let stay = self.islands_known && arcs_of(self.rings[spot]).count < 2;
        self.toggle(spot);
        self.islands_known = stay;
        self.has_lifted_box = stay;
    }

    /// Undoes [`Self::lift`], which must be the last change.
    #[inline]
    pub(crate) fn put_back(&mut self, spot: Spot) {
        let are_known = self.islands_known;
        if are_known && !self.has_lifted_box {
            self.join(spot, self.rings[spot]);
        }
        self.toggle(spot);
        self.islands_known = are_known;
    }

    /// The sides of a floor spot with neither wall nor box, as a bit mask.
    #[inline]
    pub(crate) fn free_sides(&self, spot: Spot) -> u8 {
        arcs_of(self.rings[spot]).sides
    }

    /// What a box would do on the empty `spot`, with the player on its free `side`.
    #[inline]
    pub(crate) fn effect(&mut self, spot: Spot, side: usize) -> Effect {
        let arcs = arcs_of(self.rings[spot]);
        let mut effect = Effect { sides: arcs.sides, splits: 0, cuts: 0, contacts: arcs.count };
        if arcs.count < 2 {
            return effect;
        }
        self.find_islands();
        let mut islands = [0; 4];
        let mut walled = 0_u8;
        for arc in 0..usize::from(arcs.count) {
            islands[arc] = self.root(self.neighbour(spot, arcs.starts[arc]));
            if let Some(earlier) = (0..arc).rev().find(|&earlier| islands[earlier] == islands[arc])
            {
                // One island on both ends closes a loop, and the player is inside it or outside.
                let between = arcs.gaps[earlier..arc].iter().fold(0, |all, gap| all | gap);
                effect.sides &= if between >> side & 1 == 1 { between } else { !between };
                effect.splits += 1;
            } else {
                walled += u8::from(!self.maze.floor.contains(islands[arc]));
            }
        }
        // Joining two islands that have walls closes a way round, but parts no floor.
        effect.cuts = walled.saturating_sub(1);
        effect
    }

    /// The ways round a wall that the boxes close.
    pub(crate) fn cuts(&mut self) -> usize {
        self.find_islands();
        self.wall_roots.iter().filter(|&&root| self.parents[usize::from(root)] != root).count()
    }

    /// The contacts of all boxes, each counted once. A box that fills a hole undoes one, which is
    /// not counted, so this can be a little high.
    pub(crate) fn contacts(&self) -> usize {
        let earlier = |spot: Spot| self.wall_rings[spot] | self.rings[spot] & EARLIER;
        self.boxes.into_iter().map(|spot| usize::from(arcs_of(earlier(spot)).count)).sum()
    }

    /// Every landing of a box that has been lifted from `from`, nearest first. The first is
    /// `from` itself. The box only ever goes onto `live`.
    pub(crate) fn landings(
        &mut self,
        play: PlayDirection,
        from: Spot,
        side: usize,
        live: &Bits<N>,
    ) -> &[Landing] {
        for landing in self.landings.drain(..) {
            self.seen[landing.spot] = 0;
        }
        self.land(from, side, 0);
        let mut next = 0;
        while let Some(&Landing { spot, distance, effect, .. }) = self.landings.get(next) {
            let mut sides = self.usable_sides(play, spot, effect.sides);
            while sides != 0 {
                let side = sides.trailing_zeros() as usize;
                sides &= sides - 1;
                let to = self.maze.moved(play, spot, side);
                if self.seen[to] >> side & 1 == 0 && live.contains(to) {
                    self.land(to, side, distance.saturating_add(1));
                }
            }
            next += 1;
        }
        &self.landings
    }

    /// Those of the player's `sides` from which a box on `spot` has room to move.
    #[inline]
    pub(crate) fn usable_sides(&self, play: PlayDirection, spot: Spot, sides: u8) -> u8 {
        let free = self.free_sides(spot);
        let behind = |side| self.free_sides(self.maze.beside(spot, side)) & 1 << side;
        match play {
            // Rotating the four bits by two turns each side into its opposite.
            PlayDirection::Push => sides & (free >> 2 | free << 2),
            PlayDirection::Pull => sides & (behind(0) | behind(1) | behind(2) | behind(3)),
        }
    }

    #[inline]
    fn land(&mut self, spot: Spot, side: usize, distance: u16) {
        let effect = self.effect(spot, side);
        self.seen[spot] |= effect.sides;
        self.landings.push(Landing { spot, side, distance, effect });
    }

    #[inline]
    fn find_islands(&mut self) {
        if !self.islands_known {
            self.join_boxes();
        }
    }

    fn join_boxes(&mut self) {
        self.islands_known = true;
        for &root in &self.wall_roots {
            self.parents[usize::from(root)] = root;
        }
        for spot in self.boxes {
            // The low four neighbours come earlier, so their boxes are on their islands already.
            self.join(spot, self.wall_rings[spot] | self.rings[spot] & EARLIER);
        }
    }

    /// Makes one island of a box and those of its neighbours that are in `ring`.
    #[inline]
    fn join(&mut self, spot: Spot, ring: u8) {
        let arcs = arcs_of(ring);
        let mut root = spot;
        for &start in &arcs.starts[..usize::from(arcs.count)] {
            let other = self.root(self.neighbour(spot, start));
            // A root on the floor is a box, and gives way so that a wall can be the root.
            if self.maze.floor.contains(root) {
                self.parents[std::mem::replace(&mut root, other)] = other as u16;
            } else {
                self.parents[other] = root as u16;
            }
        }
        self.parents[spot] = root as u16;
    }

    #[inline]
    fn neighbour(&self, spot: Spot, bit: u8) -> Spot {
        spot.wrapping_add_signed(self.offsets[usize::from(bit & 7)])
    }

    #[inline]
    fn root(&self, mut spot: Spot) -> Spot {
        while usize::from(self.parents[spot]) != spot {
            spot = usize::from(self.parents[spot]);
        }
        spot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sokoban::Board;

    const ROOMS: &str = "
        ##########
        #@   #   #
        # #     ##
        #   ##   #
        ## #   # #
        #  $.#   #
        ##########";

    #[test]
    fn islands_agree_with_flood_fills() {
        let maze = Maze::<2>::new(&Board::picture(ROOMS));
        let mut box_moves = BoxMoves::new(&maze);
        let mut random = Random::new(2);
        for _ in 0..300 {
            let boxes: Bits<2> = maze.floor.into_iter().filter(|_| random.below(5) == 0).collect();
            box_moves.set_boxes(&boxes);
            let free = maze.floor - boxes;
            for (spot, side) in
                free.into_iter().flat_map(|spot| (0..4).map(move |side| (spot, side)))
            {
                if free.contains(maze.beside(spot, side)) {
                    let reach = maze.reach(&boxes.with(spot), maze.beside(spot, side));
                    let sides = (0..4)
                        .map(|side| u8::from(reach.contains(maze.beside(spot, side))) << side)
                        .sum();
                    let splits =
                        maze.regions(free.without(spot)).count() - maze.regions(free).count();
                    let effect = box_moves.effect(spot, side);
                    assert_eq!((effect.sides, usize::from(effect.splits)), (sides, splits));
                }
            }
        }
    }

    #[test]
    fn lifting_a_box_gives_what_setting_the_others_does() {
        let maze = Maze::<2>::new(&Board::picture(ROOMS));
        let (mut lifting, mut setting) = (BoxMoves::new(&maze), BoxMoves::new(&maze));
        let mut random = Random::new(3);
        for _ in 0..200 {
            let boxes: Bits<2> = maze.floor.into_iter().filter(|_| random.below(4) == 0).collect();
            lifting.set_boxes(&boxes);
            for from in boxes {
                let Some(side) = (0..4).find(|side| lifting.free_sides(from) >> side & 1 == 1)
                else {
                    continue;
                };
                let seen = |box_moves: &mut BoxMoves<2>| {
                    format!(
                        "{:?}",
                        box_moves.landings(PlayDirection::Push, from, side, &maze.floor)
                    )
                };
                lifting.lift(from);
                setting.set_boxes(&boxes.without(from));
                assert_eq!(seen(&mut lifting), seen(&mut setting));
                lifting.put_back(from);
                setting.set_boxes(&boxes);
                assert_eq!(lifting.cuts(), setting.cuts());
            }
        }
    }
}
