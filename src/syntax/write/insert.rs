//! Stores solutions and saved games where other Sokoban programs look for them.

use super::edit::wrapped;
use crate::puzzle::{Game, Solution};
use crate::sokoban::ReverseGame;
use crate::syntax::line::{self, line_end};
use crate::syntax::model::{Credit, Document, Format, Level};
use crate::text::{Edit, Span};

/// What storing some moves takes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Insertion {
    Edits(Vec<Edit>),
    /// The level already holds these moves or a better solution, or there is nothing to store.
    NotBetter,
    /// The format has no place for solutions: they go in a .sok file beside it.
    NeedsSideFile,
}

/// Adds a solution that beats every stored one by some objective.
pub(crate) fn insert_solution(
    text: &str,
    document: &Document,
    level: &Level,
    solution: &Solution,
) -> Insertion {
    let forward = level.records.iter().filter(|record| !record.reverse);
    let stored: Vec<Solution> =
        forward.filter_map(|record| level.puzzle()?.verify(&record.letters).ok()).collect();
    if !solution.is_record_among(&stored) {
        return Insertion::NotBetter;
    }
    let title = Credit::default().title(solution);
    insert_record(text, document, level, &title, solution.letters())
}

/// Adds solutions with their credit, in a format that has a place for them.
pub(crate) fn insert_credited(
    text: &str,
    level: &Level,
    solutions: &[(&Solution, &Credit)],
) -> Edit {
    let mut lines = Vec::new();
    for (solution, credit) in solutions {
        lines.extend([String::new(), credit.title(solution)]);
        lines.extend(wrapped(solution.letters(), None));
        lines.extend((!credit.notes.is_empty()).then(String::new));
        lines.extend(credit.notes.iter().cloned());
    }
    insert_lines(text, level.last_line, &Vec::from_iter(lines.iter().map(String::as_str)))
}

/// Replaces the lines in `span` with a title and moves, parted from the text above.
pub(crate) fn write_record(text: &str, span: Span, title: &str, letters: &str) -> Edit {
    let first = line::around(text, span.start);
    let next_line = format!("{}{}", line_end(text, span.start), line::margin(&text[first.range()]));
    let above = line::split(&text[..first.start]).filter(|line| line.end < first.start).last();
    let gap = above.filter(|line| !line.is_gap()).map(|_| String::new());
    let lines = gap.into_iter().chain([title.into()]).chain(wrapped(letters, None));
    Edit { span, text: Vec::from_iter(lines).join(&next_line) }
}

/// Adds an unfinished game, as far as its letters are legal.
pub(crate) fn insert_saved_game(
    text: &str,
    document: &Document,
    level: &Level,
    letters: &str,
) -> Insertion {
    if ReverseGame::is_notation(letters) {
        return insert_reverse_game(text, document, level, letters);
    }
    let Some(mut game) = level.puzzle().map(Game::new) else { return Insertion::NotBetter };
    let letters = game.play(letters).letters;
    if level
        .records
        .iter()
        .any(|record| !record.reverse && record.letters.eq_ignore_ascii_case(&letters))
    {
        return Insertion::NotBetter;
    }
    let pushes = match &game {
        Game::Sokoban(game) => Some(game.score().pushes),
        Game::Sliding(_) => None,
    };
    insert_record(
        text,
        document,
        level,
        &format!("SaveGame {}", score(letters.len(), pushes)),
        &letters,
    )
}

/// Adds a game played in reverse, which is legal and has its proper case.
fn insert_reverse_game(text: &str, document: &Document, level: &Level, moves: &str) -> Insertion {
    if level.records.iter().any(|record| record.with_jumps.as_deref() == Some(moves)) {
        return Insertion::NotBetter;
    }
    let steps = moves.matches(char::is_alphabetic).count();
    let title =
        format!("SaveGame {}", score(steps, Some(moves.matches(char::is_uppercase).count())));
    insert_record(text, document, level, &title, moves)
}

fn score(moves: usize, pushes: Option<usize>) -> String {
    pushes.map_or(moves.to_string(), |pushes| format!("{moves}/{pushes}"))
}

fn insert_record(
    text: &str,
    document: &Document,
    level: &Level,
    title: &str,
    letters: &str,
) -> Insertion {
    if letters.is_empty() {
        return Insertion::NotBetter;
    }
    // A grid in brackets is part of a program, which a line of moves would break.
    let is_program =
        document.format == Format::Numeric && text[level.board_span.range()].contains([']', '}']);
    if document.format == Format::Slc || is_program {
        return Insertion::NeedsSideFile;
    }
    let moves: Vec<String> = wrapped(letters, None).collect();
    let lines: Vec<&str> =
        ["", title].into_iter().chain(moves.iter().map(String::as_str)).collect();
    Insertion::Edits(vec![insert_lines(text, level.last_line, &lines)])
}

/// Puts lines after the whole line `above`, in its margin, and parts them from what follows.
pub(super) fn insert_lines(text: &str, above: Span, lines: &[&str]) -> Edit {
    let end = line_end(text, above.end);
    let margin = line::margin(&text[above.range()]);
    let write = |line: &&str| {
        format!("{end}{}{line}", if line.is_empty() { margin.trim_end() } else { margin })
    };
    let mut added: String = lines.iter().map(write).collect();
    match line::split(&text[above.end..]).nth(1) {
        None => added += end,
        Some(next) if !next.is_gap() => added += &write(&""),
        Some(_) => {}
    }
    Edit { span: Span::empty(above.end), text: added }
}
