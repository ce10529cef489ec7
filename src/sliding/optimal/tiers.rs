//! The ladder of tables and automata for one kind of puzzle, and when to climb it.
//!
//! A tier is bought once searching without it has cost, or is about to cost, as much as building
//! it. Costs are in nodes, so that under a node limit the choice is the same on any machine.

use std::sync::Arc;

use super::automaton::Automaton;
use crate::budget::{Budget, Limit};
use crate::sliding::position::Shape;
use crate::sliding::tables::{Folder, Group, Store, Table, partitions};

/// A tier is worth having only if the next one costs this many times more.
const SPACING: u64 = 6;

/// A board that needs less than this part of a tier's price never waits for the tier.
const TRIFLE: u64 = 256;

/// The longest strings that each automaton bans.
const DEPTHS: [usize; 4] = [8, 10, 12, 14];

/// A deeper automaton saves only about this part of a search.
const PRUNED: u64 = 8;

/// About how fast one thread searches, to judge what fits before a deadline.
const NODES_PER_MICROSECOND: u64 = 30;

#[derive(Clone, Copy)]
pub(super) enum Purchase {
    /// An index into the tiers not yet bought.
    Tier(usize),
    /// A depth.
    Automaton(usize),
}

pub(super) struct Ladder<'a> {
    /// Without any, the search uses linear conflicts.
    pub(super) tables: Vec<Arc<Table>>,
    pub(super) automaton: Arc<Automaton>,
    shape: Shape,
    blank_home: usize,
    /// What is still to be had, cheapest first.
    tiers: Vec<Vec<Group>>,
    depths: Vec<usize>,
    store: &'a Store,
    folder: Option<Folder>,
    /// Whether to act as if no board had come before, so that the search repeats exactly.
    alone: bool,
    searched: u64,
}

impl<'a> Ladder<'a> {
    pub(super) fn new(
        shape: Shape,
        blank_home: usize,
        store: &'a Store,
        folder: Option<Folder>,
        alone: bool,
    ) -> Self {
        let price = |groups: &[Group]| groups.iter().map(|group| group.price()).sum::<u64>();
        let mut tiers: Vec<Vec<Group>> = Vec::new();
        for groups in partitions(shape, blank_home).into_iter().rev() {
            if tiers.first().is_none_or(|next| SPACING * price(&groups) <= price(next)) {
                tiers.insert(0, groups);
            }
        }
        Self {
            tables: Vec::new(),
            automaton: Automaton::plain(),
            shape,
            blank_home,
            tiers,
            depths: DEPTHS.to_vec(),
            store,
            folder,
            alone,
            searched: if alone { 0 } else { store.searched(shape, blank_home, 0) },
        }
    }

    pub(super) fn record(&mut self, nodes: u64) {
        let by_all = self.store.searched(self.shape, self.blank_home, nodes);
        self.searched = if self.alone { self.searched + nodes } else { by_all };
    }

    /// The best thing worth buying before searching `ahead` more nodes, and its price.
    pub(super) fn choice(&self, ahead: u64, budget: &Budget) -> Option<(Purchase, u64)> {
        let rate = NODES_PER_MICROSECOND * budget.threads() as u64;
        let in_time = budget
            .time_left()
            .map_or(u64::MAX, |left| rate.saturating_mul(left.as_micros() as u64));
        let ahead = ahead.min(budget.nodes_left());
        let total = self.searched.saturating_add(ahead);
        let tiers = self.tiers.iter().enumerate();
        let tier = tiers.map(|(index, groups)| (Purchase::Tier(index), self.price(groups))).rfind(
            |&(_, price)| {
                if price <= in_time {
                    price <= total && price / TRIFLE <= ahead
                } else {
                    // It cannot help now, but if this search is lost anyway a later one can finish it.
                    price <= self.searched && ahead > in_time
                }
            },
        );
        let automata = self.depths.iter().map(|&depth| {
            let is_free = !self.alone && Automaton::exists(self.shape, depth);
            (
                Purchase::Automaton(depth),
                if is_free { 0 } else { Automaton::price(self.shape, depth) },
            )
        });
        let is_worth =
            |&(_, price): &(Purchase, u64)| price <= total.min(in_time) / PRUNED && price <= ahead;
        tier.or_else(|| automata.rev().find(is_worth))
    }

