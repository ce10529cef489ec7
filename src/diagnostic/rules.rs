//! The rule table.

use super::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Code {
    UnknownCharacter,
    NoPlayer,
    SeveralPlayers,
    NoBoxes,
    BoxGoalMismatch,
    OpenWall,
    UnsupportedVariant,
    NeedsLegend,
    MalformedXml,
    BadNote,
    DeadSquare,
    FrozenBoxes,
    UnreachableGoal,
    UnmatchedBoxes,
    SealedArea,
    Unsolvable,
    DuplicateTile,
    MissingTile,
    RaggedRow,
    SizeMismatch,
    WrongParity,
    IllegalMove,
    IncompleteSolution,
    DeadPosition,
    StaleScore,
    LetterCase,
    ShorterSolution,
    DuplicateLevel,
    NotUtf8,
    TooLarge,
    IdleBox,
    UnusedFloor,
    StrayWall,
}

impl std::str::FromStr for Code {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|code| code.name() == name);
        found.ok_or_else(|| format!("{name:?} is not a rule code: `puzzle-ls explain` lists them"))
    }
}

impl Code {
    pub(crate) const ALL: [Self; 33] = [
        Self::UnknownCharacter,
        Self::NoPlayer,
        Self::SeveralPlayers,
        Self::NoBoxes,
        Self::BoxGoalMismatch,
        Self::OpenWall,
        Self::UnsupportedVariant,
        Self::NeedsLegend,
        Self::MalformedXml,
        Self::BadNote,
        Self::DeadSquare,
        Self::FrozenBoxes,
        Self::UnreachableGoal,
        Self::UnmatchedBoxes,
        Self::SealedArea,
        Self::Unsolvable,
        Self::DuplicateTile,
        Self::MissingTile,
        Self::RaggedRow,
        Self::SizeMismatch,
        Self::WrongParity,
        Self::IllegalMove,
        Self::IncompleteSolution,
        Self::DeadPosition,
        Self::StaleScore,
        Self::LetterCase,
        Self::ShorterSolution,
        Self::DuplicateLevel,
        Self::NotUtf8,
        Self::TooLarge,
        Self::IdleBox,
        Self::UnusedFloor,
        Self::StrayWall,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::UnknownCharacter => "unknown-character",
            Self::NoPlayer => "no-player",
            Self::SeveralPlayers => "several-players",
            Self::NoBoxes => "no-boxes",
            Self::BoxGoalMismatch => "box-goal-mismatch",
            Self::OpenWall => "open-wall",
            Self::UnsupportedVariant => "unsupported-variant",
            Self::NeedsLegend => "needs-legend",
            Self::MalformedXml => "malformed-xml",
            Self::BadNote => "bad-note",
            Self::DeadSquare => "dead-square",
            Self::FrozenBoxes => "frozen-boxes",
            Self::UnreachableGoal => "unreachable-goal",
            Self::UnmatchedBoxes => "unmatched-boxes",
            Self::SealedArea => "sealed-area",
            Self::Unsolvable => "unsolvable",
            Self::DuplicateTile => "duplicate-tile",
            Self::MissingTile => "missing-tile",
            Self::RaggedRow => "ragged-row",
            Self::SizeMismatch => "size-mismatch",
            Self::WrongParity => "wrong-parity",
            Self::IllegalMove => "illegal-move",
            Self::IncompleteSolution => "incomplete-solution",
            Self::DeadPosition => "dead-position",
            Self::StaleScore => "stale-score",
            Self::LetterCase => "letter-case",
            Self::ShorterSolution => "shorter-solution",
            Self::DuplicateLevel => "duplicate-level",
            Self::NotUtf8 => "not-utf8",
            Self::TooLarge => "too-large",
            Self::IdleBox => "idle-box",
            Self::UnusedFloor => "unused-floor",
            Self::StrayWall => "stray-wall",
        }
    }

    pub(crate) fn severity(self) -> Severity {
        match self {
            Self::UnsupportedVariant => Severity::Information,
            Self::DeadPosition => Severity::Information,
            Self::StaleScore => Severity::Warning,
            Self::LetterCase => Severity::Hint,
            Self::ShorterSolution => Severity::Hint,
            Self::DuplicateLevel => Severity::Warning,
            Self::NotUtf8 => Severity::Warning,
            Self::IdleBox => Severity::Hint,
            Self::UnusedFloor => Severity::Hint,
            Self::StrayWall => Severity::Hint,
            _ => Severity::Error,
        }
    }
}
