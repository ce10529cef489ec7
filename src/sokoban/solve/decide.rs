//! Lets the solver and the attempts at a proof take turns until one of them decides the level.

use std::time::Duration;

use super::{part, solver_part};
use crate::budget::{Budget, Limit};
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
enum Contender {
    Solver,
    Hunt,
    Search,
}

/// The answer, and a lower bound on the pushes. All memory is given back before it returns.
pub(super) fn decide<const N: usize>(
    board: &Board,
    budget: &Budget,
) -> (Result<Answer<N>, Limit>, Option<usize>) {
    let mut prover = Prover::new(board);
    (take_turns(board, &mut prover, budget), prover.lower_bound())
}

fn take_turns<const N: usize>(
    board: &Board,
    prover: &mut Prover<N>,
    budget: &Budget,
) -> Result<Answer<N>, Limit> {
    let mut solver = Some(Portfolio::new(board));
    let mut contenders = vec![Contender::Solver, Contender::Hunt, Contender::Search];
    let mut turn = FIRST_TURN;
    while !contenders.is_empty() {
        for contender in contenders.clone() {
            budget.spend(0)?;
            let share = match contender {
                Contender::Solver => turn,
                _ if solver.is_none() => turn,
                Contender::Hunt => turn / if turn <= EARLY { 8 } else { 64 },
                Contender::Search => turn / if turn <= EARLY { 3 } else { 32 },
            };
            let slice = match contender {
                Contender::Solver => solver_part(budget, share),
                _ => part(budget, share),
            };
            let result = match (contender, &mut solver) {
                (Contender::Solver, Some(solver)) => solver.run(&slice).map(|steps| {
                    Some(steps.map_or(Answer::Dead(Evidence::default()), Answer::Steps))
                }),
                (Contender::Hunt, _) => prover.hunt(&slice).map(|it| answer(board, it?)),
                _ => prover.search(&slice).map(|it| answer(board, it?)),
            };
            match result {
                Ok(Some(answer)) => return Ok(answer),
                Err(Limit::Time | Limit::Nodes) => {}
                Ok(None) | Err(Limit::Memory) => contenders.retain(|&other| other != contender),
                Err(limit) => return Err(limit),
            }
            solver = solver.filter(|_| contenders.contains(&Contender::Solver));
        }
        turn = turn.saturating_mul(2);
    }
    Err(Limit::Memory)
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
