//! Single pushes and pulls.

use crate::grid::Direction;
use crate::sokoban::engine::{Bits, Maze, PlayDirection, Spot, is_frozen_off_goal};

/// One push or pull of the box on `spot`, by a player on its `side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(crate) spot: Spot,
    pub(crate) side: usize,
}

impl Move {
    /// Where the player must be.
    #[inline]
    pub(crate) fn stand<const N: usize>(self, maze: &Maze<N>) -> Spot {
        maze.beside(self.spot, self.side)
    }

    /// The boxes and the player afterwards.
    #[inline]
    pub(crate) fn apply<const N: usize>(
        self,
        maze: &Maze<N>,
        play: PlayDirection,
        boxes: &Bits<N>,
    ) -> (Bits<N>, Spot) {
        let to = maze.moved(play, self.spot, self.side);
        (boxes.without(self.spot).with(to), maze.beside(to, self.side))
    }

    /// The move in the opposite direction of play that takes this one back.
    #[inline]
    pub(crate) fn undone<const N: usize>(self, maze: &Maze<N>, play: PlayDirection) -> Self {
        Self { spot: maze.moved(play, self.spot, self.side), ..self }
    }

    /// As [`Self::apply`], but `None` if a push leaves boxes frozen with one of them off its goal.
    /// The test knows only the rules of pushing, so every pull passes.
    #[inline]
    pub(crate) fn apply_unless_frozen<const N: usize>(
        self,
        maze: &Maze<N>,
        play: PlayDirection,
        live: &Bits<N>,
        boxes: &Bits<N>,
    ) -> Option<(Bits<N>, Spot)> {
        let (boxes, player) = self.apply(maze, play, boxes);
        let to = maze.moved(play, self.spot, self.side);
        let is_frozen = play == PlayDirection::Push && is_frozen_off_goal(maze, live, &boxes, to);
        (!is_frozen).then_some((boxes, player))
    }

    /// The move that brought the player to `player`, with the box that it moved beside it.
    #[inline]
    pub(crate) fn leading_to<const N: usize>(
        maze: &Maze<N>,
        play: PlayDirection,
        player: Spot,
        side: usize,
    ) -> Self {
        Self { spot: maze.moved(play.opposite(), maze.beside(player, side ^ 2), side), side }
    }
}

/// The moves of a box line, last first, given its last one and the boxes before it.
pub(super) fn line_ending_in<'a, const N: usize>(
    maze: &'a Maze<N>,
    play: PlayDirection,
    boxes: Bits<N>,
    last: Move,
) -> impl Iterator<Item = Move> + 'a {
    std::iter::successors(Some(last), move |&Move { spot, side }| {
        (!boxes.contains(spot))
            .then(|| Move { spot: maze.moved(play.opposite(), spot, side), side })
    })
}

/// The pushes among legal steps from the maze's start.
pub(crate) fn pushes_in<const N: usize>(maze: &Maze<N>, steps: &[Direction]) -> Vec<Move> {
    let mut boxes = maze.boxes;
    let mut player = maze.player;
    let mut pushes = Vec::new();
    for side in steps.iter().map(|&step| maze.side(step)) {
        player = maze.beside(player, side);
        if boxes.contains(player) {
            // The player came from the side of the box that is opposite to the step.
            let push = Move { spot: player, side: side ^ 2 };
            boxes = push.apply(maze, PlayDirection::Push, &boxes).0;
            pushes.push(push);
        }
    }
    pushes
}

/// Lists the moves of [`Maze::movable`] for the boxes in `chosen`.
#[inline]
pub(crate) fn list_moves<const N: usize>(
    movable: &[Bits<N>; 4],
    chosen: &Bits<N>,
    list: &mut Vec<Move>,
) {
    list.clear();
    for (side, boxes) in movable.iter().enumerate() {
        list.extend((*boxes & *chosen).into_iter().map(|spot| Move { spot, side }));
    }
}
