//! What a search may spend: time, nodes, memory and threads, and the flag that cancels it.
//!
//! Nothing stops a search from outside. It reports its work to a [`Budget`], gets a [`Limit`] back
//! as an error once something has run out, and returns. A *node* is each search's own unit of work.

mod memory;
mod watcher;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(crate) use memory::{Lease, Memory};
pub(crate) use watcher::Watcher;

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit ran out.
    Time,
    /// The node limit was reached.
    Nodes,
    /// The search needed more memory than it was allowed.
    Memory,
    /// The search was cancelled.
    Cancelled,
    /// The solver failed, or gave moves that did not replay: a fault in puzzle-ls.
    Fault,
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "time-limit",
            Self::Nodes => "node-limit",
            Self::Memory => "memory-limit",
            Self::Cancelled => "cancelled",
            Self::Fault => "solver-fault",
        })
    }
}

/// A flag that stops, from any thread, every search that was given a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the searches to stop. They keep the best solution found, and cannot be resumed.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether this flag, or a clone of it, has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The limits of one search. Clones share the node count and the memory, and the `with_` methods
/// only ever tighten a limit, so a clone is how a phase gets a part of the whole.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    spent: Arc<AtomicU64>,
    /// The value of `spent` at which this clone stops.
    last_node: u64,
    repeatable: bool,
    cancels: Vec<Cancel>,
    memory: Memory,
    threads: usize,
    watcher: Option<Watcher>,
}

impl Budget {
    /// One thread, and no limit but the memory.
    pub(crate) fn new(memory: Memory) -> Self {
        Self {
            deadline: None,
            spent: Arc::default(),
            last_node: u64::MAX,
            repeatable: false,
            cancels: Vec::new(),
            memory,
            threads: 1,
            watcher: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn unlimited() -> Self {
        Self::new(Memory::new(usize::MAX))
    }

    /// Stops at most `time` from now.
    pub(crate) fn with_time(mut self, time: Duration) -> Self {
        // A time too long for the clock to express is no limit.
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Stops after at most `nodes` more nodes.
    pub(crate) fn with_nodes(mut self, nodes: u64) -> Self {
        self.last_node = self.last_node.min(self.nodes().saturating_add(nodes));
        self
    }

    /// The user's node limit, under which no decision of a search may depend on the clock.
    pub(crate) fn with_node_limit(mut self, nodes: u64) -> Self {
        self.repeatable = true;
        self.with_nodes(nodes)
    }

    /// Stops after `time`; or, when results must repeat, after `nodes`, which take about as long.
    pub(crate) fn with_about(self, time: Duration, nodes: u64) -> Self {
        if self.repeatable { self.with_nodes(nodes) } else { self.with_time(time) }
    }

    /// A budget with the same flags and deadline, but with one thread, its own count of nodes and
    /// a part of the memory. A search that ends in time repeats, unless the memory fell short.
    pub(crate) fn apart(&self, bytes: usize) -> Self {
        let own = Self::new(self.memory.part(bytes)).with_node_limit(u64::MAX);
        Self { deadline: self.deadline, cancels: self.cancels.clone(), ..own }
    }

    pub(crate) fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancels.push(cancel);
        self
    }

    pub(crate) fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    pub(crate) fn with_watcher(mut self, watcher: Watcher) -> Self {
        self.watcher = Some(watcher);
        self
    }

    /// Counts nodes about to be searched. It reads the clock, so very cheap nodes come in batches.
    #[inline]
    pub(crate) fn spend(&self, nodes: u64) -> Result<(), Limit> {
        if self.nodes() >= self.last_node {
            return Err(Limit::Nodes);
        }
        self.spent.fetch_add(nodes, Relaxed);
        self.check()
    }

    /// Polls the flags and the clock, for work that is not counted in nodes.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Nodes spent so far, by all clones.
    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    #[inline]
    pub(crate) fn nodes_left(&self) -> u64 {
        self.last_node.saturating_sub(self.nodes())
    }

    /// `None` without a deadline, and when results must repeat.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let deadline = self.deadline.filter(|_| !self.repeatable)?;
        Some(deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether the user gave a node limit, so that nothing may depend on the clock or on caches.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.repeatable
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Who wants to know the best position reached, if anyone does.
    pub(crate) fn watcher(&self) -> Option<&Watcher> {
        self.watcher.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_stops_before_the_whole_and_counts_towards_it() {
        let whole = Budget::unlimited().with_node_limit(3);
        let part = whole.clone().with_nodes(2);
        assert_eq!(
            [part.spend(1), part.spend(1), part.spend(1)],
            [Ok(()), Ok(()), Err(Limit::Nodes)]
        );
        assert_eq!([whole.spend(1), whole.spend(1)], [Ok(()), Err(Limit::Nodes)]);
    }

    #[test]
    fn a_limit_is_never_loosened() {
        let budget = Budget::unlimited().with_time(Duration::ZERO).with_time(Duration::MAX);
        assert_eq!(budget.check(), Err(Limit::Time));
    }

    #[test]
    fn any_flag_cancels() {
        let flag = Cancel::default();
        let budget = Budget::unlimited().with_cancel(flag.clone()).with_cancel(Cancel::default());
        flag.cancel();
        assert_eq!(budget.spend(1), Err(Limit::Cancelled));
    }
}
