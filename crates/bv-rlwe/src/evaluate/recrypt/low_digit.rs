//! From `e + t m` modulo t^2 to m modulo t, for a small e (Ma, Huang, Wang and Wang, ePrint 2024/115).
//!
//! N has every possible e as a root, so `N(e + t m) = t m N'(e)`. G is 1 / N', as a polynomial in e^2.

use quintet_traits::{Evaluate, Result};

use super::maps::RECRYPT;
use crate::evaluate::{Evaluator, Operand};
use crate::ring::{Field, Poly, Row, modular};
use crate::rlwe::Bound;

/// A coefficient of e is a sum of 32 uniform fractions within a half, and of two more terms within
/// that. To pass this, the sum must come within 1 of its extreme, which by Irwin and Hall has a
/// chance of 2 / 32!. For any of 2^16 coefficients that is below 2^-100.
pub(super) const MOST_LOW_DIGIT: i64 = 15;

/// G's coefficients, the constant one first, by Lagrange's formula.
pub(super) fn slope_inverse(t: u64) -> Vec<i64> {
    let residue = |value: i64| modular::reduce(value, t);
    let mut sum = vec![0; MOST_LOW_DIGIT as usize + 1];
    for e in 0..=MOST_LOW_DIGIT {
        let others = |from: i64| (from..=MOST_LOW_DIGIT).filter(move |&root| root != e);
        let slope = others(-MOST_LOW_DIGIT).map(|root| residue(e - root));
        let at_e = others(0).map(|root| residue(e * e - root * root));
        let mut basis = vec![modular::inverse(modular::product(slope.chain(at_e), t), t)];
        for root in others(0) {
            let (shifted, kept) = ([0].iter().chain(&basis), basis.iter().chain(&[0]));
            let term = |(high, low): (&u64, &u64)| (high + low * residue(-root * root)) % t;
            basis = shifted.zip(kept).map(term).collect();
        }
        sum.iter_mut().zip(basis).for_each(|(sum, term)| *sum = (*sum + term) % t);
    }
    sum.into_iter().map(|it| modular::centre(it, t)).collect()
}

impl<V: Operand> Evaluator<V> {
    /// It takes 24 products, six in a row.
    pub(super) fn without_low_digit(&self, x: V) -> Result<V> {
        let (t, mut square) = (self.params().t(), self.mul(&x, &x)?);
        let shifted = (1..=MOST_LOW_DIGIT).map(|root| self.add_constant(&square, -root * root));
        let mut factors = [Ok(x)].into_iter().chain(shifted).collect::<Result<Vec<_>>>()?;
        while factors.len() > 1 {
            let products = factors.chunks(2).map(|pair| self.mul(&pair[0], &pair[1]));
            factors = products.collect::<Result<_>>()?;
        }
        let modulo_t = |it: &Bound| Bound { t, factor: it.factor % t, ..it.clone() };
        let null = factors[0].bound();
        let quotient = modulo_t(null).with_noise(null.noise.shifted(-libm::log2(t as f64)));
        let quotient = self.finish(RECRYPT, quotient, || {
            let over_t = |(row, field): (&Row, &Field)| {
                field.combine(&[(row, modular::inverse(t, field.prime()))])
            };
            let part = |it: &Poly| it.iter().zip(self.params().fields()).map(over_t).collect();
            factors[0].polys().iter().map(part).collect()
        })?;
        square.edit(modulo_t(square.bound()), |_| ());
        self.mul(&quotient, &self.polynomial(&square, &slope_inverse(t))?)
    }
}
