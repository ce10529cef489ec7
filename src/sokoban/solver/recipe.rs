//! The lanes of the portfolio, as data.

use super::feature::Kind;
use super::fess::Advisor;
use super::plan::Peeling;
use crate::sokoban::engine::Way;

/// How one feature-space search is steered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    /// The features that name a cell.
    pub(super) cell: &'static [Kind],
    /// The features that rank positions, the weightiest first.
    pub(super) order: &'static [Kind],
    pub(super) advisors: &'static [Advisor],
}

/// One search of a campaign.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) way: Way,
    pub(super) strategy: Strategy,
    /// Its nodes, in units of the attempt's effort.
    pub(super) length: u64,
    /// Whether it aims at the best board found from the other end, rather than at that end.
    pub(super) aims_at_best: bool,
    /// Whether it starts from the path to the best board found from its own end.
    pub(super) resumes: bool,
    /// Set if it is a relaxed search that makes a plan for the other way.
    pub(super) peeling: Option<Peeling>,
}

fn kind(c: char) -> Kind {
    use Kind::*;
    [Unpacked, Regions, Cuts, Strays, Hotspots, Misplaced, Distance, Unmoved, Crowding, Boxes, Joints]
        ["URCSHMDTWBJ".find(c).unwrap()]
}
fn strategy(text: &str) -> Strategy {
    let p: Vec<&str> = text.split('.').collect();
    let kinds = |t: &str| &*t.chars().map(kind).collect::<Vec<_>>().leak();
    let advisor = |c| match c {
        'g' => Advisor::Greedy,
        'o' => Advisor::Opener,
        'e' => Advisor::Explorer,
        'a' => Advisor::Access,
        'f' => Advisor::FollowUp,
        'p' => Advisor::Pairs,
        'n' => Advisor::Novelty,
        c => Advisor::Improve(kind(c)),
    };
    Strategy {
        cell: kinds(p[0]),
        order: kinds(p[1]),
        advisors: p[2].chars().map(advisor).collect::<Vec<_>>().leak(),
    }
}
pub(super) fn parse(text: &str) -> &'static [Leg] {
    text.split(':')
        .map(|t| {
            let (h, s) = t.split_once('/').unwrap();
            Leg {
                way: if h.starts_with('f') { Way::Push } else { Way::Pull },
                strategy: strategy(s),
                length: h[1..2].parse().unwrap(),
                aims_at_best: h.contains('>'),
                resumes: h.contains('+'),
                peeling: if h.contains('L') {
                    Some(Peeling::Layers)
                } else if h.contains('Q') {
                    Some(Peeling::Sequence)
                } else {
                    None
                },
            }
        })
        .collect::<Vec<_>>()
        .leak()
}
