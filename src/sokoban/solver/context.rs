//! What all searches share about a level: the maze, the tables for each direction of play, and the
//! table in which the two directions meet.

use std::sync::{Arc, OnceLock};

use super::best_board;
use super::feature::HotspotTable;
use super::meeting::{Arrival, MeetingTable};
use crate::budget::{Budget, Limit, Watcher};
use crate::grid::Direction;
use crate::sokoban::Board;
use crate::sokoban::engine::{
    Bits, Distances, Matching, Maze, PlayDirection, Position, Spot, UNREACHABLE,
    is_frozen_off_goal, steps_through,
};

pub(super) struct SearchContext<const N: usize> {
    pub(super) maze: Maze<N>,
    tables: [DirectionTables<N>; 2],
    meeting: MeetingTable,
    watcher: Option<Watcher>,
}

/// One direction of play: from the start to the goals, or from the goals back to the start.
pub(super) struct DirectionTables<const N: usize> {
    pub(super) play: PlayDirection,
    /// Where the boxes start in this direction, and where they must end.
    pub(super) sources: Bits<N>,
    pub(super) targets: Bits<N>,
    /// The positions that a search starts from.
    pub(super) roots: Vec<Position<N>>,
    pub(super) distances: Arc<Distances<N>>,
    hotspots: OnceLock<Arc<HotspotTable<N>>>,
    /// By stance: the distance to the nearest target.
    nearest: Vec<i32>,
}

impl<const N: usize> SearchContext<N> {
    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Self, Limit> {
        let maze = Maze::new(board);
        let tables = [
            DirectionTables::new(&maze, PlayDirection::Push, budget)?,
            DirectionTables::new(&maze, PlayDirection::Pull, budget)?,
        ];
        let meeting = MeetingTable::new(budget.memory());
        for tables in &tables {
            tables.roots.iter().for_each(|root| meeting.add_root(tables.play, root));
        }
        Ok(Self { maze, tables, meeting, watcher: budget.watcher().cloned() })
    }

    pub(super) fn tables(&self, play: PlayDirection) -> &DirectionTables<N> {
        &self.tables[play as usize]
    }

    /// Built when a search first asks.
    pub(super) fn hotspots(
        &self,
        play: PlayDirection,
        budget: &Budget,
    ) -> Result<Arc<HotspotTable<N>>, Limit> {
        let tables = self.tables(play);
        if let Some(table) = tables.hotspots.get() {
            return Ok(table.clone());
        }
        let table = HotspotTable::new(&self.maze, tables, budget)?;
        Ok(tables.hotspots.get_or_init(|| Arc::new(table)).clone())
    }

    /// The recorded path from a position back to a root of this direction.
    pub(super) fn path_to_root(
        &self,
        play: PlayDirection,
        position: &Position<N>,
    ) -> Option<Vec<Position<N>>> {
        self.meeting
            .path_to_root(position)
            .filter(|path| path.last().is_some_and(|end| self.tables(play).roots.contains(end)))
    }

    /// Records that a search got from `parent` to `position`. If the other direction has been
    /// there, the level is solved, and `path` is asked for the search's way back to its root.
    pub(super) fn arrive(
        &self,
        play: PlayDirection,
        parent: &Position<N>,
        position: &Position<N>,
        path: impl Fn() -> Vec<Position<N>>,
    ) -> Option<Vec<Direction>> {
        if let (Some(watcher), PlayDirection::Push) = (&self.watcher, play) {
            best_board::report(watcher, &self.maze, position, || self.whole_path(play, path()));
        }
        if self.is_end(play, position) {
            return self.join(play, path(), vec![*position]);
        }
        match self.meeting.visit(play, parent, position) {
            Arrival::Met => self.join(play, path(), self.path_to_root(play.opposite(), position)?),
            Arrival::Alone => None,
            Arrival::Orphaned => {
                self.record_again(play, &path());
                None
            }
        }
    }

    /// Records a search's own path, of which the meeting table has forgotten a part.
    fn record_again(&self, play: PlayDirection, path: &[Position<N>]) {
        if let Some(root) = path.last().filter(|end| self.tables(play).roots.contains(end)) {
            self.meeting.add_root(play, root);
        }
        for pair in path.windows(2).rev() {
            if self.meeting.visit(play, &pair[1], &pair[0]) != Arrival::Alone {
                return;
            }
        }
    }

