//! Counts results by name for a closing line such as "5 solved, 1 undecided".

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub(super) fn add(&mut self, name: &'static str) {
        *self.0.entry(name).or_default() += 1;
    }

    pub(super) fn of(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Those of `names` that were counted, each after its count.
    pub(super) fn list(&self, names: &[&str]) -> String {
        let counted = names.iter().filter(|name| self.of(name) > 0);
        Vec::from_iter(counted.map(|name| format!("{} {name}", self.of(name)))).join(", ")
    }
}
