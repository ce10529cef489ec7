//! Conversion between formats.

use expect_test::expect;

use super::*;
use crate::syntax::{Converted, Target, convert};

const SOURCE: &str = "Collection: Q&A\nFor <everyone>\n\nFirst\n\n#######\n#@$  .#\n#######\nAuthor: \"me\"\nEasy.\n\nSolution 3/3\nRRR\n\nSolver: me\n";

fn converted(text: &str, target: Target) -> Converted {
    convert(text, &parse(text), target).unwrap()
}

#[test]
fn text_formats_hold_everything() {
    assert_eq!(converted(SOURCE, Target::Sok).text, SOURCE);
    assert_eq!(converted(SOURCE, Target::Xsb).text, SOURCE.replace("First", "; First"));
    let encoded = SOURCE.replace("#######\n#@$  .#\n#######", "7#|#@$--.#|7#").replace("RRR", "3R");
    assert_eq!(converted(SOURCE, Target::RunLength).text, encoded);
    for target in [Target::Xsb, Target::RunLength, Target::Numeric] {
        let there = converted(&SOURCE.replace('\n', "\r\n"), target);
        assert_eq!(there.losses, [""; 0]);
        assert_eq!(converted(&there.text, Target::Sok).text, SOURCE.replace('\n', "\r\n"));
    }
}

#[test]
fn slc_escapes_text_and_says_what_it_drops() {
    let slc = converted(SOURCE, Target::Slc);
    expect![[r#"
        <?xml version="1.0" encoding="utf-8"?>
        <SokobanLevels>
          <Title>Q&amp;A</Title>
          <Description>
        For &lt;everyone&gt;
          </Description>
          <LevelCollection MaxWidth="7" MaxHeight="3">
            <Level Id="First" Width="7" Height="3" Copyright="&quot;me&quot;">
              <L>#######</L>
              <L>#@$  .#</L>
              <L>#######</L>
            </Level>
          </LevelCollection>
        </SokobanLevels>
    "#]]
    .assert_eq(&slc.text);
    assert_eq!(
        slc.losses,
        [
            "SLC has no place for solutions and saved games: 1 left out",
            "SLC has no place for lines of notes on a level, other than its title and author: 2 left out"
        ]
    );
    assert_eq!(converted(&slc.text, Target::Sok).text, SOURCE[..SOURCE.find("Easy").unwrap()]);
}

#[test]
fn a_title_or_note_never_becomes_a_row_or_moves() {
    for words in [
        "#####",
        "#@$.#",
        "R",
        "uuuullll",
        "1 2 3",
        "7",
        "; x",
        ";",
        "> x",
        ":: x",
        "```",
        "Author: x",
        "Solution: R",
        "Solution",
        "Legend: #=box",
        "Goals: (1,1)",
        "# x",
        "5#|#@$.#|5#",
        "Comment:",
    ] {
        let levels = slc_level(words, ONE) + &slc_level(words, ONE);
        let text = slc(&levels).replace(
            "<LevelC",
            &format!("<Description>{words}\n{words}\n{words}</Description><LevelC"),
        );
        for target in Target::ALL {
            let new = converted(&text, target).text;
            check(&new, &["#####|#@$.#|#####"; 2]);
            assert_eq!(titles(&new), [words; 2], "in\n{new}");
            assert!(parse(&new).levels.iter().all(|level| level.records.is_empty()), "in\n{new}");
        }
    }
}

#[test]
fn what_cannot_come_through_is_refused() {
    let refusal = |text: &str| convert(text, &parse(text), Target::Sok).unwrap_err();
    assert!(refusal("1 2\n3 0").contains("only Sokoban"));
    assert!(
        refusal(&format!("{ONE}\n{}", ONE.replace('.', "x")))
            .starts_with("level 2 cannot be converted: `x`")
    );
    assert!(refusal(&format!("{ONE}Game: Trioban")).contains("Trioban"));
    assert!(
        refusal(&slc(&slc_level("no walls", "@$."))).starts_with("level 1 would not read back")
    );
}

#[test]
fn nothing_in_an_slc_file_is_dropped_in_silence() {
    let text =
        slc(&slc_level("a", ONE).replace("</Level>", "<Hint>go right</Hint><!-- x --></Level>"));
    let sok = converted(&text, Target::Sok);
    assert_eq!(sok.text, format!("a\n\n{ONE}Hint: go right\n"));
    assert_eq!(sok.losses, ["XML comments are left out"]);
}
