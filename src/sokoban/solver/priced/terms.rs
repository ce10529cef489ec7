//! The free choices of the priced search. No one setting suits every level, so attempts vary them.

use crate::random::Random;

/// What a board costs, and how the prices move. Only the ratios of the costs matter.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// The cost of each separate area of free floor.
    pub(super) region: i32,
    /// The cost of each place where a box touches a wall or another box.
    pub(super) contact: i32,
    /// The cost of a box where the other offer has none.
    pub(super) mismatch: i32,
    /// What is added to that for each step from the nearest spot that lacks a box.
    pub(super) walk: i32,
    /// What a box that agrees with the other offer costs less for each step from a box that is to
    /// spare. Where boxes stand close, that passes a gap along until the spare box can fill it.
    pub(super) gap: i32,
    /// What a box costs less for each step from where its direction started. It draws both
    /// directions out of the rooms that they start in, which may have to be empty for a while.
    pub(super) drift: i32,
    /// What one round of disagreement adds to the price of a spot.
    pub(super) rise: i32,
    /// The thousandths of a price that outlast a round. The more, the longer old disputes count,
    /// and the higher a price can climb over a hard one.
    pub(super) kept: i32,
    /// A round expands this many positions, and one more for every two boxes.
    pub(super) effort: usize,
}

impl Terms {
    /// By the direction of play that begins. The first suits dense fields, and the second
    /// corridors, where no gap can be passed along and much has to be undone.
    pub(super) const USUAL: [Self; 2] = [
        Self {
            region: 380,
            contact: 44,
            mismatch: 96,
            walk: 8,
            gap: 16,
            drift: 6,
            rise: 64,
            kept: 970,
            effort: 60,
        },
        Self {
            region: 256,
            contact: 44,
            mismatch: 128,
            walk: 8,
            gap: 0,
            drift: 12,
            rise: 84,
            kept: 995,
            effort: 50,
        },
    ];

    pub(super) fn random(random: &mut Random) -> Self {
        // A choice that is listed twice is twice as likely.
        let mismatch = random.pick(&[64, 112, 160, 300]);
        Self {
            region: random.pick(&[100, 160, 256, 400]),
            contact: random.pick(&[12, 32, 48, 80]),
            mismatch,
            walk: mismatch * random.pick(&[4, 8, 8, 14]) / 100,
            gap: mismatch * random.pick(&[0, 0, 8, 16, 24]) / 100,
            drift: random.pick(&[0, 4, 12, 30]),
            // The rise stays below the cost of a mismatch, or the offers would only swap sides.
            rise: 24 + mismatch * random.pick(&[20, 30, 40, 50]) / 100,
            kept: random.pick(&[970, 990, 995, 998]),
            effort: random.pick(&[40, 60, 90, 200]),
        }
    }
}
