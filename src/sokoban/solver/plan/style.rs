//! The free choices in making a plan. No one way suits every level, so attempts vary them.

use crate::random::Random;

#[derive(Clone, Copy)]
pub(in super::super) struct Style {
    pub(super) order: Order,
    /// A box may vanish once the start squares that it can reach are over this many hundredths of
    /// the largest group of them.
    pub(super) least_percent: usize,
    /// Whether a box is out of plan as soon as any later stage shuts it out, or only the next.
    pub(super) is_far_sighted: bool,
}

/// Which of the boxes that could vanish goes first, and so arrives last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// All together: they may arrive in any order.
    Layers,
    /// The one with the fewest walls and boxes round it.
    Exposed,
    /// The one nearest a start square.
    Nearest,
    /// The one farthest from a start square, but dead ends last.
    Farthest,
    Shuffled(u64),
}

impl Style {
    pub(in super::super) const USUAL: Self =
        Self { order: Order::Exposed, least_percent: 50, is_far_sighted: false };

    pub(in super::super) fn random(random: &mut Random) -> Self {
        let shuffled = Order::Shuffled(random.next());
        // A choice that is listed twice is twice as likely.
        let orders = [
            Order::Layers,
            Order::Layers,
            Order::Exposed,
            Order::Nearest,
            Order::Farthest,
            shuffled,
        ];
        Self {
            order: random.pick(&orders),
            least_percent: random.pick(&[10, 50, 50, 90]),
            is_far_sighted: random.below(2) == 0,
        }
    }
}
