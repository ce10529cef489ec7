//! Decides what each step of the optimizer does, on what scale and at what prices.
//!
//! No setting suits every level, so most are drawn afresh for each step. Many small searches gain
//! more than a few large ones, and the lists below are weighted accordingly.

use super::neighbourhood::{MOST_CHOSEN, Neighbourhood};
use super::prices::Prices;
use super::{beam, replan};
use crate::random::Random;
use crate::search::Objective;

/// What one move, push or box line costs at a guide's prices.
const UNIT: u64 = 8;

/// The most that full heat adds to the price of a box line, in moves and in box lines.
const MOVE_NOISE: f64 = 4.0;
const BOX_LINE_NOISE: f64 = 0.8;

/// What it adds to the price of a push, in moves. Needless pushes are easier to find and undo than
/// needless walks, and take their walks with them.
const SURCHARGE: f64 = 1.5;

/// The noise while pushes are the aim, in moves. It never outweighs a push, but it keeps the order
/// of the pushes drifting, and with it what a few boxes can gain.
const DRIFT: u64 = 60;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Rearrange,
    Beam,
    Replan,
    Vicinity,
}

const OPERATORS: [Operator; 4] =
    [Operator::Rearrange, Operator::Beam, Operator::Replan, Operator::Vicinity];

/// The state of the annealing.
#[derive(Clone, Copy)]
pub(super) struct Weather {
    pub(super) objective: Objective,
    /// The score to work on: the objective's own, or moves once that is as low as it can be.
    pub(super) aim: Objective,
    pub(super) heat: f64,
    /// Searches are so many times their usual size.
    pub(super) scale: usize,
}

/// How much of its share of the nodes each operator has had.
#[derive(Default)]
pub(super) struct Shares([f64; 4]);

impl Shares {
    /// The operator that is furthest behind.
    pub(super) fn pick(&self, weather: &Weather) -> Operator {
        let due = OPERATORS.into_iter().filter(|&operator| weather.share(operator) > 0.0);
        let behind = due.min_by(|&a, &b| self.0[a as usize].total_cmp(&self.0[b as usize]));
        behind.expect("some operator has a share")
    }

    pub(super) fn record(&mut self, weather: &Weather, operator: Operator, nodes: u64) {
        let had = self.0[operator as usize];
        // One that had no share for a while does not catch up on it afterwards.
        self.0.iter_mut().for_each(|other| *other = (*other - had).max(0.0));
        self.0[operator as usize] = nodes as f64 / weather.share(operator);
    }
}

impl Weather {
    /// In hundredths of the nodes. A* ignores walks, and so is of use only for pushes.
    fn share(&self, operator: Operator) -> f64 {
        let shares = match self.aim {
            Objective::Pushes => [5.0, 10.0, 50.0, 35.0],
            Objective::Moves | Objective::BoxLines => [8.0, 92.0, 0.0, 0.0],
        };
        shares[operator as usize]
    }

    /// The prices by which a step is judged, and those that guide a beam search.
    ///
    /// Heat adds noise, so that the cheapest plan for a part is not always the same one.
    pub(super) fn prices(&self, random: &mut Random) -> (Prices, Prices) {
        let seed = random.next() | 1;
        let warm = |units: f64| (self.heat * units * UNIT as f64) as u64;
        let mut prices = Prices { seed, ..Prices::of(self.objective) };
        let mut guide = Prices { seed, ..Prices::default() };
        match self.aim {
            Objective::Moves => {
                (guide.walk, guide.push, guide.noise) = (UNIT, UNIT, warm(MOVE_NOISE));
                guide.push += warm(SURCHARGE);
                prices.noise = prices.walk / UNIT * guide.noise;
                prices.push += prices.walk / UNIT * warm(SURCHARGE);
                // A score that must not rise weighs more in the guide too.
                match self.objective {
                    Objective::Moves => {}
                    Objective::Pushes => guide.push += 4 * UNIT,
                    Objective::BoxLines => guide.box_line = 8 * UNIT,
                }
            }
            Objective::Pushes => {
                (guide.walk, guide.push) = (random.pick(&[0, 1]), UNIT);
                prices.noise = prices.walk * DRIFT;
            }
            Objective::BoxLines => {
                (guide.walk, guide.push, guide.box_line) = (1, 3, 4 * UNIT);
                guide.noise = warm(4.0 * BOX_LINE_NOISE);
                prices.noise = prices.box_line / guide.box_line * guide.noise;
            }
        }
        (prices, guide)
    }

    pub(super) fn beam(&self, guide: Prices, random: &mut Random) -> (Neighbourhood, beam::Plan) {
        let neighbourhood = Neighbourhood {
            pushes: random.pick(&[30, 60, 120, 240, 500]),
            boxes: random.pick(&[1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 5, 8, 14]),
            bystanders: random.pick(&[0, 0, 0, 2]),
        };
        let widths =
            if self.aim == Objective::Moves { [4, 10, 10, 30, 30] } else { [4, 4, 10, 10, 20] };
        let walk = guide.walk as i32;
        let plan = beam::Plan {
            width: random.pick(&widths) * self.scale,
            guide,
            push: guide.push as i32 * random.pick(&[8, 10, 12, 16]) / 8,
            step_back: walk * random.pick(&[0, 1, 2]) / 2,
            visit: walk * random.pick(&[0, 2, 5]),
            step_on: walk * random.pick(&[1, 2]) / 2,
        };
        (neighbourhood, plan)
    }

    /// The more boxes are chosen, the shorter the stretch that A* can get through.
    pub(super) fn replan(&self, random: &mut Random) -> (Neighbourhood, replan::Plan) {
        let boxes = random.pick(&[1, 1, 2, 2, 3, 3, 5, MOST_CHOSEN, MOST_CHOSEN]);
        let pushes = match boxes {
            1 => 1500,
            MOST_CHOSEN => random.pick(&[12, 24, 48, 96]),
            _ => random.pick(&[60, 60, 120, 120, 240, 480, 960]),
        };
        let nodes = random.pick(&[300, 600, 1500]) * self.scale;
        let plan = replan::Plan { nodes, most_differing: None, greed: random.pick(&[0, 4]) };
        (Neighbourhood { pushes, boxes, bystanders: random.pick(&[0, 0, 0, 0, 0, 2]) }, plan)
    }

    pub(super) fn vicinity(&self, random: &mut Random) -> (Neighbourhood, replan::Plan) {
        let pushes = random.pick(&[50, 100, 200, 400, 800]);
        let bystanders = random.pick(&[0, MOST_CHOSEN]);
        let nodes = random.pick(&[2500, 5000, 10_000]) * self.scale;
        // Two boxes at once need so many nodes that they pay only in a long run.
        let most_differing = Some(random.pick(&[1, 1, self.scale.min(2)]));
        let plan = replan::Plan { nodes, most_differing, greed: 0 };
        (Neighbourhood { pushes, boxes: MOST_CHOSEN, bystanders }, plan)
    }
}
