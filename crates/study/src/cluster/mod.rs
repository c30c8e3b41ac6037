//! A site whose rows are spread over machines of its own. Scheduling them is the engine's job.

mod subtotal;
mod task;
#[cfg(test)]
mod tests;

use quintet_analysis::{Answer, Inquiry};

pub use self::subtotal::Subtotal;
use self::subtotal::Sums;
pub use self::task::Task;
use crate::error::{Error, Result};
use crate::{Checked, Plan, Reading};

/// An engine that holds one site's table in partitions.
///
/// All its machines are inside the site: a [`Subtotal`] is not encrypted, and no guard has seen it.
pub trait Cluster: Send + Sync {
    /// The names of the table's columns.
    fn names(&self) -> Vec<String>;

    /// Has each partition [added up](Task::add_up), and [merges](Subtotal::merge) one subtotal of
    /// each, in any order.
    fn run(&self, task: &Task) -> Result<Subtotal>;
}

fn mismatch() -> Error {
    Error::Cluster("it answered another task".into())
}

/// One pass over the rows of `site`. With no `inquiry`, it counts the levels.
fn pass(
    cluster: &dyn Cluster,
    plan: &Plan,
    site: &str,
    inquiry: Option<&Inquiry>,
) -> Result<(Sums, Reading)> {
    let (named, blame) = (plan.named_site(site), |error| Error::Table { site: site.into(), error });
    let task = Task::new(plan, named, &cluster.names(), inquiry).map_err(blame)?;
    let (sums, counts) = cluster.run(&task)?.open().map_err(blame)?;
    Ok((sums, counts.reading(plan, named).map_err(blame)?))
}

pub(crate) fn check(cluster: &dyn Cluster, plan: &Plan, site: &str) -> Result<Checked> {
    let (Sums::Levels(levels), reading) = pass(cluster, plan, site, None)? else {
        return Err(mismatch());
    };
    Ok(levels.checked(plan, reading))
}

pub(crate) fn answer(
    cluster: &dyn Cluster,
    plan: &Plan,
    site: &str,
    inquiry: &Inquiry,
) -> Result<(Answer, Reading)> {
    let (Sums::Tally(tally), reading) = pass(cluster, plan, site, Some(inquiry))? else {
        return Err(mismatch());
    };
    Ok((inquiry.answer(tally)?, reading))
}
