//! The search with no time limit, beside the queue.

use super::*;
use crate::grid::Direction;

#[test]
fn it_keeps_no_other_level_waiting_and_outlasts_new_requests_and_a_pause() {
    let mut harness = Harness::new(sticks_at_five);
    harness.scheduler.start_long_search(request(5, Urgency::Solve));
    harness.request(&[(5, Urgency::Focus), (6, Urgency::Near), (7, Urgency::Solve)]);
    let mut queued = harness.drain();
    queued.retain(|&job| job != (5, Duration::MAX.as_millis()));
    assert_eq!(queued, [(7, 600_000), (6, 50), (6, 1000)]);
    harness.scheduler.pause();
    harness.request(&[]);
    assert!(harness.scheduler.is_solving(&corridor(5)));
}

#[test]
fn a_stop_ends_its_job_and_leaves_the_level_undecided_with_no_round_to_come() {
    let mut harness = Harness::new(sticks_at_five);
    harness.scheduler.start_long_search(request(5, Urgency::Solve));
    harness.scheduler.stop_long_search();
    harness.finish_one();
    harness.request(&[(5, Urgency::Focus)]);
    assert!(!harness.scheduler.is_solving(&corridor(5)));
    assert_eq!(harness.verdict(5), Some(&undecided(Limit::Time)));
}

#[test]
fn the_late_end_of_a_stopped_job_does_not_end_the_next() {
    let mut harness = Harness::new(sticks_at_five);
    harness.scheduler.start_long_search(request(5, Urgency::Solve));
    harness.scheduler.start_long_search(request(5, Urgency::Solve));
    harness.finish_one();
    assert!(harness.scheduler.long_search_time(&corridor(5)).is_some());
}

#[test]
fn its_only_limit_is_three_quarters_of_the_memory_that_the_owner_leaves() {
    let mut harness = Harness::new(|_, budget| {
        assert_eq!((budget.time_left(), budget.nodes_left()), (None, u64::MAX));
        let lower_bound = Some(budget.memory().available() >> 20);
        Verdict::Undecided { limit: Limit::Memory, lower_bound }
    });
    let mut limited = request(6, Urgency::Solve);
    limited.limits.nodes = Some(1);
    harness.scheduler.reserve_memory(8 << 20);
    harness.scheduler.start_long_search(limited);
    harness.finish_one();
    assert_eq!(harness.verdict(6).unwrap().lower_bound(), Some(18));
    assert_eq!(harness.scheduler.long_search_time(&corridor(6)), None);
}

#[test]
fn a_best_board_is_kept_only_if_its_steps_replay() {
    let best_after = |solver| {
        let key = Key::new(&Puzzle::Sokoban(Board::picture("######\n#@$ .#\n# $ .#\n######")));
        let mut harness = Harness::new(solver);
        let request = SolveRequest { key: key.clone(), ..request(6, Urgency::Solve) };
        harness.scheduler.start_long_search(request);
        harness.finish_one();
        harness.scheduler.known(&key)?.best_board().map(|best| best.letters().to_owned())
    };
    fn pushes<const TIMES: usize>(_: &Job, budget: &Budget) -> Verdict {
        budget.watcher().unwrap().offer(1, vec![Direction::Right; TIMES]);
        undecided(Limit::Memory)
    }
    assert_eq!(best_after(pushes::<2>).as_deref(), Some("RR"));
    assert_eq!(best_after(pushes::<3>), None);
}
