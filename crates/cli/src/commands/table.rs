//! What the commands that read a table share.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use clap::Args;
use quintet_stats::quintet_table::{self, spool};
use quintet_stats::{InferOptions, Inference, Schema, SkipReason, Table, TableSummary};

use super::layout::Layout;
use crate::failure::{About, Result};
use crate::files;
use crate::terminal::{Step, counted, note, shown, warn};

/// The help for a table's argument.
pub(super) const TABLE: &str =
    "A table with a header row: CSV or the like, .xlsx, Parquet or gzip; - is standard input";

#[derive(Args)]
pub(super) struct Selection {
    /// Use these columns only [default: every numeric column]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,

    /// Give every figure for each level of this column too
    #[arg(long, value_name = "G")]
    by: Option<String>,

    /// The levels of that column, in order [default: those that the table has]
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        requires = "by",
        allow_hyphen_values = true
    )]
    levels: Vec<String>,

    /// Drop every row that lacks a cell in a column that is used
    #[arg(long)]
    pub(super) complete_rows: bool,
}

impl Selection {
    pub(super) fn options(&self) -> InferOptions {
        let mut options = InferOptions::new();
        if !self.columns.is_empty() {
            options = options.columns(&self.columns);
        }
        if !self.levels.is_empty() {
            options = options.levels(&self.levels);
        }
        options = self.by.iter().fold(options, InferOptions::by);
        if self.complete_rows { options.complete_rows() } else { options }
    }
}

/// One pass over a table, and its progress bar.
type Pass = (Step, Table<Box<dyn Read>>);

/// A table that can be read more than once. A pipe is copied first.
pub(super) struct Stored<'a> {
    path: &'a Path,
    file: File,
    layout: &'a Layout,
}

/// The input at `path`, unless that is a regular file.
fn pipe(path: &Path) -> Result<Option<Box<dyn Read>>> {
    Ok(if files::is_standard_stream(path) {
        Some(Box::new(io::stdin()))
    } else if files::length(path)?.is_none() {
        Some(Box::new(files::open(path)?))
    } else {
        None
    })
}

/// Starts the only pass over the table at `path`, so a pipe needs no copy.
pub(super) fn read_once(path: &Path, layout: &Layout, action: &'static str) -> Result<Pass> {
    match pipe(path)? {
        Some(pipe) => {
            let step = Step::start(action, None);
            let table = Table::new(Box::new(step.reading(pipe)) as Box<dyn Read>);
            Ok((step, layout.declare(table)))
        }
        None => Stored::open(path, layout)?.read(action),
    }
}

impl<'a> Stored<'a> {
    pub(super) fn open(path: &'a Path, layout: &'a Layout) -> Result<Self> {
        let file = pipe(path)?.map_or_else(|| files::open(path), |pipe| spool(pipe).about(path))?;
        Ok(Self { path, file, layout })
    }

    /// The table from its start.
    pub(super) fn table(&self) -> quintet_table::Result<Table<File>> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(self.layout.declare(Table::from_file(file)?))
    }

    pub(super) fn read(&self, action: &'static str) -> Result<Pass> {
        let step = Step::start(action, Some(self.file.metadata().about(self.path)?.len()));
        let table = self.table().about(self.path)?;
        let table = table.watched(|file| Box::new(step.reading(file)) as Box<dyn Read>);
        Ok((step, table))
    }

    pub(super) fn infer_schema(&self, options: &InferOptions) -> Result<Inference> {
        let (step, table) = self.read("Reading")?;
        let found = Schema::infer(table, options).about(self.path)?;
        step.finish(format_args!(
            "Read {} of {}",
            extent(&found.table, &found.schema),
            shown(self.path)
        ));
        // Whoever typed `--columns` knows what it leaves out.
        note_omissions(&found.table, |reason| reason != SkipReason::NotListed);
        found.warnings.iter().for_each(warn);
        Ok(found)
    }
}

pub(super) fn note_dropped(rows: u64) {
    note(format_args!("Dropped {}", counted(rows, "incomplete row")));
}

pub(super) fn extent(table: &TableSummary, schema: &Schema) -> String {
    let columns = counted(schema.columns().len() as u64, "column");
    format!("{} and {columns}", counted(table.rows(), "row"))
}

/// Names whatever was in the file but is not in the result.
pub(super) fn note_omissions(table: &TableSummary, is_news: fn(SkipReason) -> bool) {
    if table.header_line() > 1 {
        note(format_args!("Took line {} as the header", table.header_line()));
    }
    let skipped = table.skipped().iter().filter(|column| is_news(column.reason()));
    let names: Vec<_> = skipped.map(ToString::to_string).collect();
    if !names.is_empty() {
        note(format_args!("Skipped {}", names.join(", ")));
    }
    table.warnings().iter().for_each(warn);
}
