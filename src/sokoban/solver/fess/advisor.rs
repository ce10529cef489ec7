//! Advisors. Each names at most one move from a position, and that move costs nothing.

use super::super::feature::{Kind, Values};
use super::super::recipe::Strategy;
use super::{Child, Gauge};
use crate::budget::Limit;
use crate::sokoban::engine::{Bits, Position, Spot};

/// How many of an advisor's favourites may turn out dead before it gives up.
const TRIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Advisor {
    /// The best move that improves a feature.
    Improve(Kind),
    /// The best move, if it improves the score.
    Greedy,
    /// When nothing can be packed, sends the box nearest the next square of the plan away.
    Opener,
    /// The best move that can be taken back and lets the player move another box in a new way.
    Explorer,
    /// The best move that puts a box where this cell has never had one.
    Novelty,
    Access,
    FollowUp,
    Pairs,
}

/// The advisors' working memory.
#[derive(Default)]
pub(super) struct Counsel<const N: usize> {
    /// Children by index, each with the advisor's key: the lower the better.
    favourites: Vec<(u64, usize)>,
    named: Vec<usize>,
    /// By cell.
    visited: Vec<Bits<N>>,
    walked: Vec<Bits<N>>,
    pairs: Vec<Vec<Bits<N>>>,
}

impl<const N: usize> Gauge<N> {
    /// The children that the strategy's advisors name.
    #[allow(clippy::too_many_arguments)]
    pub(super) fn advise(
        &mut self,
        strategy: &Strategy,
        parent: &Position<N>,
        position: &Position<N>,
        reach: &Bits<N>,
        values: &Values,
        cell: u32,
        work: &mut u64,
        mut is_viable: impl FnMut(&Bits<N>, &Bits<N>, Spot, &mut u64) -> Result<bool, Limit>,
    ) -> Result<impl Iterator<Item = &Child>, Limit> {
        self.counsel.named.clear();
        if self.children.len() <= 2 {
            self.counsel
                .named
                .extend((0..self.children.len()).min_by_key(|&index| self.children[index].score));
        }
        for &advisor in strategy.advisors {
            self.counsel.favourites.clear();
            self.shortlist(advisor, strategy, parent, position, reach, values, cell, work);
            for _ in 0..super::super::tune(3, TRIES as i64) {
                let Some(index) = self.counsel.take_favourite() else { break };
                if self.counsel.named.contains(&index) {
                    break;
                }
                let Child { from, to, side, .. } = self.children[index];
                let boxes = position.boxes.without(from.into()).with(to.into());
                let after = self.maze().reach(&boxes, self.maze().beside(to.into(), side.into()));
                *work += 4;
                if is_viable(&boxes, &after, to.into(), work)? {
                    self.counsel.named.push(index);
                    break;
                }
            }
        }
        Ok(self.counsel.named.iter().map(|&index| &self.children[index]))
    }

