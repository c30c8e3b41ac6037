use std::path::PathBuf;

use clap::Args;
use quintet_stats::{Inference, Job, Options, summarize};

use super::generator;
use super::layout::Layout;
use super::table::{Selection, Stored, TABLE, note_dropped};
use crate::failure::{About, Result};
use crate::report::Format;

/// Encrypt a table, compute its statistics and decrypt them, all in one process
#[derive(Args)]
#[command(after_help = "\
--fit uses complete rows only, and so do the other figures then.

Examples:
  quintet stats clinic.csv
  quintet stats clinic.csv --columns age,systolic --covariance --json
  quintet stats clinic.csv --by ward --fit systolic")]
pub(crate) struct Stats {
    #[arg(value_name = "TABLE", help = TABLE)]
    table: PathBuf,

    #[command(flatten)]
    selection: Selection,

    /// Add the covariance and correlation of every pair of columns
    #[arg(long)]
    covariance: bool,

    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    layout: Layout,
}

impl Stats {
    pub(super) fn run(&self) -> Result<()> {
        let stored = Stored::open(&self.table, &self.layout)?;
        let options =
            self.selection.options().for_summary(self.covariance, self.format.fit.as_deref());
        let Inference { schema, table: read, .. } = stored.infer_schema(&options)?;

        let (step, table) = stored.read("Encrypting and aggregating")?;
        let follow = |progress| step.follow(progress);
        let options = Options::new().covariance(schema.serves(Job::Covariance)).progress(&follow);
        let report = summarize(table, &schema, &options, &mut generator()?).about(&self.table)?;
        step.finish("Made keys, encrypted, aggregated and decrypted");
        if schema.complete_rows() {
            note_dropped(read.rows().saturating_sub(report.rows));
        }
        self.format.print(&report, self.covariance, &self.table)
    }
}
