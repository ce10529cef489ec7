//! Relaxations and explanations, against brute force.

use super::subset::Outlook;
use super::*;
use crate::diagnostic::Code;
use crate::grid::Cell;
use crate::search::Objective;
use crate::sokoban::engine::PlayDirection;
use crate::sokoban::testing::{brute_force, steps, tiny_boards};
use crate::sokoban::{Drawing, Square, lint};

fn is_solvable(board: &Board) -> bool {
    brute_force(board, Objective::Pushes).is_some()
}

/// A budget under which no part of a search depends on the clock.
fn by_nodes() -> Budget {
    Budget::unlimited().with_node_limit(u64::MAX)
}

/// Tiny levels that the lint passes and that do not start solved.
fn unlinted(seed: u64, count: usize) -> impl Iterator<Item = Board> {
    tiny_boards(seed, count).filter(|it| lint::deadlocks(it).is_empty() && it.boxes() != it.goals())
}

/// Whether the boxes on `cells` can be finished with the others lifted off.
fn can_finish(board: &Board, cells: &[Cell]) -> bool {
    let mut lifted = board.clone();
    for cell in board.boxes().into_iter().filter(|cell| !cells.contains(cell)) {
        lifted.squares.set(cell, board.at(cell).cleared());
    }
    cells.iter().all(|&cell| board.at(cell).is_goal()) || is_solvable(&lifted)
}

#[test]
fn a_subset_is_dead_only_in_a_dead_level_and_the_whole_set_always_is() {
    for board in unlinted(6, 1200) {
        let mut relaxation = Relaxation::<2>::new(&board);
        let solvable = is_solvable(&board);
        for whole in [PlayDirection::Push, PlayDirection::Pull].map(|play| relaxation.whole(play)) {
            let mut is_dead = |spots, lift_at| {
                let outlook = relaxation.judge(
                    Subset { spots, ..whole },
                    lift_at,
                    u64::MAX,
                    &Budget::unlimited(),
                );
                matches!(outlook, Ok(Outlook::Dead(..)))
            };
            assert_eq!(is_dead(whole.spots, None), !solvable, "{}", board.squares());
            for spot in whole.spots.into_iter().filter(|_| solvable) {
                let dead =
                    is_dead(whole.spots.without(spot), None) || is_dead(whole.spots, Some(4));
                assert!(!dead, "{}", board.squares());
            }
        }
    }
}

#[test]
fn blamed_boxes_are_dead_and_none_can_be_spared() {
    let mut explained = 0;
    for board in unlinted(7, 2000).filter(|board| !is_solvable(board)) {
        let Finding { cells, cause, .. } = Evidence::<2>::default().explain(&board, &by_nodes());
        let blamed = if cells.is_empty() { board.boxes() } else { cells };
        if !matches!(cause, Cause::DeadGoalSet { .. }) {
            assert!(!can_finish(&board, &blamed), "{}", board.squares());
            for spared in 0..blamed.len() {
                let rest = [&blamed[..spared], &blamed[spared + 1..]].concat();
                assert!(can_finish(&board, &rest), "{}", board.squares());
            }
            explained += usize::from(blamed.len() < board.boxes().len());
        }
    }
    assert!(explained >= 5, "only {explained} levels had a smaller cause");
}

#[test]
fn only_a_dead_level_fails_to_unravel_and_its_blamed_boxes_are_dead() {
    let mut proved = 0;
    for board in unlinted(8, 1500) {
        let decision = Prover::<2>::new(&board).unravel(&Budget::unlimited()).unwrap();
        let Some(Decision::Dead(evidence)) = decision else { continue };
        assert!(!is_solvable(&board), "{}", board.squares());
        let Finding { cells, cause, .. } = evidence.explain(&board, &by_nodes());
        if matches!(cause, Cause::DeadBoxSet { .. }) {
            assert!(!can_finish(&board, &cells), "{}", board.squares());
        }
        proved += 1;
    }
    assert!(proved >= 20, "only {proved} levels were proved dead");
}

/// A closed diagonal: each of the four boxes can be pushed, and each push freezes two or more.
const DIAGONAL: &str = "
    ############
    #          #
    #   #$     #
    #   $ $    #
    #    $#  . #
    #  @   ... #
    #          #
    ############";

/// The diagonal, in a hall with `others` more boxes that are all free to go to their goals.
fn diagonal_in_a_hall(others: usize) -> Board {
    let mut hall = Drawing::filled(24, 20, Square::Wall);
    for index in 0..22 * 18 {
        hall.set(Cell::new(1 + index / 22, 1 + index % 22), Square::Floor);
    }
    let diagonal = Drawing::picture(DIAGONAL);
    for (cell, square) in diagonal.squares().filter(|(cell, _)| (1..7).contains(&cell.row)) {
        if (1..11).contains(&cell.column) {
            hall.set(cell, square);
        }
    }
    for index in 0..others {
        hall.set(Cell::new(8 + index / 9 * 2, 3 + index % 9 * 2), Square::Box);
        hall.set(Cell::new(15 + index / 9, 3 + index % 9 * 2), Square::Goal);
    }
    Board::new(&hall).unwrap()
}

#[test]
fn a_dead_subset_is_found_in_a_few_nodes_however_many_boxes_there_are() {
    for board in [diagonal_in_a_hall(1), diagonal_in_a_hall(26)] {
        assert_eq!(lint::deadlocks(&board), []);
        let budget = Budget::unlimited().with_node_limit(2000);
        let Ok(Some(Decision::Dead(evidence))) = Prover::<12>::new(&board).try_subsets(&budget)
        else {
            panic!("not proved");
        };
        let diagonal = [(2, 5), (3, 4), (3, 6), (4, 5)].map(|(row, column)| Cell::new(row, column));
        assert_eq!(evidence.explain(&board, &budget).cells, diagonal);
    }
}

#[test]
fn with_no_smaller_cause_the_whole_level_is_blamed() {
    let board = Board::picture(DIAGONAL);
    let finding = Evidence::<2>::default().explain(&board, &by_nodes());
    assert_eq!((finding.code(), finding.cells), (Code::Unsolvable, vec![]));
    assert!(matches!(finding.cause, Cause::SearchExhausted { positions: Some(0 | 1) }));
}

#[test]
fn the_fatal_push_is_found() {
    let board = Board::picture("#######\n#     #\n#@$ . #\n#     #\n#######");
    let fatal = |letters| first_dead_step(&board, &steps(letters)).map(|(at, it)| (at, it.code()));
    assert_eq!(fatal("RdrUlldd"), Some((3, Code::DeadSquare)));
    assert_eq!(fatal("RR"), None);
    assert_eq!(fatal("lRRR"), None);
}

#[test]
fn a_fatal_push_that_only_search_shows_is_found() {
    let board = Board::picture(&DIAGONAL.replace("$ $ ", "$  $"));
    let (step, finding) = first_dead_step(&board, &steps("rrrruruLdd")).unwrap();
    assert_eq!((step, finding.code()), (7, Code::Unsolvable));
}
