use std::path::PathBuf;

use clap::Args;
use quintet_stats::SecretKey;

use crate::failure::{About, Result};
use crate::files;
use crate::report::Format;
use crate::terminal::{Step, shown};

/// Decrypt the server's result and print the statistics
#[derive(Args)]
#[command(after_help = "\
Example:
  quintet decrypt totals.result --key keys/secret.key --json")]
pub(crate) struct Decrypt {
    /// A result from `quintet aggregate`
    #[arg(value_name = "RESULT")]
    result: PathBuf,

    /// The secret key
    #[arg(long, value_name = "DIR/secret.key")]
    key: PathBuf,

    #[command(flatten)]
    format: Format,
}

impl Decrypt {
    pub(super) fn run(&self) -> Result<()> {
        let key = SecretKey::read(files::open(&self.key)?).about(&self.key)?;
        let step = Step::start("Decrypting", files::length(&self.result)?);
        let report = key.decrypt(step.reading(files::open(&self.result)?)).about(&self.result)?;
        step.finish(format_args!("Decrypted {}", shown(&self.result)));
        self.format.print(&report)
    }
}
