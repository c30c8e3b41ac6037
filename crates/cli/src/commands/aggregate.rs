use std::path::PathBuf;

use clap::Args;
use quintet_stats::{EvaluationKey, Options};

use super::generator;
use crate::failure::{About, Result};
use crate::files::{self, Output, Product, Replacing};
use crate::terminal::{Step, bytes, counted, note, warn};

/// Compute encrypted totals from uploads and partial results, without seeing a value
#[derive(Args)]
#[command(after_help = "\
Example:
  quintet aggregate north.upload south.upload --covariance --key keys/evaluation.key --out pairs.result

Example, in two stages:
  quintet aggregate north.upload --partial --key keys/evaluation.key --out north.partial
  quintet aggregate north.partial south.upload --key keys/evaluation.key --out totals.result")]
pub(crate) struct Aggregate {
    /// Uploads from `quintet encrypt`, and partial results
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The evaluation key
    #[arg(long, value_name = "DIR/evaluation.key")]
    key: PathBuf,

    /// Where to write the result, or - for standard output
    #[arg(long, value_name = "RESULT")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    /// Add the totals for the covariance and correlation of every pair of columns, and for fits
    #[arg(long)]
    covariance: bool,

    /// Write a partial result, for a later `aggregate` and never for the analyst
    #[arg(long)]
    partial: bool,
}

impl Aggregate {
    pub(super) fn run(&self) -> Result<()> {
        let key = EvaluationKey::read(files::open(&self.key)?).about(&self.key)?;
        // A misspelt last name should not come to light after hours of work on the others.
        let lengths: Vec<_> =
            self.files.iter().map(|path| files::length(path)).collect::<Result<_>>()?;
        let inputs: Vec<_> = self.files.iter().chain([&self.key]).map(PathBuf::as_path).collect();
        let product = if self.partial { Product::PartialResult } else { Product::Result };
        let output = Output::create(&self.out, product, self.replacing, &inputs)?;

        let step = Step::start("Aggregating", lengths.into_iter().sum());
        let follow = |progress| step.follow(progress);
        let options = Options::new().covariance(self.covariance).progress(&follow);
        let mut aggregator = key.aggregator(&options).about(&self.key)?;
        for path in &self.files {
            aggregator = aggregator.add(step.reading(files::open(path)?)).about(path)?;
        }
        let (rows, uploads) =
            (counted(aggregator.rows(), "row"), counted(aggregator.uploads(), "upload"));
        let (is_shared, is_alone) = (key.plan().committee().is_some(), aggregator.uploads() == 1);
        let ((), size) = output.fill(|out| {
            let rng = &mut generator()?;
            match self.partial {
                true => aggregator.finish_partial(out, rng).about(&self.out),
                false => aggregator.finish(out, rng).about(&self.out),
            }
        })?;
        step.finish(format_args!("Aggregated {rows} from {uploads}"));
        let advice = match (is_shared, self.partial) {
            (true, true) => "give it to a later `aggregate`, and keep its uploads for the holders",
            (true, false) => "give it to the holders, who need its uploads too",
            (false, true) => "keep it from the analyst",
            (false, false) => "give it to the analyst",
        };
        note(format_args!("Wrote {} ({}): {advice}", Output::shown(&self.out), bytes(size)));
        if is_shared && is_alone && !self.partial {
            warn("no holder releases a result of one upload");
        }
        Ok(())
    }
}
