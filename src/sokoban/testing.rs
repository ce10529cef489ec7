//! Tiny random levels, and the brute force that judges them.
