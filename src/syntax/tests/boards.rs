//! Boards drawn in characters, as people save and mistype them.

use super::*;
use crate::diagnostic::Code;
use crate::grid::Cell;
use crate::text::Span;

const ROWS: &str = "#####|#@$.#|#####";
const WIDER: &str = "######|#@$ .#|######";

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = format!("{ONE}\n{TWO}");
    let prefixed = |margin: &str| clean.lines().map(|line| format!("{margin}{line}\n")).collect();
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n"),
        clean.replace('\n', "\r\r\n"),
        clean.trim_end().into(),
        format!("\u{feff}{ONE}\n\u{feff}{TWO}\u{1a}"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "-"),
        clean.replace(' ', "_"),
        clean.replace("\n\n", "\n\0\n"),
        clean.replace("\n\n", "\n\u{a0}\n"),
        clean.replace("\n\n", "\n;LEVEL 2\n"),
        clean.replace("\n\n", "\n--------\n"),
        clean.replace("\n\n", "\n#2\n"),
        clean.replace('@', "p").replace('$', "b"),
        prefixed("\t"),
        prefixed(">"),
        prefixed("> >"),
    ] {
        check(&text, &[ROWS, WIDER]);
    }
}

#[test]
fn a_typo_anywhere_is_one_error_at_that_character() {
    let board = "  ####\n###  ###\n# @$ . #\n#  *   #\n###  ###\n  ####\n";
    for (before, after) in
        [("", ""), (&*format!("{ONE}\nTitle\n"), &*format!("Author: me\n\n{TWO}"))]
    {
        for (at, _) in board.match_indices(|symbol| symbol != '\n') {
            for typo in "xZé墙🙂;:,!?=~/\\'\"<>&%[]{}`".chars() {
                let text = format!("{before}{}{typo}{}{after}", &board[..at], &board[at + 1..]);
                let levels = parse(&text).levels;
                let problems: Vec<_> = levels
                    .iter()
                    .flat_map(|level| &level.problems)
                    .map(|found| (found.code, found.span))
                    .collect();
                let start = before.len() + at;
                assert_eq!(
                    problems,
                    [(Code::UnknownCharacter, Span::new(start, start + typo.len_utf8()))],
                    "in\n{text}"
                );
                assert_eq!(levels.len(), if before.is_empty() { 1 } else { 3 }, "in\n{text}");
            }
        }
    }
}

#[test]
fn a_stray_digit_or_letter_of_sok_is_a_typo_too() {
    for (row, typo) in [
        ("#@$3. #", "3"),
        ("#@$ .0#", "0"),
        ("#@$ .b#", "b"),
        ("#@$p. #", "p"),
        ("#@$|. #", "|"),
        ("#@$(. #", "("),
    ] {
        check(&format!("#######\n{row}\n#######"), &[&format!("unknown-character at {typo}")]);
    }
    for top in ["3######", "###3###", "######3"] {
        check(&format!("{top}\n#@$ . #\n#######"), &["unknown-character at 3"]);
    }
}

#[test]
fn odd_characters_are_named() {
    let message = |row: &str| {
        parse(&format!("########\n{row}\n########")).levels[0].problems[0].message.clone()
    };
    assert!(message("#@$\t.#").contains("tab"));
    assert!(message("#@$$$…#").contains("three goals"));
    assert!(message("#@$\u{200b}.   #").contains("U+200B"));
    check("#########\n#@$oops.#\n#########", &["unknown-character at oops"]);
}

#[test]
fn half_typed_boards_are_levels_with_errors() {
    check("#####\n#   #\n#####", &["no-player at #####; no-boxes at #####"]);
    check("#####\n#@$.", &["open-wall at @"]);
    check(
        &format!("{ONE}\n####\n#@$\n\n{TWO}"),
        &[ROWS, "open-wall at @; box-goal-mismatch at ####", WIDER],
    );
    check("######\n#@$.@#\n######", &["several-players at @"]);
}

