//! Reads a file of sliding-tile boards, and says what is wrong with each.

use super::goal::{self, Drawn};
use super::scan::{Block, Number};
use super::shapes::{self, Shaped};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Puzzle;
use crate::sliding::Board;
use crate::syntax::layout::{Layout, Notation};
use crate::syntax::limits::{Allowance, TILES_SIDE};
use crate::syntax::line::{Line, Role};
use crate::syntax::model::{Document, Format, Kind, Level, ParseOptions};
use crate::syntax::outline::Outline;
use crate::syntax::sketch::{self, MOST_ERRORS};

pub(super) fn read(
    text: &str,
    lines: &mut [Line],
    blocks: &[Block],
    options: &ParseOptions,
) -> Option<Document> {
    let (boards, drawn) = find_boards(lines, blocks);
    if boards.is_empty() {
        return None;
    }
    if let Some(refusal) = Document::with_too_many(Format::Tiles, boards.len()) {
        return Some(refusal);
    }
    let ranges: Vec<_> = boards.iter().map(|board| board.lines.clone()).collect();
    let outline = Outline::of_unread(lines, &ranges);
    let file_goal = goal::stated(outline.header, &drawn);
    let mut allowance = Allowance::default();
    let mut levels = Vec::with_capacity(boards.len());
    for (board, section) in boards.iter().zip(&outline.sections) {
        let own_goal =
            goal::stated(section.head, &drawn).or_else(|| goal::stated(section.tail, &drawn));
        let mut level = Level::new(Kind::Sliding, board.span);
        let rows = board.rows.iter().map(|row| row.layout()).collect();
        let notation = Notation::Tiles { goal: own_goal.as_ref().map(|goal| goal.span) };
        level.layout = Layout { rows, notation, legend: None };
        let puzzle = check(board).and_then(|(width, tiles)| {
            let height = tiles.len() / width;
            let goal = match own_goal.as_ref().or(file_goal.as_ref()) {
                Some(goal) => goal.tiles(width, height, board.span)?,
                None => options.goal.tiles(width, height),
            };
            Ok(Board::with_goal(width, tiles, goal))
        });
        match puzzle {
            Ok(board) => level.puzzle = board.map(Puzzle::Sliding),
            Err(problems) => level.problems = problems,
        }
        section.annotate(text, &mut level, &mut allowance);
        levels.push(level);
    }
    Some(Document { notes: outline.file_notes, ..Document::new(Format::Tiles, levels) })
}

/// The boards to solve, and the boards that are drawn as goals.
fn find_boards<'a>(lines: &mut [Line], blocks: &[Block<'a>]) -> (Vec<Shaped<'a>>, Vec<Drawn<'a>>) {
    let is_silent = |line: &Line| matches!(line.role, Role::Blank | Role::Comment);
    let adjoin = |pair: &[Block]| {
        lines[super::scan::lines_of(&pair[0]).end..pair[1][0].line].iter().all(is_silent)
    };
    let adjoins: Vec<bool> = blocks.windows(2).map(adjoin).chain([false]).collect();
    let (mut boards, mut drawn) = (Vec::new(), Vec::new());
    for board in shapes::boards(blocks, &adjoins) {
        let above = lines[..board.lines.start].iter().rfind(|line| !is_silent(line));
        if let Some(key) = above.filter(|line| goal::opens_drawing(line)).map(|line| line.start) {
            lines[board.lines.clone()]
                .iter_mut()
                .filter(|line| line.is_text())
                .for_each(|line| line.role = Role::Drawn);
            drawn.push(Drawn { key, board });
        } else {
            boards.push(board);
        }
    }
    keep_boards(lines, &mut boards);
    (boards, drawn)
}

/// In a file of nothing but boards and notes, half-typed numbers are boards too. Among prose,
/// they must look like one.
fn keep_boards(lines: &[Line], boards: &mut Vec<Shaped>) {
    let is_prose = |line: &Line| line.is_text() && !line.has_known_key() && super::is_prose(line);
    let has_prose = lines.iter().any(is_prose);
    let has_board = boards.iter().any(Shaped::is_plausible);
    boards.retain(|board| {
        let count = board.numbers().count();
        let is_small = |number: &Number| number.text.len() <= 2;
        let is_half_typed = count > 1
            && board.numbers().all(is_small)
            && (board.rows.len() > 1 || board.size.is_some());
        let is_started = count > 1 || board.size.is_some();
        board.is_plausible() || if has_prose { has_board && is_half_typed } else { is_started }
    });
}

