//! `stats`: a table of the levels, with their sizes, scores and estimated difficulty.

mod row;

use clap::{Args, ValueEnum};

use super::flags::{Reading, Searching, Selection, word};
use super::input::{Inputs, Job};
use super::rater::Rater;
use super::solve::{Answer, cancel_on_interrupt};
use super::{Status, terminal};
use crate::analysis::diagnostics::best_stored;
use crate::config::Settings;
use crate::puzzle::Rating;
use crate::search::Effort;
use crate::syntax::Kind;
use row::Row;

#[derive(Args)]
pub(super) struct Stats {
    #[command(flatten)]
    selection: Selection,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    searching: Searching,
    /// How long to go on once there is a solution [default: polish, or optimal for small tile boards]
    #[arg(long, value_parser = word::<Effort>())]
    effort: Option<Effort>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A table
    #[default]
    Text,
    /// One object a level
    Json,
}

impl Stats {
    pub(super) fn run(&self) -> anyhow::Result<Status> {
        let flags = Settings { effort: self.effort, ..self.searching.settings(&self.reading) };
        let inputs = Inputs::load(&self.selection.paths, self.selection.level, &flags)?.readable();
        let rater = Rater::new(&inputs, cancel_on_interrupt()?);
        let mut rows = Vec::new();
        rater.batch().run(
            &inputs.jobs(),
            |job, threads| examine(*job, &rater, threads),
            |_, row| {
                let line = (self.format == Format::Json).then(|| row.json());
                rows.push(row);
                line.map_or(Ok(()), terminal::print)
            },
        )?;
        if self.format == Format::Text && !rows.is_empty() {
            terminal::print_styled(&row::table(&rows, inputs.files.len() > 1))?;
        }
        Ok(inputs.status.max(Status::from_success(rows.iter().all(Row::is_rated))))
    }
}

fn examine<'a>(job: Job<'a>, rater: &Rater, threads: usize) -> Row<'a> {
    let mut request = job.input.settings.request();
    if job.level().kind != Kind::Sliding {
        // A stored solution would otherwise be shortened for the whole time limit.
        request.effort = request.effort.or(Some(Effort::Polish));
    }
    let stored = best_stored(job.level(), request.objective);
    let answer =
        Answer::find(job, stored.as_slice(), &request, &rater.search_budget(&job, threads));
    let rating = answer.solution().and_then(|it| Rating::of(it, || rater.estimate(&job)));
    Row::new(&answer, rating)
}
