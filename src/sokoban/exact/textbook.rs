//! Breadth-first, depth-first, A* and IDA* search as a course teaches them: a node is one step of
//! the player, and the only pruning is of pushes that leave a box with no way to a goal.
//!
//! Here IDA* remembers the positions of its current round. Without that it would try every walk
//! between two pushes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Lease, Limit};
use crate::grid::Direction;
use crate::search::{Algorithm, Objective, Request, Workload};
use crate::sokoban::Board;
use crate::sokoban::lint::Floor;

/// What a state costs beyond its boxes: a node, and entries in a map and a queue that may be
/// half way through growing.
const STATE_BYTES: usize = 256;

/// How a search ended within its budget.
pub(crate) enum Ending {
    Solved {
        steps: Vec<Direction>,
        lower_bound: Option<usize>,
    },
    /// All of so many positions were tried, which proves that there is no solution.
    Exhausted {
        positions: usize,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    player: usize,
    /// In order, so that equal positions are equal.
    boxes: Rc<[u32]>,
    /// A level that starts solved needs a push, so its start differs from its end.
    has_pushed: bool,
    /// The direction of the box line that the last step was in, if box lines count.
    line: Option<Direction>,
}

struct Node {
    state: State,
    /// The objective's metric, then its tie-break.
    cost: [u32; 2],
    came_by: Option<(usize, Direction)>,
}

struct Search<'a> {
    floor: &'a Floor,
    request: &'a Request,
    pushes_to_goal: Vec<u32>,
    nodes: Vec<Node>,
    best: FxHashMap<State, usize>,
    frontier: BinaryHeap<(Reverse<[u32; 2]>, usize)>,
    lease: Lease,
    /// The most that IDA* allows a node's cost and estimate to be in this round.
    bound: u32,
    /// The least of those that was over the bound.
    next_bound: Option<u32>,
    work: &'a mut Workload,
}

pub(crate) fn solve(
    board: &Board,
    request: &Request,
    budget: &Budget,
    work: &mut Workload,
) -> Result<Ending, Limit> {
    let floor = Floor::new(board, &[]);
    let mut search = Search {
        floor: &floor,
        request,
        pushes_to_goal: pushes_to_goal(&floor),
        nodes: Vec::new(),
        best: FxHashMap::default(),
        frontier: BinaryHeap::new(),
        lease: budget.memory().lease(),
        bound: 0,
        next_bound: None,
        work,
    };
    let end = loop {
        match (search.run(budget)?, search.next_bound.take()) {
            (Some(end), _) => break end,
            (None, Some(bound)) => search.deepen(bound),
            (None, None) => return Ok(Ending::Exhausted { positions: search.best.len() }),
        }
    };
    let is_shortest = request.algorithm != Algorithm::DepthFirst;
    let lower_bound = is_shortest.then_some(search.nodes[end].cost[0] as usize);
    Ok(Ending::Solved { steps: search.steps_to(end), lower_bound })
}

