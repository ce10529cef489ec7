//! What is asked of a solver and what it answers, before anything has been replayed.

use crate::budget::Limit;
use crate::diagnostic::Finding;
use crate::grid::Direction;

/// What a short solution has few of. For tiles, each means moves.
///
/// Ties between Sokoban solutions go to the fewest box lines, then box changes, pushing sessions
/// and player lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Fewest moves, then fewest pushes.
    #[default]
    Moves,
    /// Fewest pushes, then fewest moves.
    Pushes,
    /// Fewest box lines, which are runs of pushes of one box in one direction. Then fewest moves,
    /// and then fewest pushes.
    BoxLines,
}

impl Objective {
    /// In the order of their numbers, which index the arrays that have an entry for each.
    pub(crate) const ALL: [Self; 3] = [Self::Moves, Self::Pushes, Self::BoxLines];

    /// The objective whose best solution is offered beside this one's.
    pub(crate) fn other(self) -> Self {
        if self == Self::Moves { Self::Pushes } else { Self::Moves }
    }
}

/// How long to go on once there is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// Stop at the first solution.
    First,
    /// Spend up to a second more on shortening it or proving it optimal.
    Polish,
    /// Go on until it is proved optimal or a limit is reached, and keep the best.
    Optimal,
}

/// Our own solvers, or a textbook method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Algorithm {
    #[default]
    Auto,
    BreadthFirst,
    DepthFirst,
    AStar,
    /// Depth-first under a bound on moves plus estimate, which is raised until a solution fits.
    IdaStar,
}

impl Algorithm {
    /// Whether it is a textbook method that is guided by a heuristic.
    pub(crate) fn is_informed(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }
}

/// The work of a textbook method, as a course counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Workload {
    /// Nodes put in the queue, the start included.
    pub(crate) enqueued: u64,
    /// Nodes whose successors were made, which the goal's are not.
    pub(crate) expanded: u64,
    pub(crate) largest_queue: usize,
}

impl Workload {
    /// Counts a node that has brought the queue to this length.
    pub(crate) fn count_enqueued(&mut self, queue_length: usize) {
        self.enqueued += 1;
        self.largest_queue = self.largest_queue.max(queue_length);
    }
}

/// The estimate of the textbook A* and IDA* for tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Heuristic {
    #[default]
    Manhattan,
    Hamming,
    LinearConflict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub(crate) objective: Objective,
    /// `None` is the puzzle's default: optimal for tiles up to 16 cells, otherwise polish.
    pub(crate) effort: Option<Effort>,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Heuristic,
    /// Whether the tile solver may build large tables and keep them in the user's cache folder.
    pub(crate) large_tables: bool,
}

/// A solver's claim. `lower_bound` is proved, and in the objective's metric: the steps are
/// optimal exactly when their replayed score meets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found { steps: Vec<Direction>, lower_bound: Option<usize> },
    Unsolvable(Finding),
    Undecided { limit: Limit, lower_bound: Option<usize> },
}
