//! Complete searches: optimal solutions and the textbook methods.

mod bidirectional;
mod gauge;
mod graph;
mod metric;
mod moves;
mod potential;
#[cfg(test)]
mod tests;
pub(super) mod textbook;
mod walks;

pub(super) use bidirectional::Search;
pub(super) use graph::{Graph, MOST_BOXES, is_stuck, targets};
pub(super) use metric::Metric;
pub(super) use moves::{Move, list_moves, pushes_in};
pub(super) use walks::Walks;
