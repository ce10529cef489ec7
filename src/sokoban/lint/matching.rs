//! Finds boxes that outnumber the goals they can reach (Hall's condition).
//!
//! Listing each box's goals would be quadratic. The pushes are condensed to their strongly
//! connected components instead (Kosaraju), and augmenting paths run through those.

use super::Floor;
use crate::diagnostic::{Code, Finding};

const NONE: usize = usize::MAX;

/// More boxes than this are hard to take in, so the goals' view of the shortage is tried too.
const FEW: usize = 4;

pub(super) fn unmatched(floor: &Floor) -> Option<Finding> {
    let (component, count) = components(floor);
    let mut links = Vec::new();
    for node in floor.inside().iter().flat_map(|&square| floor.nodes_on(square)) {
        let onward = floor.pushes(node).map(|next| (component[node], component[next]));
        links.extend(onward.filter(|(from, to)| from != to));
    }
    let boxes = floor.boxes.iter().enumerate().map(|(n, &at)| (n, component[floor.start(at)]));
    let goals = floor.goals.iter().enumerate();
    let goals = goals.flat_map(|(n, &at)| floor.nodes_on(at).map(move |node| (n, node)));
    let boxes: Vec<_> = boxes.collect();
    let goals: Vec<_> = goals.map(|(n, node)| (n, component[node])).collect();
    let cells = |all: &[usize], some: &[usize]| {
        floor.cells(&some.iter().map(|&n| all[n]).collect::<Vec<_>>())
    };

    let (crowd, room) = Matcher::new(count, links.clone(), &boxes, &goals).shortage()?;
    if crowd.len() > FEW
        && let Some((wanting, supply)) =
            Matcher::new(count, flipped(&links), &goals, &boxes).shortage()
        && 2 * wanting.len() <= crowd.len()
    {
        let message = format!(
            "only {} can reach these {} goals: move one of them, or open a way for another box",
            if supply.len() == 1 { "one box".into() } else { format!("{} boxes", supply.len()) },
            wanting.len(),
        );
        let mut finding =
            Finding::new(Code::UnmatchedBoxes, cells(&floor.goals, &wanting), message);
        let note = |cell| (cell, "a box that can reach them".into());
        finding.related = cells(&floor.boxes, &supply).into_iter().map(note).collect();
        return Some(finding);
    }
    let message = format!(
        "these {} boxes can reach only {} between them: move one of them, or bring another goal \
         within reach",
        crowd.len(),
        if room.len() == 1 { "one goal".into() } else { format!("{} goals", room.len()) },
    );
    let mut finding = Finding::new(Code::UnmatchedBoxes, cells(&floor.boxes, &crowd), message);
    let note = |cell| (cell, "a goal that they can reach".into());
    finding.related = cells(&floor.goals, &room).into_iter().map(note).collect();
    Some(finding)
}

/// The component of each node, and how many there are.
fn components(floor: &Floor) -> (Vec<usize>, usize) {
    let mut seen = vec![false; 4 * floor.size()];
    let mut finished = Vec::new();
    let nodes = floor.inside().iter().flat_map(|&square| floor.nodes_on(square));
    let mut stack: Vec<(usize, bool)> = nodes.map(|node| (node, false)).collect();
    while let Some((node, leaving)) = stack.pop() {
        if leaving {
            finished.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(floor.pushes(node).filter(|&next| !seen[next]).map(|next| (next, false)));
        }
    }
    let (mut component, mut count) = (vec![NONE; seen.len()], 0);
    let mut members = Vec::new();
    for &root in finished.iter().rev() {
        if component[root] != NONE {
            continue;
        }
        members.push(root);
        while let Some(node) = members.pop() {
            component[node] = count;
            members.extend(floor.pulls(node).filter(|&next| component[next] == NONE));
        }
        count += 1;
    }
    (component, count)
}

fn flipped(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    pairs.iter().map(|&(first, second)| (second, first)).collect()
}

