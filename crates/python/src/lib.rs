//! `quintet._native`: converts arguments, results and errors. The package in `python/` gives them
//! their Python shape, and `_native.pyi` there lists all that is here.

mod cluster;
mod errors;
mod host;
mod layout;
mod scheme;
mod source;
mod stats;
mod study;

use std::ffi::OsString;

use chacha20::ChaCha20Rng;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rand::SeedableRng;
use rand::rngs::SysRng;

/// Each call has a generator of its own, which is wiped on drop. One that was kept would repeat
/// itself in every child of a `fork`.
fn generator() -> PyResult<ChaCha20Rng> {
    ChaCha20Rng::try_from_rng(&mut SysRng)
        .map_err(|error| PyOSError::new_err(format!("the system gave no random seed: {error}")))
}

#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| quintet::run(arguments))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cluster::{add_up, merge},
        command_line,
        layout::Layout,
        scheme::{Evaluator, Matrix, Plaintext, PublicKey, Scheme, SecretKey, Value, plan},
        source::Source,
        stats::stats,
        study::{Plan, Publication, check, draft, init, report, run, simulate, site_names, status},
    };

    #[pymodule_init]
    fn start(module: &Bound<'_, PyModule>) -> PyResult<()> {
        quintet::silence_decoders();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
