//! The values that settings take, read the same way from flags, TOML and JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use encoding_rs::Encoding;
use serde::de::{Deserialize, Deserializer, Error};

use crate::diagnostic::{Code, Severity};
use crate::search::{Algorithm, Effort, Heuristic, Objective};
use crate::sliding::Goal;
use crate::sokoban::generate::Aim;
use crate::syntax::{GoalSource, Kind, Legend, Solutions};

/// A setting whose value is one of a few words. The one table serves to read it, to write it, and
/// to list the choices in help and in errors.
pub(crate) trait Word: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str {
        let found = Self::WORDS.iter().find(|&&(_, value)| value == self);
        found.expect("every value has a word").0
    }

    fn from_word(text: &str) -> Result<Self, String> {
        let found = Self::WORDS.iter().find(|&&(word, _)| word == text);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<&str> = Self::WORDS.iter().map(|&(word, _)| word).collect();
            format!("{text:?} is not one of {}", words.join(", "))
        })
    }
}

impl Word for Objective {
    const WORDS: &[(&str, Self)] =
        &[("moves", Self::Moves), ("pushes", Self::Pushes), ("box-lines", Self::BoxLines)];
}

impl Word for Solutions {
    const WORDS: &[(&str, Self)] =
        &[("all", Self::All), ("best", Self::Best), ("none", Self::None)];
}

#[cfg(feature = "cli")]
impl Word for crate::collection::store::order::SortKey {
    const WORDS: &[(&str, Self)] = &[
        ("difficulty", Self::Difficulty),
        ("moves", Self::Moves),
        ("pushes", Self::Pushes),
        ("title", Self::Title),
    ];
}

impl Word for Kind {
    const WORDS: &[(&str, Self)] = &[("sokoban", Self::Sokoban), ("sliding", Self::Sliding)];
}

impl Word for Aim {
    const WORDS: &[(&str, Self)] = &[("difficulty", Self::Difficulty), ("pushes", Self::Pushes)];
}

impl Word for Effort {
    const WORDS: &[(&str, Self)] =
        &[("polish", Self::Polish), ("first", Self::First), ("optimal", Self::Optimal)];
}

impl Word for Algorithm {
    const WORDS: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("bfs", Self::BreadthFirst),
        ("dfs", Self::DepthFirst),
        ("astar", Self::AStar),
        ("idastar", Self::IdaStar),
    ];
}

impl Word for Heuristic {
    const WORDS: &[(&str, Self)] = &[
        ("manhattan", Self::Manhattan),
        ("hamming", Self::Hamming),
        ("linear-conflict", Self::LinearConflict),
    ];
}

impl Word for GoalSource {
    const WORDS: &[(&str, Self)] = &[
        ("blank-last", Self::Standard(Goal::BlankLast)),
        ("blank-first", Self::Standard(Goal::BlankFirst)),
        ("snail", Self::Standard(Goal::Snail)),
        ("next", Self::NextBoard),
    ];
}

impl Word for Option<Severity> {
    const WORDS: &[(&str, Self)] = &[
        ("error", Some(Severity::Error)),
        ("warning", Some(Severity::Warning)),
        ("information", Some(Severity::Information)),
        ("hint", Some(Severity::Hint)),
        ("off", None),
    ];
}

/// A time limit. One too long to represent is as good as none.
pub(crate) fn seconds(seconds: f64) -> Result<Duration, String> {
    if seconds > 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err("expected a number of seconds above 0".into())
    }
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| format!("{label:?} is not an encoding label such as utf-8, gbk or latin1"))
}

pub(super) fn time_limit<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    // A value of the wrong type gets the same plain message as one out of range.
    let number = f64::deserialize(from).unwrap_or(0.0);
    seconds(number).map(Some).map_err(Error::custom)
}

pub(super) fn count<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let number = u64::deserialize(from).ok().filter(|&number| number > 0);
    let number = number.and_then(|number| T::try_from(number).ok());
    number.map(Some).ok_or_else(|| Error::custom("expected a whole number above 0"))
}

pub(super) fn word<'de, D: Deserializer<'de>, T: Word>(from: D) -> Result<Option<T>, D::Error> {
    text(from, T::from_word).map(Some)
}

pub(super) fn legend<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Legend>, D::Error> {
    text(from, str::parse).map(Some)
}

pub(super) fn encoding<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<&'static Encoding>, D::Error> {
    text(from, encoding_named).map(Some)
}

pub(super) fn patterns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let patterns = Vec::<String>::deserialize(from)?;
    #[cfg(feature = "cli")]
    for pattern in &patterns {
        let mut builder = ignore::gitignore::GitignoreBuilder::new("");
        builder.allow_unclosed_class(false).add_line(None, pattern).map_err(Error::custom)?;
    }
    Ok(patterns)
}

pub(super) fn rules<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<Code, Option<Severity>>, D::Error> {
    // Keys and values are checked as they are read, so that an error points at its own line.
    #[derive(serde::Deserialize, PartialEq, Eq, PartialOrd, Ord)]
    struct Key(#[serde(deserialize_with = "code")] Code);
    #[derive(serde::Deserialize)]
    struct Choice(#[serde(deserialize_with = "word")] Option<Option<Severity>>);

    let table = BTreeMap::<Key, Choice>::deserialize(from)?;
    Ok(table.into_iter().map(|(code, choice)| (code.0, choice.0.flatten())).collect())
}

fn code<'de, D: Deserializer<'de>>(from: D) -> Result<Code, D::Error> {
    text(from, str::parse)
}

/// Reads a string, and then what it stands for.
fn text<'de, D: Deserializer<'de>, T>(
    from: D,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    read(&String::deserialize(from)?).map_err(Error::custom)
}
