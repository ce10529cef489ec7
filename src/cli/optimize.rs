//! `optimize`: shortens the stored solutions. A level without one is solved first.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::Status;
use super::flags::{Reading, Searching, Selection, word};
use super::input::Inputs;
use super::solve::{Format, Run};
use crate::config::Settings;
use crate::search::{Algorithm, Effort, Heuristic};

#[derive(Args)]
pub(super) struct Optimize {
    #[command(flatten)]
    selection: Selection,
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = format())]
    format: Format,
    /// Store the solutions that are better than those in the file
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    searching: Searching,
    /// How long to go on: optimal stops only at a proof or a limit
    #[arg(long, default_value = "optimal", value_parser = word::<Effort>())]
    effort: Effort,
    #[command(flatten)]
    reading: Reading,
}

impl Optimize {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let flags =
            Settings { effort: Some(self.effort), ..self.searching.settings(&self.reading) };
        let run = Run {
            format: self.format,
            write: self.write,
            from_stored: true,
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::default(),
        };
        run.over(&Inputs::load(&self.selection.paths, self.selection.level, &flags)?.readable())
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["text", "json"]).try_map(|word| Format::from_str(&word, false))
}
