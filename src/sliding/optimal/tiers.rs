//! The ladder of estimates for one kind of puzzle, and when to climb it.
//!
//! A tier is bought once searching without it has cost, or is about to cost, as much as building
//! it. Costs are in nodes, so that under a node limit the choice is the same on any machine.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use crate::budget::{Budget, Limit};
use crate::sliding::position::Shape;
use crate::sliding::tables::{Folder, Group, Store, Table, partitions};

/// A tier is worth having only if the next one costs this many times more.
const SPACING: u64 = 6;

/// A board that needs less than this part of a tier's price never waits for the tier.
const TRIFLE: u64 = 256;

/// About how fast one thread searches, to judge what fits before a deadline.
const NODES_PER_MICROSECOND: u64 = 30;

/// What a search runs on. Without tables it uses linear conflicts.
pub(super) struct Tools {
    pub(super) tables: Vec<Arc<Table>>,
    pub(super) automaton: Arc<Automaton>,
}

struct Tier {
    groups: Vec<Group>,
    /// The longest strings that its automaton bans.
    depth: usize,
}

pub(super) struct Ladder<'a> {
    shape: Shape,
    blank_home: usize,
    /// The tiers still above, cheapest first.
    above: Vec<Tier>,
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
        let mut above: Vec<Tier> = Vec::new();
        for groups in partitions(shape, blank_home).into_iter().rev() {
            if above.first().is_none_or(|next| SPACING * price(&groups) <= price(&next.groups)) {
                let affordable =
                    |&depth: &usize| 4 * Automaton::price(shape, depth) <= price(&groups);
                let depth = [14, 12, 10, 8].into_iter().find(affordable).unwrap_or(2);
                above.insert(0, Tier { groups, depth });
            }
        }
        if above.is_empty() {
            above = Vec::from([8, 12].map(|depth| Tier { groups: Vec::new(), depth }));
        }
        let searched = if alone { 0 } else { store.searched(shape, blank_home, 0) };
        Self { shape, blank_home, above, store, folder, alone, searched }
    }

    pub(super) fn record(&mut self, nodes: u64) {
        let by_all = self.store.searched(self.shape, self.blank_home, nodes);
        self.searched = if self.alone { self.searched + nodes } else { by_all };
    }

    /// The highest tier worth buying before searching `ahead` more nodes, and its price.
    pub(super) fn choice(&self, ahead: u64, budget: &Budget) -> Option<(usize, u64)> {
        let rate = NODES_PER_MICROSECOND * budget.threads() as u64;
        let in_time = budget
            .time_left()
            .map_or(u64::MAX, |left| rate.saturating_mul(left.as_micros() as u64));
        let ahead = ahead.min(budget.nodes_left());
        let is_worth = |price: u64| match price <= in_time {
            true => price <= self.searched.saturating_add(ahead) && price / TRIFLE <= ahead,
            // It cannot help now, but if this search is lost anyway a later one can finish it.
            false => price <= self.searched && ahead > in_time,
        };
        self.above
            .iter()
            .map(|tier| self.price(tier))
            .enumerate()
            .rfind(|&(_, price)| is_worth(price))
    }

    /// Buys a tier. `None` if it does not fit in memory, which also rules out those above it.
    pub(super) fn climb(&mut self, rung: usize, budget: &Budget) -> Result<Option<Tools>, Limit> {
        let bought = match self.buy(&self.above[rung], budget) {
            Err(Limit::Memory) if self.store.holds_other_than(self.shape, self.blank_home) => {
                self.store.release(|group| group.is_of(self.shape, self.blank_home));
                self.buy(&self.above[rung], budget)
            }
            first_try => first_try,
        };
        match bought {
            Ok(_) => drop(self.above.drain(..=rung)),
            Err(Limit::Memory) => {
                self.above.truncate(rung);
                return Ok(None);
            }
            Err(_) => {}
        }
        bought.map(Some)
    }

    fn buy(&self, tier: &Tier, budget: &Budget) -> Result<Tools, Limit> {
        let table = |&group: &Group| {
            let folder = self.folder.as_ref().filter(|_| group.price_from_disk().is_some());
            self.store.table(group, folder, budget)
        };
        let tables = tier.groups.iter().map(table).collect::<Result<_, _>>()?;
        let known = automata(|all| all.get(&self.key(tier)).cloned());
        let automaton = known
            .map_or_else(|| Automaton::new(self.shape, tier.depth, budget).map(Arc::new), Ok)?;
        automata(|all| all.insert(self.key(tier), Arc::clone(&automaton)));
        Ok(Tools { tables, automaton })
    }

    fn price(&self, tier: &Tier) -> u64 {
        let missing = tier.groups.iter().filter(|&&group| self.alone || !self.store.has(group));
        // Whoever asks for large tables wants them built, so they are priced as if they had been.
        let price = |group: &Group| {
            self.folder.as_ref().and(group.price_from_disk()).unwrap_or(group.price())
        };
        let has_automaton = !self.alone && automata(|all| all.contains_key(&self.key(tier)));
        let automaton = if has_automaton { 0 } else { Automaton::price(self.shape, tier.depth) };
        missing.map(price).sum::<u64>() + automaton
    }

    /// Boards too large for any of its strings to cross share an automaton.
    fn key(&self, tier: &Tier) -> (Shape, usize) {
        let side = |length: usize| length.min(tier.depth + 1);
        (Shape { width: side(self.shape.width), height: side(self.shape.height) }, tier.depth)
    }
}

/// The automata made so far, which are small enough to keep for good.
fn automata<T>(access: impl FnOnce(&mut FxHashMap<(Shape, usize), Arc<Automaton>>) -> T) -> T {
    type Automata = FxHashMap<(Shape, usize), Arc<Automaton>>;
    static ALL: LazyLock<Mutex<Automata>> = LazyLock::new(Mutex::default);
    access(&mut ALL.lock().unwrap_or_else(PoisonError::into_inner))
}
