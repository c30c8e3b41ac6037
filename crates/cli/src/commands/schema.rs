use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, value_parser};
use quintet_stats::{Merged, Schema, limits};

use super::table::{Layout, Selection};
use crate::failure::{About, Failure, Result};
use crate::files::{self, Output, Product, Replacing};
use crate::terminal::{counted, note, shown, warn};

/// Infer from a table the public schema that keys are made for, or merge several owners' schemas
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["table", "merge"]))]
#[command(after_help = "\
The schema is a TOML file, and every party sees it. One that is inferred from one owner's table may
not fit the others', so have each owner infer one, and merge them.

Examples:
  quintet schema north.csv --columns age,systolic --by ward --out north.toml
  quintet schema south.csv --columns age,systolic --by ward --out south.toml
  quintet schema --merge north.toml south.toml --min-rows 5 --out schema.toml")]
pub(crate) struct WriteSchema {
    /// A table with a header row, separated by commas, semicolons or tabs
    #[arg(value_name = "TABLE")]
    table: Option<PathBuf>,

    /// Widen these schemas into one that fits all their tables together
    #[arg(long, value_name = "SCHEMA", num_args = 1..)]
    #[arg(conflicts_with_all = ["columns", "by", "decimal_mark", "header_line"])]
    merge: Vec<PathBuf>,

    /// Where to write the schema, or - for standard output
    #[arg(long, value_name = "SCHEMA")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    #[command(flatten)]
    selection: Selection,

    /// The most rows that all owners will have together [default: at least 1000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::ROWS))]
    max_rows: Option<u64>,

    /// Have `encrypt` refuse a table, or a group that is not empty, with fewer rows
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::ROWS))]
    min_rows: Option<u64>,

    #[command(flatten)]
    layout: Layout,
}

impl WriteSchema {
    pub(super) fn run(&self) -> Result<()> {
        let inputs: Vec<_> = self.table.iter().chain(&self.merge).map(PathBuf::as_path).collect();
        let output = Output::create(&self.out, Product::Schema, self.replacing, &inputs)?;
        let schema = match &self.table {
            Some(table) => {
                let mut options = self.selection.options(None).min_rows(self.min_rows.unwrap_or(1));
                if let Some(rows) = self.max_rows {
                    options = options.max_rows(rows);
                }
                self.layout.infer_schema(table, &options)?.schema
            }
            None => self.merged()?,
        };
        output.fill(|out| out.write_all(schema.to_toml().as_bytes()).about(&self.out))?;
        note(format_args!(
            "Wrote {}, for up to {}. Every party will see it: check that it fits all owners",
            Output::shown(&self.out),
            counted(schema.max_rows(), "row")
        ));
        Ok(())
    }

    fn merged(&self) -> Result<Schema> {
        let read = |path: &PathBuf| Ok((shown(path), self.tightened(path)?));
        let schemas = self.merge.iter().map(read).collect::<Result<Vec<_>>>()?;
        let labelled = schemas.iter().map(|(label, schema)| (label.as_str(), schema));
        let Merged { schema, differences, warnings, .. } =
            Schema::merge(labelled).map_err(Failure::from_cause)?;
        differences.iter().for_each(|setting| note(format_args!("Settled on {setting}")));
        warnings.iter().for_each(warn);
        let max_rows = self.max_rows.unwrap_or(schema.max_rows());
        schema.with_max_rows(max_rows).map_err(Failure::from_cause)
    }

    /// One owner's schema under the safeguards that were asked for, which may not loosen its own.
    fn tightened(&self, path: &Path) -> Result<Schema> {
        let schema = Schema::read(files::open(path)?).about(path)?;
        let own = schema.min_rows();
        let min_rows = self.min_rows.unwrap_or(own);
        if min_rows < own {
            let refusal = format_args!("its `min_rows` is {own}, which --min-rows may not lower");
            return Err(Failure::at(path, refusal));
        }
        let schema = schema.with_min_rows(min_rows).about(path)?;
        Ok(if self.selection.complete_rows { schema.with_complete_rows() } else { schema })
    }
}
