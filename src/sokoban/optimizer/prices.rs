//! What each push adds to the scores of a solution, folded into one number.

use crate::search::Objective;
use crate::sokoban::engine::Spot;

/// The weights of five scores, the most important first. One outweighs the next only while two
/// solutions differ by less than their ratio, so the replayed scores have the last word.
const WEIGHTS: [u64; 5] = [1 << 39, 1 << 25, 1 << 16, 1 << 8, 1];

/// Stands for the last box before any has been moved. It is never floor.
pub(super) const NO_BOX: Spot = 0;

/// How a push follows the one before it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Where the box that was moved last now stands.
    pub(super) last_box: Spot,
    pub(super) walk: u64,
    pub(super) next_box: Spot,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Prices {
    pub(super) walk: u64,
    pub(super) push: u64,
    pub(super) box_line: u64,
    pub(super) box_change: u64,
    pub(super) session: u64,
    /// Each box line costs up to this much more, by a hash of its link and the odd `seed`.
    pub(super) noise: u64,
    pub(super) seed: u64,
}

impl Prices {
    /// The scores in the order that Sokoban YASC compares them. Player lines depend on the very
    /// squares of each walk, and are left to `steps.rs`.
    pub(super) fn of(objective: Objective) -> Self {
        let [first, second, third, box_change, session] = WEIGHTS;
        let (step, push, box_line) = match objective {
            Objective::Moves => (first, second, third),
            Objective::Pushes => (second, first, third),
            Objective::BoxLines => (second, third, first),
        };
        Self { walk: step, push: step + push, box_line, box_change, session, noise: 0, seed: 0 }
    }

    /// The price of a push and the walk to it.
    #[inline]
    pub(super) fn of_push(&self, link: Link) -> u64 {
        self.push + self.of_link(link)
    }

    /// It is the same backwards as forwards, so that pulls can be priced as the pushes they undo.
    #[inline]
    pub(super) fn of_link(&self, Link { last_box, walk, next_box }: Link) -> u64 {
        if walk == 0 && last_box == next_box {
            return 0;
        }
        let pair = ((last_box + 1) as u64 * (next_box + 1) as u64) ^ self.seed;
        let noise = self.noise * (pair.wrapping_mul(self.seed) >> 56) / 256;
        walk * self.walk
            + self.box_line
            + noise
            + u64::from(last_box != next_box) * self.box_change
            + u64::from(walk > 0) * self.session
    }
}