/// The board's width and its tiles, if it has each tile once.
pub(super) fn check(board: &Shaped) -> Result<(usize, Vec<u16>), Vec<Diagnostic>> {
    let width = usual_width(board);
    let faults: [&dyn Fn() -> Vec<Diagnostic>; 5] = [
        &|| Vec::from_iter(check_limit(board)),
        &|| board.numbers().filter_map(check_characters).take(MOST_ERRORS).collect(),
        &|| check_rows(board, width),
        &|| Vec::from_iter(check_size(board, width)),
        &|| check_tiles(board),
    ];
    match faults.iter().map(|fault| fault()).find(|problems| !problems.is_empty()) {
        Some(problems) => Err(problems),
        None => Ok((width, board.numbers().filter_map(|number| number.value).collect())),
    }
}

/// The commonest row length; between equals the announced one, and then the first.
fn usual_width(board: &Shaped) -> usize {
    let lengths = || board.rows.iter().take(TILES_SIDE).map(|row| row.numbers.len());
    let announced = board.size.and_then(|size| size.value).map(usize::from);
    let weight = |&length: &usize| {
        (lengths().filter(|&other| other == length).count(), Some(length) == announced)
    };
    lengths().rev().max_by_key(weight).unwrap_or(0)
}

fn check_limit(board: &Shaped) -> Option<Diagnostic> {
    let widest = board.rows.iter().map(|row| row.numbers.len()).max().unwrap_or(0);
    let announced = board.size.and_then(|size| size.value).map_or(0, usize::from);
    (widest.max(board.rows.len()).max(announced) > TILES_SIDE).then(|| {
        let message = format!("this board is too large: keep it within {TILES_SIDE} tiles a side");
        Diagnostic::new(Code::TooLarge, board.span, message)
    })
}

fn check_characters(number: &Number) -> Option<Diagnostic> {
    number.value.is_none().then_some(())?;
    let (at, symbol) = number.text.char_indices().find(|(_, symbol)| !symbol.is_ascii_digit())?;
    let start = number.span().start + at;
    let message = format!(
        "{} is not a tile: use whole numbers, with 0 or _ for the blank",
        sketch::name(symbol)
    );
    Some(Diagnostic::new(
        Code::UnknownCharacter,
        crate::text::Span::new(start, start + symbol.len_utf8()),
        message,
    ))
}

fn check_rows(board: &Shaped, width: usize) -> Vec<Diagnostic> {
    let ragged = board.rows.iter().filter(|row| row.numbers.len() != width);
    let error = |row: &super::scan::NumberRow| {
        let count = row.numbers.len();
        let (tiles, advice) = (
            if count == 1 { "tile" } else { "tiles" },
            if count < width { "add" } else { "remove" },
        );
        let message = format!(
            "this row has {count} {tiles} but the board is {width} wide: {advice} {}",
            width.abs_diff(count)
        );
        Diagnostic::new(Code::RaggedRow, row.span(), message)
    };
    ragged.map(error).take(MOST_ERRORS).collect()
}

fn check_size(board: &Shaped, width: usize) -> Option<Diagnostic> {
    let height = board.rows.len();
    let (span, message) = match board.size {
        Some(size) if height == 0 => {
            (size.span(), format!("this announces a board of {0} by {0}: add its rows below", size.text))
        }
        Some(size) if [width, height].iter().any(|&side| size.value.map(usize::from) != Some(side)) => {
            let message = format!("this announces a board of {0} by {0}, but it is {width} wide and {height} high: correct the size or the rows", size.text);
            (size.span(), message)
        }
        _ if width < 2 || height < 2 => {
            (board.span, "a board needs at least two rows of two tiles: put each row on its own line, or a / between rows".into())
        }
        _ => return None,
    };
    Some(Diagnostic::new(Code::SizeMismatch, span, message))
}

/// Blames each number that repeats another or is too high, and names a tile to put there.
fn check_tiles(board: &Shaped) -> Vec<Diagnostic> {
    let cells = board.numbers().count();
    let mut first = vec![None; cells];
    let mut spare = Vec::new();
    for number in board.numbers() {
        match first.get_mut(usize::from(number.value.unwrap_or(0))) {
            Some(place @ None) => *place = Some(number.span()),
            other => spare.push((number, other.and_then(|place| *place))),
        }
    }
    let name =
        |tile: usize| if tile == 0 { "the blank (0)".into() } else { format!("tile {tile}") };
    let missing = (0..cells).filter(|&tile| first[tile].is_none()).map(name);
    let error = |((number, twin), missing): ((&Number, _), String)| match twin {
        Some(twin) => {
            let repeated = name(usize::from(number.value.unwrap_or(0)));
            let message =
                format!("{repeated} is repeated and {missing} is missing: change one of them");
            Diagnostic {
                related: vec![(twin, "the first one".into())],
                ..Diagnostic::new(Code::DuplicateTile, number.span(), message)
            }
        }
        None => {
            let message = format!(
                "{missing} is missing, and this board's tiles stop at {}: change this one",
                cells - 1
            );
            Diagnostic::new(Code::MissingTile, number.span(), message)
        }
    };
    spare.into_iter().zip(missing).map(error).take(MOST_ERRORS).collect()
}
