//! The scheduler with stand-ins for the solvers, so that no test depends on the clock.

mod long_search;

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use super::task::Outcome;
use super::*;
use crate::budget::{Budget, Limit};
use crate::diagnostic::{Cause, Finding};
use crate::grid::Cell;
use crate::improve::{Aim, Brief};
use crate::puzzle::{Proof, Puzzle, Verdict};
use crate::search::{Objective, Request};
use crate::sokoban::{Board, Drawing};

struct Harness {
    scheduler: Scheduler,
    finished: Receiver<Finished>,
    /// The width of each job's board, and its milliseconds.
    started: Arc<Mutex<Vec<(usize, u128)>>>,
}

impl Harness {
    fn new(solver: fn(&Job, &Budget) -> Verdict) -> Self {
        let (report, finished) = mpsc::channel();
        let started = Arc::<Mutex<Vec<_>>>::default();
        let log = started.clone();
        let runner = move |job: &Job, budget: &Budget| {
            log.lock().unwrap().push((width(job), job.allowance.time.as_millis()));
            Box::new(solver(job, budget)) as Box<dyn Outcome>
        };
        let scheduler = Scheduler::with_runner(Arc::new(runner), move |done| _ = report.send(done));
        Self { scheduler, finished, started }
    }

    fn request(&mut self, puzzles: &[(usize, Urgency)]) {
        let requests = puzzles.iter().map(|&(width, urgency)| request(width, urgency));
        self.scheduler.set_requests(requests.collect(), 1);
    }

    fn finish_one(&mut self) {
        self.scheduler.finish(self.finished.recv().unwrap());
    }

    /// Runs until idle, and gives the jobs since the last call.
    fn drain(&mut self) -> Vec<(usize, u128)> {
        while self.scheduler.is_busy() {
            self.finish_one();
        }
        std::mem::take(&mut self.started.lock().unwrap())
    }

    fn verdict(&self, width: usize) -> Option<&Verdict> {
        self.scheduler.known(&corridor(width))?.verdicts()[0]
    }
}

fn corridor(width: usize) -> Key {
    let wall = "#".repeat(width);
    let floor = " ".repeat(width - 5);
    Key::new(&Puzzle::Sokoban(Board::picture(&format!("{wall}\n#{floor}@$.#\n{wall}"))))
}

fn width(job: &Job) -> usize {
    let Puzzle::Sokoban(board) = job.request.key.puzzle() else { unreachable!() };
    board.squares().width()
}

fn request(width: usize, urgency: Urgency) -> SolveRequest {
    let limits =
        Allowance { time: Duration::from_secs(600), nodes: None, mebibytes: 64, effort: None };
    SolveRequest {
        key: corridor(width),
        urgency,
        request: Request::default(),
        limits,
        drawing: None,
        games: Vec::new(),
        broken: Vec::new(),
        previous: None,
        intended: None,
        stored: Vec::new(),
        inquiry: None,
    }
}

fn undecided(limit: Limit) -> Verdict {
    Verdict::Undecided { limit, lower_bound: None }
}

fn gives_up(_: &Job, _: &Budget) -> Verdict {
    undecided(Limit::Time)
}

/// Boards 5 wide take until they are cancelled.
fn sticks_at_five(job: &Job, budget: &Budget) -> Verdict {
    while width(job) == 5 && budget.check() != Err(Limit::Cancelled) {
        std::thread::sleep(Duration::from_millis(1));
    }
    undecided(if width(job) == 5 { Limit::Cancelled } else { Limit::Time })
}

#[test]
fn long_rounds_go_only_to_levels_in_view_and_the_work_ends() {
    let mut harness = Harness::new(gives_up);
    harness.request(&[
        (5, Urgency::Far),
        (6, Urgency::Near),
        (7, Urgency::Focus),
        (8, Urgency::Keep),
    ]);
    assert!(
        harness.scheduler.is_solving(&corridor(5)) && !harness.scheduler.is_solving(&corridor(8))
    );
    assert_eq!(harness.drain(), [(7, 50), (7, 1000), (6, 50), (7, 600_000), (6, 1000), (5, 50)]);
    assert!(!harness.scheduler.is_solving(&corridor(5)));
}

