//! Both ends of an engine such as Spark. Between them go only the bytes of tasks and subtotals.

use std::iter;
use std::sync::Arc;

use arrow_pyarrow::FromPyArrow;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyIterator;
use quintet_study::{Cluster, Error, Subtotal, Task};
use quintet_table::Table;
use quintet_table::arrow_array::RecordBatch;

use crate::errors::of_study;
use crate::host::{self, Host};
use crate::layout::Layout;

/// The driver's end.
pub(crate) struct Engine<'a> {
    pub(crate) names: &'a [String],
    /// Takes a task and the positions of its columns, and gives the subtotal of all partitions.
    pub(crate) run: &'a Arc<Py<PyAny>>,
    pub(crate) host: &'a Host,
}

impl Cluster for Engine<'_> {
    fn names(&self) -> Vec<String> {
        self.names.into()
    }

    fn run(&self, task: &Task) -> quintet_study::Result<Subtotal> {
        let (run, bytes) = (self.run.clone(), task.to_bytes());
        let columns = Vec::from_iter(task.columns().iter().map(|it| it.0));
        let call = move |py: Python<'_>| -> PyResult<PyBackedBytes> {
            Ok(run.bind(py).call1((bytes, columns))?.extract()?)
        };
        Subtotal::from_bytes(&self.host.call(call).ok_or(Error::Cancelled)?)
    }
}

/// An executor's end. It draws one batch at a time, each with the task's columns.
#[pyfunction]
pub(crate) fn add_up(
    py: Python<'_>,
    task: &[u8],
    partition: u64,
    batches: Py<PyIterator>,
    layout: &Layout,
    threads: usize,
) -> PyResult<Vec<u8>> {
    let (task, batches) = (Task::from_bytes(task).map_err(of_study)?, Arc::new(batches));
    host::run_on(py, threads, |host| {
        let own = host.clone();
        let next = move || {
            let batches = batches.clone();
            let drawn = own.call(move |py| {
                let next = batches.bind(py).clone().next();
                next.map(|batch| RecordBatch::from_pyarrow_bound(&batch?)).transpose()
            });
            drawn.ok_or(quintet_table::Error::Cancelled).transpose()
        };
        let names = task.columns().iter().map(|it| it.1.clone()).collect();
        let table = layout.declare(Table::from_arrow(names, iter::from_fn(next)));
        let subtotal = task.add_up(partition, table.cancellation(&host.cancellation));
        Ok(subtotal.map_err(of_study)?.to_bytes())
    })
}

#[pyfunction]
pub(crate) fn merge(py: Python<'_>, subtotals: Bound<'_, PyIterator>) -> PyResult<Vec<u8>> {
    let mut all = Subtotal::default();
    for bytes in subtotals {
        let bytes: PyBackedBytes = bytes?.extract()?;
        all = py.detach(|| all.merge(Subtotal::from_bytes(&bytes)?)).map_err(of_study)?;
    }
    Ok(all.to_bytes())
}
