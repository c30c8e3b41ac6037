use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use bv_rlwe::BvRlwe;
use bv_rlwe::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use quintet_folder::{Draft, Readers};
use zeroize::Zeroizing;

use super::clear::{Clear, buffer};
use super::{Scheme, Value, detached};
use crate::errors::of_file;
use crate::generator;

/// Far more than a secret key of the largest ring takes.
const SECRET_KEY_BYTES: u64 = 1 << 26;

fn encrypt(py: Python<'_>, key: &impl Encrypt<BvRlwe>, clear: &Clear) -> PyResult<Value> {
    let mut rng = generator()?;
    detached(py, || key.encrypt(&clear.vector(key.scheme())?, &mut rng)).map(Value::real)
}

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct PublicKey(pub(super) bv_rlwe::PublicKey);

#[pymethods]
impl PublicKey {
    fn scheme(&self) -> Scheme {
        Scheme(self.0.scheme().clone())
    }

    #[getter]
    fn id(&self) -> String {
        self.0.key_id().to_string()
    }

    fn encrypt(&self, py: Python<'_>, clear: Clear) -> PyResult<Value> {
        encrypt(py, &self.0, &clear)
    }

    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        detached(py, || Load::from_bytes(bytes)).map(Self)
    }
}

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct SecretKey(pub(super) bv_rlwe::SecretKey);

#[pymethods]
impl SecretKey {
    fn scheme(&self) -> Scheme {
        Scheme(self.0.scheme().clone())
    }

    #[getter]
    fn id(&self) -> String {
        self.0.key_id().to_string()
    }

    fn encrypt(&self, py: Python<'_>, clear: Clear) -> PyResult<Value> {
        encrypt(py, &self.0, &clear)
    }

    fn decrypt<'py>(&self, py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyByteArray>> {
        let ciphertext = value.ciphertext()?;
        buffer(py, detached(py, || self.0.decrypt(ciphertext))?.values())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &Zeroizing::new(self.0.to_bytes()))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        detached(py, || Load::from_bytes(bytes)).map(Self)
    }

    /// The oldest protocols would otherwise store an empty shell, and not say so.
    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a secret key does not pickle, so that no cache, pool or cluster gets it by accident; \
             use `save` or `to_bytes` if you mean to store it",
        ))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let saved = py.detach(|| {
            let mut draft = Draft::new(&path, Readers::Owner)?;
            draft.write_all(&Zeroizing::new(self.0.to_bytes()))?;
            draft.publish()
        });
        saved.map_err(|error| of_file(&path, &error))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let file = File::open(&path).map_err(|error| of_file(&path, &error))?;
        detached(py, || Load::load(file, SECRET_KEY_BYTES)).map(Self)
    }
}
