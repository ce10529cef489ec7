//! The standard LSP requests, a file for each. Every answer comes from what is already known.

pub(super) mod actions;
pub(super) mod completion;
pub(super) mod formatting;
pub(super) mod hover;
mod improvements;
pub(super) mod lenses;
mod long_search;
pub(super) mod symbols;
pub(super) mod tokens;
mod upkeep;
