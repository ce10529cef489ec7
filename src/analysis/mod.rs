//! What to show an author. A document and the known verdicts go in, plain data in byte spans
//! comes out, and no search is started.

pub(crate) mod diagnostics;
pub(crate) mod duplicates;
