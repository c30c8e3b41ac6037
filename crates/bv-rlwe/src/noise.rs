//! Public bounds on the phase `m + t e` of a ciphertext, which must stay below q/2.
//!
//! Sums and products follow norm inequalities, which hold however the operands are correlated.
//! Probability enters only where a term is freshly sampled or rounded, through [`Spread`].

use std::f64::consts::{LN_2, PI};

use libm::{exp2, log, log2, sqrt};

/// Each tail bound fails with probability below `exp(-TAIL)`. A term takes at most five of them,
/// so it breaks its bound with probability below 2^-64.
const TAIL: f64 = 67.0 * LN_2;

/// The base-2 logarithms of bounds on three norms of one polynomial.
///
/// Decryption needs only the last. Products are bounded through the other two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise {
    /// The greatest magnitude at a complex root of `x^n + 1`.
    pub(crate) canonical: f64,
    /// The length of the coefficient vector.
    pub(crate) euclidean: f64,
    /// The greatest magnitude of a coefficient.
    pub(crate) coefficient: f64,
}

impl Noise {
    /// Any polynomial with `count` consecutive coefficients of at most `magnitude`.
    pub(crate) fn bounded(magnitude: f64, count: usize, degree: usize) -> Self {
        // Half the roots of unity, each signed to point one way, add up to no more than this.
        let aligned = 1.0 / libm::sin(PI / (2 * degree) as f64);
        let bits = log2(magnitude.max(1.0));
        Self {
            canonical: bits + log2(aligned.min(count as f64)),
            euclidean: bits + log2(count as f64) / 2.0,
            coefficient: bits,
        }
    }

    pub(crate) fn norms(self) -> [f64; 3] {
        [self.canonical, self.euclidean, self.coefficient]
    }

    fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            canonical: combine(self.canonical, other.canonical),
            euclidean: combine(self.euclidean, other.euclidean),
            coefficient: combine(self.coefficient, other.coefficient),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a.max(b) + log2(1.0 + exp2(-(a - b).abs())))
    }

    /// Values at roots multiply; Parseval gives the length, and Cauchy-Schwarz each coefficient.
    pub(crate) fn times(self, other: Self) -> Self {
        let euclidean = (self.canonical + other.euclidean).min(self.euclidean + other.canonical);
        Self {
            canonical: self.canonical + other.canonical,
            euclidean,
            coefficient: euclidean.min(self.euclidean + other.euclidean),
        }
    }

    /// Multiplied by `2^bits`.
    pub(crate) fn shifted(self, bits: f64) -> Self {
        self.zip(self, |norm, _| norm + bits)
    }

    /// Multiplied by an integer.
    pub(crate) fn scaled(self, factor: u64) -> Self {
        self.shifted(log2(factor.max(1) as f64))
    }

    /// Whether no norm is below its counterpart in `other`.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.norms().iter().zip(other.norms()).all(|(own, other)| *own >= other)
    }
}

/// Limits on the squared norms of a fixed polynomial, such as a key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Squares {
    pub(crate) euclidean: f64,
    pub(crate) canonical: f64,
}

impl Squares {
    pub(crate) const ONE: Self = Self { euclidean: 1.0, canonical: 1.0 };

    /// What key generation enforces by drawing again. About three draws in four pass.
    pub(crate) fn screened(variance: f64, degree: usize) -> Self {
        let n = degree as f64;
        Self {
            euclidean: n * variance * (1.0 + 2.0 / sqrt(n)),
            canonical: n * variance * (log(n / 2.0) + 1.5),
        }
    }

    /// The limits on a sum, however its terms are related.
    pub(crate) fn of_sum(terms: impl Iterator<Item = Self>) -> Self {
        let add = |(a, b), it: Self| (a + sqrt(it.euclidean), b + sqrt(it.canonical));
        let (euclidean, canonical): (f64, f64) = terms.fold((0.0, 0.0), add);
        Self { euclidean: euclidean * euclidean, canonical: canonical * canonical }
    }

    /// The limits on a product with `other`.
    pub(crate) fn times(self, other: Self) -> Self {
        let canonical = self.canonical * other.canonical;
        Self { euclidean: self.euclidean * other.canonical, canonical }
    }

    /// These limits as a bound that can be multiplied by another.
    pub(crate) fn noise(self) -> Noise {
        let euclidean = log2(self.euclidean) / 2.0;
        Noise { canonical: log2(self.canonical) / 2.0, euclidean, coefficient: euclidean }
    }
}

