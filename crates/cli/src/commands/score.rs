use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Error, EvaluationKey, Model, Options, SchemaError};

use super::generator;
use crate::failure::{About, Result};
use crate::files::{self, Output, Product, Replacing};
use crate::terminal::{Step, bytes, counted, note};

/// Apply a linear model to each row of an upload, without seeing a value
#[derive(Args)]
#[command(after_help = "\
The model is a TOML file, with a weight for each column that it uses:
  intercept = -6.5
  [weights]
  age = 0.04
  systolic = 0.021

With `logistic = true` above the weights, each score comes with a probability.

Scores are row-level data: the analyst learns one number for each row. So the schema must ask for them.

Example:
  quintet schema north.csv --jobs variance,score --out scoring.toml
  quintet keygen --schema scoring.toml --out scoring
  quintet encrypt north.csv --key scoring/public.key --out rows.upload
  quintet score rows.upload --model risk.toml --key scoring/evaluation.key --out north.scores")]
pub(crate) struct Score {
    /// One upload from `quintet encrypt`
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// The model: column names, weights and an intercept
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,

    /// The evaluation key
    #[arg(long, value_name = "DIR/evaluation.key")]
    key: PathBuf,

    /// Where to write the encrypted scores, or - for standard output
    #[arg(long, value_name = "RESULT")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,
}

impl Score {
    pub(super) fn run(&self) -> Result<()> {
        let key = EvaluationKey::read(files::open(&self.key)?).about(&self.key)?;
        let model = Model::read(files::open(&self.model)?).about(&self.model)?;
        let checked = model.check(key.plan().schema());
        let is_the_keys = matches!(checked, Err(Error::Schema(SchemaError::JobNotServed(_))));
        checked.about(if is_the_keys { &self.key } else { &self.model })?;
        let inputs = [&*self.file, &self.model, &self.key];
        let output = Output::create(&self.out, Product::Result, self.replacing, &inputs)?;

        let step = Step::start("Scoring", files::length(&self.file)?);
        let upload = step.reading(files::open(&self.file)?);
        let (rows, size) = output.fill(|out| {
            key.score(upload, &model, out, &Options::new(), &mut generator()?).about(&self.file)
        })?;
        step.finish(format_args!("Scored {}", counted(rows, "row")));
        note(format_args!(
            "Wrote {} ({}): give it to the analyst",
            Output::shown(&self.out),
            bytes(size)
        ));
        Ok(())
    }
}
