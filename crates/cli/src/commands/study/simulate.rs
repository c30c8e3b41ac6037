use std::path::PathBuf;

use clap::Args;
use quintet_study::{Error, Publication, Site, simulate_watched, site_names};

use super::publish::Forms;
use super::{read_plan, tell};
use crate::commands::generator;
use crate::commands::layout::Layout;
use crate::commands::table::Stored;
use crate::failure::{About, Result};

/// Run every party of a study in one process, with real keys
#[derive(Args)]
pub(crate) struct Simulate {
    /// The study's plan
    #[arg(value_name = "PLAN")]
    plan: PathBuf,

    /// One table for each site, which takes the file's name
    #[arg(value_name = "TABLE", required = true)]
    tables: Vec<PathBuf>,

    #[command(flatten)]
    forms: Forms,

    #[command(flatten)]
    layout: Layout,
}

impl Simulate {
    pub(super) fn run(&self) -> Result<()> {
        let (plan, names) = (read_plan(&self.plan)?, site_names(&self.tables));
        let stored = self.tables.iter().map(|path| Stored::open(path, &self.layout));
        let stored = stored.collect::<Result<Vec<_>>>()?;
        let sites =
            names.iter().zip(&stored).map(|(name, it)| Site::opened_by(name, || it.table()));
        match simulate_watched(&plan, &Vec::from_iter(sites), &mut generator()?, &mut tell) {
            Ok(report) => self.forms.publish(&Publication::from(&report)),
            Err(Error::Table { site, error }) => {
                let path = names.iter().position(|it| *it == site).map(|at| &self.tables[at]);
                Err(error).about(path.unwrap_or(&self.plan))
            }
            Err(error) => Err(error.into()),
        }
    }
}
