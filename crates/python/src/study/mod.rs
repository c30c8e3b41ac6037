//! `quintet study`.

mod alone;
mod apart;

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use alone::{check, draft, simulate, site_names};
pub(crate) use apart::{init, report, run, status};
use pyo3::prelude::*;
use quintet_study::Event;

use crate::errors::{self, PlanError, shown};
use crate::host::Host;

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Plan(quintet_study::Plan);

#[pymethods]
impl Plan {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        let plan = py.detach(|| quintet_study::Plan::parse(text));
        plan.map(Self).map_err(|error| PlanError::new_err(shown(error)))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let plan = py.detach(|| File::open(&path).and_then(quintet_study::Plan::read));
        let blame = |error| PlanError::new_err(shown(format_args!("{}: {error}", path.display())));
        plan.map_err(|error| errors::of_file(&path, &error))?.map(Self).map_err(blame)
    }

    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }
}

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Publication(quintet_study::Publication);

#[pymethods]
impl Publication {
    #[getter]
    fn json(&self) -> &str {
        &self.0.json
    }

    #[getter]
    fn text(&self) -> String {
        shown(self.0.text.trim_end())
    }

    #[getter]
    fn files(&self) -> Vec<(String, String)> {
        self.0.files.clone()
    }

    fn write(&self, py: Python<'_>, folder: PathBuf, force: bool) -> PyResult<()> {
        py.detach(|| self.0.write(&folder, force)).map_err(errors::of_study)
    }

    /// With `from_bytes`, for pickling.
    fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.0).expect("it is all text")
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        let damaged = |_| errors::StoredDataError::new_err("the report is damaged");
        serde_json::from_slice(bytes).map(Self).map_err(damaged)
    }
}

/// A Python function that takes the kind of each event, and its text.
struct Listener(Arc<Py<PyAny>>);

impl Listener {
    fn tell(&self, host: &Host, kind: &'static str, text: impl std::fmt::Display) {
        let (listener, text) = (self.0.clone(), shown(text));
        let sent = text.clone();
        let heard = host.call(move |py| listener.call1(py, (kind, sent)).map(drop));
        // Python has raised, but the party has joined, and its next run may approve.
        if heard.is_none() && kind == "consent" {
            eprintln!("{text}");
        }
    }

    fn watch(&self, host: &Host, event: Event<'_>) {
        match event {
            Event::Warning(text) => self.tell(host, "warning", text),
            Event::Consent(text) => self.tell(host, "consent", text),
            Event::Opened { round, purpose } => {
                self.tell(host, "progress", format_args!("Opened round {round}: {purpose}"));
            }
            _ => {}
        }
    }
}
