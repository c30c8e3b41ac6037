//! Showing a study's report, and writing its files.

use std::path::PathBuf;

use clap::Args;
use quintet_study::Publication;

use crate::failure::{Failure, Result};
use crate::files::is_standard_stream;
use crate::terminal::{self, counted, escape_json, note, shown};

#[derive(Args)]
pub(super) struct Forms {
    /// Print JSON, with every figure at full precision
    #[arg(long)]
    json: bool,

    /// Write report.html to this folder, with each table as CSV and each plot as SVG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Replace files there that were edited, or that no report wrote
    #[arg(long, requires = "out")]
    force: bool,
}

impl Forms {
    /// The files come first, so that nothing is printed if they are refused.
    pub(super) fn publish(&self, report: &Publication) -> Result<()> {
        if let Some(out) = &self.out {
            if is_standard_stream(out) {
                return Err(Failure::new(
                    "a report is several files; give --out the name of a folder",
                ));
            }
            report.write(out, self.force)?;
        }
        terminal::print(&if self.json {
            escape_json(&report.json)
        } else {
            report.text.trim_end().into()
        })?;
        if let Some(out) = &self.out {
            let others = counted(report.files.len() as u64 - 1, "other file");
            note(format_args!("Wrote {} and {others}", shown(&out.join("report.html"))));
        }
        Ok(())
    }
}

/// Show the report of a finished study
#[derive(Args)]
pub(crate) struct Report {
    /// This party's private folder
    #[arg(long, value_name = "DIR")]
    state: PathBuf,

    #[command(flatten)]
    forms: Forms,
}

impl Report {
    pub(super) fn run(&self) -> Result<()> {
        self.forms.publish(&quintet_study::report(&self.state)?)
    }
}
