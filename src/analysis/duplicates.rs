//! Finds levels that are the same puzzle.
