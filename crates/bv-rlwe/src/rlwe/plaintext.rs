//! Clear values, and their polynomials.

use std::fmt;
use std::sync::{Arc, OnceLock};

use quintet_traits::{BigInt, Error, Result};

use super::content::{Content, Encoding};
use crate::params::Params;
use crate::ring::{Balanced, Row, modular};

/// Clear values, with the range that was declared for them.
///
/// The polynomial and its transforms are made on first use and kept, so reusing a plaintext is
/// cheaper than encoding it again. Clones share them.
#[derive(Clone)]
pub struct Plaintext(Arc<Shared>);

struct Shared {
    params: Arc<Params>,
    content: Content,
    values: Vec<i64>,
    polynomial: OnceLock<Balanced>,
    rows: Vec<OnceLock<Row>>,
}

impl Plaintext {
    /// Takes values that are known to agree with `content`.
    pub(crate) fn new(params: &Arc<Params>, content: Content, values: Vec<i64>) -> Self {
        let rows = (0..params.levels()).map(|_| OnceLock::new()).collect();
        let content = Content { clean: true, ..content };
        Self(Arc::new(Shared {
            params: params.clone(),
            content,
            values,
            polynomial: OnceLock::new(),
            rows,
        }))
    }

    /// The values, as many as were put in. Under the integer encoding these are the digits.
    pub fn values(&self) -> &[i64] {
        &self.0.values
    }

    /// The integer whose binary digits, the least significant first, are the [values](Self::values).
    pub fn integer(&self) -> BigInt {
        self.values().iter().rev().fold(BigInt::ZERO, |high, &digit| (high << 1) + digit)
    }

    pub(crate) fn content(&self) -> &Content {
        &self.0.content
    }

    /// The plaintext modulus.
    pub(crate) fn t(&self) -> u64 {
        self.0.params.t()
    }

    pub(crate) fn check_origin(&self, params: &Params) -> Result<()> {
        Error::check_parameters(params.id, self.0.params.id)
    }

    /// The polynomial, with coefficients of least magnitude modulo t.
    pub(crate) fn polynomial(&self) -> &Balanced {
        let Shared { params, content, values, polynomial, .. } = &*self.0;
        let t = params.t();
        polynomial.get_or_init(|| match content.encoding {
            Encoding::Slots => params.slots().encode(values),
            _ => Balanced::from_fn(params.degree(), t / 2, |index| {
                values.get(index).map_or(0, |&value| modular::centre(modular::reduce(value, t), t))
            }),
        })
    }

    /// The polynomial times `factor`, reduced modulo t again.
    pub(crate) fn scaled_polynomial(&self, factor: u64) -> Balanced {
        let (polynomial, t) = (self.polynomial(), self.0.params.t());
        Balanced::from_fn(self.0.params.degree(), t / 2, |index| {
            modular::centre(modular::mul(modular::reduce(polynomial.get(index), t), factor, t), t)
        })
    }

    /// The polynomial's transformed row under one ciphertext prime.
    pub(crate) fn row(&self, index: usize) -> &Row {
        self.0.rows[index]
            .get_or_init(|| self.0.params.fields()[index].lift(&[(self.polynomial(), 1)]))
    }
}

/// Leaves out the values, which may be private.
impl fmt::Debug for Plaintext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plaintext")
            .field("values", &self.content().value_count())
            .field("range", &self.content().value_range())
            .finish_non_exhaustive()
    }
}
