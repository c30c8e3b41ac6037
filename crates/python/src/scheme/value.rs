use bv_rlwe::prelude::*;
use bv_rlwe::{Bound, Ciphertext};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::{PyResult, Python, pyclass, pymethods};

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Value(pub(super) Operand);

pub(super) enum Operand {
    Real(Ciphertext),
    Rehearsed(Bound),
}

impl Value {
    pub(super) fn real(ciphertext: Ciphertext) -> Self {
        Self(Operand::Real(ciphertext))
    }

    pub(super) fn ciphertext(&self) -> PyResult<&Ciphertext> {
        match &self.0 {
            Operand::Real(ciphertext) => Ok(ciphertext),
            Operand::Rehearsed(_) => Err(PyTypeError::new_err("a bound holds no values")),
        }
    }

    fn public(&self) -> &Bound {
        match &self.0 {
            Operand::Real(ciphertext) => ciphertext.bound(),
            Operand::Rehearsed(bound) => bound,
        }
    }
}

#[pymethods]
impl Value {
    fn bound(&self) -> Self {
        Self(Operand::Rehearsed(self.public().clone()))
    }

    #[getter]
    fn count(&self) -> usize {
        self.public().value_count()
    }

    /// In decimal, since its ends are integers of any size.
    #[getter]
    fn range(&self) -> Option<(String, String)> {
        self.public().range().map(|it| (it.start().to_string(), it.end().to_string()))
    }

    #[getter]
    fn noise_bits(&self) -> f64 {
        self.public().noise_bits()
    }

    #[getter]
    fn budget_bits(&self) -> f64 {
        self.public().budget_bits()
    }

    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let ciphertext = self.ciphertext()?;
        Ok(py.detach(|| ciphertext.to_bytes()))
    }
}
