//! The settings: one definition for `puzzle-ls.toml`, the editor and the flags.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {}
