//! What to say about the place under the pointer.

use super::outlook::{self, CAVEAT, OFFER, Outlook};
use super::play::Play;
use super::rating::explanation;
use super::status::{Status, amount};
use crate::diagnostic::count;
use crate::grid::Cell;
use crate::puzzle::{BestBoard, Game, Puzzle, Rating};
use crate::render::decorated;
use crate::search::Objective;
use crate::sliding;
use crate::sokoban::{self, Drawing, Square, lint};
use crate::syntax::{Level, Record};
use crate::text::Span;

/// Boards with a longer side are too large for a hover to draw.
const LARGEST_PICTURE: usize = 64;

/// Plain text: whoever shows it as Markdown has to escape it.
#[derive(Debug, PartialEq)]
pub(crate) struct Hover {
    pub(crate) span: Span,
    pub(crate) heading: String,
    pub(crate) lines: Vec<String>,
    /// For a fixed-width font.
    pub(crate) picture: Option<String>,
}

/// `name` is what the level is called.
pub(crate) fn at(
    level: &Level,
    name: String,
    status: &Status,
    outlook: Outlook,
    rating: Option<Rating>,
    offset: usize,
) -> Option<Hover> {
    if let Some(record) = level.records.iter().find(|record| record.moves_span.touches(offset)) {
        return on_step(level, record, record.step_at(offset)?);
    }
    if offset < level.span.start || offset > level.board_span.end {
        return None;
    }
    let lines = size(level).into_iter().chain([outlook.summary(status)]);
    let lines = lines.chain(outlook.is_offered().then(|| OFFER.into()));
    let lines = lines.chain(rating.map(explanation)).collect();
    let mut hover = Hover { span: level.board_span, heading: name, lines, picture: None };
    if offset < level.board_span.start {
        hover.span = Span::new(level.span.start, level.board_span.start);
    } else if let Some(cell) = level.cell_at(offset) {
        hover.span = level.cell_span(cell).unwrap_or(hover.span);
        if let (Some(Puzzle::Sokoban(board)), Some(drawing)) = (level.puzzle(), &level.drawing) {
            on_square(&mut hover, drawing, board, cell);
        }
    }
    outlook.best_board.inspect(|best| add_best_board(&mut hover, level, best));
    Some(hover)
}

/// A hover has one picture, so that of the box under the pointer goes before the best board.
fn add_best_board(hover: &mut Hover, level: &Level, best: &BestBoard) {
    if hover.picture.is_none() {
        hover.lines.push(format!("{}. {CAVEAT}", outlook::label(best)));
        hover.picture = position(best.board(), level);
    }
}

/// "7×5, 2 boxes" or "3×3, Hamming 5, Manhattan 10".
pub(crate) fn size(level: &Level) -> Option<String> {
    if let Some(Puzzle::Sliding(board)) = level.puzzle() {
        let hamming = board.hamming();
        let manhattan = board.manhattan();
        let width = board.width();
        let height = board.height();
        return Some(format!("{width}×{height}, Hamming {hamming}, Manhattan {manhattan}"));
    }
    let drawing = level.drawing.as_ref()?;
    let boxes = count(drawing.cells_where(Square::has_box).len(), "box", "boxes");
    Some(format!("{}×{}, {boxes}", drawing.width(), drawing.height()))
}

/// Adds the goals that a box can reach, or that an empty square is dead.
fn on_square(hover: &mut Hover, drawing: &Drawing, board: &sokoban::Board, cell: Cell) {
    if board.at(cell).has_box() {
        let goals = lint::reachable_goals(board, cell);
        let all = board.goals().len();
        let reach = format!("{} of {}", goals.len(), count(all, "goal", "goals"));
        let picture = marked(drawing, cell, &goals).filter(|_| !goals.is_empty());
        let key = if picture.is_some() { " (B can reach each o)" } else { "" };
        hover
            .lines
            .push(format!("With the other boxes lifted off, this box can reach {reach}{key}"));
        hover.picture = picture;
    } else if board.at(cell) != Square::Wall && lint::dead_squares(board).contains(&cell) {
        hover.lines.push("A dead square: a box here could never reach a goal".into());
    }
}

