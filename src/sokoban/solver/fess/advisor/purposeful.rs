//! The advisors that know what progress looks like.

use super::{Child, Gauge, Kind, Situation};

impl<const N: usize> Gauge<N> {
    pub(super) fn improve(&mut self, kind: Kind, situation: &Situation<N>) {
        let improves = |child: &Child| child.values[kind] < situation.values[kind];
        self.counsel.favour(&self.children, situation, improves);
    }

    pub(super) fn be_greedy(&mut self, situation: &Situation<N>) {
        let score = situation.values.packed(self.strategy.order);
        self.counsel.favour(&self.children, situation, |child| child.plain_score() < score);
    }

    /// Repeated, this unravels a jam from the outside.
    pub(super) fn open_the_way(&mut self, situation: &Situation<N>) {
        let packs = |child: &Child| child.values[Kind::Unpacked] < situation.values[Kind::Unpacked];
        let Some(plan) = self.plan.as_ref().filter(|_| !self.children.iter().any(packs)) else {
            return;
        };
        let walks = plan.walks_to_next(&situation.position.boxes);
        let walk = |spot: u16| walks[usize::from(spot)];
        self.counsel.favour(&self.children, situation, |child| {
            let harmless = situation.is_kept_by(Kind::Regions, child)
                && situation.is_kept_by(Kind::Cuts, child);
            harmless && walk(child.to) > walk(child.from)
        });
        for (key, index) in &mut self.counsel.favourites {
            let Child { from, to, .. } = self.children[*index];
            *key = u64::from(walk(from)) << 16 | u64::from(!walk(to));
        }
    }
}
