//! One class for the evaluator and its rehearsal, so that Python's operators serve both.

use std::sync::{Mutex, PoisonError};

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, Rehearsal, Result};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::clear::Clear;
use super::value::Operand;
use super::{Matrix, Plaintext, PublicKey, Scheme, Value, detached};
use crate::errors::of_scheme;
use crate::generator;

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Evaluator {
    machine: Machine,
    /// The planner needs the very error that a rehearsal raised.
    refusal: Mutex<Option<Error>>,
}

enum Machine {
    Real(bv_rlwe::Evaluator),
    Rehearsal(Rehearsal),
}

const MIXED: Error = Error::Unsupported {
    operation: "computing on a ciphertext and a bound",
    reason: "take the ciphertext's `bound`",
};

/// Runs one expression on ciphertexts or on bounds.
macro_rules! compute {
    ($self:ident, $py:ident, |$it:ident, $($value:ident),+| $body:expr) => {
        $self.run($py, || match (&$self.machine, $(&$value.0),+) {
            (Machine::Real($it), $(Operand::Real($value)),+) => $body.map(Value::real),
            (Machine::Rehearsal($it), $(Operand::Rehearsed($value)),+) => {
                $body.map(|bound| Value(Operand::Rehearsed(bound)))
            }
            _ => Err(MIXED),
        })
    };
}

impl Evaluator {
    pub(super) fn real(evaluator: bv_rlwe::Evaluator) -> Self {
        Self { machine: Machine::Real(evaluator), refusal: Mutex::default() }
    }

    pub(super) fn rehearsing(rehearsal: Rehearsal) -> Self {
        Self { machine: Machine::Rehearsal(rehearsal), refusal: Mutex::default() }
    }

    pub(super) fn replace_refusal(&self, error: Option<Error>) -> Option<Error> {
        std::mem::replace(&mut self.refusal.lock().unwrap_or_else(PoisonError::into_inner), error)
    }

    fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        py.detach(work).map_err(|error| {
            let raised = of_scheme(&error);
            self.replace_refusal(Some(error));
            raised
        })
    }

    fn parameters(&self) -> &BvRlwe {
        match &self.machine {
            Machine::Real(it) => it.scheme(),
            Machine::Rehearsal(it) => it.scheme(),
        }
    }

    fn keys(&self) -> PyResult<&bv_rlwe::Evaluator> {
        match &self.machine {
            Machine::Real(it) => Ok(it),
            Machine::Rehearsal(_) => Err(PyTypeError::new_err("a rehearsal has no keys")),
        }
    }
}

#[pymethods]
impl Evaluator {
    fn scheme(&self) -> Scheme {
        Scheme(self.parameters().clone())
    }

    fn public_key(&self) -> PyResult<PublicKey> {
        Ok(PublicKey(self.keys()?.public_key().clone()))
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let keys = self.keys()?;
        Ok(py.detach(|| keys.to_bytes()))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        detached(py, || Load::from_bytes(bytes)).map(Self::real)
    }

    fn encode(&self, py: Python<'_>, clear: Clear) -> PyResult<Plaintext> {
        self.run(py, || clear.vector(self.parameters())).map(Plaintext)
    }

    fn prepare(&self, py: Python<'_>, clear: Clear) -> PyResult<Matrix> {
        self.run(py, || clear.matrix(self.parameters())).map(Matrix)
    }

    fn input_like(&self, py: Python<'_>, like: &Plaintext) -> PyResult<Value> {
        let bound = self.run(py, || self.parameters().rehearsal().input_like(&like.0))?;
        Ok(Value(Operand::Rehearsed(bound)))
    }

    fn rerandomize(&self, py: Python<'_>, a: &Value) -> PyResult<Value> {
        let mut rng = generator()?;
        compute!(self, py, |it, a| it.rerandomize(a, &mut rng))
    }

    fn add(&self, py: Python<'_>, a: &Value, b: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a, b| it.add(a, b))
    }

    fn sub(&self, py: Python<'_>, a: &Value, b: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a, b| it.sub(a, b))
    }

    fn mul(&self, py: Python<'_>, a: &Value, b: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a, b| it.mul(a, b))
    }

    fn dot(&self, py: Python<'_>, a: &Value, b: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a, b| it.dot(a, b))
    }

    fn add_plain(&self, py: Python<'_>, a: &Value, b: &Plaintext) -> PyResult<Value> {
        compute!(self, py, |it, a| it.add_plain(a, &b.0))
    }

    fn sub_plain(&self, py: Python<'_>, a: &Value, b: &Plaintext) -> PyResult<Value> {
        compute!(self, py, |it, a| it.sub_plain(a, &b.0))
    }

    fn mul_plain(&self, py: Python<'_>, a: &Value, b: &Plaintext) -> PyResult<Value> {
        compute!(self, py, |it, a| it.mul_plain(a, &b.0))
    }

    fn dot_plain(&self, py: Python<'_>, a: &Value, b: &Plaintext) -> PyResult<Value> {
        compute!(self, py, |it, a| it.dot_plain(a, &b.0))
    }

    fn add_constant(&self, py: Python<'_>, a: &Value, b: i64) -> PyResult<Value> {
        compute!(self, py, |it, a| it.add_constant(a, b))
    }

    fn mul_constant(&self, py: Python<'_>, a: &Value, b: i64) -> PyResult<Value> {
        compute!(self, py, |it, a| it.mul_constant(a, b))
    }

    fn mul_matrix(&self, py: Python<'_>, a: &Value, matrix: &Matrix) -> PyResult<Value> {
        compute!(self, py, |it, a| it.mul_matrix(&matrix.0, a))
    }

    fn pow(&self, py: Python<'_>, a: &Value, exponent: u64) -> PyResult<Value> {
        compute!(self, py, |it, a| it.pow(a, exponent))
    }

    fn sum_slots(&self, py: Python<'_>, a: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a| it.sum_slots(a))
    }

    fn rotate(&self, py: Python<'_>, a: &Value, steps: i64) -> PyResult<Value> {
        compute!(self, py, |it, a| it.rotate(a, steps))
    }

    fn slice(&self, py: Python<'_>, a: &Value, start: usize, end: usize) -> PyResult<Value> {
        compute!(self, py, |it, a| it.slice(a, start..end))
    }

    fn gather(&self, py: Python<'_>, a: &Value, sources: Vec<usize>) -> PyResult<Value> {
        compute!(self, py, |it, a| it.gather(a, &sources))
    }

    fn replicate(&self, py: Python<'_>, a: &Value, copies: usize) -> PyResult<Value> {
        compute!(self, py, |it, a| it.replicate(a, copies))
    }

    fn shrink(&self, py: Python<'_>, a: &Value) -> PyResult<Value> {
        compute!(self, py, |it, a| it.shrink(a))
    }
}
