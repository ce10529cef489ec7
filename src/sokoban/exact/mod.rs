//! Complete searches: optimal solutions and the textbook methods.
