//! Statistics and scores, as tables for people or as JSON for programs.

mod figure;
mod scores;
mod tables;

use std::path::Path;

use clap::Args;
use quintet_stats::Report;
pub use tables::statistics_as_text;

use crate::failure::{About, Failure, Result};
use crate::terminal::{self, escape_json, note};

#[derive(Args)]
pub(crate) struct Format {
    /// Add the least-squares fit of this column on the others
    #[arg(long, value_name = "Y")]
    pub(crate) fit: Option<String>,

    /// Print JSON, with every figure at full precision
    #[arg(long)]
    json: bool,
}

impl Format {
    /// Prints `report`, which came from the file at `source`.
    pub(crate) fn print(&self, report: &Report, with_pairs: bool, source: &Path) -> Result<()> {
        self.print_fitted_on(&[], report, with_pairs, source)
    }

    /// As [`print`](Self::print), with any fit on just `predictors` if there are some.
    pub(crate) fn print_fitted_on(
        &self,
        predictors: &[String],
        report: &Report,
        with_pairs: bool,
        source: &Path,
    ) -> Result<()> {
        let view = report.view(with_pairs, self.fit.as_deref(), predictors).about(source)?;
        for group in &view.groups {
            if let Some(Err(error)) = &group.figures.fit {
                note(format_args!("No fit for {}: {error}", group_name(group.level)));
            }
        }
        terminal::print(&match self.json {
            true => escape_json(&serde_json::to_string_pretty(&view).map_err(Failure::new)?),
            false => statistics_as_text(&view),
        })
    }
}

/// How a group is called in a heading or a message.
pub fn group_name(level: Option<&str>) -> String {
    level.map_or("the rows with no level".into(), |level| format!("group {level:?}"))
}
