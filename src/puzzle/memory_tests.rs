//! Every verdict stays true when memory runs out, wherever in a search that happens.

use super::{Puzzle, Verdict};
use crate::budget::{Budget, Limit, Memory};
use crate::search::{Algorithm, Effort, Objective, Request};
use crate::sokoban::testing::{best_scores, brute_force, tiny_boards};
use crate::{sliding, sokoban};

const OPTIMAL: Request = Request {
    objective: Objective::Moves,
    effort: Some(Effort::Optimal),
    algorithm: Algorithm::Auto,
    heuristic: crate::search::Heuristic::Manhattan,
    large_tables: false,
};

fn budget(memory: &Memory) -> Budget {
    Budget::new(memory.clone()).with_node_limit(200_000)
}

/// `best` is the true least length by the objective, or `None` if there is no solution.
#[track_caller]
fn assert_true(verdict: &Verdict, objective: Objective, best: Option<usize>, case: &str) {
    let is_true = match verdict {
        Verdict::Solved(found) => {
            found.optimal().is_none() || Some(found.length(objective)) == best
        }
        Verdict::Unsolvable(_) => best.is_none(),
        Verdict::Undecided { limit, .. } => *limit != Limit::Fault,
    };
    let bound_holds = verdict.lower_bound().zip(best).is_none_or(|(bound, best)| bound <= best);
    assert!(is_true && bound_holds, "{verdict:?}, though the best is {best:?}: {case}");
}

/// Runs `search` with each charge refused in turn: that one alone, and all from it on.
fn refuse_each_charge(mut search: impl FnMut(&Memory, &str)) {
    for first in 0.. {
        let alone = Memory::refusing(first..first + 1);
        search(&alone, &format!("charge {first} refused"));
        if alone.charges() <= first {
            return;
        }
        search(&Memory::refusing(first..usize::MAX), &format!("charges from {first} refused"));
    }
}

fn check(puzzle: &Puzzle, request: Request, best: Option<usize>) {
    refuse_each_charge(|memory, case| {
        let verdict = puzzle.search(&request, &budget(memory));
        assert_true(&verdict, request.objective, best, &format!("{case}, {request:?}, {puzzle:?}"));
    });
}

fn check_sokoban(board: sokoban::Board, request: Request) {
    let best = best_scores(&board, request.objective).map(|scores| scores[0]);
    check(&Puzzle::Sokoban(board), request, best);
}

fn starts_solved() -> sokoban::Board {
    sokoban::Board::picture("########\n## @ *##\n#  *  ##\n#    ###\n########")
}

#[test]
fn a_level_that_starts_solved_is_never_called_unsolvable() {
    check_sokoban(starts_solved(), OPTIMAL);
    // Some tables are sized by what is left, which a refusal does not change.
    let puzzle = Puzzle::Sokoban(starts_solved());
    let first = Request { effort: Some(Effort::First), ..OPTIMAL };
    for bytes in (0..40_000).step_by(200) {
        let verdict = puzzle.search(&first, &budget(&Memory::new(bytes)));
        assert!(!matches!(verdict, Verdict::Unsolvable(_)), "with {bytes} bytes");
    }
}

#[test]
fn sokoban_verdicts_are_true_whichever_charge_is_refused() {
    let requests = [
        OPTIMAL,
        Request { objective: Objective::Pushes, ..OPTIMAL },
        Request { objective: Objective::BoxLines, ..OPTIMAL },
        Request { algorithm: Algorithm::BreadthFirst, ..OPTIMAL },
        Request { algorithm: Algorithm::DepthFirst, ..OPTIMAL },
        Request { algorithm: Algorithm::AStar, ..OPTIMAL },
    ];
    let needs_search = |board: &sokoban::Board| {
        board.boxes().len() == 2 && sokoban::lint::deadlocks(board).is_empty()
    };
    let some = |is_solvable: bool| {
        let all = tiny_boards(7, 20_000).filter(needs_search);
        all.filter(move |it| brute_force(it, Objective::Pushes).is_some() == is_solvable).take(3)
    };
    let boards = Vec::from_iter(some(true).chain(some(false)));
    assert_eq!(boards.len(), 6);
    for board in boards {
        requests.into_iter().for_each(|request| check_sokoban(board.clone(), request));
    }
}

#[test]
fn tile_verdicts_are_true_whichever_charge_is_refused() {
    for (rows, best) in [([[4, 5, 0], [1, 2, 3]], Some(21)), ([[2, 1, 3], [4, 5, 0]], None)] {
        let puzzle = Puzzle::Sliding(sliding::Board::from_rows(rows).unwrap());
        for algorithm in
            [Algorithm::Auto, Algorithm::BreadthFirst, Algorithm::DepthFirst, Algorithm::AStar]
        {
            check(&puzzle, Request { algorithm, ..OPTIMAL }, best);
        }
    }
    // One of the two hardest 3×3 boards.
    let hardest = sliding::Board::from_rows([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).unwrap();
    check(&Puzzle::Sliding(hardest), OPTIMAL, Some(31));
}

#[test]
fn shortening_is_true_whichever_charge_is_refused() {
    let room = sokoban::Board::picture("######\n#@   #\n# $ .#\n#    #\n######");
    let tiles = sliding::Board::from_rows([[1, 2, 3], [0, 4, 5]]).unwrap();
    for (puzzle, moves, best) in
        [(Puzzle::Sokoban(room), "rlddudu RR", 3), (Puzzle::Sliding(tiles), "lrdull", 2)]
    {
        let given = puzzle.verify(moves).unwrap();
        refuse_each_charge(|memory, case| {
            let verdict = puzzle.shorten(&given, &OPTIMAL, &budget(memory));
            assert_true(&verdict, Objective::Moves, Some(best), case);
        });
    }
}
