//! Tells the budget's watcher how to reach the position with the most boxes on goals so far.
//!
//! Only forward play counts, since a pulled position may be out of the player's reach. The
//! position has passed the deadlock tests, which does not make it solvable.

use crate::budget::Watcher;
use crate::sokoban::engine::{Maze, Position, steps_through};

/// Offers `position` if it beats the start and every position before it. Only then is
/// `path_to_start` asked for the positions from there back to the start.
#[inline]
pub(super) fn report<const N: usize>(
    watcher: &Watcher,
    maze: &Maze<N>,
    position: &Position<N>,
    path_to_start: impl FnOnce() -> Option<Vec<Position<N>>>,
) {
    let on_goals = (position.boxes & maze.goals).count();
    if on_goals <= watcher.score() || on_goals <= (maze.boxes & maze.goals).count() {
        return;
    }
    let Some(mut positions) = path_to_start() else { return };
    positions.reverse();
    if let Some(steps) = steps_through(maze, &positions) {
        watcher.offer(on_goals, steps);
    }
}

#[cfg(test)]
mod tests {
    use crate::budget::{Budget, Watcher};
    use crate::sokoban::solver::Portfolio;
    use crate::sokoban::testing::tiny_boards;
    use crate::sokoban::{Board, Game, Square};

    #[test]
    fn the_watched_steps_replay_to_more_boxes_on_goals_and_change_no_search() {
        let off_goals = |board: &Board| board.squares().count(|square| square == Square::Box);
        let mut reported = 0;
        for board in tiny_boards(43, 300) {
            let watcher = Watcher::default();
            let (plain, watched) =
                (Budget::unlimited(), Budget::unlimited().with_watcher(watcher.clone()));
            let run = |budget: &Budget| (Portfolio::new(&board, 0).run(budget), budget.nodes());
            assert_eq!(run(&plain), run(&watched));
            if watcher.score() > 0 {
                let mut game = Game::new(&board);
                watcher.steps().into_iter().for_each(|step| _ = game.step(step).unwrap());
                assert!(off_goals(game.board()) < off_goals(&board), "\n{}", board.squares());
                reported += 1;
            }
        }
        assert!(reported > 20, "{reported}");
    }
}