    /// Whether the position is a root of the other direction. The meeting table is not asked, since
    /// it may have had no room even for the roots, and a search that passed its end unawares would
    /// go on to call the level unsolvable.
    fn is_end(&self, play: PlayDirection, position: &Position<N>) -> bool {
        let tables = self.tables(play);
        // The forward roots of a level that starts solved each have one box off the targets.
        let could_be = position.boxes == tables.targets || tables.sources == tables.targets;
        could_be && self.tables(play.opposite()).roots.contains(position)
    }

    /// The solution from two paths that start at one position and lead to opposite ends.
    fn join(
        &self,
        play: PlayDirection,
        own: Vec<Position<N>>,
        rest: Vec<Position<N>>,
    ) -> Option<Vec<Direction>> {
        let own = self.whole_path(play, own)?;
        let (mut positions, after) =
            if play == PlayDirection::Push { (own, rest) } else { (rest, own) };
        // The roots of a level that starts solved are a push away from its start.
        if self.maze.boxes == self.maze.goals {
            positions.push(self.maze.position(self.maze.boxes, self.maze.player));
        }
        positions.reverse();
        positions.extend(&after[1..]);
        steps_through(&self.maze, &positions)
    }

    /// A search's own path, continued to a root of its direction. A search that resumed an
    /// earlier one has a root of its own, part of the way along.
    fn whole_path(
        &self,
        play: PlayDirection,
        mut own: Vec<Position<N>>,
    ) -> Option<Vec<Position<N>>> {
        let root = own.pop()?;
        if self.tables(play).roots.contains(&root) {
            own.push(root);
        } else {
            own.extend(self.path_to_root(play, &root)?);
        }
        Some(own)
    }
}

impl<const N: usize> DirectionTables<N> {
    fn new(maze: &Maze<N>, play: PlayDirection, budget: &Budget) -> Result<Self, Limit> {
        let distances = Distances::to_the_end(maze, play, budget)?;
        let nearest = |stance| distances.row(stance).iter().copied().min().unwrap_or(UNREACHABLE);
        let (sources, targets, roots) = match play {
            PlayDirection::Push => (maze.boxes, maze.goals, starts(maze)),
            PlayDirection::Pull => (maze.goals, maze.boxes, ends(maze)),
        };
        Ok(Self {
            play,
            sources,
            targets,
            roots,
            nearest: (0..distances.stance_count()).map(nearest).collect(),
            distances: Arc::new(distances),
            hotspots: OnceLock::new(),
        })
    }

    /// A matching that has been through its first position, which alone can take long.
    pub(super) fn first_matching(
        &self,
        distances: &Distances<N>,
        budget: &Budget,
    ) -> Result<Matching, Limit> {
        let mut matching = Matching::new(distances);
        if let Some(root) = self.roots.first() {
            matching.start(distances, root, budget)?;
        }
        Ok(matching)
    }

    /// Whether a box on `spot`, with the player on that side of it, can reach some target and
    /// does not freeze with the `others` while any of that group is off its goal.
    #[inline]
    pub(super) fn may_land(
        &self,
        maze: &Maze<N>,
        others: &Bits<N>,
        spot: Spot,
        side: usize,
    ) -> bool {
        self.nearest[self.distances.stance_from(spot, side)] < UNREACHABLE
            && !(self.play == PlayDirection::Push
                && is_frozen_off_goal(maze, &self.distances.live, others, spot))
    }
}

/// The start; or, since a level that starts solved needs a push, every position one push later.
fn starts<const N: usize>(maze: &Maze<N>) -> Vec<Position<N>> {
    let reach = maze.reach(&maze.boxes, maze.player);
    if maze.boxes != maze.goals {
        return vec![Position::new(maze.boxes, &reach)];
    }
    let movable = maze.movable(PlayDirection::Push, &maze.boxes, &reach, &maze.floor);
    let mut starts = Vec::new();
    for (side, boxes) in movable.into_iter().enumerate() {
        for from in boxes {
            let to = maze.moved(PlayDirection::Push, from, side);
            starts.push(maze.position(maze.boxes.without(from).with(to), from));
        }
    }
    starts
}

/// The solved board, once for each region in which the player might end.
fn ends<const N: usize>(maze: &Maze<N>) -> Vec<Position<N>> {
    maze.regions(maze.floor - maze.goals).map(|region| Position::new(maze.goals, &region)).collect()
}
