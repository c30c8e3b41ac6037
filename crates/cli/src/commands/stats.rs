use clap::Args;
use quintet_stats::{Job, Options, summarize};

use super::generator;
use super::table::{Columns, TableFile};
use crate::failure::{About, Result};
use crate::files;
use crate::report::Format;

/// Encrypt a table, compute its statistics and decrypt them, all in one process
#[derive(Args)]
#[command(after_help = "\
Examples:
  quintet stats clinic.csv
  quintet stats clinic.csv --columns age,systolic --covariance --json")]
pub(crate) struct Stats {
    #[command(flatten)]
    table: TableFile,

    #[command(flatten)]
    columns: Columns,

    /// Add the covariance and correlation of every pair of columns
    #[arg(long)]
    covariance: bool,

    #[command(flatten)]
    format: Format,
}

impl Stats {
    pub(super) fn run(&self) -> Result<()> {
        files::require_file(&self.table.path)?;
        let job = if self.covariance { Job::Covariance } else { Job::Variance };
        let schema = self.table.infer_schema(&self.columns.options().jobs([job]).single_table())?;

        let (step, table) = self.table.start("Encrypting and aggregating")?;
        let follow = |progress| step.follow(progress);
        let options = Options::new().covariance(self.covariance).progress(&follow);
        let report =
            summarize(table, &schema, &options, &mut generator()?).about(&self.table.path)?;
        step.finish("Made keys, encrypted, aggregated and decrypted");
        self.format.print(&report)
    }
}