#[test]
fn an_undecided_level_is_tried_again_only_with_more() {
    let mut harness = Harness::new(gives_up);
    harness.request(&[(5, Urgency::Near), (5, Urgency::Far)]);
    assert_eq!(harness.drain(), [(5, 50), (5, 1000)]);
    harness.request(&[(5, Urgency::Near)]);
    assert_eq!(harness.drain(), []);
    harness.request(&[(5, Urgency::Solve)]);
    assert_eq!(harness.drain(), [(5, 600_000)]);
}

#[test]
fn a_command_preempts_background_work_which_is_then_taken_up_again() {
    let mut harness = Harness::new(sticks_at_five);
    harness.request(&[(5, Urgency::Far)]);
    harness.request(&[(5, Urgency::Far), (6, Urgency::Solve)]);
    harness.finish_one();
    harness.finish_one();
    assert!(harness.scheduler.is_settled(&request(6, Urgency::Solve)));
    harness.request(&[]);
    assert_eq!(harness.drain(), [(5, 50), (6, 600_000), (5, 50)]);
    assert_eq!(harness.verdict(5), None);
}

#[test]
fn a_pause_stops_background_work_but_not_commands() {
    let mut harness = Harness::new(sticks_at_five);
    harness.request(&[(5, Urgency::Far)]);
    harness.scheduler.pause();
    harness.scheduler.note_activity();
    harness.request(&[(5, Urgency::Far), (6, Urgency::Solve), (7, Urgency::Focus)]);
    assert_eq!(harness.drain(), [(5, 50), (6, 600_000)]);
}

#[test]
fn background_work_ends_when_the_user_has_been_away() {
    let mut harness = Harness::new(gives_up);
    harness.request(&[(5, Urgency::Far), (6, Urgency::Far)]);
    harness.scheduler.idle_at = Some(Instant::now());
    assert_eq!(harness.drain(), [(5, 50)]);
}

#[test]
fn a_panic_costs_one_verdict_and_is_not_repeated() {
    let mut harness = Harness::new(|job, _| {
        assert_ne!(width(job), 5, "a broken solver");
        Verdict::Solved(job.request.key.puzzle().verify("R").unwrap())
    });
    harness.request(&[(5, Urgency::Focus), (6, Urgency::Far)]);
    assert_eq!(harness.drain(), [(5, 50), (6, 50)]);
    assert_eq!(harness.verdict(5), Some(&undecided(Limit::Fault)));
    assert_eq!(harness.verdict(6).unwrap().solution().unwrap().letters(), "R");
}

#[test]
fn a_proof_from_a_quick_round_is_narrowed_down_once() {
    let mut harness = Harness::new(|job, _| {
        let boxes = if job.allowance.time.as_millis() == 50 { 9 } else { 2 };
        let finding = Finding::new(Cause::DeadBoxSet { boxes }, vec![Cell::default(); boxes]);
        Verdict::Unsolvable(Proof::new(finding))
    });
    harness.request(&[(5, Urgency::Focus)]);
    assert_eq!(harness.drain(), [(5, 50), (5, 1000)]);
    assert!(
        matches!(harness.verdict(5), Some(Verdict::Unsolvable(proof)) if proof.finding.cells.len() == 2)
    );
}

#[test]
fn a_known_solution_is_shortened_rather_than_searched_for() {
    let mut harness = Harness::new(|job, _| match job.best_solution() {
        Some(_) => Verdict::Solved(job.request.key.puzzle().verify("R").unwrap()),
        None => undecided(Limit::Time),
    });
    harness.scheduler.add_solution(&corridor(6), &corridor(6).puzzle().verify("lrR").unwrap());
    harness.request(&[(6, Urgency::Far)]);
    harness.drain();
    assert_eq!(harness.verdict(6).unwrap().solution().unwrap().letters(), "R");
}

#[test]
fn what_the_owner_holds_is_taken_from_the_searches_but_for_a_quarter() {
    let mut harness = Harness::new(|_, budget| Verdict::Undecided {
        limit: Limit::Memory,
        lower_bound: Some(budget.memory().available() >> 20),
    });
    let available = [(6, 10), (7, 1000), (8, 0)].map(|(width, mebibytes)| {
        harness.scheduler.reserve_memory(mebibytes << 20);
        harness.request(&[(width, Urgency::Far)]);
        harness.drain();
        harness.verdict(width).unwrap().lower_bound().unwrap()
    });
    assert_eq!(available, [22, 8, 32]);
}

