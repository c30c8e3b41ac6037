//! The arguments that every command with a table shares.

use std::io::Read;
use std::path::Path;

use clap::{Args, ValueEnum, value_parser};
use quintet_stats::{
    DecimalMark, InferOptions, Inference, Schema, SkipReason, Table, TableSummary,
};

use crate::failure::{About, Result};
use crate::files;
use crate::terminal::{Step, counted, note, shown, warn};

#[derive(Args)]
pub(super) struct Layout {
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
pub(super) struct Selection {
    /// Use these columns only [default: every numeric column]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,

    /// Give every figure for each level of this column of text or whole numbers too
    #[arg(long, value_name = "G")]
    by: Option<String>,

    /// Drop every row that lacks a cell in a column that is used
    #[arg(long)]
    pub(super) complete_rows: bool,
}

impl Selection {
    /// With a `response` to fit, the rows must be complete and that column among the others.
    pub(super) fn options(&self, response: Option<&str>) -> InferOptions {
        let mut options = InferOptions::new();
        if !self.columns.is_empty() {
            options = options.columns(&self.columns);
        }
        if let Some(response) = response {
            options = options.including(response);
        }
        if let Some(column) = &self.by {
            options = options.by(column);
        }
        if self.complete_rows || response.is_some() { options.complete_rows() } else { options }
    }
}

impl Layout {
    /// Starts a step that goes through the table at `path` once.
    pub(super) fn start(
        &self,
        path: &Path,
        action: &'static str,
    ) -> Result<(Step, Table<impl Read + use<>>)> {
        let file = files::open(path)?;
        let step = Step::start(action, files::length(path)?);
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

    pub(super) fn infer_schema(&self, path: &Path, options: &InferOptions) -> Result<Inference> {
        let (step, table) = self.start(path, "Reading")?;
        let found = Schema::infer(table, options).about(path)?;
        step.finish(format_args!(
            "Read {} of {}",
            extent(&found.table, &found.schema),
            shown(path)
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
