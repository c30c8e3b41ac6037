//! The arguments that every command with a table shares.

use std::io::Read;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use quintet_stats::{
    DecimalMark, InferOptions, Inference, Schema, SkipReason, Table, TableSummary,
};

use crate::failure::{About, Result};
use crate::files;
use crate::terminal::{Step, counted, note, shown};

#[derive(Args)]
pub(super) struct TableFile {
    /// A table with a header row, separated by commas, semicolons or tabs
    #[arg(value_name = "TABLE")]
    pub(super) path: PathBuf,

    /// The decimal mark, where the table leaves it in doubt
    #[arg(long, value_name = "MARK", ignore_case = true, help_heading = "Table layout")]
    decimal_mark: Option<Mark>,

    /// The line that holds the column names, where the table leaves it in doubt
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    #[arg(help_heading = "Table layout")]
    header_line: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

#[derive(Args)]
pub(super) struct Columns {
    /// Use these columns only [default: every numeric column]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
}

impl Columns {
    pub(super) fn options(&self) -> InferOptions {
        match self.columns.is_empty() {
            true => InferOptions::new(),
            false => InferOptions::new().columns(&self.columns),
        }
    }
}

impl TableFile {
    /// Starts a step that goes through the table once.
    pub(super) fn start(&self, action: &'static str) -> Result<(Step, Table<impl Read + use<>>)> {
        let file = files::open(&self.path)?;
        let step = Step::start(action, files::length(&self.path)?);
        let mut table = Table::new(step.reading(file));
        if let Some(mark) = self.decimal_mark {
            table = table.decimal_mark(match mark {
                Mark::Point => DecimalMark::Point,
                Mark::Comma => DecimalMark::Comma,
            });
        }
        if let Some(line) = self.header_line {
            table = table.header_line(line);
        }
        Ok((step, table))
    }

    pub(super) fn infer_schema(&self, options: &InferOptions) -> Result<Schema> {
        let (step, table) = self.start("Reading")?;
        let Inference { schema, table, .. } = Schema::infer(table, options).about(&self.path)?;
        step.finish(format_args!("Read {} of {}", extent(&table, &schema), shown(&self.path)));
        // Whoever typed `--columns` knows what it leaves out.
        note_omissions(&table, |reason| reason != SkipReason::NotListed);
        Ok(schema)
    }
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
}
