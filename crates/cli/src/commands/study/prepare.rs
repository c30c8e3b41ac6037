//! What one site does alone: drafting a plan, and checking its table against one.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use quintet_study::site_name;

use super::read_plan;
use crate::commands::layout::Layout;
use crate::commands::table::{TABLE, read_once};
use crate::failure::{About, Result};
use crate::files::{Output, Product, Replacing};
use crate::terminal::{self, shown, warn};

/// Write a commented plan to start from
#[derive(Args)]
pub(crate) struct Draft {
    #[arg(value_name = "TABLE", help = TABLE)]
    table: PathBuf,

    /// Where to write the plan; - is standard output
    #[arg(long, value_name = "PLAN")]
    out: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    #[command(flatten)]
    layout: Layout,
}

impl Draft {
    pub(super) fn run(&self) -> Result<()> {
        let output = Output::create(&self.out, Product::Text, self.replacing, &[&self.table])?;
        let (step, table) = read_once(&self.table, &self.layout, "Reading")?;
        let plan = quintet_study::draft(table).about(&self.table)?;
        output.fill(|out| out.write_all(plan.as_bytes()).about(&self.out))?;
        step.finish(format_args!("Wrote {}, a plan to edit,", Output::shown(&self.out)));
        Ok(())
    }
}

/// Check a plan, and one site's table against it; nothing is sent
#[derive(Args)]
pub(crate) struct Check {
    /// The study's plan
    #[arg(value_name = "PLAN")]
    plan: PathBuf,

    #[arg(value_name = "TABLE", help = TABLE)]
    table: PathBuf,

    /// The site whose settings in the plan apply [default: the table's name]
    #[arg(long = "as", value_name = "SITE")]
    site: Option<String>,

    #[command(flatten)]
    layout: Layout,
}

impl Check {
    pub(super) fn run(&self) -> Result<()> {
        let plan = read_plan(&self.plan)?;
        let (step, table) = read_once(&self.table, &self.layout, "Checking")?;
        let site = self.site.clone().unwrap_or_else(|| site_name(&self.table));
        let checked = quintet_study::check(&plan, Some(&site), table).about(&self.table)?;
        step.finish(format_args!("Checked {}", shown(&self.table)));
        checked.reading.warnings.iter().for_each(warn);
        terminal::print(checked.to_string().trim_end())
    }
}
