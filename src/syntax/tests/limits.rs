//! Each limit gives `too-large`, and nothing below it does.

use super::*;
use crate::diagnostic::Code;

#[track_caller]
fn too_large(text: &str) {
    let document = parse(text);
    let mut problems =
        document.levels.iter().flat_map(|level| &level.problems).chain(&document.problems);
    assert!(
        problems.any(|problem| problem.code == Code::TooLarge),
        "{}",
        &text[..text.len().min(200)]
    );
}

fn room(width: usize, height: usize) -> String {
    let floor = format!("#{}-#|", width - 2).repeat(height - 3);
    format!("{width}#|#@$.{}-#|{floor}{width}#", width - 5)
}

#[test]
fn boards_have_a_largest_size() {
    for (width, height) in [(250, 250), (1000, 62), (6, 1000)] {
        assert!(parse(&room(width, height)).levels[0].puzzle.is_some());
        too_large(&room(width + 1, height + 1));
    }
    let wall = "#".repeat(1001);
    too_large(&format!("{wall}\n#@$.#\n{wall}"));
    too_large(&slc(&slc_level("wide", &wall)));
    too_large(&format!("{}\n{}", "1 ".repeat(251), "2 ".repeat(251)));
    too_large("30000\n1 2\n3 0");
}

#[test]
fn run_lengths_are_refused_before_they_are_expanded() {
    too_large("99999999999999999999999#|#@$.#|5#");
    too_large("999999999#");
    too_large("9(9(9(9(9(9(9(9(9(9(#))))))))))");
    too_large(&format!("{ONE}\nSolution\n999(999(999(999(lr))))"));
    too_large(&format!("{ONE}\n99999999999R"));
    too_large(&format!("{ONE}{}", "\nSaveGame\n1500000l\n".repeat(3)));
}

#[test]
fn nesting_is_bounded() {
    too_large(&format!("{}5#{}|#@$.#|5#", "(".repeat(100_000), ")".repeat(100_000)));
    too_large(&format!("{ONE}\nSolution\n{}R{}", "(".repeat(33), ")".repeat(33)));
    too_large(&slc(&"<a b='/>'><!-- </a> -->".repeat(40)));
}

#[test]
fn entities_cannot_multiply() {
    let declared = |entities: &str, used: &str| {
        slc(&slc_level("a", used))
            .replace("<Sok", &format!("<!DOCTYPE SokobanLevels [{entities}]><Sok"))
    };
    let laughs: String = (1..10)
        .map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10)))
        .collect();
    too_large(&declared(&format!("<!ENTITY e0 \"#\">{laughs}"), "&e9;"));
    too_large(&declared("<!ENTITY e \"&e;\">", "&e;"));
    too_large(&declared(&format!("<!ENTITY e \"{}\">", "#".repeat(5000)), &"&e;".repeat(5000)));
}

#[test]
fn files_have_a_largest_size() {
    too_large(&" ".repeat(crate::syntax::limits::FILE_BYTES + 1));
    too_large(&"1/".repeat(crate::syntax::limits::FILE_NUMBER_ROWS + 1));
    too_large(&"\n".repeat(crate::syntax::limits::FILE_LINES));
}
