//! Secrets, and the screening that keeps keys small.

use zeroize::Zeroizing;

use crate::noise::Squares;
use crate::params::Params;
use crate::ring::embedding::{Embedding, euclidean_squared};
use crate::ring::sample::{GAUSSIAN_LIMIT, Sampler};
use crate::ring::{Balanced, Poly};

pub(crate) struct Secret {
    pub(crate) coefficients: Zeroizing<Balanced>,
    pub(crate) rows: Zeroizing<Poly>,
}

impl Secret {
    /// Transforms `coefficients` under the first `primes` primes.
    pub(crate) fn new(params: &Params, coefficients: Zeroizing<Balanced>, primes: usize) -> Self {
        let rows = params.fields()[..primes].iter().map(|field| field.lift(&[(&coefficients, 1)]));
        Self { rows: Zeroizing::new(rows.collect()), coefficients }
    }

    /// Draws a polynomial in `x^stride` that is within `limits`.
    pub(crate) fn draw(
        params: &Params,
        stride: usize,
        primes: usize,
        screen: &Screen,
        limits: Squares,
        sampler: &mut Sampler,
    ) -> Self {
        let spread_out = || {
            let dense = params.settings.secret.sample(params.degree() / stride, sampler);
            if stride == 1 { dense } else { spread(&dense, stride, params.degree()) }
        };
        Self::new(params, screen.draw(limits, spread_out), primes)
    }

    pub(crate) fn negated(&self, params: &Params) -> Zeroizing<Poly> {
        let rows = self.rows.iter().zip(params.fields());
        Zeroizing::new(
            rows.map(|(row, field)| field.combine(&[(row, field.prime() - 1)])).collect(),
        )
    }
}

/// Keeps keys within the norms that the noise bounds assume.
pub(crate) struct Screen {
    degree: usize,
    embedding: Embedding,
}

impl Screen {
    pub(crate) fn new(degree: usize) -> Self {
        Self { degree, embedding: Embedding::new(degree) }
    }

    pub(crate) fn passes(&self, polynomial: &Balanced, limits: Squares) -> bool {
        euclidean_squared(polynomial, self.degree) <= limits.euclidean
            && self.embedding.canonical_squared(polynomial) <= limits.canonical
    }

    pub(crate) fn draw(
        &self,
        limits: Squares,
        mut sample: impl FnMut() -> Zeroizing<Balanced>,
    ) -> Zeroizing<Balanced> {
        loop {
            let candidate = sample();
            if self.passes(&candidate, limits) {
                return candidate;
            }
        }
    }
}

/// A secret of the smaller ring as a polynomial in `x^stride`.
pub(crate) fn spread(dense: &Balanced, stride: usize, degree: usize) -> Zeroizing<Balanced> {
    let coefficient =
        |at: usize| if at.is_multiple_of(stride) { dense.get(at / stride) } else { 0 };
    Zeroizing::new(Balanced::from_fn(degree, GAUSSIAN_LIMIT as u64, coefficient))
}