    /// Says whether it fitted in memory. If not, nothing dearer of its kind is offered again.
    pub(super) fn buy(&mut self, purchase: Purchase, budget: &Budget) -> Result<bool, Limit> {
        let bought = match purchase {
            Purchase::Tier(index) => {
                self.fetch(&self.tiers[index], budget).map(|tables| self.tables = tables)
            }
            Purchase::Automaton(depth) => Automaton::shared(self.shape, depth, budget)
                .map(|automaton| self.automaton = automaton),
        };
        match (purchase, bought) {
            (Purchase::Tier(index), Ok(())) => drop(self.tiers.drain(..=index)),
            (Purchase::Tier(index), Err(Limit::Memory)) => self.tiers.truncate(index),
            (Purchase::Automaton(depth), Ok(())) => self.depths.retain(|&other| other > depth),
            (Purchase::Automaton(depth), Err(Limit::Memory)) => {
                self.depths.retain(|&other| other < depth)
            }
            (_, Err(limit)) => return Err(limit),
        }
        Ok(bought.is_ok())
    }

    /// If memory is short, the tables of other kinds of puzzle make way.
    fn fetch(&self, groups: &[Group], budget: &Budget) -> Result<Vec<Arc<Table>>, Limit> {
        let table = |&group: &Group| {
            let folder = self.folder.as_ref().filter(|_| group.price_from_disk().is_some());
            self.store.table(group, folder, budget)
        };
        match groups.iter().map(table).collect() {
            Err(Limit::Memory) if self.store.holds_other_than(self.shape, self.blank_home) => {
                self.store.release(|group| group.is_of(self.shape, self.blank_home));
                groups.iter().map(table).collect()
            }
            tables => tables,
        }
    }

    fn price(&self, groups: &[Group]) -> u64 {
        let missing = groups.iter().filter(|&&group| self.alone || !self.store.has(group));
        // Whoever asks for large tables wants them built, so they are priced as if they had been.
        missing
            .map(|group| self.folder.as_ref().and(group.price_from_disk()).unwrap_or(group.price()))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::budget::Memory;

    fn ladder(store: &Store) -> Ladder<'_> {
        Ladder::new(Shape { width: 4, height: 4 }, 0, store, None, false)
    }

    /// The number of groups in the tier chosen.
    fn groups(ladder: &Ladder, ahead: u64, budget: &Budget) -> Option<usize> {
        match ladder.choice(ahead, budget)? {
            (Purchase::Tier(index), _) => Some(ladder.tiers[index].len()),
            (Purchase::Automaton(_), _) => None,
        }
    }

    #[test]
    fn a_tier_is_bought_for_one_hard_board_or_for_many_middling_ones() {
        let (store, budget) = (Store::default(), Budget::unlimited());
        let chosen = |ahead| groups(&ladder(&store), ahead, &budget);
        assert_eq!([1_000, 10_000_000, 1_000_000_000].map(chosen), [None, Some(3), Some(2)]);
        ladder(&store).record(1_000_000_000);
        assert_eq!([100, 100_000, 10_000_000].map(chosen), [None, Some(3), Some(2)]);
    }

    #[test]
    fn a_short_round_starts_a_long_build_only_after_as_much_was_searched_in_vain() {
        let store = Store::default();
        let chosen = || {
            groups(
                &ladder(&store),
                1_000_000_000,
                &Budget::unlimited().with_time(Duration::from_secs(1)),
            )
        };
        assert_ne!(chosen(), Some(2));
        ladder(&store).record(1_000_000_000);
        assert_eq!(chosen(), Some(2));
    }

    #[test]
    fn a_tier_that_does_not_fit_gives_way_to_the_one_below() {
        let (store, budget) = (Store::default(), Budget::new(Memory::new(50 << 20)));
        let mut ladder = ladder(&store);
        let (largest, _) = ladder.choice(u64::MAX, &budget).unwrap();
        assert_eq!(ladder.buy(largest, &budget), Ok(false));
        assert_eq!(groups(&ladder, u64::MAX, &budget), Some(3));
    }
}
