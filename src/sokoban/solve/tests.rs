//! The whole of solving: verdicts, efforts and limits.

use super::*;
use crate::budget::{Cancel, Memory};
use crate::search::Objective;
use crate::sokoban::testing::{
    ROOMS, best_scores, brute_force, ranked, replayed, sparse_boards, steps, tiny_boards,
};

/// Too large for any search here to exhaust in a few nodes.
const WAREHOUSE: &str = "
    ###########
    #    #    #
    # $$ # $  #
    #  $   $  #
    ## ## ## ##
    #  $  $   #
    #@ .......#
    ###########";

fn request(objective: Objective, effort: Effort) -> Request {
    Request { objective, effort: Some(effort), ..Request::default() }
}

#[test]
fn verdicts_and_optima_agree_with_brute_force() {
    let objectives = [Objective::Moves, Objective::Pushes].into_iter().cycle();
    for (board, objective) in tiny_boards(9, 300).zip(objectives) {
        let found = match solve(&board, &request(objective, Effort::Optimal), &Budget::unlimited())
        {
            Outcome::Found { steps, lower_bound } => Some((replayed(&board, &steps), lower_bound)),
            Outcome::Unsolvable(_) => None,
            Outcome::Undecided { limit, .. } => panic!("{limit}\n{}", board.squares()),
        };
        let length = |(moves, pushes)| if objective == Objective::Moves { moves } else { pushes };
        let best = brute_force(&board, objective).map(|score| (score, Some(length(score))));
        assert_eq!(found, best, "{}", board.squares());
    }
}

#[test]
fn ties_are_broken_by_all_six_scores() {
    for (board, objective) in sparse_boards(13, 240).zip(Objective::ALL.into_iter().cycle()) {
        let budget = Budget::unlimited().with_node_limit(u64::MAX);
        let found = match solve(&board, &request(objective, Effort::Optimal), &budget) {
            Outcome::Found { steps, lower_bound } => {
                Some((ranked(&board, &steps, objective), lower_bound))
            }
            _ => None,
        };
        let best = best_scores(&board, objective).map(|scores| (scores, Some(scores[0])));
        assert_eq!(found, best, "{objective:?}\n{}", board.squares());
    }
}

#[test]
fn a_bound_on_pushes_is_not_passed_off_as_one_on_box_lines() {
    let board = Board::picture("#########\n#@$    .#\n#########");
    let outcome = solve(&board, &request(Objective::BoxLines, Effort::First), &Budget::unlimited());
    assert_eq!(outcome, Outcome::Found { steps: steps("RRRRR"), lower_bound: None });
}

#[test]
fn three_threads_shorten_one_solution_and_give_all_memory_back() {
    let board = Board::picture(WAREHOUSE);
    let memory = Memory::new(1 << 28);
    let budget = Budget::new(memory.clone()).with_node_limit(u64::MAX);
    let first = solve(&board, &request(Objective::Moves, Effort::First), &budget);
    let Outcome::Found { steps: first, .. } = first else { panic!("not solved") };
    let given = replayed(&board, &first);
    // The other threads join in after about 6,000 nodes.
    let budget = budget.with_threads(3).with_nodes(30_000);
    let outcome = optimize(&board, &[first], &Request::default(), &budget);
    let Outcome::Found { steps, lower_bound } = outcome else { panic!("{outcome:?}") };
    let found = replayed(&board, &steps);
    assert!(found < given && lower_bound.is_some_and(|bound| bound <= found.0), "{found:?}");
    assert_eq!(memory.available(), 1 << 28);
}

#[test]
fn a_level_that_starts_solved_needs_a_push() {
    // Under a node limit, polishing is measured in nodes and not by the clock.
    let budget = Budget::unlimited().with_node_limit(u64::MAX);
    let polish = |picture| solve(&Board::picture(picture), &Request::default(), &budget);
    let roomy = polish("######\n#    #\n#@*  #\n#    #\n######");
    assert!(matches!(roomy, Outcome::Found { steps, lower_bound: Some(6) } if steps.len() == 6));
    let Outcome::Unsolvable(finding) = polish("#####\n#@* #\n#####") else { panic!("not proved") };
    assert_eq!(finding.cause, crate::diagnostic::Cause::StartsSolved);
}

#[test]
fn a_spent_budget_is_undecided_and_names_its_limit() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (budget, expected) in [
        (Budget::unlimited().with_node_limit(3), Limit::Nodes),
        (Budget::unlimited().with_time(Duration::ZERO), Limit::Time),
        (Budget::unlimited().with_cancel(cancel), Limit::Cancelled),
        (Budget::new(Memory::new(2000)), Limit::Memory),
    ] {
        for algorithm in [Algorithm::Auto, Algorithm::BreadthFirst] {
            let request = Request { algorithm, ..Request::default() };
            let outcome = solve(&Board::picture(WAREHOUSE), &request, &budget);
            assert!(matches!(outcome, Outcome::Undecided { limit, .. } if limit == expected));
        }
    }
}

#[test]
fn under_a_node_limit_the_result_repeats_and_all_memory_comes_back() {
    let board = Board::picture(WAREHOUSE);
    let memory = Memory::new(1 << 28);
    let run = || {
        let budget = Budget::new(memory.clone()).with_node_limit(u64::MAX);
        let first = solve(&board, &request(Objective::Moves, Effort::First), &budget);
        let Outcome::Found { steps, .. } = first else { panic!("not solved") };
        let budget = budget.with_nodes(20_000);
        (optimize(&board, &[steps], &Request::default(), &budget), budget.nodes())
    };
    assert_eq!(run(), run());
    assert_eq!(memory.available(), 1 << 28);
}

#[test]
fn two_threads_solve_one_level_and_give_all_memory_back() {
    let board = Board::picture(ROOMS);
    let memory = Memory::new(1 << 28);
    let request = request(Objective::Moves, Effort::First);
    let on_two_threads = |nodes| Budget::new(memory.clone()).with_threads(2).with_node_limit(nodes);
    // The threads interleave differently each time.
    for _ in 0..5 {
        let budget = on_two_threads(u64::MAX);
        let outcome = solve(&board, &request, &budget);
        let Outcome::Found { steps, .. } = outcome else { panic!("{outcome:?}") };
        replayed(&board, &steps);
        // The second thread starts after 20,000 nodes.
        assert!(budget.nodes() > 20_000, "solved too soon, in {} nodes", budget.nodes());
        assert_eq!(memory.available(), 1 << 28);
    }
    let stopped = solve(&board, &request, &on_two_threads(20_500));
    assert!(matches!(stopped, Outcome::Undecided { limit: Limit::Nodes, .. }), "{stopped:?}");
    assert_eq!(memory.available(), 1 << 28);
}

#[test]
fn optimizing_with_nothing_to_spend_keeps_the_solution() {
    let board = Board::picture("######\n# @$.#\n######");
    for budget in [Budget::unlimited().with_time(Duration::ZERO), Budget::new(Memory::new(0))] {
        let outcome = optimize(&board, &[steps("lrR")], &Request::default(), &budget);
        assert_eq!(outcome, Outcome::Found { steps: steps("lrR"), lower_bound: None });
    }
}
