//! The searches of the portfolio and their strategies, as data.
//!
//! The numbers are tuning: they decide how soon a level is solved, never whether an answer is
//! right.

use super::feature::Kind::{self, *};
use super::fess::Advisor::{self, *};
use crate::sokoban::engine::PlayDirection;

pub(super) struct PortfolioEntry {
    pub(super) play: PlayDirection,
    pub(super) method: Method,
    /// Its part of the work.
    pub(super) share: u64,
    /// The nodes that each share of the other searches gets before this one starts.
    pub(super) delay: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    BestFirst,
    /// Its entry's direction of play makes the first offer.
    Priced,
    /// Attempts that go through these lists of phases in turn.
    RestartingSearch(&'static [PhaseList]),
}

/// The phases of one attempt.
pub(super) type PhaseList = &'static [Phase];

/// One feature-space search of an attempt.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub(super) role: Role,
    pub(super) strategy: Strategy,
    /// Its nodes, in units of the attempt's effort.
    pub(super) length: u64,
    /// Whether it runs against its search's direction of play.
    pub(super) is_opposite: bool,
    /// Whether it starts from the best path that an earlier phase found from the same end.
    pub(super) resumes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A relaxed search that leaves a packing plan.
    Plan,
    /// A search that aims at the end of the level.
    ToTheEnd,
    /// A search that aims at the best board found from the other end.
    Meet,
}

/// How one feature-space search is steered.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    /// The features that name a cell.
    pub(super) cell: &'static [Kind],
    /// The features that rank positions, the weightiest first.
    pub(super) order: &'static [Kind],
    /// With none, no move costs anything and each cell is searched greedily.
    pub(super) advisors: &'static [Advisor],
}

/// The other searches start late, so that an easy level pays only for the best-first ones.
pub(super) const PORTFOLIO: &[PortfolioEntry] = &[
    PortfolioEntry { play: PlayDirection::Push, method: Method::BestFirst, share: 2, delay: 0 },
    PortfolioEntry { play: PlayDirection::Pull, method: Method::BestFirst, share: 2, delay: 0 },
    PortfolioEntry { play: PlayDirection::Push, method: Method::Priced, share: 8, delay: 1_000 },
    PortfolioEntry { play: PlayDirection::Pull, method: Method::Priced, share: 6, delay: 30_000 },
    PortfolioEntry {
        play: PlayDirection::Push,
        method: Method::RestartingSearch(PLANNED),
        share: 5,
        delay: 2_000,
    },
    PortfolioEntry {
        play: PlayDirection::Pull,
        method: Method::RestartingSearch(FROM_BOTH_ENDS),
        share: 1,
        delay: 8_000,
    },
    PortfolioEntry {
        play: PlayDirection::Push,
        method: Method::RestartingSearch(FROM_BOTH_ENDS),
        share: 1,
        delay: 12_000,
    },
    PortfolioEntry {
        play: PlayDirection::Pull,
        method: Method::RestartingSearch(PLANNED),
        share: 1,
        delay: 20_000,
    },
];

/// Plan the order of packing, then pack.
const PLANNED: &[PhaseList] = &[
    &[PLAN, to_the_end(PACK, 8)],
    &[PLAN, to_the_end(PACK_OPENLY, 6), meet(CONNECT, 2).opposite()],
    &[PLAN, to_the_end(PACK, 8)],
    &[PLAN, to_the_end(PACK_OUT_OF_PLAN_FIRST, 8)],
    &[PLAN, to_the_end(PACK, 4), meet(CONNECT, 4).opposite()],
    &[from_other_end(SPREAD, 3), PLAN.resumed(), to_the_end(PACK, 6)],
];

/// Open the board up from the far end, then make for that board.
const FROM_BOTH_ENDS: &[PhaseList] = &[
    &[from_other_end(SPREAD, 2), meet(CONNECT, 6)],
    &[from_other_end(SPREAD.greedy(), 2), meet(CONNECT.greedy(), 6)],
    &[from_other_end(LOOSEN, 3), meet(CONNECT_EXPLORING, 7)],
    &[from_other_end(SPREAD, 2), meet(OVERLAP, 6)],
    &[from_other_end(OPEN_ON_THE_WAY, 3), meet(APPROACH, 7)],
    &[
        from_other_end(OPEN_IN_PLACE, 3),
        meet(CONNECT_BY_ACCESS, 3),
        meet(CONNECT_BY_ACCESS, 3).opposite().resumed(),
    ],
];

