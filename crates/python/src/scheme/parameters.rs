use bv_rlwe::BvRlwe;
use bv_rlwe::prelude::*;
use pyo3::prelude::*;

use super::{Evaluator, PublicKey, SecretKey, Value, detached};
use crate::generator;

#[pyclass(frozen, module = "quintet._native")]
pub(crate) struct Scheme(pub(super) BvRlwe);

#[pymethods]
impl Scheme {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    #[getter]
    fn slots(&self) -> usize {
        self.0.slots()
    }

    #[getter]
    fn security_bits(&self) -> f64 {
        self.0.security().bits()
    }

    fn depth(&self) -> Option<u32> {
        self.0.depth()
    }

    /// An input that these parameters take.
    fn least_input(&self) -> String {
        self.0.space().inputs().start().to_string()
    }

    fn sizes(&self, py: Python<'_>) -> PyResult<[u64; 4]> {
        let sizes = detached(py, || self.0.sizes(&self.0.key_options()))?;
        Ok([sizes.secret_key, sizes.public_key, sizes.evaluation_key, sizes.ciphertext])
    }

    fn generate_keys(&self, py: Python<'_>) -> PyResult<(SecretKey, PublicKey, Evaluator)> {
        let mut rng = generator()?;
        let (secret, public, evaluator) = detached(py, || self.0.generate_keys(&mut rng))?;
        Ok((SecretKey(secret), PublicKey(public), Evaluator::real(evaluator)))
    }

    fn rehearsal(&self) -> Evaluator {
        Evaluator::rehearsing(self.0.rehearsal())
    }

    fn load_ciphertext(&self, py: Python<'_>, bytes: &[u8]) -> PyResult<Value> {
        detached(py, || self.0.load_ciphertext(bytes, u64::MAX)).map(Value::real)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        detached(py, || BvRlwe::from_bytes(bytes)).map(Self)
    }
}
