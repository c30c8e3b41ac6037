//! A plan among its parties: what one process and many have in common.

use quintet_analysis::Inquiry;
use quintet_folder::Fingerprint;
use quintet_report::Report;

use crate::Plan;
use crate::error::{Error, Result};
use crate::pool::Pool;

/// Something that the person who runs a study should see.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something to check about the plan or a table.
    Warning(&'a str),
    /// Everyone has joined. All must see this same fingerprint.
    Joined(Fingerprint),
    /// What approving the fingerprint would allow, in plain words.
    Consent(&'a str),
    /// A round has been opened. They count from 1.
    Opened {
        /// Which round.
        round: usize,
        /// What it was for.
        purpose: &'a str,
    },
}

/// Takes each [`Event`] as it happens.
pub type Watch<'a> = &'a mut dyn FnMut(Event<'_>);

pub(crate) fn require_sites(plan: &Plan, sites: usize) -> Result<()> {
    let least = if plan.allows_two_sites() { 2 } else { 3 };
    if sites >= least { Ok(()) } else { Err(Error::TooFewSites(sites)) }
}

pub(crate) fn begin_inquiry(plan: &Plan, sites: usize) -> Result<Inquiry> {
    Ok(Inquiry::with_sources(plan.design(), sites, &plan.sources())?)
}

pub(crate) fn plan_pool(plan: &Plan, parties: usize) -> Result<Pool> {
    require_sites(plan, parties)?;
    Ok(Pool::plan(&begin_inquiry(plan, parties)?.outlook(), plan.design().min_cell, parties)?)
}

/// Settings for a site that takes no part are most likely meant for one under another name.
pub(crate) fn warn_of_absent_sites(plan: &Plan, names: &[String], watch: Watch<'_>) {
    let is_present = |site: &str| names.iter().any(|name| plan.named_site(name) == Some(site));
    for site in plan.named_sites().filter(|site| !is_present(site)) {
        watch(Event::Warning(&format!(
            "the plan has settings for the site {site:?}, but they apply to none of {}",
            names.join(", ")
        )));
    }
}

/// Who takes part.
pub(crate) struct Cast {
    pub(crate) sites: Vec<String>,
    pub(crate) analysts: Vec<String>,
    pub(crate) fingerprint: Option<Fingerprint>,
}

impl Cast {
    pub(crate) fn report(self, plan: &Plan, pool: &Pool, inquiry: &Inquiry) -> Report {
        Report {
            title: plan.title().into(),
            sites: self.sites,
            analysts: self.analysts,
            min_cell: plan.design().min_cell,
            allowances: plan.allowances(),
            fingerprint: self.fingerprint.map(|it| it.to_string()),
            security_bits: pool.security_bits(),
            findings: inquiry.findings(),
        }
    }
}
