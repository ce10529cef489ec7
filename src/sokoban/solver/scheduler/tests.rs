//! The scheduler, with searches that only count.

use std::sync::{Arc, Barrier};

use super::super::search::Work;
use super::*;

/// A search of a thousand nodes a step, which says what it is told to.
struct Scripted<Script>(u64, Script);

impl<Script: FnMut(u64) -> Result<Step, Limit> + Send> Search for Scripted<Script> {
    fn step(&mut self, work: &mut Work) -> Result<Step, Limit> {
        work.nodes = 1_000;
        self.0 += 1;
        self.1(self.0)
    }
}

/// Adds a search whose script is given its seed and the number of the step.
fn add(
    scheduler: &mut Scheduler,
    share: u64,
    script: impl Fn(u64, u64) -> Result<Step, Limit> + Clone + Send + Sync + 'static,
) {
    scheduler.add(share, 0, move |seed, _| {
        let script = script.clone();
        Ok(Box::new(Scripted(0, move |step| script(seed, step))))
    });
}

#[test]
fn a_search_that_runs_out_of_memory_starts_again_with_another_seed() {
    let mut scheduler = Scheduler::default();
    add(&mut scheduler, 1, |seed, step| match (seed, step) {
        (5, _) => Ok(Step::ProvedUnsolvable),
        (_, 500) => Err(Limit::Memory),
        _ => Ok(Step::Going),
    });
    assert_eq!(scheduler.run(&Budget::unlimited()), Ok(None));
}

#[test]
fn a_starved_search_is_tried_again_while_another_goes_on() {
    let mut scheduler = Scheduler::default();
    add(&mut scheduler, 1, |_, _| Ok(Step::Going));
    add(
        &mut scheduler,
        1,
        |seed, _| if seed < 4 { Err(Limit::Memory) } else { Ok(Step::ProvedUnsolvable) },
    );
    assert_eq!(scheduler.run(&Budget::unlimited().with_node_limit(2_000_000)), Ok(None));
}

#[test]
fn when_every_search_is_starved_the_limit_is_the_memory() {
    for threads in [1, 3] {
        let mut scheduler = Scheduler::default();
        for share in [1, 2] {
            add(&mut scheduler, share, |_, step| {
                if step < 50 { Ok(Step::Going) } else { Err(Limit::Memory) }
            });
        }
        assert_eq!(scheduler.run(&Budget::unlimited().with_threads(threads)), Err(Limit::Memory));
    }
}

#[test]
fn every_thread_gets_a_search_with_a_seed_of_its_own() {
    const THREADS: usize = 12;
    let all_at_work = Arc::new(Barrier::new(THREADS));
    let seeds = Arc::new(Mutex::new(Vec::new()));
    let noted = seeds.clone();
    let mut scheduler = Scheduler::default();
    add(&mut scheduler, 1, move |seed, step| {
        if step < 100 {
            return Ok(Step::Going);
        }
        all_at_work.wait();
        noted.lock().unwrap().push(seed);
        Ok(Step::ProvedUnsolvable)
    });
    assert_eq!(scheduler.run(&Budget::unlimited().with_threads(THREADS)), Ok(None));
    let mut seeds = seeds.lock().unwrap().clone();
    seeds.sort();
    assert_eq!(seeds, Vec::from_iter(0..THREADS as u64));
}
