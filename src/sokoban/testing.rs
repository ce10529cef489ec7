//! Tiny random levels, and the brute force that judges them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::engine::words_needed;
use super::{Board, Drawing, Game, Score, Square};
use crate::grid::{Cell, Direction};
use crate::random::Random;
use crate::search::Objective;

/// Boxes among their goals, which no search solves at once.
pub(crate) const FIELD: &str = "
    ###########
    #         #
    # $.$.$.$ #
    # .$.$.$. #
    # $.$@$.$ #
    # .$.$.$. #
    # $.$.$.$ #
    #  .  .   #
    ###########";

/// Linked rooms, which keep the solver busy until it starts more threads.
pub(crate) const ROOMS: &str = "
    ###############
    #    #   #    #
    # $$ # $   $  #
    #  $   $ # $  #
    #  ## ## #    #
    #  $  #  ### ##
    # $ $   $     #
    ##  @ #  ###  #
    ####  ## #... #
    ####      ... #
    #####   ##....#
    ###########.  #
    ###############";

/// Seeded levels of up to 6 by 5 squares and 4 boxes. About half of them can be solved.
pub(crate) fn tiny_boards(seed: u64, count: usize) -> impl Iterator<Item = Board> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || tiny_board(&mut random)).flatten().take(count)
}

/// Those of so many tiny levels that have few enough boxes for [`best_scores`].
pub(crate) fn sparse_boards(seed: u64, count: usize) -> impl Iterator<Item = Board> {
    tiny_boards(seed, count).filter(|board| board.boxes().len() <= 3)
}

/// The same level on a bitboard of `words` words, one of the sizes from 4 up.
///
/// It lies in the far corner of solid wall, with one square of floor walled in at the near corner, so
/// it plays the same while its spots have high numbers and straddle the words.
pub(crate) fn in_a_large_maze(tiny: &Board, words: usize) -> Board {
    let (side, smaller_size) = match words {
        4 => (15, 2),
        6 => (19, 4),
        12 => (27, 6),
        48 => (54, 12),
        // A row is longer than a word here.
        _ => (72, 48),
    };
    let mut drawing = Drawing::filled(side, side, Square::Wall);
    let top = side - tiny.squares().height();
    let left = side - tiny.squares().width();
    for (cell, square) in tiny.squares().squares() {
        drawing.set(Cell::new(top + cell.row, left + cell.column), square);
    }
    let mut board = Board::new(&drawing).unwrap();
    // Only now, since a new board walls up the floor that the player cannot reach.
    board.squares.set(Cell::new(1, 1), Square::Floor);
    assert!((smaller_size + 1..=words).contains(&words_needed(&board)));
    board
}

/// Pulls boxes off their goals, which gives a solvable level, and then perhaps spoils it.
fn tiny_board(random: &mut Random) -> Option<Board> {
    let width = 3 + random.below(4);
    let height = 3 + random.below(3);
    let mut drawing = Drawing::filled(width + 2, height + 2, Square::Wall);
    let walls_in_twenty = 1 + random.below(5);
    for index in (0..width * height).filter(|_| random.below(20) >= walls_in_twenty) {
        drawing.set(Cell::new(1 + index / width, 1 + index % width), Square::Floor);
    }
    for _ in 0..1 + random.below(4) {
        drawing.set(pick(&drawing, random, |square| square == Square::Floor)?, Square::BoxOnGoal);
    }
    let mut player = pick(&drawing, random, is_free)?;
    for _ in 0..120 {
        player = step_backwards(&mut drawing, player, Direction::ALL[random.below(4)]);
    }
    if random.below(3) > 0 {
        let from = pick(&drawing, random, Square::has_box)?;
        move_box(&mut drawing, from, from.step(Direction::ALL[random.below(4)]));
        player = pick(&drawing, random, is_free)?;
    }
    let starts_solved = drawing.cells_where(|square| square == Square::Box).is_empty();
    drawing.set(player, drawing.get(player)?.with_player());
    Board::new(&drawing).ok().filter(|_| !starts_solved || random.below(8) == 0)
}

fn is_free(square: Square) -> bool {
    square != Square::Wall && !square.has_box()
}

fn pick(drawing: &Drawing, random: &mut Random, test: fn(Square) -> bool) -> Option<Cell> {
    let cells = drawing.cells_where(test);
    cells.get(random.below(cells.len())).copied()
}

fn step_backwards(drawing: &mut Drawing, player: Cell, direction: Direction) -> Cell {
    if !drawing.get(player.step(direction)).is_some_and(is_free) {
        return player;
    }
    move_box(drawing, player.step(direction.opposite()), player);
    player.step(direction)
}

fn move_box(drawing: &mut Drawing, from: Cell, to: Cell) {
    if let (Some(source), Some(target)) = (drawing.get(from), drawing.get(to))
        && source.has_box()
        && is_free(target)
    {
        drawing.set(from, source.cleared());
        drawing.set(to, target.with_box());
    }
}

