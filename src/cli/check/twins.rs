//! Finds, for each level, an earlier one in any of the files that is the same puzzle.

use rustc_hash::FxHashMap;

use crate::analysis::duplicates::{self, fingerprint};
use crate::cli::input::{Input, Job};
use crate::diagnostic::{Code, Diagnostic};
use crate::grid::Symmetry;

/// By file name and level index: the first twin, and whether it is turned. Levels outside `--level`
/// count too, so that the parts of a split run add up to the whole.
pub(super) struct Twins<'a>(FxHashMap<(&'a str, usize), (Job<'a>, bool)>);

impl<'a> Twins<'a> {
    pub(super) fn among(files: &'a [Input]) -> Self {
        let mut seen = FxHashMap::<u128, Vec<(Job, Symmetry)>>::default();
        let mut twins = FxHashMap::default();
        let is_wanted = |input: &&Input| input.settings.severity(Code::DuplicateLevel).is_some();
        for input in files.iter().filter(is_wanted) {
            for (index, level) in input.document.levels().iter().enumerate() {
                let Some(print) = level.puzzle().map(fingerprint) else { continue };
                let earlier = seen.entry(print.hash).or_default();
                let twin =
                    earlier.iter().find(|(twin, _)| !are_file_and_sidecar(twin.input, input));
                if let Some(&(twin, symmetry)) = twin {
                    twins.insert((&*input.name, index), (twin, symmetry != print.symmetry));
                }
                earlier.push((Job { input, index }, print.symmetry));
            }
        }
        Self(twins)
    }

    pub(super) fn diagnostic(&self, job: &Job) -> Option<Diagnostic> {
        let &(twin, turned) = self.0.get(&(&*job.input.name, job.index))?;
        let is_near = twin.input.name == job.input.name;
        let name = if is_near { format!("level {}", twin.number()) } else { twin.to_string() };
        let message = duplicates::message(&name, turned);
        Some(Diagnostic::new(Code::DuplicateLevel, job.level().board_span, message))
    }
}

/// A sidecar repeats its file's levels on purpose.
fn are_file_and_sidecar(a: &Input, b: &Input) -> bool {
    let belongs =
        |file: &Input, side: &Input| file.sidecar().is_some_and(|path| Some(path) == side.path);
    belongs(a, b) || belongs(b, a)
}