/// A sum of fixed polynomials, each times a fresh one with independent sub-Gaussian coefficients.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    /// The variance of one coefficient.
    mean: f64,
    /// The variance in the worst direction.
    peak: f64,
}

impl Spread {
    pub(crate) fn with(self, fresh_variance: f64, fixed: Squares) -> Self {
        Self {
            mean: self.mean + fresh_variance * fixed.euclidean,
            peak: self.peak + fresh_variance * fixed.canonical,
        }
    }

    /// Limits on the weighted sums of the squared norms of independent polynomials of this spread
    /// (Laurent and Massart's tail bound). No direction has more than the peak's variance, so the
    /// squares of all the directions' variances add up to at most n times the mean times the peak.
    pub(crate) fn weighted_sum(self, weights: &[f64], degree: usize) -> Squares {
        let (n, skew) = (degree as f64, self.peak / self.mean);
        let (sum, greatest) = weights.iter().fold((0.0, 0.0), |(s, g), &w| (s + w, w.max(g)));
        let length = sqrt(weights.iter().map(|weight| weight * weight).sum());
        let tail = TAIL + log(n / 2.0);
        Squares {
            euclidean: self.mean
                * (n * sum + 2.0 * sqrt(TAIL * n * skew) * length + 2.0 * TAIL * greatest * skew),
            canonical: self.peak * n * (sum + sqrt(2.0 * tail) * length + tail * greatest),
        }
    }

    pub(crate) fn noise(self, degree: usize) -> Noise {
        // A complex value is bounded through its projections on this many directions.
        const DIRECTIONS: f64 = 32.0;
        let n = degree as f64;
        let deviations = sqrt(TAIL + log(DIRECTIONS * n / 2.0)) / libm::cos(PI / DIRECTIONS);
        Noise {
            canonical: log2(deviations * sqrt(n * self.peak)),
            // Hsu, Kakade and Zhang's bound on a sub-Gaussian quadratic form.
            euclidean: log2(sqrt(n * self.mean) + sqrt(2.0 * TAIL * self.peak)),
            coefficient: log2(sqrt(2.0 * self.mean * (TAIL + log(2.0 * n)))),
        }
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use rand_core::SeedableRng;

    use super::*;
    use crate::ring::embedding::{Embedding, euclidean_squared};
    use crate::ring::sample::{GAUSSIAN_VARIANCE, Sampler};
    use crate::ring::{Balanced, Field};

    const DEGREE: usize = 1024;

    fn measure(polynomial: &Balanced) -> Noise {
        Noise {
            canonical: log2(Embedding::new(DEGREE).canonical_squared(polynomial)) / 2.0,
            euclidean: log2(euclidean_squared(polynomial, DEGREE)) / 2.0,
            coefficient: polynomial.magnitude_bits(),
        }
    }

    fn product(a: &Balanced, b: &Balanced) -> Balanced {
        let field = Field::new(DEGREE, 1_061_093_377);
        let row = field.dot(&[(&field.lift(&[(a, 1)]), &field.lift(&[(b, 1)]))]);
        Balanced::from_rows([(&field, row, 1)])
    }

    fn assert_within(bound: Noise, measured: Noise, slack: f64) {
        let close = bound.shifted(1e-9).covers(measured) && measured.shifted(slack).covers(bound);
        assert!(close, "{bound:?} against {measured:?}");
    }

    #[test]
    fn the_worst_case_is_met_by_a_constant_vector() {
        let flat = Balanced::from_fn(DEGREE, 7, |_| 7);
        let bound = Noise::bounded(7.0, DEGREE, DEGREE);
        assert_within(bound, measure(&flat), 1e-9);
        assert_within(bound.plus(bound), measure(&Balanced::from_fn(DEGREE, 14, |_| 14)), 1e-9);
        assert_within(bound.times(bound), measure(&product(&flat, &flat)), 0.2);
    }

    #[test]
    fn sampled_terms_stay_within_their_bounds_and_near_them() {
        let mut sampler = Sampler::new(&mut ChaCha8Rng::seed_from_u64(3));
        let key = sampler.ternary(DEGREE);
        let squares = Squares {
            euclidean: euclidean_squared(&key, DEGREE),
            canonical: Embedding::new(DEGREE).canonical_squared(&key),
        };
        let bound = Spread::default().with(GAUSSIAN_VARIANCE, squares).noise(DEGREE);
        for _ in 0..50 {
            assert_within(bound, measure(&product(&key, &sampler.gaussian(DEGREE))), 3.0);
        }
    }
}