/// The (moves, pushes) of the best solution, by trying every step from every position.
///
/// It has its own rules of play, like `replay.rs`, so that it shares no fault with the searches.
pub(crate) fn brute_force(board: &Board, objective: Objective) -> Option<(usize, usize)> {
    let rank = |moves, pushes| match objective {
        Objective::Moves => (moves, pushes),
        Objective::Pushes => (pushes, moves),
        Objective::BoxLines => panic!("only `best_scores` counts box lines"),
    };
    let bit = |cell| 1_u128.checked_shl(board.squares().index(cell) as u32).expect("a tiny board");
    let [boxes, goals] =
        [board.boxes(), board.goals()].map(|cells| cells.into_iter().map(bit).sum::<u128>());
    let mut seen = FxHashSet::default();
    let mut queue = BinaryHeap::from([Reverse(((0, 0), 0, 0, board.player(), boxes))]);
    while let Some(Reverse((_, moves, pushes, player, boxes))) = queue.pop() {
        if pushes > 0 && boxes & !goals == 0 {
            return Some((moves, pushes));
        }
        if !seen.insert((pushes > 0, player, boxes)) {
            continue;
        }
        for direction in Direction::ALL
            .into_iter()
            .filter(|&direction| board.at(player.step(direction)) != Square::Wall)
        {
            let next = player.step(direction);
            let beyond = next.step(direction);
            let mut boxes = boxes;
            let mut pushes = pushes;
            if boxes & bit(next) != 0 {
                if board.at(beyond) == Square::Wall || boxes & bit(beyond) != 0 {
                    continue;
                }
                boxes ^= bit(next) | bit(beyond);
                pushes += 1;
            }
            if !seen.contains(&(pushes > 0, next, boxes)) {
                queue.push(Reverse((rank(moves + 1, pushes), moves + 1, pushes, next, boxes)));
            }
        }
    }
    None
}

/// The six scores of the best solution, in the objective's order. This brute force is slower, and
/// counts the scores by itself.
pub(crate) fn best_scores(board: &Board, objective: Objective) -> Option<[usize; 6]> {
    let bit = |cell| 1_u128.checked_shl(board.squares().index(cell) as u32).expect("a tiny board");
    let [boxes, goals] =
        [board.boxes(), board.goals()].map(|cells| cells.into_iter().map(bit).sum::<u128>());
    let is_wall =
        |cell: Cell, side: usize| board.at(cell.step(Direction::ALL[side % 4])) == Square::Wall;
    let is_corner = |cell| (0..4).any(|side| is_wall(cell, side) && is_wall(cell, side + 1));
    // The scores to come depend on the last step, whether it pushed, and the box last pushed.
    let mut states = vec![((board.player(), boxes, None, false, None), Score::default())];
    let mut queue = BinaryHeap::from([Reverse(([0; 6], 0))]);
    let (mut seen, mut least) = (FxHashSet::default(), FxHashMap::default());
    while let Some(Reverse((rank, index))) = queue.pop() {
        let (state @ (player, boxes, last_side, was_push, last_box), score) = states[index];
        if score.pushes > 0 && boxes == goals {
            return Some(rank);
        }
        // None of that can save more than one move, push or box line.
        let least = *least.entry((player, boxes, score.pushes > 0)).or_insert(rank[0]);
        if rank[0] > least + 1 || !seen.insert(state) {
            continue;
        }
        for side in (0..4).filter(|&side| !is_wall(player, side)) {
            let next = player.step(Direction::ALL[side]);
            let mut score = Score { moves: score.moves + 1, ..score };
            score.player_lines += usize::from(last_side != Some(side));
            let mut state = (next, boxes, Some(side), false, last_box);
            if boxes & bit(next) != 0 {
                let to = next.step(Direction::ALL[side]);
                if is_wall(next, side)
                    || boxes & bit(to) != 0
                    || goals & bit(to) == 0 && is_corner(to)
                {
                    continue;
                }
                score.pushes += 1;
                score.box_lines += usize::from(!was_push || last_side != Some(side));
                score.box_changes += usize::from(last_box != Some(next));
                score.pushing_sessions += usize::from(!was_push);
                state = (next, boxes ^ bit(next) ^ bit(to), Some(side), true, Some(to));
            }
            queue.push(Reverse((score.rank(objective), states.len())));
            states.push((state, score));
        }
    }
    None
}

/// The (moves, pushes) of `steps`, which must solve the level.
pub(crate) fn replayed(board: &Board, steps: &[Direction]) -> (usize, usize) {
    let [moves, pushes, ..] = ranked(board, steps, Objective::Moves);
    (moves, pushes)
}

/// Their six scores, in the objective's order.
pub(crate) fn ranked(board: &Board, steps: &[Direction], objective: Objective) -> [usize; 6] {
    let mut game = Game::new(board);
    for &step in steps {
        assert!(game.step(step).is_ok(), "an illegal step in\n{}", board.squares());
    }
    assert!(game.is_solved(), "not solved:\n{}", board.squares());
    game.score().rank(objective)
}

/// Reads LURD letters.
pub(crate) fn steps(letters: &str) -> Vec<Direction> {
    letters.chars().map(|letter| Direction::from_letter(letter).unwrap()).collect()
}

#[test]
fn the_brute_force_needs_a_push_and_knows_a_dead_level() {
    let board = Board::picture("######\n#    #\n#@*  #\n#    #\n######");
    assert_eq!(brute_force(&board, Objective::Moves), Some((6, 2)));
    assert_eq!(brute_force(&Board::picture("#####\n#$@.#\n#####"), Objective::Moves), None);
}

#[test]
fn tiny_boards_are_of_both_kinds() {
    let solvable = |board: &Board| brute_force(board, Objective::Moves).is_some();
    assert!((30..75).contains(&tiny_boards(1, 100).filter(solvable).count()));
}
