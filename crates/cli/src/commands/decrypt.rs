use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Decrypted, SecretKey};

use crate::failure::{About, Failure, Result};
use crate::files;
use crate::report::Format;
use crate::terminal::{Step, shown};

/// Decrypt the server's result and print the statistics or the scores
#[derive(Args)]
#[command(after_help = "\
Examples:
  quintet decrypt totals.result --key keys/secret.key --json
  quintet decrypt pairs.result --key keys/secret.key --fit systolic --columns age")]
pub(crate) struct Decrypt {
    /// A result from `quintet aggregate` or `quintet score`
    #[arg(value_name = "RESULT")]
    result: PathBuf,

    /// The secret key
    #[arg(long, value_name = "DIR/secret.key")]
    key: PathBuf,

    #[command(flatten)]
    format: Format,

    /// Fit on these columns only [default: all the others]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "fit")]
    columns: Vec<String>,
}

impl Decrypt {
    pub(super) fn run(&self) -> Result<()> {
        let key = SecretKey::read(files::open(&self.key)?).about(&self.key)?;
        let (path, length) = (&self.result, files::length(&self.result)?);
        let step = Step::start("Decrypting", length);
        let decrypted = key.decrypt_any(step.reading(files::open(path)?)).about(path)?;
        match decrypted {
            Decrypted::Report(report) => {
                step.finish(format_args!("Decrypted {}", shown(path)));
                self.format.print_fitted_on(&self.columns, &report, true, path)
            }
            Decrypted::Scores(scores) if self.format.fit.is_none() => {
                // Scores are printed as they come, so damage further on is looked for first.
                if length.is_some() {
                    quintet_stats::inspect(files::open(path)?).about(path)?;
                }
                drop(step);
                self.format.print_scores(*scores, path)
            }
            _ => Err(Failure::at(path, "this file holds scores, and --fit needs totals")),
        }
    }
}
