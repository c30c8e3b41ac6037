//! `study`: from each site's table to the tables and figures of a paper.

mod apart;
mod prepare;
mod publish;
mod simulate;

use std::path::Path;

use clap::Subcommand;
use quintet_study::{Event, Plan};

use crate::failure::{About, Result};
use crate::files;
use crate::terminal::{note, warn};

/// Pool several sites' tables into the figures of a paper, with nobody seeing one site's totals
#[derive(Subcommand)]
#[command(after_help = "\
Try a plan where all the tables are at hand:
  quintet study simulate plan.toml north.csv south.csv east.csv --out report

With the sites apart, one party starts it, and each repeats its run until that exits with 0:
  quintet study init plan.toml --parties north,south,east --folder exchange
  quintet study run --folder exchange --as north --state private --table north.csv
  quintet study run --folder exchange --as north --state private --table north.csv --approve FINGERPRINT --wait
  quintet study report --state private --out report")]
pub(crate) enum Study {
    Draft(prepare::Draft),
    Check(prepare::Check),
    Simulate(simulate::Simulate),
    Init(apart::Init),
    Run(apart::Run),
    Status(apart::Status),
    Report(publish::Report),
}

impl Study {
    pub(super) fn run(&self) -> Result<()> {
        match self {
            Self::Draft(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Init(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Status(command) => command.run(),
            Self::Report(command) => command.run(),
        }
    }
}

fn read_plan(path: &Path) -> Result<Plan> {
    Plan::read(files::open(path)?).about(path)?.about(path)
}

fn tell(event: Event<'_>) {
    match event {
        Event::Warning(text) => warn(text),
        Event::Consent(text) => note(format_args!("{text}\n")),
        Event::Opened { round, purpose } => note(format_args!("Opened round {round}: {purpose}")),
        _ => {}
    }
}
