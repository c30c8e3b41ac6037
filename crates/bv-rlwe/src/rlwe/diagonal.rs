//! The clear factors of a linear map.

use std::sync::OnceLock;

use crate::params::Params;
use crate::ring::{Balanced, Field, Row};

/// Like a plaintext, but with rows under the special primes too. Each waits for its first use.
pub(crate) struct Diagonal {
    polynomial: Balanced,
    rows: Vec<OnceLock<Row>>,
}

impl Diagonal {
    pub(crate) fn new(params: &Params, polynomial: Balanced) -> Self {
        Self { polynomial, rows: params.primes().iter().map(|_| OnceLock::new()).collect() }
    }

    pub(crate) fn row(&self, index: usize, field: &Field) -> &Row {
        self.rows[index].get_or_init(|| field.lift(&[(&self.polynomial, 1)]))
    }
}
