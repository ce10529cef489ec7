//! What to show an author. A document and the known verdicts go in, plain data in byte spans
//! comes out, and no search is started.

mod click;
pub(crate) mod completion;
pub(crate) mod diagnostics;
#[cfg(feature = "cli")]
pub(crate) mod fixes;
pub(crate) mod games;
#[cfg(feature = "cli")]
pub(crate) mod hover;
#[cfg(feature = "cli")]
pub(crate) mod outlook;
pub(crate) mod outside;
pub(crate) mod paint;
#[cfg(feature = "cli")]
pub(crate) mod pasted;
pub(crate) mod play;
#[cfg(feature = "cli")]
pub(crate) mod rating;
pub(crate) mod reverse;
#[cfg(feature = "cli")]
pub(crate) mod safe_fixes;
pub(crate) mod shortcuts;
pub(crate) mod status;
pub(crate) mod tokens;
#[cfg(feature = "cli")]
pub(crate) mod upkeep;