/// The second halves of some pairs, grouped by the first.
struct Lists {
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Lists {
    fn new(count: usize, mut pairs: Vec<(usize, usize)>) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        let mut starts = vec![0; count + 1];
        pairs.iter().for_each(|&(list, _)| starts[list + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        Self { starts, items: pairs.into_iter().map(|(_, item)| item).collect() }
    }

    fn of(&self, list: usize) -> &[usize] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}

/// Gives each seeker a prize of its own, in a component that it can reach.
struct Matcher {
    links: Lists,
    homes: Lists,
    prizes: Lists,
    owner: Vec<usize>,
    prize_of: Vec<usize>,
    /// How many of each component's prizes are known to be taken.
    taken: Vec<usize>,
    /// The last search to have visited each component, and each prize.
    visited: Vec<usize>,
    wanted_in: Vec<usize>,
    wanted_by: Vec<usize>,
    work_left: usize,
}

impl Matcher {
    /// `seekers` and `prizes` pair a number with a component, in order of number.
    fn new(
        components: usize,
        links: Vec<(usize, usize)>,
        seekers: &[(usize, usize)],
        prizes: &[(usize, usize)],
    ) -> Self {
        let count = seekers.last().map_or(0, |&(last, _)| last + 1);
        Self {
            links: Lists::new(components, links),
            homes: Lists::new(count, seekers.to_vec()),
            prizes: Lists::new(components, flipped(prizes)),
            owner: vec![NONE; count],
            prize_of: vec![NONE; count],
            taken: vec![0; components],
            visited: vec![NONE; components],
            wanted_in: vec![NONE; count],
            wanted_by: vec![NONE; count],
            work_left: super::WORK,
        }
    }

    /// Some seekers and the fewer prizes that they can reach. `None` if there are none, or if
    /// finding out would hold up a keystroke.
    fn shortage(mut self) -> Option<(Vec<usize>, Vec<usize>)> {
        for seeker in 0..self.owner.len() {
            if let Err(crowd) = self.place(seeker) {
                let room = crowd[1..].iter().map(|&rival| self.prize_of[rival]).collect();
                return Some((crowd, room));
            }
            if self.work_left == 0 {
                break;
            }
        }
        None
    }

    /// Finds an augmenting path, or else everyone who competes with the newcomer.
    fn place(&mut self, newcomer: usize) -> Result<(), Vec<usize>> {
        let mut crowd = vec![newcomer];
        let mut done = 0;
        while let Some(&seeker) = crowd.get(done) {
            done += 1;
            let mut range = self.homes.of(seeker).to_vec();
            let mut full = Vec::new();
            while let Some(component) = range.pop() {
                self.work_left = self.work_left.saturating_sub(1);
                if std::mem::replace(&mut self.visited[component], newcomer) == newcomer {
                    continue;
                }
                if let Some(prize) = self.free_prize(component) {
                    self.hand_over(prize, seeker);
                    return Ok(());
                }
                full.push(component);
                range.extend(self.links.of(component));
            }
            for &prize in full.iter().flat_map(|&component| self.prizes.of(component)) {
                self.work_left = self.work_left.saturating_sub(1);
                if std::mem::replace(&mut self.wanted_in[prize], newcomer) != newcomer {
                    self.wanted_by[prize] = seeker;
                    crowd.push(self.owner[prize]);
                }
            }
        }
        Err(crowd)
    }

    fn free_prize(&mut self, component: usize) -> Option<usize> {
        let rest = &self.prizes.of(component)[self.taken[component]..];
        let taken = rest.iter().take_while(|&&prize| self.owner[prize] != NONE).count();
        self.taken[component] += taken;
        rest.get(taken).copied()
    }

    fn hand_over(&mut self, mut prize: usize, mut seeker: usize) {
        loop {
            self.owner[prize] = seeker;
            prize = std::mem::replace(&mut self.prize_of[seeker], prize);
            if prize == NONE {
                return;
            }
            seeker = self.wanted_by[prize];
        }
    }
}
