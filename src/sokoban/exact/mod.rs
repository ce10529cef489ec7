//! Complete searches: optimal solutions and the textbook methods.

pub(super) mod textbook;
