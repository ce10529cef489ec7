//! Finds a first solution quickly.
