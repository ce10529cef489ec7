//! The table of every kind of search that the scheduler runs.
//!
//! To add a kind, write its [`Task`] in a file here and list it below. A task that finds solutions
//! or proofs returns a `Verdict`. Any other defines its own result, as `repairs` does.

mod difficulty;
mod improve;
mod lost_games;
mod mend;
mod repairs;
mod shortcuts;
mod solve;

use super::task::Task;
pub(super) use solve::{VERDICT, watcher_for};

/// Of a puzzle's rounds with the same priority, that of the earlier task runs first.
pub(super) static TASKS: &[Task] = &[
    mend::MEND,
    difficulty::DIFFICULTY,
    VERDICT,
    difficulty::DIFFICULTY_ON_REQUEST,
    lost_games::LOST_GAMES,
    solve::OTHER_OBJECTIVE,
    repairs::REPAIRS,
    shortcuts::SHORTCUTS,
    improve::IMPROVE,
];
