//! NumPy's integers, on their way in and out.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Result};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Plaintext(pub(super) bv_rlwe::Plaintext);

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Matrix(pub(super) bv_rlwe::Matrix);

/// A copy of an array of `int64`, and the range that was declared for it.
pub(crate) struct Clear {
    values: Vec<i64>,
    row_length: usize,
    range: Option<(i64, i64)>,
}

impl FromPyObject<'_, '_> for Clear {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (buffer, range): (PyBuffer<i64>, _) = pair.extract()?;
        let row_length = buffer.shape().last().map_or(1, |&it| it.max(1));
        Ok(Self { values: buffer.to_vec(pair.py())?, row_length, range })
    }
}

impl Clear {
    fn encode(&self, scheme: &BvRlwe, values: &[i64]) -> Result<bv_rlwe::Plaintext> {
        match self.range {
            Some((low, high)) => scheme.encode_in(values, low..=high),
            None => scheme.encode(values),
        }
    }

    pub(super) fn vector(&self, scheme: &BvRlwe) -> Result<bv_rlwe::Plaintext> {
        self.encode(scheme, &self.values)
    }

    pub(super) fn matrix(&self, scheme: &BvRlwe) -> Result<bv_rlwe::Matrix> {
        let rows = self.values.chunks(self.row_length).map(|row| self.encode(scheme, row));
        scheme.prepare_matrix(&rows.collect::<Result<Vec<_>>>()?)
    }
}

/// For `numpy.frombuffer`.
pub(super) fn buffer<'py>(py: Python<'py>, values: &[i64]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(values), |bytes| {
        let words = bytes.as_chunks_mut().0.iter_mut();
        words.zip(values).for_each(|(word, value)| *word = value.to_ne_bytes());
        Ok(())
    })
}
