use std::io::Write;
use std::path::PathBuf;

use clap::{Args, value_parser};
use quintet_stats::limits;

use super::table::{Columns, TableFile};
use crate::failure::{About, Result};
use crate::files::Output;
use crate::terminal::{counted, note, shown};

/// Infer from a table the public schema that keys are made for
#[derive(Args)]
#[command(after_help = "\
The schema is a TOML file. Widen its ranges if other owners' values may be larger, and allow
missing cells wherever they may have any.

Example:
  quintet schema north.csv --columns age,systolic --max-rows 50000 --out schema.toml")]
pub(crate) struct WriteSchema {
    #[command(flatten)]
    table: TableFile,

    /// Where to write the schema
    #[arg(long, value_name = "SCHEMA")]
    out: PathBuf,

    #[command(flatten)]
    columns: Columns,

    /// The most rows that all owners will have together [default: at least 1000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::ROWS))]
    max_rows: Option<u64>,
}

impl WriteSchema {
    pub(super) fn run(&self) -> Result<()> {
        let output = Output::create(&self.out, &[&self.table.path])?;
        let mut options = self.columns.options();
        if let Some(rows) = self.max_rows {
            options = options.max_rows(rows);
        }
        let schema = self.table.infer_schema(&options)?;
        output.fill(|out| out.write_all(schema.to_toml().as_bytes()).about(&self.out))?;
        note(format_args!(
            "Wrote {}, for up to {}. Every party will see it: check that its ranges fit all owners",
            shown(&self.out),
            counted(schema.max_rows(), "row")
        ));
        Ok(())
    }
}
