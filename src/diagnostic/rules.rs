//! The rule table. `puzzle-ls explain` and docs/rules.md come from it, and a test runs each example.

use super::Severity::{self, Error, Hint, Information, Warning};

pub(crate) struct Rule {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
    /// One sentence: what is wrong.
    pub(crate) summary: &'static str,
    /// Why it matters, and what to do.
    pub(crate) help: &'static str,
    /// A whole file that draws the diagnostic.
    pub(crate) example: &'static str,
}

/// Declares [`Code`] from the table, so that no code can be without its entry.
macro_rules! rules {
    ($($code:ident => $rule:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            pub(crate) const ALL: &[Self] = &[$(Self::$code,)*];

            pub(crate) fn rule(self) -> &'static Rule {
                match self {
                    $(Self::$code => &$rule,)*
                }
            }
        }
    };
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        self.rule().name
    }

    pub(crate) fn severity(self) -> Severity {
        self.rule().severity
    }

    /// The severity that it has unless the settings say otherwise; `None` if it is off.
    pub(crate) fn default_severity(self) -> Option<Severity> {
        (self != Self::Undecided).then(|| self.severity())
    }
}

impl std::str::FromStr for Code {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().copied().find(|code| code.name() == name);
        found.ok_or_else(|| format!("{name:?} is not a rule code: `puzzle-ls explain` lists them"))
    }
}

