//! What a solution costs: the objective's count and its tie-break, folded into one number.

use crate::search::Objective;

/// The weight of the objective's own metric. The tie-break never comes to a quarter of it.
const MAJOR: u64 = 1 << 28;

/// The price of a step without a box, of a push, and of a box line besides its pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Metric {
    pub(crate) walk: u64,
    pub(crate) push: u64,
    pub(crate) box_line: u64,
}

impl Metric {
    /// Walking is free, so only the player's region matters and there are far fewer states.
    pub(crate) const PUSHES_ONLY: Self = Self { walk: 0, push: MAJOR, box_line: 0 };
    pub(crate) const BOX_LINES_ONLY: Self = Self { walk: 0, push: 0, box_line: MAJOR };

    pub(crate) fn of(objective: Objective) -> Self {
        // A push is also a move, so it counts wherever moves do.
        match objective {
            Objective::Moves => Self { walk: MAJOR, push: MAJOR + 1, box_line: 0 },
            Objective::Pushes => Self { walk: 1, push: MAJOR + 1, box_line: 0 },
            Objective::BoxLines => Self { walk: 1, push: 1, box_line: MAJOR },
        }
    }

    pub(crate) fn counts_walks(self) -> bool {
        self.walk > 0
    }

    /// The least by which one solution can beat another. Each push takes a box to the other
    /// colour of a chessboard, so all solutions of a level have pushes of one parity.
    pub(crate) fn least_gain(self) -> u64 {
        if self.counts_walks() { 1 } else { 2 * self.push + self.box_line }
    }

    /// The least length, in the objective's own metric, of a solution that costs `cost` or more.
    pub(crate) fn length(cost: u64) -> usize {
        // Rounds up, except for the last quarter of a unit, which may be all tie-break.
        ((cost + MAJOR / 4 * 3) / MAJOR) as usize
    }
}
