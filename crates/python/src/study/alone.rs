//! The steps that need no other party.

use std::path::PathBuf;

use pyo3::prelude::*;
use quintet_study::{Checked, DraftError, Error, Event, simulate_watched};

use super::{Listener, Plan, Publication};
use crate::errors::{self, shown};
use crate::source::Source;
use crate::{generator, host};

#[pyfunction]
pub(crate) fn site_names(paths: Vec<PathBuf>) -> Vec<String> {
    quintet_study::site_names(&paths)
}

#[pyfunction]
pub(crate) fn draft(py: Python<'_>, source: &Source) -> PyResult<String> {
    host::run(py, |host| {
        quintet_study::draft(source.table(host)?).map_err(|error| {
            let cause = if let DraftError::Table(cause) = &error { Some(cause) } else { None };
            errors::of_table(source.place().as_deref(), &error, cause)
        })
    })
}

#[derive(IntoPyObject)]
pub(crate) struct Found {
    text: String,
    rows: u64,
    dropped: u64,
    missing: Vec<(String, u64)>,
    levels: Vec<(String, Vec<(String, u64)>)>,
    warnings: Vec<String>,
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, plan: &Plan, site: &str, source: &Source) -> PyResult<Found> {
    let checked = host::run(py, |host| {
        source.site(site, host).check(&plan.0).map_err(|error| match error {
            Error::Table { error, .. } => errors::of_rows(source.place().as_deref(), &error),
            other => errors::of_study(other),
        })
    })?;
    let (text, Checked { reading, levels, .. }) = (shown(&checked), checked);
    let (rows, dropped, warnings) =
        (reading.rows, reading.dropped, reading.warnings.iter().map(shown).collect());
    Ok(Found { text, rows, dropped, missing: reading.missing, levels, warnings })
}

#[pyfunction]
pub(crate) fn simulate(
    py: Python<'_>,
    plan: &Plan,
    sites: Vec<(String, Py<Source>)>,
    listener: Py<PyAny>,
) -> PyResult<Publication> {
    let listener = Listener(listener.into());
    host::run(py, |host| {
        let sites = Vec::from_iter(sites.iter().map(|(name, it)| it.get().site(name, host)));
        let mut watch = |event: Event<'_>| listener.watch(host, event);
        let report = simulate_watched(&plan.0, &sites, &mut generator()?, &mut watch);
        Ok(Publication((&report.map_err(errors::of_study)?).into()))
    })
}