rules! {
    UnknownCharacter => Rule {
        name: "unknown-character",
        severity: Error,
        summary: "A board holds a character that stands for nothing.",
        help: "Sokoban uses `#` for a wall, `@` for the player, `$` for a box and `.` for a goal; `+` \
            and `*` are the player and a box on a goal, and floor is a space, `-` or `_`. Another \
            alphabet needs a `Legend:` line. A tile board holds whole numbers.",
        example: "######\n#@$x.#\n######",
    },
    NoPlayer => Rule {
        name: "no-player",
        severity: Error,
        summary: "The level has no player.",
        help: "Put `@` where the player starts, or `+` if that square is a goal.",
        example: "#####\n# $.#\n#####",
    },
    SeveralPlayers => Rule {
        name: "several-players",
        severity: Error,
        summary: "The level has more than one player.",
        help: "Keep one of them. If the level is meant for several, add the note `Game: Multiban`, \
            and it is left unchecked.",
        example: "######\n#@$.@#\n######",
    },
    NoBoxes => Rule {
        name: "no-boxes",
        severity: Error,
        summary: "The level has no box to push.",
        help: "Add a box and a goal. A box on a goal that the player can never reach is decoration, \
            and does not count.",
        example: "#####\n#@  #\n#####",
    },
    BoxGoalMismatch => Rule {
        name: "box-goal-mismatch",
        severity: Error,
        summary: "Boxes and goals differ in number.",
        help: "Each box needs a goal of its own, and each goal a box. `*` counts as both, and `+` \
            hides a goal under the player.",
        example: "#######\n#@$ $.#\n#######",
    },
    OpenWall => Rule {
        name: "open-wall",
        severity: Error,
        summary: "The player can walk out of the level.",
        help: "Close the marked gap with a wall. Only walls close a level, since a box can be pushed \
            aside. A row that is shorter than the next one counts as floor to its right, so a gap can \
            also be at the end of a row.",
        example: "### ##\n#@$ .#\n######",
    },
    UnsupportedVariant => Rule {
        name: "unsupported-variant",
        severity: Information,
        summary: "The level is for another game, such as Hexoban, Trioban or Multiban.",
        help: "Its rules are not Sokoban's, so it is neither checked nor solved. The other levels in \
            the file are checked as usual.",
        example: "#######\n#@$.$.#\n#@    #\n#######\nGame: Multiban",
    },
    NeedsLegend => Rule {
        name: "needs-legend",
        severity: Error,
        summary: "A numeric grid does not say what its digits stand for.",
        help: "One program writes 1 for a wall and another writes 1 for floor, so the meaning is \
            never guessed. Add a line such as `Legend: 0=floor,1=wall,2=goal,3=box,4=player`, or give \
            the `legend` setting.",
        example: "1,1,1,1,1\n1,4,3,2,1\n1,1,1,1,1",
    },
    MalformedXml => Rule {
        name: "malformed-xml",
        severity: Error,
        summary: "An SLC file is not well-formed XML.",
        help: "Close every element, and write `&` and `<` in text as `&amp;` and `&lt;`.",
        example: "<SokobanLevels>\n  <Title>Nuts & bolts</Title>\n</SokobanLevels>",
    },
    BadNote => Rule {
        name: "bad-note",
        severity: Error,
        summary: "A `Goal:`, `Goals:` or `Legend:` line cannot be read.",
        help: "These lines decide what a board means, so a mistake in one is not skipped. `Goal:` \
            takes `blank-last`, `blank-first`, `snail` or a board; `Goals:` takes `(row,column)` \
            pairs counted from 0; `Legend:` takes pairs such as `1=wall`.",
        example: "1 2\n0 3\nGoal: spiralling",
    },
    DeadSquare => Rule {
        name: "dead-square",
        severity: Error,
        summary: "A box can never reach a goal.",
        help: "Even alone in the level, it could not be pushed to any goal: it is in a corner, or on \
            a wall that it cannot leave. Move the box, or put a goal within its reach.",
        example: "#####\n#$ .#\n# @ #\n#####",
    },
    FrozenBoxes => Rule {
        name: "frozen-boxes",
        severity: Error,
        summary: "Boxes block each other, and not all are on goals.",
        help: "A box can be pushed only if the squares on two opposite sides of it are free. Here each \
            box could move only if another moved first, or only to a square from which it could reach \
            no goal. Move them apart.",
        example: "########\n# .$$. #\n#  @   #\n########",
    },
    UnreachableGoal => Rule {
        name: "unreachable-goal",
        severity: Error,
        summary: "No box can ever reach a goal.",
        help: "The goal is walled off, or the player has nowhere to stand for the last push. Move \
            the goal, or make room beside it.",
        example: "#######\n#@$ #.#\n# $. ##\n#    #\n######",
    },
    UnmatchedBoxes => Rule {
        name: "unmatched-boxes",
        severity: Error,
        summary: "Some boxes can reach too few goals between them.",
        help: "Each of these boxes can reach a goal, but there are more boxes than goals that they can \
            reach, so one would be left over. The message may put it the other way round, as goals \
            that too few boxes can reach. Move one of the boxes, or bring another goal within their \
            reach.",
        example: "#########\n# $ . $ #\n#       #\n# $ . . #\n#   @   #\n#########",
    },
    SealedArea => Rule {
        name: "sealed-area",
        severity: Error,
        summary: "The player can never get into a part of the level where there is work to do.",
        help: "A box has to be moved there, or a goal filled. The way in is shut by walls, or by boxes \
            that cannot be pushed aside from where the player is. Open a way in.",
        example: "##########\n#@$.# $. #\n##########",
    },
    Unsolvable => Rule {
        name: "unsolvable",
        severity: Error,
        summary: "A complete search shows that the level has no solution.",
        help: "If a few boxes could not all reach goals even with the others taken away, those boxes \
            are marked. So are a few goals that could never all be filled. Otherwise the message says \
            that every position was tried. A search that reaches its limit of time, nodes or memory \
            proves nothing, and never gives this diagnostic.",
        example: "########\n#@$ $..#\n########",
    },
    Undecided => Rule {
        name: "undecided",
        severity: Warning,
        summary: "The level has no stored solution, and no search reached a verdict within its limit.",
        help: "This says nothing against the level, so the rule is off until the `rules` setting \
            gives it a severity. With `undecided = \"error\"`, `check` passes only levels that are \
            known to be solvable. Store a solution, or raise the limit. The example draws it under \
            `check --no-solve`, which searches no level.",
        example: "######\n#@$ .#\n######",
    },
    WrongPar => Rule {
        name: "wrong-par",
        severity: Warning,
        summary: "A `Par:` note is below the proved minimum.",
        help: "No player can meet it. Write `Par: 27 moves`, `Par: 4 pushes` or `Par: 27/4`; a figure \
            alone counts pushes if that is the `objective` setting, and otherwise moves. A search that \
            proves too little within its limit never gives this diagnostic.",
        example: "######\n#@$ .#\n######\nPar: 1",
    },
    UnknownFormat => Rule {
        name: "unknown-format",
        severity: Error,
        summary: "A file of numbers holds neither tile boards nor Sokoban grids.",
        help: "Some courses give a Sokoban level as lists of coordinates, which are not read. Draw the \
            level with `#`, `@`, `$` and `.`, or as a grid of digits under a `Legend:` line.",
        example: "3 5\n1 2 3\n1 2 4\n2 2",
    },
    PossibleGoal => Rule {
        name: "possible-goal",
        severity: Information,
        summary: "A file's second and last tile board may be meant as the first one's goal.",
        help: "It is read as a level of its own. If it is the goal, write `Goal:` above it, as the \
            quick fix does, or use `--goal next`. If it is a level, give it a title.",
        example: "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0",
    },
    DuplicateTile => Rule {
        name: "duplicate-tile",
        severity: Error,
        summary: "A number is on two tiles.",
        help: "A board of n cells holds each number from 1 to n − 1 once, and one blank, written `0` \
            or `_`.",
        example: "1 2 3\n4 5 5\n7 8 0",
    },
    MissingTile => Rule {
        name: "missing-tile",
        severity: Error,
        summary: "A number, or the blank, is not on the board.",
        help: "A number too large for the board has taken its place. Write the blank as `0` or `_`.",
        example: "1 2 3\n4 5 6\n7 8 9",
    },
    RaggedRow => Rule {
        name: "ragged-row",
        severity: Error,
        summary: "A row of tiles is longer or shorter than the others.",
        help: "A board is a rectangle. Put a blank line between two boards.",
        example: "1 2 3\n4 5\n7 8 0",
    },
    SizeMismatch => Rule {
        name: "size-mismatch",
        severity: Error,
        summary: "A board is not the size of its size line, or of its drawn goal.",
        help: "A line that holds only n announces a board of n rows and n columns. Correct the line \
            or remove it.",
        example: "4\n1 2 3\n4 5 6\n7 0 8",
    },
    WrongParity => Rule {
        name: "wrong-parity",
        severity: Error,
        summary: "The tiles can never reach the goal.",
        help: "Exactly half of all arrangements of the tiles can reach a given goal, and no slide leads \
            from one half to the other. Swapping any two tiles does, if the blank stays where it is. \
            If the board was made for another goal, name it: `Goal: blank-first` or `Goal: snail`.",
        example: "1 2 3\n4 5 6\n8 7 0",
    },
    IllegalMove => Rule {
        name: "illegal-move",
        severity: Error,
        summary: "A stored move cannot be played.",
        help: "The first such move is marked. Usually the board was edited after the moves were \
            saved. `puzzle-ls check --fix` mends a solution where it can, and in an editor quick \
            fixes mend, replace or remove it.",
        example: "######\n#@$ .#\n######\n\nSolution\nRuR",
    },
    IncompleteSolution => Rule {
        name: "incomplete-solution",
        severity: Error,
        summary: "Moves called a solution end before the level is solved.",
        help: "Finish them, or give them another title, such as `Snapshot`: a saved game may stop \
            anywhere. A level that starts solved needs at least one push. If the board was edited, \
            `puzzle-ls check --fix` or a quick fix can mend the solution.",
        example: "######\n#@$ .#\n######\n\nSolution\nR",
    },
    UnreadableMoves => Rule {
        name: "unreadable-moves",
        severity: Warning,
        summary: "What stands under a solution's heading is in no notation that puzzle-ls reads.",
        help: "So it has not been checked. Write the moves as the letters `l`, `u`, `r` and `d`, as \
            words, or as the numbers of the tiles that slide. If it is a remark, give it another \
            heading, such as `Comment:`.",
        example: "######\n#@$ .#\n######\n\nSolution\nRx",
    },
    OtherNotation => Rule {
        name: "other-notation",
        severity: Hint,
        summary: "The moves solve the level in another notation, which the message names.",
        help: "They count as a solution, but other programs may not read them. A quick fix rewrites \
            them as letters, which for tiles give the way that the tile goes.",
        example: "1 2 3\n4 5 6\n0 7 8\n\nSolution\nRight Right",
    },
    DeadPosition => Rule {
        name: "dead-position",
        severity: Information,
        summary: "After this push, the level can no longer be solved.",
        help: "To finish the game, take back the marked push and all that follows it. The mark is \
            at the push after which the quick deadlock checks, or a search of a few thousand \
            positions, show that the game is lost. A longer search might show that it was lost \
            earlier.",
        example: "#######\n#@$ . #\n#######\n\nSnapshot\nRRR",
    },
    StaleScore => Rule {
        name: "stale-score",
        severity: Warning,
        summary: "The score in a solution's title is not the score of its moves.",
        help: "A title such as `Solution 33/8` gives the number of moves and then of pushes. Four more \
            scores may follow: box lines (straight runs of pushes), box changes (turns to another \
            box), pushing sessions (runs of pushes without a walk) and player lines (straight runs of \
            moves). Correct the figures by hand, or with the editor's quick fix.",
        example: "######\n#@$ .#\n######\n\nSolution 5/3\nRR",
    },
    LetterCase => Rule {
        name: "letter-case",
        severity: Hint,
        summary: "Capitals in stored moves do not match the pushes.",
        help: "The letters `l`, `u`, `r` and `d` stand for left, up, right and down, and a capital means \
            that the move pushes a box. puzzle-ls goes by the directions alone, but other programs may \
            refuse such moves. In an editor, a quick fix corrects them all.",
        example: "######\n#@ $.#\n######\n\nSolution\nrr",
    },
    ShorterSolution => Rule {
        name: "shorter-solution",
        severity: Hint,
        summary: "There is a solution shorter than any that is stored.",
        help: "An edit may have opened a shortcut that you did not intend. If all is well, \
            `puzzle-ls optimize --write` stores the shorter one. The `objective` setting says whether \
            moves, pushes or box lines count first.",
        example: "######\n# @$.#\n######\n\nSolution 3/1\nlrR",
    },
    RedundantSolution => Rule {
        name: "redundant-solution",
        severity: Hint,
        summary: "Another stored solution is at least as good in every score.",
        help: "All six scores count: moves, pushes, box lines, box changes, pushing sessions and \
            player lines. Of solutions with equal scores, all but the first are marked. In an editor, \
            a quick fix removes the solution; `check --fix` never does.",
        example: "######\n# @$.#\n######\n\nSolution 1/1\nR\n\nSolution 3/1\nlrR",
    },
    DuplicateLevel => Rule {
        name: "duplicate-level",
        severity: Warning,
        summary: "Two levels are the same puzzle.",
        help: "Two levels count as the same if turning or mirroring one gives the other. Decoration \
            outside the walls is ignored, and so is the player's square if the player can walk from \
            one to the other without a push. Remove one of the levels, or change it.",
        example: "######\n#@ $.#\n######\n\n######\n#.$@ #\n######",
    },
    SimilarLevel => Rule {
        name: "similar-level",
        severity: Information,
        summary: "A Sokoban level is a near copy of another.",
        help: "Turned or mirrored if need be, the two differ by only a few changes, such as a moved \
            box, a shifted wall, an alcove or an inserted row. The note is on the later level, and \
            never on one in a reference collection. Change the level further, or credit the \
            original. If the likeness is meant and both are in one file, put the note \
            `Variation: yes` below either level, or `Variations: yes` at the top of the file.",
        example: "#######\n#@    #\n# $ . #\n#     #\n#######\n\n#######\n#@   ##\n# $ . #\n#     #\n#######",
    },
    NoLevel => Rule {
        name: "no-level",
        severity: Error,
        summary: "A file that `include` names holds no level.",
        help: "A level that is lost or garbled would otherwise leave `check` with nothing to fail \
            on. An entry of `include` names a file if it is the file's path, or a pattern such as \
            `levels/*.txt`. A folder, a pattern with `**`, and a pattern that finds source code \
            only ask for a search, which passes over the files that hold no level.",
        example: "The level will go here.",
    },
    NotUtf8 => Rule {
        name: "not-utf8",
        severity: Warning,
        summary: "The file holds bytes that are not valid in its encoding.",
        help: "The boards are still read, but the file is never written, since that would damage its \
            text. Name the encoding with `--encoding` or the `encoding` setting. In an editor, reopen \
            the file with its encoding. The example is a file saved as Latin-1.",
        example: "#####\n#@$.#\n#####\nTitle: Café",
    },
    TooLarge => Rule {
        name: "too-large",
        severity: Error,
        summary: "A file, a board or a list of moves is past a limit.",
        help: "The limits are higher than any published level needs. They keep a mistyped repeat count, \
            such as `999999999#` for `9#`, from using up the memory. The message names the limit.",
        example: "999999999#|#@$.#|5#",
    },
    IdleBox => Rule {
        name: "idle-box",
        severity: Hint,
        summary: "A box need never move.",
        help: "It starts on a goal and can stay there, so it may be no more than a wall. The message \
            says whether that is proved, or true of one solution. Needs the `design-hints` setting.",
        example: "######\n#*@$.#\n######",
    },
    UnusedFloor => Rule {
        name: "unused-floor",
        severity: Hint,
        summary: "Some floor is never needed.",
        help: "It could be wall, unless it is there to mislead. The message says whether that is \
            proved, or true of one solution. Needs the `design-hints` setting.",
        example: "######\n#@ $.#\n# ####\n# #\n###",
    },
    StrayWall => Rule {
        name: "stray-wall",
        severity: Hint,
        summary: "A wall touches no floor.",
        help: "It has no effect on play, and can go unless it is decoration. Needs the `design-hints` \
            setting.",
        example: "######\n#@$.##\n######",
    },
}
