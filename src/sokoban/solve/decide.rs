//! Lets the solver and the attempts at a proof take turns until one of them decides the level.

use std::time::Duration;

use super::{part, solver_part};
use crate::budget::{Budget, Cancel, Limit};
use crate::grid::Direction;
use crate::sokoban::Board;
use crate::sokoban::engine::{Maze, steps_for_pushes};
use crate::sokoban::proof::{Decision, Evidence, Prover};
use crate::sokoban::solver::Portfolio;

/// The solver's first turn, in which most small levels fall. Each later one is twice as long.
const FIRST_TURN: Duration = Duration::from_millis(8);

/// Once the solver's turns are longer than this, a proof has become unlikely.
const EARLY: Duration = Duration::from_millis(300);

pub(super) enum Answer<const N: usize> {
    Steps(Vec<Direction>),
    Dead(Evidence<N>),
}

impl<const N: usize> Answer<N> {
    pub(super) fn steps(self) -> Option<Vec<Direction>> {
        match self {
            Self::Steps(steps) => Some(steps),
            Self::Dead(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The trials of a few boxes with the others lifted off.
    Subsets,
    /// The search that lifts off each box as it gets free.
    Unravelling,
    /// The complete search from both ends.
    Search,
}

/// How a turn ended: with an answer, with nothing left to try, or at a limit.
type Turn<const N: usize> = Result<Option<Answer<N>>, Limit>;

/// The methods that are still at work on a level.
struct Contest<'a, const N: usize> {
    board: &'a Board,
    solver: Option<Portfolio>,
    prover: Prover<'a, N>,
    proofs: Vec<Proof>,
}

/// The answer, and a lower bound on the pushes. All memory is given back before it returns.
pub(super) fn decide<const N: usize>(
    board: &Board,
    budget: &Budget,
) -> (Result<Answer<N>, Limit>, Option<usize>) {
    let mut contest = Contest {
        board,
        solver: Some(Portfolio::new(board, 0)),
        prover: Prover::new(board),
        proofs: vec![Proof::Subsets, Proof::Unravelling, Proof::Search],
    };
    (contest.take_turns(budget), contest.prover.lower_bound())
}

impl<const N: usize> Contest<'_, N> {
    fn take_turns(&mut self, budget: &Budget) -> Result<Answer<N>, Limit> {
        let mut turn = FIRST_TURN;
        while self.solver.is_some() || !self.proofs.is_empty() {
            // Only the end of the whole budget stops the loop; the end of a slice does not.
            budget.spend(0)?;
            if let Some(answer) = solve(&mut self.solver, &solver_part(budget, turn))? {
                return Ok(answer);
            }
            for proof in self.proofs.clone() {
                budget.spend(0)?;
                if let Some(answer) = self.prove(proof, turn, budget)? {
                    return Ok(answer);
                }
            }
            turn = turn.saturating_mul(2);
        }
        Err(Limit::Memory)
    }

    /// Gives a proof its share of the solver's `turn`. It takes one thread, and the solver goes on
    /// meanwhile with any others.
    fn prove(&mut self, proof: Proof, turn: Duration, budget: &Budget) -> Turn<N> {
        let share = match proof {
            _ if self.solver.is_none() => turn,
            Proof::Unravelling => turn / if turn <= EARLY { 4 } else { 32 },
            Proof::Subsets | Proof::Search => turn / if turn <= EARLY { 16 } else { 64 },
        };
        let Self { board, solver, prover, proofs } = self;
        let (solved, tried) = (Cancel::default(), Cancel::default());
        let slice = part(budget, share).with_cancel(solved.clone());
        let others = budget.clone().with_threads(budget.threads() - 1).with_cancel(tried.clone());
        let meanwhile =
            || solve(solver, &others).inspect(|it| it.iter().for_each(|_| solved.cancel()));
        let decision = std::thread::scope(|scope| {
            let spawn = || std::thread::Builder::new().spawn_scoped(scope, meanwhile).ok();
            let thread = (budget.threads() > 1).then(spawn).flatten();
            let decision = match proof {
                Proof::Subsets => prover.try_subsets(&slice),
                Proof::Unravelling => prover.unravel(&slice),
                Proof::Search => prover.search(&slice),
            };
            tried.cancel();
            match thread.map(|thread| thread.join().unwrap_or(Err(Limit::Fault))) {
                // A proof that has been found says more than the solver's.
                Some(found @ (Ok(Some(_)) | Err(Limit::Fault)))
                    if !matches!(decision, Ok(Some(_))) =>
                {
                    found
                }
                _ => decision.map(|it| answer(board, it?)),
            }
        });
        settle(decision, || proofs.retain(|&other| other != proof))
    }
}

/// A solver that drops out gives its memory back to the others.
fn solve<const N: usize>(solver: &mut Option<Portfolio>, slice: &Budget) -> Turn<N> {
    let Some(portfolio) = solver else { return Ok(None) };
    let dead = || Answer::Dead(Evidence::default());
    let turn = portfolio.run(slice).map(|steps| Some(steps.map_or_else(dead, Answer::Steps)));
    settle(turn, || *solver = None)
}

/// Passes on an answer or a limit that stops all methods. One that is at its end must `drop_out`.
fn settle<const N: usize>(turn: Turn<N>, drop_out: impl FnOnce()) -> Turn<N> {
    match turn {
        Err(Limit::Time | Limit::Nodes) => Ok(None),
        Ok(None) | Err(Limit::Memory) => {
            drop_out();
            Ok(None)
        }
        turn => turn,
    }
}

fn answer<const N: usize>(board: &Board, decision: Decision<N>) -> Option<Answer<N>> {
    match decision {
        Decision::Solved(pushes) => {
            let pushes = pushes.into_iter().map(|push| (push.spot, push.side));
            steps_for_pushes(&Maze::<N>::new(board), pushes).map(Answer::Steps)
        }
        Decision::Dead(evidence) => Some(Answer::Dead(evidence)),
    }
}
