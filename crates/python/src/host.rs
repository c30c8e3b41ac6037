//! Long work, with the GIL released and Ctrl-C honoured.
//!
//! The work runs on a pool of its own, since a pool that was kept would have no threads after a
//! `fork`. The calling thread watches for signals, and makes the work's calls into Python: handlers,
//! warnings and Spark's job groups all belong to that thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use quintet_table::Cancellation;
use rayon::ThreadPoolBuilder;

const POLL: Duration = Duration::from_millis(50);
/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Call = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The way back to the calling thread.
#[derive(Clone)]
pub(crate) struct Host {
    /// `None` says that the work is over.
    calls: Sender<Option<Call>>,
    pub(crate) cancellation: Cancellation,
}

impl Host {
    /// Gives `None` if Python has raised. That cancels the work, and takes the place of its outcome.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, replies) = channel();
        let call: Call = Box::new(move |py| call(py).map(|value| drop(reply.send(value))));
        self.calls.send(Some(call)).ok()?;
        replies.recv().ok()
    }
}

/// Also after a panic.
struct Ending<'a>(&'a Host);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let _ = self.0.calls.send(None);
    }
}

/// Uses every core, or as many as `RAYON_NUM_THREADS` says.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Host) -> PyResult<T> + Send,
) -> PyResult<T> {
    run_on(py, 0, work)
}

pub(crate) fn run_on<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Host) -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
        let (calls, incoming) = channel();
        let (host, mut outcome) = (Host { calls, cancellation: Cancellation::new() }, None);
        pool.in_place_scope(|scope| {
            scope.spawn(|_| outcome = Some(work(Ending(&host).0)));
            serve(incoming).inspect_err(|_| host.cancellation.cancel())
        })?;
        outcome.expect("the scope has waited for the work")
    })
}

fn serve(incoming: Receiver<Option<Call>>) -> PyResult<()> {
    loop {
        match incoming.recv_timeout(POLL) {
            Ok(Some(call)) => Python::attach(call)?,
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
