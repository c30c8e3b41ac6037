use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, value_parser};
use quintet_stats::{Job, MergeOptions, Merged, Options, Plan, Schema, limits};

use super::layout::Layout;
use super::table::{Selection, Stored, TABLE};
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
  quintet schema --merge north.toml south.toml --complete-rows --out schema.toml")]
pub(crate) struct WriteSchema {
    #[arg(value_name = "TABLE", help = TABLE)]
    table: Option<PathBuf>,

    /// Widen these schemas into one that fits all their tables together
    #[arg(long, value_name = "SCHEMA", num_args = 1..)]
    #[arg(conflicts_with_all = ["columns", "by", "levels"], conflicts_with_all = Layout::OPTIONS)]
    merge: Vec<PathBuf>,

    /// Merge schemas whose ranges or levels suggest that the owners code a column differently
    #[arg(long, conflicts_with = "table")]
    allow_differences: bool,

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

    /// Have `encrypt` refuse a table whose totals would single out fewer rows; 1 refuses nothing
    /// [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::ROWS))]
    min_rows: Option<u64>,

    /// What the keys may compute: sum, variance or covariance, each with those before it, and score,
    /// which shows row-level data [default: covariance]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    jobs: Vec<Job>,

    #[command(flatten)]
    layout: Layout,
}

impl WriteSchema {
    pub(super) fn run(&self) -> Result<()> {
        let inputs: Vec<_> = self.table.iter().chain(&self.merge).map(PathBuf::as_path).collect();
        let output = Output::create(&self.out, Product::Text, self.replacing, &inputs)?;
        let table = self.table.as_ref().map(|path| Stored::open(path, &self.layout)).transpose()?;
        let schema = match &table {
            Some(table) => {
                let mut options = self.selection.options();
                if let Some(rows) = self.min_rows {
                    options = options.min_rows(rows);
                }
                if !self.jobs.is_empty() {
                    options = options.jobs(self.jobs.iter().copied());
                }
                if let Some(rows) = self.max_rows {
                    options = options.max_rows(rows);
                }
                table.infer_schema(&options)?.schema
            }
            None => self.merged()?,
        };
        warn_of_refusals(&schema, table.as_ref())?;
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
        let mut options = MergeOptions::new();
        options = if self.allow_differences { options.allow_differences() } else { options };
        options = if self.layout.join_spellings { options.join_spellings() } else { options };
        let Merged { schema, differences, warnings, .. } =
            Schema::merge_with(labelled, options).map_err(Failure::from_cause)?;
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
        if let Some(job) = self.jobs.iter().find(|&&job| !schema.serves(job)) {
            let refusal = format_args!("its `jobs` lack \"{job}\", which --jobs may not add");
            return Err(Failure::at(path, refusal));
        }
        let jobs = if self.jobs.is_empty() { schema.jobs().collect() } else { self.jobs.clone() };
        let schema =
            schema.with_jobs(jobs).and_then(|it| it.with_min_rows(min_rows)).about(path)?;
        Ok(if self.selection.complete_rows { schema.with_complete_rows() } else { schema })
    }
}

/// Says now what `keygen` or `encrypt` would say only once all parties have agreed.
fn warn_of_refusals(schema: &Schema, table: Option<&Stored>) -> Result<()> {
    match (Plan::new(schema), table) {
        (Err(refusal), _) => warn(format_args!("`keygen` would refuse this schema: {refusal}")),
        (Ok(plan), Some(table)) if schema.min_rows() > 1 => {
            let (step, table) = table.read("Checking")?;
            let verdict = plan.check_table(table, &Options::new()).map_err(Failure::from_cause);
            drop(step);
            if let Err(refusal) = verdict {
                warn(format_args!("`encrypt` would refuse this table: {refusal}"));
            }
        }
        _ => {}
    }
    Ok(())
}
