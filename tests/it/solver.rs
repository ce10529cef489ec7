//! The Sokoban solver.
