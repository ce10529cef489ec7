//! The whole of solving: verdicts, efforts and limits.

use super::*;
use crate::budget::{Cancel, Memory};
use crate::search::Objective;
use crate::sokoban::testing::{brute_force, replayed, steps, tiny_boards};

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
fn a_level_that_starts_solved_needs_a_push() {
    let polish =
        |picture| solve(&Board::picture(picture), &Request::default(), &Budget::unlimited());
    let roomy = polish("######\n#    #\n#@*  #\n#    #\n######");
    assert!(matches!(roomy, Outcome::Found { steps, lower_bound: Some(6) } if steps.len() == 6));
    let Outcome::Unsolvable(finding) = polish("#####\n#@* #\n#####") else { panic!("not proved") };
    assert!(finding.message.contains("starts solved"), "{}", finding.message);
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
    let (board, memory) = (Board::picture(WAREHOUSE), Memory::new(1 << 28));
    let run = || {
        let budget = Budget::new(memory.clone()).with_node_limit(u64::MAX);
        let first = solve(&board, &request(Objective::Moves, Effort::First), &budget);
        let Outcome::Found { steps, .. } = first else { panic!("not solved") };
        let budget = budget.with_nodes(20_000);
        (optimize(&board, &steps, &Request::default(), &budget), budget.nodes())
    };
    assert_eq!(run(), run());
    assert_eq!(memory.available(), 1 << 28);
}

#[test]
fn optimizing_with_nothing_to_spend_keeps_the_solution() {
    let board = Board::picture("######\n# @$.#\n######");
    for budget in [Budget::unlimited().with_time(Duration::ZERO), Budget::new(Memory::new(0))] {
        let outcome = optimize(&board, &steps("lrR"), &Request::default(), &budget);
        assert_eq!(outcome, Outcome::Found { steps: steps("lrR"), lower_bound: None });
    }
}
