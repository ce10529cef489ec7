//! What a replay shows about a stored solution or saved game.

use crate::analysis::status::amount;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::puzzle::{Game, Puzzle, Solution, VerifyError};
use crate::search::Objective;
use crate::sokoban::Square;
use crate::syntax::Record;

/// What came of replaying a record's moves.
type Replay = Result<Solution, VerifyError>;

/// What is wrong with a record's moves, or with the score in its title.
pub(super) fn faults(puzzle: &Puzzle, record: &Record, replay: &Replay) -> Vec<Diagnostic> {
    let faults = match replay {
        Ok(solution) => {
            [stale_score(record, solution), letter_case(puzzle, record, solution.letters())]
        }
        Err(VerifyError::Incomplete) => {
            let mut game = Game::new(puzzle);
            let letters = game.play(&record.letters).letters;
            [incomplete(record, &game), letter_case(puzzle, record, &letters)]
        }
        Err(VerifyError::IllegalMove { step, reason }) => {
            let message = format!("move {step} cannot be played: {reason}");
            [Some(Diagnostic::new(Code::IllegalMove, record.step_span(step - 1), message)), None]
        }
    };
    faults.into_iter().flatten().collect()
}

/// A hint on the best stored solution, if `found` is better in the objective, moves or pushes.
pub(super) fn shorter_solution(
    replays: &[(&Record, Replay)],
    found: &Solution,
    objective: Objective,
) -> Option<Diagnostic> {
    // Not `Solution::rank`: a gain in the minor scores alone is not worth a hint.
    let rank =
        |solution: &Solution| (solution.length(objective), solution.moves(), solution.pushes());
    let stored =
        replays.iter().filter_map(|(record, replay)| Some((record, replay.as_ref().ok()?)));
    let (record, stored) = stored.min_by_key(|(_, solution)| rank(solution))?;
    (rank(found) < rank(stored)).then(|| {
        let message = format!(
            "there is a solution in {}; this one takes {}",
            length_by(found, objective),
            length_by(stored, objective)
        );
        Diagnostic::new(
            Code::ShorterSolution,
            record.title_span.unwrap_or(record.moves_span),
            message,
        )
    })
}

/// "9 moves and 5 pushes".
pub(crate) fn length_in_words(solution: &Solution) -> String {
    let moves = count(solution.moves(), "move", "moves");
    match solution.pushes() {
        Some(pushes) => format!("{moves} and {}", count(pushes, "push", "pushes")),
        None => moves,
    }
}

/// The same, or "9 moves, 5 pushes and 3 box lines" if those are the objective.
pub(crate) fn length_by(solution: &Solution, objective: Objective) -> String {
    if objective != Objective::BoxLines || solution.score().is_none() {
        return length_in_words(solution);
    }
    let [moves, pushes, lines] = Objective::ALL.map(|it| amount(solution.length(it), it));
    format!("{moves}, {pushes} and {lines}")
}

/// Moves that are called a solution but stop short. A saved game may stop anywhere.
fn incomplete(record: &Record, end: &Game) -> Option<Diagnostic> {
    if !record.claims_solution {
        return None;
    }
    let state = match end.position() {
        Puzzle::Sokoban(board) => {
            match board.squares().cells_where(|square| square == Square::Box).len() {
                0 => "without a push, and a level that starts solved needs one".into(),
                loose => format!("with {} not on a goal", count(loose, "box", "boxes")),
            }
        }
        Puzzle::Sliding(board) => {
            let places = board.tiles().iter().zip(board.goal());
            let misplaced = places.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count();
            format!("with {} out of place", count(misplaced, "tile", "tiles"))
        }
    };
    let last = record.letters.len().checked_sub(1);
    let span = last.map_or(record.span, |last| record.step_span(last));
    Some(Diagnostic::new(Code::IncompleteSolution, span, format!("this solution ends {state}")))
}

fn stale_score(record: &Record, solution: &Solution) -> Option<Diagnostic> {
    let (claimed, span) = record.claimed_score.as_ref()?;
    let mut counted = vec![solution.moves()];
    if let Some(score) = solution.score() {
        counted.extend([score.pushes, score.box_lines, score.box_changes]);
        counted.extend([score.pushing_sessions, score.player_lines]);
    }
    // A title may give only the first few scores.
    counted.truncate(claimed.len());
    let show = |figures: &[usize]| Vec::from_iter(figures.iter().map(usize::to_string)).join("/");
    (!claimed.starts_with(&counted)).then(|| {
        let message =
            format!("the title says {}, but the moves score {}", show(claimed), show(&counted));
        Diagnostic::new(Code::StaleScore, *span, message)
    })
}

/// One hint a record, at the first letter whose case is not that of `proper`.
fn letter_case(puzzle: &Puzzle, record: &Record, proper: &str) -> Option<Diagnostic> {
    let Puzzle::Sokoban(_) = puzzle else { return None };
    let pairs = record.letters.chars().zip(proper.chars()).enumerate();
    let mut wrong = pairs.filter(|(_, (typed, proper))| typed != proper);
    let (index, (_, letter)) = wrong.next()?;
    let does = if letter.is_ascii_uppercase() { "pushes a box" } else { "pushes nothing" };
    let others = match wrong.count() {
        0 => String::new(),
        more => format!("; {} the wrong case too", count(more, "other has", "others have")),
    };
    let message = format!("move {} {does}, so it is written {letter}{others}", index + 1);
    Some(Diagnostic::new(Code::LetterCase, record.step_span(index), message))
}