#[test]
fn an_unsolvable_level_gets_repairs_for_its_own_drawing() {
    let picture = "######\n#@$#.#\n######";
    let drawing = Drawing::picture(picture);
    let key = Key::new(&Puzzle::Sokoban(Board::picture(picture)));
    let (report, finished) = mpsc::channel();
    let mut scheduler = Scheduler::new(move |done| _ = report.send(done));
    let focus = request(5, Urgency::Focus);
    let focus = SolveRequest { key: key.clone(), drawing: Some(drawing.clone()), ..focus };
    scheduler.set_requests(vec![focus], 1);
    while scheduler.is_busy() {
        scheduler.finish(finished.recv().unwrap());
    }
    let known = scheduler.known(&key).unwrap();
    assert!(!known.repairs(&drawing).is_empty());
    assert!(known.repairs(&Drawing::picture("#######\n#@$#.##\n#######")).is_empty());
}

#[test]
fn background_work_that_is_under_way_stops_when_the_user_has_been_away() {
    let mut harness = Harness::new(|_, budget| {
        while budget.check() != Err(Limit::Cancelled) {
            std::thread::yield_now();
        }
        undecided(Limit::Cancelled)
    });
    harness.request(&[(5, Urgency::Focus)]);
    assert_eq!(harness.scheduler.deadline(), harness.scheduler.idle_at);
    harness.scheduler.idle_at = Some(Instant::now());
    harness.scheduler.stop_if_idle();
    assert_eq!(harness.scheduler.deadline(), None);
    assert_eq!(harness.drain().len(), 1);
}

#[test]
fn the_previous_solution_is_mended_before_the_solver_gets_a_turn() {
    let (report, finished) = mpsc::channel();
    let mut scheduler = Scheduler::new(move |done| _ = report.send(done));
    let edited = SolveRequest { previous: Some("rR".into()), ..request(7, Urgency::Focus) };
    scheduler.set_requests(vec![edited], 1);
    assert_eq!(scheduler.workers.running[0].job.task.search, "mend");
    scheduler.finish(finished.recv().unwrap());
    let known = scheduler.known(&corridor(7)).unwrap();
    assert_eq!(known.best(Objective::Moves).unwrap().letters(), "R");
    assert_eq!(scheduler.workers.running[0].job.task.search, "solve");
}

#[test]
fn a_study_waits_for_every_verdict_and_gives_way_to_a_new_one() {
    let mut harness = Harness::new(|job, budget| match job.task.search {
        "improve" => sticks_at_five(job, budget),
        _ => undecided(Limit::Time),
    });
    let brief = Arc::new(Brief {
        drawing: Drawing::picture("#"),
        aim: Aim::Fill { boxes: None },
        locked: Vec::new(),
        stored: Vec::new(),
        objective: Objective::Moves,
    });
    let inquiry = Some(Inquiry { brief, time: Duration::MAX });
    let study = SolveRequest { inquiry, ..request(5, Urgency::Improve) };
    let running = |it: &Harness| it.scheduler.workers.running[0].job.clone();
    for far in [6, 7] {
        harness.scheduler.set_requests(vec![study.clone(), request(far, Urgency::Far)], 1);
        // This is the study's own verdict at first, and then the study, cancelled.
        harness.finish_one();
        assert_eq!(width(&running(&harness)), far);
        harness.finish_one();
        assert_eq!(running(&harness).task.search, "improve");
    }
}

#[test]
fn an_estimate_waits_for_every_verdict_in_view_and_gives_way_to_a_new_one() {
    let mut harness = Harness::new(|job, budget| match job.task.search {
        "difficulty" => sticks_at_five(job, budget),
        _ => undecided(Limit::Time),
    });
    harness.scheduler.add_solution(&corridor(5), &corridor(5).puzzle().verify("R").unwrap());
    let running = |it: &Harness| it.scheduler.workers.running[0].job.clone();
    harness.request(&[(5, Urgency::Near), (6, Urgency::Near)]);
    while running(&harness).task.search != "difficulty" {
        harness.finish_one();
    }
    assert!(!harness.scheduler.is_solving(&corridor(5)));
    assert!(!harness.scheduler.is_solving(&corridor(6)));
    harness.request(&[(5, Urgency::Near), (7, Urgency::Near)]);
    assert!(harness.scheduler.workers.running[0].cancel.is_cancelled());
}
