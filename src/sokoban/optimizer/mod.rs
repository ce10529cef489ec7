//! Shortens a solution.
