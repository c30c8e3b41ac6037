//! `study`: from each site's table to the tables and figures of a paper.

mod apart;
mod prepare;
mod publish;
mod simulate;

use std::io::Read;
use std::path::Path;

use clap::Subcommand;
use quintet_study::{Event, Plan, limits};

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
    let (mut bytes, most) = (Vec::new(), limits::PLAN_BYTES as u64 + 1);
    files::open(path)?.take(most).read_to_end(&mut bytes).about(path)?;
    Plan::from_bytes(&bytes).about(path)
}

/// The site of a table: its file's name without the extension, or without two if the last is `gz`.
fn site_name(path: &Path) -> String {
    let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let unpacked = if is_packed { &path.with_extension("") } else { path };
    unpacked.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn tell(event: Event<'_>) {
    match event {
        Event::Warning(text) => warn(text),
        Event::Consent(text) => note(format_args!("{text}\n")),
        Event::Opened { round, purpose } => note(format_args!("Opened round {round}: {purpose}")),
        _ => {}
    }
}
