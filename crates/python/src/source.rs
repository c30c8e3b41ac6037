//! A table that can be read more than once: a file, a frame, or a cluster's.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use arrow_pyarrow::FromPyArrow;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use quintet_study::Site;
use quintet_table::Table;
use quintet_table::arrow_array::ffi_stream::RecordBatchStreamReader;
use quintet_table::arrow_array::{RecordBatch, RecordBatchReader};

use crate::cluster::Engine;
use crate::errors;
use crate::host::Host;
use crate::layout::{AnyTable, Layout};

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Source(Kind);

enum Kind {
    Here(Stored, Layout),
    Cluster(Vec<String>, Arc<Py<PyAny>>),
}

enum Stored {
    File(PathBuf),
    /// The batches share the frame's memory.
    Frame(Vec<String>, Vec<RecordBatch>),
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn file(path: PathBuf, layout: &Layout) -> PyResult<Self> {
        let refusal = "this is not a regular file, so it cannot be read twice; save the data first";
        if !path.metadata().map_err(|it| errors::of_file(&path, &it))?.is_file() {
            return Err(errors::of_table(Some(&path.to_string_lossy()), refusal, None));
        }
        File::open(&path).map_err(|it| errors::of_file(&path, &it))?;
        Ok(Self(Kind::Here(Stored::File(path), layout.clone())))
    }

    #[staticmethod]
    fn frame(py: Python<'_>, frame: &Bound<'_, PyAny>, layout: &Layout) -> PyResult<Self> {
        let mut stream = RecordBatchStreamReader::from_pyarrow_bound(frame)?;
        let names = stream.schema().fields().iter().map(|it| it.name().clone()).collect();
        let mut batches = Vec::new();
        while let Some(batch) = py.detach(|| stream.next()) {
            py.check_signals()?;
            batches.push(batch.map_err(|error| errors::of_table(None, error, None))?);
        }
        Ok(Self(Kind::Here(Stored::Frame(names, batches), layout.clone())))
    }

    /// `run` is as [`Engine`] describes.
    #[staticmethod]
    fn cluster(names: Vec<String>, run: Py<PyAny>) -> Self {
        Self(Kind::Cluster(names, Arc::new(run)))
    }
}

impl Stored {
    fn open(&self, layout: &Layout) -> quintet_table::Result<AnyTable> {
        Ok(match self {
            Self::File(path) => layout.declare(Table::from_file(File::open(path)?)?),
            Self::Frame(names, batches) => layout
                .declare(Table::from_arrow(names.clone(), batches.clone().into_iter().map(Ok))),
        })
    }
}

impl Source {
    /// What a message blames.
    pub(crate) fn place(&self) -> Option<String> {
        match &self.0 {
            Kind::Here(Stored::File(path), _) => Some(path.to_string_lossy().into()),
            _ => None,
        }
    }

    /// The table from its start, for a job that needs all its rows on this machine.
    pub(crate) fn table(&self, host: &Host) -> PyResult<AnyTable> {
        let Kind::Here(stored, layout) = &self.0 else {
            return Err(PyTypeError::new_err(
                "this needs the rows on one machine, and a cluster's table serves only as a site \
                 in a study; if they may come here, collect them yourself with toArrow()",
            ));
        };
        let blame = |error| errors::of_table(self.place().as_deref(), error, None);
        Ok(stored.open(layout).map_err(blame)?.cancellation(&host.cancellation))
    }

    pub(crate) fn site<'a>(&'a self, name: &str, host: &'a Host) -> Site<'a> {
        let site = match &self.0 {
            Kind::Here(stored, layout) => Site::opened_by(name, || stored.open(layout)),
            Kind::Cluster(names, run) => Site::on_cluster(name, Engine { names, run, host }),
        };
        site.cancellation(&host.cancellation)
    }
}