impl Search<'_> {
    fn deepen(&mut self, bound: u32) {
        self.bound = bound;
        self.nodes = Vec::new();
        self.best = FxHashMap::default();
        self.lease.set(0);
    }

    fn run(&mut self, budget: &Budget) -> Result<Option<usize>, Limit> {
        let boxes = self.floor.boxes.iter().map(|&square| square as u32).collect();
        let mut state = State { player: self.floor.player, boxes, has_pushed: false, line: None };
        state.has_pushed = !self.all_placed(&state);
        self.add(Node { state, cost: [0; 2], came_by: None })?;
        while let Some((_, index)) = self.frontier.pop() {
            let state = &self.nodes[index].state;
            // A cheaper node for this state has been found since this one was queued.
            if self.best[state] != index {
                continue;
            }
            budget.spend(1)?;
            if state.has_pushed && self.all_placed(state) {
                return Ok(Some(index));
            }
            self.work.expanded += 1;
            for direction in Direction::ALL {
                self.child(index, direction).map_or(Ok(()), |child| self.add(child))?;
            }
        }
        Ok(None)
    }

    fn all_placed(&self, state: &State) -> bool {
        state.boxes.iter().all(|&square| self.floor.is_goal(square as usize))
    }

    fn child(&self, parent: usize, direction: Direction) -> Option<Node> {
        let Node { state, cost, .. } = &self.nodes[parent];
        let player = self.floor.step(state.player, direction as usize);
        if !self.floor.is_inside(player) {
            return None;
        }
        let mut state = State { player, ..state.clone() };
        let pushed = state.boxes.binary_search(&(player as u32)).ok();
        if let Some(pushed) = pushed {
            let to = self.floor.step(player, direction as usize);
            if state.boxes.contains(&(to as u32)) || !self.floor.survives(to, direction as usize) {
                return None;
            }
            let boxes = Rc::make_mut(&mut state.boxes);
            boxes[pushed] = to as u32;
            boxes.sort();
            state.has_pushed = true;
        }
        let pushes = u32::from(pushed.is_some());
        let cost = match self.request.objective {
            Objective::Moves => [cost[0] + 1, cost[1] + pushes],
            Objective::Pushes => [cost[0] + pushes, cost[1] + 1],
            Objective::BoxLines => {
                let before = std::mem::replace(&mut state.line, pushed.map(|_| direction));
                [cost[0] + u32::from(pushed.is_some() && before != state.line), cost[1] + 1]
            }
        };
        Some(Node { state, cost, came_by: Some((parent, direction)) })
    }

    fn add(&mut self, node: Node) -> Result<(), Limit> {
        let depth_first = self.request.algorithm == Algorithm::DepthFirst;
        let known = self.best.get(&node.state);
        if known.is_some_and(|&known| depth_first || self.nodes[known].cost <= node.cost) {
            return Ok(());
        }
        if self.request.algorithm == Algorithm::IdaStar {
            let total = node.cost[0] + self.estimates(&node.state)[0];
            if total > self.bound {
                self.next_bound = Some(self.next_bound.map_or(total, |bound| bound.min(total)));
                return Ok(());
            }
        }
        // A step without a push shares its parent's boxes, which are already paid for.
        let owns_boxes = Rc::strong_count(&node.state.boxes) == 1;
        self.lease.grow(STATE_BYTES + usize::from(owns_boxes) * size_of_val(&*node.state.boxes))?;
        // Among equals the newest comes first, so one priority for all makes a stack.
        let priority = match self.request.algorithm {
            Algorithm::DepthFirst | Algorithm::IdaStar => [0; 2],
            Algorithm::AStar => {
                let to_go = self.estimates(&node.state);
                [0, 1].map(|index| node.cost[index] + to_go[index])
            }
            _ => node.cost,
        };
        self.frontier.push((Reverse(priority), self.nodes.len()));
        self.work.count_enqueued(self.frontier.len());
        self.best.insert(node.state.clone(), self.nodes.len());
        self.nodes.push(node);
        Ok(())
    }

    /// The pushes that the boxes would need if each had the level to itself. That bounds both
    /// parts of the cost, except that box lines are bounded by the boxes that need a new one.
    fn estimates(&self, state: &State) -> [u32; 2] {
        let pushes = state.boxes.iter().map(|&square| self.pushes_to_goal[square as usize]).sum();
        if self.request.objective != Objective::BoxLines {
            return [pushes; 2];
        }
        let in_hand = state.line.map(|direction| self.floor.step(state.player, direction as usize));
        let needs_line = |&square: &usize| !self.floor.is_goal(square) && Some(square) != in_hand;
        [
            state.boxes.iter().map(|&square| square as usize).filter(needs_line).count() as u32,
            pushes,
        ]
    }

    fn steps_to(&self, end: usize) -> Vec<Direction> {
        let back = |&(parent, _): &(usize, Direction)| self.nodes[parent].came_by;
        let trail = std::iter::successors(self.nodes[end].came_by, back);
        let mut steps: Vec<Direction> = trail.map(|(_, direction)| direction).collect();
        steps.reverse();
        steps
    }
}

/// The fewest pushes from each square to the nearest goal; 0 where there is no way.
fn pushes_to_goal(floor: &Floor) -> Vec<u32> {
    // A node of the floor is a square with the player on one of its four sides.
    let mut seen = vec![false; 4 * floor.size()];
    let mut pushes = vec![None; floor.size()];
    let ends = floor.goals.iter().flat_map(|&goal| floor.nodes_on(goal));
    let mut queue: VecDeque<(usize, u32)> = ends.map(|node| (node, 0)).collect();
    while let Some((node, count)) = queue.pop_front() {
        if !std::mem::replace(&mut seen[node], true) {
            pushes[node / 4].get_or_insert(count);
            queue.extend(floor.pulls(node).map(|earlier| (earlier, count + 1)));
        }
    }
    pushes.into_iter().map(Option::unwrap_or_default).collect()
}
