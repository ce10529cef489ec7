//! The machinery that every Sokoban search shares.