const PLAN: Phase = Phase { role: Role::Plan, ..from_other_end(REMOVE, 2) };

/// For the planner: get boxes off the board.
const REMOVE: Strategy = Strategy {
    cell: &[Boxes, Unmoved, Regions],
    order: &[Boxes, Regions, Unmoved, Cuts, Crowding],
    advisors: &[Improve(Unmoved), Improve(Regions)],
};

/// Follow the plan, and keep the floor connected.
const PACK: Strategy = Strategy {
    cell: &[Unpacked, Regions, OutOfPlan],
    order: &[Unpacked, Regions, Cuts, OutOfPlan, Hotspots, Crowding],
    advisors: &[
        Improve(Unpacked),
        Improve(Regions),
        Improve(Cuts),
        Improve(OutOfPlan),
        Improve(Hotspots),
        Opener,
        Explorer,
    ],
};

const PACK_OPENLY: Strategy = Strategy {
    cell: &[Unpacked, Regions],
    order: &[Unpacked, Regions, Contacts, OutOfPlan, Crowding],
    advisors: &[
        Improve(Unpacked),
        Improve(Regions),
        Improve(Contacts),
        Improve(OutOfPlan),
        Opener,
        Explorer,
        Access,
    ],
};

const PACK_OUT_OF_PLAN_FIRST: Strategy =
    Strategy { order: &[Unpacked, OutOfPlan, Regions, Cuts, Hotspots, Crowding], ..PACK };

/// Move the boxes off the squares where they start, and join up the floor.
const SPREAD: Strategy = Strategy {
    cell: &[Regions, Unmoved],
    order: &[Regions, Unmoved, Cuts, Crowding],
    advisors: &[Improve(Regions), Improve(Unmoved), Greedy],
};

/// Move the boxes away from the walls and from each other.
const LOOSEN: Strategy = Strategy {
    cell: &[Regions, Contacts],
    order: &[Regions, Contacts, Crowding],
    advisors: &[Improve(Regions), Improve(Contacts), Greedy],
};

const OPEN_ON_THE_WAY: Strategy = Strategy {
    cell: &[Regions],
    order: &[Regions, Contacts, Distance],
    advisors: &[Improve(Regions), Greedy, Access],
};

const OPEN_IN_PLACE: Strategy =
    Strategy { order: &[Regions, Misplaced, Contacts], ..CONNECT_BY_ACCESS };

/// Join up the floor first, then make for the board aimed at.
const CONNECT: Strategy = Strategy {
    cell: &[Regions, Misplaced],
    order: &[Regions, Misplaced, Distance],
    advisors: &[Greedy, Improve(Misplaced), Improve(Distance)],
};

const CONNECT_EXPLORING: Strategy =
    Strategy { advisors: &[Greedy, Improve(Misplaced), Improve(Distance), Explorer], ..CONNECT };

const CONNECT_BY_ACCESS: Strategy =
    Strategy { advisors: &[Greedy, Improve(Misplaced), Access], ..CONNECT };

/// Put as many boxes as possible where the board aimed at has them.
const OVERLAP: Strategy = Strategy {
    cell: &[Misplaced],
    order: &[Misplaced, Distance, Regions],
    advisors: &[Greedy, Improve(Regions), Access, FollowUp],
};

/// Bring the boxes nearer to the board aimed at.
const APPROACH: Strategy = Strategy {
    cell: &[Regions, Distance],
    order: &[Regions, Distance, Contacts],
    advisors: &[Greedy, Improve(Distance), Novelty],
};

const fn to_the_end(strategy: Strategy, length: u64) -> Phase {
    Phase { role: Role::ToTheEnd, strategy, length, is_opposite: false, resumes: false }
}

/// A phase from the other end, which leaves a board for a later phase to aim at.
const fn from_other_end(strategy: Strategy, length: u64) -> Phase {
    to_the_end(strategy, length).opposite()
}

const fn meet(strategy: Strategy, length: u64) -> Phase {
    Phase { role: Role::Meet, ..to_the_end(strategy, length) }
}

impl Phase {
    const fn opposite(self) -> Self {
        Self { is_opposite: true, ..self }
    }

    const fn resumed(self) -> Self {
        Self { resumes: true, ..self }
    }
}

impl Strategy {
    const fn greedy(self) -> Self {
        Self { advisors: &[], ..self }
    }
}
