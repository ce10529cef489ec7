//! Everything to be said about one level, the same in the editor and on the command line.

use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Solution, Verdict};
use crate::syntax::Level;

/// The level's diagnostics, at the severities that the settings give them. They depend only on
/// the level's own text, so they can be reused, shifted, while it is unchanged.
pub(crate) fn for_level(
    level: &Level,
    _verdicts: &[&Verdict],
    _settings: &Settings,
) -> Vec<Diagnostic> {
    level.problems.clone()
}

/// The level's stored solutions that replay.
pub(crate) fn stored_solutions(_level: &Level) -> Vec<Solution> {
    Vec::new()
}
