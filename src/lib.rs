//! Reads, checks and solves Sokoban and sliding-tile levels.
//!
#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs)]

mod analysis;
mod budget;
mod cli;
mod config;
mod diagnostic;
mod grid;
mod lsp;
mod puzzle;
mod random;
mod render;
mod schedule;
mod search;
pub mod sliding;
mod sokoban;
mod syntax;
mod text;

pub use budget::Limit;
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use puzzle::{Proof, Puzzle, Solution, SolveOptions, Verdict, VerifyError};
pub use search::{Effort, Objective};
pub use syntax::{Document, Level, format, parse};
