//! Boxes that stay put even if every box that the player can move at all vanishes at once.
//!
//! Lifting those may free others, and so on until none can move. That finds all frozen boxes, and
//! those that the player can never get behind. One of them off its target makes the position dead.

use super::{Bits, Maze, PlayDirection, Spot};

/// The stuck boxes of one position. `live` is where a box may go.
pub(crate) fn stuck_boxes<const N: usize>(
    maze: &Maze<N>,
    play: PlayDirection,
    live: &Bits<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Bits<N> {
    StuckBoxes::default().find(maze, play, live, &boxes, &reach)
}

/// Finds the stuck boxes of one position after another, sooner if each is much like the last.
/// It is always used with the same maze, direction of play and live spots.
#[derive(Default)]
pub(crate) struct StuckBoxes<const N: usize> {
    /// The last position, and the answer for it.
    boxes: Bits<N>,
    player: Spot,
    stuck: Bits<N>,
}

impl<const N: usize> StuckBoxes<N> {
    pub(crate) fn find(
        &mut self,
        maze: &Maze<N>,
        play: PlayDirection,
        live: &Bits<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
    ) -> Bits<N> {
        let mut left = *boxes;
        let mut open = *reach;
        loop {
            let loose = Bits::union(&maze.movable(play, &left, &open, live));
            left -= loose;
            open |= loose;
            // Now it is the last position with fewer boxes, so what came free there does here.
            if left.is_within(&self.boxes) && open.contains(self.player) {
                left &= self.stuck;
            }
            if loose.is_empty() || left.is_empty() {
                break;
            }
            open = maze.flood(open, &(maze.floor - left));
        }
        *self = Self { boxes: *boxes, player: reach.first().unwrap_or(0), stuck: left };
        left
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sokoban::Board;

    fn count(picture: &str) -> usize {
        let maze = Maze::<2>::new(&Board::picture(picture));
        let reach = maze.reach(&maze.boxes, maze.player);
        stuck_boxes(&maze, PlayDirection::Push, &maze.floor, maze.boxes, reach).count()
    }

    #[test]
    fn a_pair_on_a_wall_is_stuck_even_on_goals() {
        assert_eq!(count("######\n# $* #\n#@ . #\n######"), 2);
        assert_eq!(count("######\n# ** #\n#@   #\n######"), 2);
        assert_eq!(count("######\n#    #\n# $$ #\n#@.. #\n######"), 0);
    }

    #[test]
    fn boxes_that_the_player_cannot_get_behind_are_stuck() {
        assert_eq!(count("#######\n#@$$..#\n#######"), 2);
        assert_eq!(count("######\n#@$#.#\n## . #\n##$  #\n######"), 2);
    }

    #[test]
    fn the_last_position_never_changes_the_answer() {
        let picture =
            "#########\n#@  #   #\n# $$  $ #\n## $#$$ #\n#  $  $##\n#........#\n##########";
        let maze = Maze::<2>::new(&Board::picture(picture));
        let floor = Vec::from_iter(maze.floor);
        let mut random = Random::new(1);
        for play in [PlayDirection::Push, PlayDirection::Pull] {
            let mut series = StuckBoxes::default();
            let mut boxes = maze.boxes;
            for _ in 0..3000 {
                let [from, to, player] = [(); 3].map(|()| random.pick(&floor));
                boxes = boxes.without(from).with(to).without(player);
                let reach = maze.reach(&boxes, player);
                let alone = stuck_boxes(&maze, play, &maze.floor, boxes, reach);
                assert_eq!(series.find(&maze, play, &maze.floor, &boxes, &reach), alone);
            }
        }
    }
}
