//! Complete searches: optimal solutions and the textbook methods.

mod bidirectional;
mod frontier;
mod graph;
mod metric;
#[cfg(test)]
mod tests;
pub(super) mod textbook;

pub(super) use bidirectional::Search;
pub(super) use frontier::Frontier;
pub(super) use graph::{MOST_BOXES, is_stuck, targets};
pub(super) use metric::{Metric, Move, Walks, moves, pushes_in};