#[test]
fn prose_is_not_a_board() {
    for text in [
        "# Heading\n## Another\n### 3\n---\n***\n* item\n* * *\n",
        "##########\n# Levels #\n##########\n",
        "####################\n# me@example.org   #\n# v1.0             #\n####################\n",
        "**********\n* Levels *\n**********\n",
        "#include <stdio.h>\n#define A 1\n#if 0\n#endif\n",
        "| a | b |\n|---|---|\n| # | @ |\n| $ | . |\n",
        "+-----+\n| box |\n+-----+\n",
        "Scores\n2019 2020\n15 16\n\n1. one\n2. two\n3\n",
        "#1\n#2\n#3\n",
        "2024-01-31\n",
        "#####\n\n*****\n\n#####\n",
        "",
    ] {
        check(text, &[]);
        check(&format!("{text}\n{ONE}\n{text}"), &[ROWS]);
    }
}

#[test]
fn a_title_that_touches_a_board_is_not_its_first_row() {
    for title in [
        "#1",
        "# 12",
        "## A",
        "### 1 ###",
        "# Level 1 #",
        "; #3",
        "1",
        "B",
        "10-3",
        "-----",
        "C#",
        "...",
    ] {
        check(&format!("{title}\n{ONE}{title}\n"), &[ROWS]);
    }
}

#[test]
fn run_lengths_nest_and_mix_with_plain_rows() {
    check("5#|#@$.#|5#", &[ROWS]);
    check("5#|\n#@$.#\n5#", &[ROWS]);
    check("5#\n#@$.#\n#####", &[ROWS]);
    check("2(2(#-)#)|10#|#@$5-.#|10#", &["# # ## # #|##########|#@$     .#|##########"]);
    check("5#|#@x.#|5#", &["unknown-character at x"]);
    check("5#|#@$.#|2(3#", &["unknown-character at ("]);
}

#[test]
fn empty_rows_count_only_inside_a_board() {
    check(&format!("###\n-\n{ONE}---\n"), &["###||#####|#@$.#|#####"]);
}

#[test]
fn cells_and_text_find_each_other() {
    for text in [
        "\t######\n\t#\u{a0}@$.#\n\t######",
        "6#|#-@$.#|6#",
        &slc(&slc_level("a", "######\n#&#32;@$.#\n######")),
    ] {
        let level = &parse(text).levels[0];
        let span = level.cell_span(Cell::new(1, 3)).unwrap();
        assert_eq!(&text[span.range()], "$");
        assert_eq!(level.cell_at(span.start), Some(Cell::new(1, 3)));
        assert_eq!(level.cell_span(Cell::new(1, 6)), None);
    }
}

#[test]
fn variants_get_one_note() {
    let declined = ["unsupported-variant at #####"];
    check(&format!("{ONE}\nGame: Trioban\n"), &declined);
    check(&format!("game: hexoban\n\n{ONE}"), &declined);
    check(&format!("Game: Hexoban\n\n{ONE}Game: Sokoban\n"), &[ROWS]);
    check("#####\n#@$.#\n#@  #\n#####\nGame: Multiban", &declined);
    check("#####\n#@$.#\n#@  #\n#####\n\nSolution\n{d}r{ul}R", &declined);
    check("-#-#-#-#-\n#-@-$-.-#\n-#-#-#-#-", &["unsupported-variant at -#-#-#-#-"]);
}

#[test]
fn a_private_alphabet_asks_for_a_legend() {
    check("#####\n#&B.#\n#####", &["needs-legend at #####"]);
    check("XXXXX\nX@*.X\nXXXXX", &["needs-legend at XXXXX"]);
    check("Legend: X=wall, *=box\n\nXXXXX\nX@*.X\nXXXXX", &[ROWS]);
    check_with("B=box,&=player", "#####\n#&B.#\n#####", &[ROWS]);
    check_with("B=wall", "Legend: B=box,&=player\n#####\n#&B.#\n#####", &[ROWS]);
    check_with("+=wall,-=floor,X=goal,@=box,*=player", "+++++\n+*@X+\n+++++", &[ROWS]);
    check(
        "Legend: B=crate\n#####\n#&B.#\n#####",
        &["bad-note at Legend: B=crate", "needs-legend at #####"],
    );
}

#[test]
fn a_legend_in_the_settings_leaves_ordinary_boards_alone() {
    check_with("X=wall,*=box", "######\n#@$.*#\n######", &["######|#@$.*#|######"]);
    check_with("0=floor,1=wall", "5#|#@$.#|5#", &[ROWS]);
    check(&format!("Legend: # = a wall, @ = you\n\n{ONE}"), &[ROWS]);
}
