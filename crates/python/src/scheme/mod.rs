//! bv-rlwe. Each call takes milliseconds, so it releases the GIL and stays on its thread.

mod clear;
mod evaluator;
mod keys;
mod parameters;
mod planning;
mod value;

pub(crate) use clear::{Matrix, Plaintext};
pub(crate) use evaluator::Evaluator;
pub(crate) use keys::{PublicKey, SecretKey};
pub(crate) use parameters::Scheme;
pub(crate) use planning::plan;
use pyo3::prelude::*;
pub(crate) use value::Value;

fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> bv_rlwe::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(|error| crate::errors::of_scheme(&error))
}
