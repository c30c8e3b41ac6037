use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Decrypted, Error, Release, ReleaseError, SecretKey, ShareKey};

use crate::failure::{About, Failure, Result};
use crate::files;
use crate::report::Format;
use crate::terminal::{Step, shown};

/// Decrypt the server's result and print the statistics or the scores
#[derive(Args)]
#[command(after_help = "\
Examples:
  quintet decrypt totals.result --key keys/secret.key --json
  quintet decrypt pairs.result --key keys/secret.key --fit systolic --columns age
  quintet decrypt totals.result --key keys/share.key --release north.release south.release east.release")]
pub(crate) struct Decrypt {
    /// A result from `quintet aggregate` or `quintet score`
    #[arg(value_name = "RESULT")]
    result: PathBuf,

    /// The secret key or, with --release, any holder's share.key
    #[arg(long, value_name = "DIR/secret.key")]
    key: PathBuf,

    /// For a shared key: files from `quintet release`, of as many holders as the threshold
    #[arg(long = "release", value_name = "FILE", num_args = 1..)]
    releases: Vec<PathBuf>,

    #[command(flatten)]
    format: Format,

    /// Fit on these columns only [default: all the others]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "fit")]
    columns: Vec<String>,
}

impl Decrypt {
    pub(super) fn run(&self) -> Result<()> {
        if self.releases.is_empty() { self.with_secret_key() } else { self.with_releases() }
    }

    fn with_releases(&self) -> Result<()> {
        let key = ShareKey::read(files::open(&self.key)?).about(&self.key)?;
        let open = |path: &PathBuf| key.open_release(files::open(path)?).about(path);
        let releases = self.releases.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (path, step) = (&self.result, Step::start("Decrypting", files::length(&self.result)?));
        let outcome = key.decrypt(step.reading(files::open(path)?), &releases);
        let culprit = match &outcome {
            Err(Error::Release(
                ReleaseError::OtherResult { holder, .. } | ReleaseError::SameHolder { holder, .. },
            )) => releases.iter().rposition(|it| it.holder() == holder),
            _ => None,
        };
        let report = outcome.about(culprit.map_or(path, |at| &self.releases[at]))?;
        let holders: Vec<_> = releases.iter().map(Release::holder).collect();
        step.finish(format_args!("Decrypted {}, released by {},", shown(path), holders.join(", ")));
        self.format.print_fitted_on(&self.columns, &report, true, path)
    }

    fn with_secret_key(&self) -> Result<()> {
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
