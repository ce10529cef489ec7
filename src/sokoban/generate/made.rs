//! Turns a room and a start into a level as an author would draw it.

use super::WORDS;
use super::plan::{Plan, Walls, extent};
use super::room::{Room, Spots};
use super::start::Start;
use crate::budget::Budget;
use crate::diagnostic::Code;
use crate::grid::{Cell, Direction};
use crate::search::{Effort, Objective, Outcome, Request};
use crate::sokoban::difficulty::Difficulty;
use crate::sokoban::engine::{Maze, steps_for_pushes};
use crate::sokoban::{Board, Drawing, Square, design, optimize};

/// About a tenth of a second of the optimizer.
const SHORTENING_NODES: u64 = 50_000;

/// A new level.
#[derive(Clone, Debug)]
pub(crate) struct Made {
    /// For [`Plan::in_walls`] it is the author's drawing, filled. Otherwise it is trimmed: it has
    /// no needless floor, and only the walls that touch the floor.
    pub(crate) drawing: Drawing,
    pub(crate) board: Board,
    /// A solution, which moves every box.
    pub(crate) steps: Vec<Direction>,
    /// No solution has fewer pushes. Unless the boxes are many, `steps` has just so many.
    pub(crate) lower_bound: Option<usize>,
    /// `None` if the aim did not need it, or the budget ran out first.
    pub(crate) difficulty: Option<Difficulty>,
}

impl Made {
    /// The budget is for shortening the solution, and may be spent already.
    pub(super) fn new(plan: &Plan, room: &Room, start: &Start, budget: &Budget) -> Option<Self> {
        let mut maze = plan.frame.clone();
        (maze.floor, maze.goals, maze.boxes) = (room.floor, room.goals, start.boxes);
        maze.player = player(&maze, start)?;
        let steps = steps_for_pushes(&maze, start.pushes.iter().copied())?;
        let mut drawing = draw(&maze, plan.blank.clone());
        let (steps, bound) = shortened(&Board::new(&drawing).ok()?, steps, budget);
        if !matches!(plan.walls, Walls::Fixed) {
            drawing = outlined(&cropped(&without_needless_floor(drawing, &steps)?));
        }
        let lower_bound = start.is_shortest.then_some(start.pushes.len()).or(bound);
        Some(Self {
            board: Board::new(&drawing).ok()?,
            drawing,
            steps,
            lower_bound,
            difficulty: None,
        })
    }
}

/// A solution with no more pushes and perhaps fewer moves, and a lower bound on the pushes.
fn shortened(
    board: &Board,
    steps: Vec<Direction>,
    budget: &Budget,
) -> (Vec<Direction>, Option<usize>) {
    let request = Request {
        objective: Objective::Pushes,
        effort: Some(Effort::Optimal),
        ..Request::default()
    };
    let budget = budget.clone().with_nodes(SHORTENING_NODES);
    match budget.spend(0).map(|()| optimize(board, std::slice::from_ref(&steps), &request, &budget))
    {
        Ok(Outcome::Found { steps, lower_bound }) => (steps, lower_bound),
        _ => (steps, None),
    }
}

/// A spot within reach that hides no goal, and does not point out the first push.
fn player(maze: &Maze<WORDS>, start: &Start) -> Option<usize> {
    let &(first_box, _) = start.pushes.first()?;
    let walks = maze.walks_from(&[first_box].into_iter().collect());
    // In a dead end the player would make floor look needed that is not.
    let ways = |spot| maze.around(&[spot].into_iter().collect()) & maze.floor;
    let merit =
        |&spot: &usize| (!maze.goals.contains(spot), ways(spot).count() > 1, walks[spot].min(3));
    start.reach.into_iter().max_by_key(merit)
}

fn draw(maze: &Maze<WORDS>, mut drawing: Drawing) -> Drawing {
    let mut put = |spots: Spots, change: fn(Square) -> Square| {
        for cell in spots.into_iter().map(|spot| maze.cell(spot)) {
            drawing.set(cell, change(drawing.get(cell).unwrap_or(Square::Floor)));
        }
    };
    put(maze.floor, |_| Square::Floor);
    put(maze.goals, |_| Square::Goal);
    put(maze.boxes, Square::with_box);
    put(Spots::single(maze.player), Square::with_player);
    drawing
}

/// Walls up what the `unused-floor` hint would point at. The solution does not go there, and a
/// wall can make no other shorter.
fn without_needless_floor(mut drawing: Drawing, steps: &[Direction]) -> Option<Drawing> {
    loop {
        let board = Board::new(&drawing).ok()?;
        drawing = board.squares().clone();
        let hints = design::hints(&drawing, &board, Some(steps));
        let unused = hints.iter().find(|hint| hint.code() == Code::UnusedFloor);
        // One square at a time, so that the wrong turns which the floor offers mostly stay.
        match unused.and_then(|hint| hint.cells.first()) {
            Some(&cell) => drawing.set(cell, Square::Wall),
            None => return Some(drawing),
        }
    }
}

/// The floor, with one wall round it.
fn cropped(drawing: &Drawing) -> Drawing {
    let (corner, rows, columns) = extent(&drawing.cells_where(|square| square != Square::Wall));
    let mut part = Drawing::filled(columns + 2, rows + 2, Square::Wall);
    for (cell, square) in drawing.squares().filter(|&(_, square)| square != Square::Wall) {
        part.set(Cell::new(cell.row + 1 - corner.row, cell.column + 1 - corner.column), square);
    }
    part
}

/// Removes the outer walls that touch no floor.
fn outlined(solid: &Drawing) -> Drawing {
    let mut bare = Drawing::filled(solid.width(), solid.height(), Square::Floor);
    for cell in solid.cells_where(|square| square != Square::Wall) {
        for index in 0..9 {
            bare.set(
                Cell::new(cell.row + index / 3 - 1, cell.column + index % 3 - 1),
                Square::Wall,
            );
        }
    }
    let mut drawing = solid.clone();
    bare.cells_where(|square| square == Square::Floor)
        .into_iter()
        .for_each(|cell| drawing.set(cell, Square::Floor));
    drawing
}