    #[allow(clippy::too_many_arguments)]
    fn shortlist(
        &mut self,
        advisor: Advisor,
        strategy: &Strategy,
        parent: &Position<N>,
        position: &Position<N>,
        reach: &Bits<N>,
        values: &Values,
        cell: u32,
        work: &mut u64,
    ) {
        let keeps = |child: &Child, kind| child.values[kind] <= values[kind];
        let children =
            self.children.iter().enumerate().filter(|(_, child)| keeps(child, Kind::Unpacked));
        let by_score = |(index, child): (usize, &Child)| (child.score, index);
        let favourites = &mut self.counsel.favourites;
        match advisor {
            Advisor::Improve(kind) => favourites.extend(
                children.filter(|(_, child)| child.values[kind] < values[kind]).map(by_score),
            ),
            Advisor::Greedy => {
                let score = values.packed(strategy.order);
                favourites.extend(
                    children
                        .filter(|(_, child)| child.values.packed(strategy.order) < score)
                        .map(by_score),
                );
            }
            Advisor::Novelty => {
                let visited = &mut self.counsel.visited;
                visited.resize(visited.len().max(cell as usize + 1), Bits::EMPTY);
                visited[cell as usize] |= position.boxes;
                favourites.extend(
                    children
                        .filter(|(_, child)| !visited[cell as usize].contains(child.to.into()))
                        .map(by_score),
                );
            }
            Advisor::Opener => {
                let Some(plan) = &self.plan else { return };
                if self
                    .children
                    .iter()
                    .any(|child| child.values[Kind::Unpacked] < values[Kind::Unpacked])
                {
                    return;
                }
                let walks = plan.walks_to_next(&position.boxes);
                let walk = |spot: u16| u64::from(walks[usize::from(spot)]);
                let harmless = children.filter(|(_, child)| {
                    keeps(child, Kind::Regions)
                        && keeps(child, Kind::Cuts)
                        && walk(child.to) > walk(child.from)
                });
                favourites.extend(harmless.map(|(index, child)| {
                    (walk(child.from) << 16 | (0xffff - walk(child.to)), index)
                }));
            }
            Advisor::Pairs => {
                let pairs = &mut self.counsel.pairs;
                pairs.resize(pairs.len().max(cell as usize + 1), Vec::new());
                let pairs = &mut pairs[cell as usize];
                pairs.resize(self.level.maze.spots(), Bits::EMPTY);
                for b in position.boxes {
                    pairs[b] |= position.boxes;
                }
                favourites.extend(
                    children
                        .filter(|(_, child)| {
                            !position
                                .boxes
                                .without(child.from.into())
                                .is_within(&pairs[usize::from(child.to)])
                        })
                        .map(by_score),
                );
            }
            Advisor::FollowUp => {
                let (maze, live) = (&self.level.maze, &self.level.course(self.way).distances.live);
                let before = maze.movable(
                    self.way,
                    &parent.boxes,
                    &maze.reach(&parent.boxes, parent.player),
                    live,
                );
                let now = maze.movable(self.way, &position.boxes, reach, live);
                let new =
                    (0..4).fold(Bits::EMPTY, |all, s| all | (now[s] - before[s])) & parent.boxes;
                *work += 3;
                favourites.extend(
                    children.filter(|(_, child)| new.contains(child.from.into())).map(by_score),
                );
            }
            Advisor::Access => {
                let (maze, walked) = (&self.level.maze, &mut self.counsel.walked);
                walked.resize(walked.len().max(cell as usize + 1), Bits::EMPTY);
                let walked = &mut walked[cell as usize];
                *walked |= *reach;
                let mut first = 0;
                for group in self.children.chunk_by(|a, b| a.from == b.from) {
                    let (from, start) = (usize::from(group[0].from), first);
                    first += group.len();
                    let others = position.boxes.without(from);
                    if (maze.around(&Bits::single(from)).with(from) & (maze.floor - others))
                        .is_within(&(*reach | *walked & Bits::single(from)))
                    {
                        continue;
                    }
                    *work += 1;
                    if maze.flood(reach.with(from), &(maze.floor - others)).is_within(walked) {
                        continue;
                    }
                    let Some((index, child)) = group
                        .iter()
                        .enumerate()
                        .filter(|(_, c)| keeps(c, Kind::Unpacked))
                        .min_by_key(|(_, child)| child.score)
                    else {
                        continue;
                    };
                    *work += 2;
                    if !maze
                        .reach(
                            &others.with(child.to.into()),
                            maze.beside(child.to.into(), child.side.into()),
                        )
                        .is_within(walked)
                    {
                        favourites.push((child.score, start + index));
                    }
                }
            }
            Advisor::Explorer => self.explore(position, reach, values, work),
        }
    }

    fn explore(
        &mut self,
        position: &Position<N>,
        reach: &Bits<N>,
        values: &Values,
        work: &mut u64,
    ) {
        let (maze, live) = (&self.level.maze, &self.level.course(self.way).distances.live);
        let before = maze.movable(self.way, &position.boxes, reach, live);
        let gains = |boxes: &Bits<N>, reach: &Bits<N>, others: &Bits<N>| {
            maze.movable(self.way, boxes, reach, live)
                .iter()
                .zip(&before)
                .any(|(now, before)| (*now - *before).meets(others))
        };
        let mut first = 0;
        for group in self.children.chunk_by(|a, b| a.from == b.from) {
            let (from, start) = (usize::from(group[0].from), first);
            first += group.len();
            let others = position.boxes.without(from);
            *work += 1;
            if !gains(&others, &maze.flood(reach.with(from), &(maze.floor - others)), &others) {
                continue;
            }
            let side = (0..4)
                .find(|&side| reach.contains(maze.beside(from, side)))
                .expect("the box is movable");
            self.yard.toggle(from);
            let returns: Bits<N> = self
                .yard
                .landings(self.way.opposite(), from, side, live)
                .iter()
                .map(|at| at.spot)
                .collect();
            self.yard.toggle(from);
            *work += 4 + returns.count() as u64 / 4;
            let usable = |(_, child): &(usize, &Child)| {
                returns.contains(child.to.into())
                    && child.values[Kind::Unpacked] <= values[Kind::Unpacked]
            };
            let Some((index, child)) =
                group.iter().enumerate().filter(usable).min_by_key(|(_, child)| child.score)
            else {
                continue;
            };
            let boxes = others.with(child.to.into());
            if gains(
                &boxes,
                &maze.reach(&boxes, maze.beside(child.to.into(), child.side.into())),
                &others,
            ) {
                self.counsel.favourites.push((child.score, start + index));
            }
        }
    }
}

impl<const N: usize> Counsel<N> {
    fn take_favourite(&mut self) -> Option<usize> {
        let best = (0..self.favourites.len()).min_by_key(|&place| self.favourites[place])?;
        Some(self.favourites.swap_remove(best).1)
    }
}