/// The walls and goals, with one box as `B` and the goals that it can reach as `o`.
fn marked(drawing: &Drawing, the_box: Cell, goals: &[Cell]) -> Option<String> {
    if drawing.width().max(drawing.height()) > LARGEST_PICTURE {
        return None;
    }
    let mut rows = vec![String::new(); drawing.height()];
    for (cell, square) in drawing.squares() {
        rows[cell.row].push(match square {
            _ if cell == the_box => 'B',
            _ if goals.contains(&cell) => 'o',
            square => square.cleared().symbol(),
        });
    }
    Some(rows.iter().map(|row| format!("{}\n", row.trim_end())).collect())
}

/// The position after one letter of a stored game. `step` counts from 0.
fn on_step(level: &Level, record: &Record, step: usize) -> Option<Hover> {
    let puzzle = level.puzzle().filter(|_| !record.reverse)?;
    let play = Play::new(puzzle, record.letters.get(..=step)?);
    let mut heading = format!("After move {} of {}", play.moves.len(), record.letters.len());
    if let Some(pushes) = play.pushes() {
        heading += &format!(", {}", amount(pushes, Objective::Pushes));
    }
    let remark = match &play.blocked {
        Some(reason) => Some(format!("Move {} is illegal: {reason}", play.moves.len() + 1)),
        None if play.game.is_solved() => Some("Solved".into()),
        None => play.deadlock().map(|finding| format!("Dead: {}", finding.cause.message())),
    };
    let picture = match &play.game {
        Game::Sliding(board) => tiles(board),
        Game::Sokoban(game) => position(game.board(), level),
    };
    Some(Hover { span: record.step_span(step), heading, lines: Vec::from_iter(remark), picture })
}

/// A position of the level, with its decoration.
fn position(board: &sokoban::Board, level: &Level) -> Option<String> {
    let drawing = level.drawing.as_ref()?;
    let fits = drawing.width().max(drawing.height()) <= LARGEST_PICTURE;
    fits.then(|| decorated(board, Some(drawing)).to_string())
}

fn tiles(board: &sliding::Board) -> Option<String> {
    // A character is about half as wide as it is tall.
    let fits = board.height().max(board.width() * (board.digits() + 1) / 2) <= LARGEST_PICTURE;
    fits.then(|| board.aligned_rows())
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    /// Hovers on the character after the `^`.
    fn check(marked: &str, expected: Expect) {
        let document = crate::syntax::parse(&marked.replace('^', ""));
        let offset = marked.find('^').unwrap();
        let (level, name) = (&document.levels[0], "Level 1".into());
        let hover = at(level, name, &Status::Solving, Outlook::default(), None, offset).unwrap();
        let picture = hover.picture.unwrap_or_default();
        expected.assert_eq(&format!("{}\n{}\n{picture}", hover.heading, hover.lines.join("\n")));
    }

    #[test]
    fn a_box_shows_the_goals_that_it_can_reach() {
        check(
            "#######\n# ^$  .#\n#@ $ .#\n#     #\n#######\n",
            expect![[r#"
                Level 1
                7×5, 2 boxes
                Solving…
                With the other boxes lifted off, this box can reach 1 of 2 goals (B can reach each o)
                #######
                # B  o#
                #    .#
                #     #
                #######
            "#]],
        );
    }

    #[test]
    fn a_letter_shows_the_board_after_it() {
        check(
            "#######\n#@ $ .#\n#######\n\nSolution\nr^RR\n",
            expect![[r#"
                After move 2 of 3, 1 push

                #######
                #  @$.#
                #######
            "#]],
        );
    }

    #[test]
    fn tiles_show_their_distances() {
        check(
            "8 1 3\n4 0 ^2\n7 6 5\n",
            expect![[r#"
                Level 1
                3×3, Hamming 5, Manhattan 10
                Solving…
            "#]],
        );
    }
}
