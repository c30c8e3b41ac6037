//! Polynomials in one encrypted variable, by Paterson and Stockmeyer's method.

use std::collections::BTreeMap;

use quintet_traits::{BigInt, Error, Evaluate, Interval, Result};

use super::{Evaluator, Operand};
use crate::rlwe::content::{Content, Encoding};

const OPERATION: &str = "a polynomial";
const MOST_COEFFICIENTS: usize = 1 << 12;

/// How many steps of Horner's rule may go into finding a polynomial's exact range.
const RANGE_EFFORT: usize = 1 << 13;

impl<V: Operand> Evaluator<V> {
    /// Evaluates a polynomial with public coefficients, the constant one first, at each value.
    ///
    /// Degree d takes the least possible depth, `ceil(log2 d)`, and about `2 sqrt(d)` products. Only
    /// the result must fit the plaintext modulus; the powers on the way may wrap.
    pub fn polynomial(&self, x: &V, coefficients: &[i64]) -> Result<V> {
        let from = &self.accept(x)?.content;
        Error::check_length("the list of coefficients", coefficients.len(), MOST_COEFFICIENTS)?;
        let length = coefficients.iter().rposition(|&it| it != 0).unwrap_or(0) + 1;
        let coefficients = &coefficients[..length];
        let range = match from.encoding {
            Encoding::Coefficients if from.count > 1 => {
                return Err(Error::Unsupported {
                    operation: OPERATION,
                    reason: "it needs slots, or one value",
                });
            }
            Encoding::Binary(_) => None,
            _ => from.range.as_ref().map(|inputs| image(coefficients, inputs)),
        };
        Content { range: range.clone(), ..from.clone() }.check(x.bound().t, OPERATION)?;
        let x = if range.is_some() { self.wrapping(x.clone()) } else { x.clone() };
        let mut powers = Powers { evaluator: self, known: BTreeMap::from([(1, x)]) };
        let babies = length.isqrt().next_power_of_two().max(2);
        let variable = match powers.without_constant(coefficients, babies)? {
            Some(variable) => variable,
            None => self.mul_constant(&powers.known[&1], 0)?,
        };
        let result = powers.plus(variable, coefficients[0])?;
        Ok(self.relabel(result, |content| content.range = range.or(content.range.take())))
    }
}

/// The polynomial's range: exact where the inputs are few, and by interval arithmetic otherwise.
fn image(coefficients: &[i64], inputs: &Interval) -> Interval {
    let horner = |x: &Interval| {
        let step = |high: Interval, &low: &i64| &(&high * x) + &Interval::point(low);
        coefficients.iter().rev().fold(Interval::point(0), step)
    };
    let pieces = inputs.count().min((RANGE_EFFORT / coefficients.len()).max(1).into());
    let edge = |index: usize| inputs.start() + inputs.count() * index / &pieces;
    let count = usize::try_from(&pieces).unwrap_or(1);
    let piece = |index| horner(&Interval::new(edge(index), edge(index + 1) - BigInt::from(1)));
    (1..count).map(piece).fold(piece(0), |all, piece| all.hull(&piece))
}

struct Powers<'a, V> {
    evaluator: &'a Evaluator<V>,
    known: BTreeMap<usize, V>,
}

impl<V: Operand> Powers<'_, V> {
    fn get(&mut self, exponent: usize) -> Result<&V> {
        if !self.known.contains_key(&exponent) {
            let high = exponent.next_power_of_two() / 2;
            self.get(high)?;
            self.get(exponent - high)?;
            let power = self.evaluator.mul(&self.known[&high], &self.known[&(exponent - high)])?;
            self.known.insert(exponent, power);
        }
        Ok(&self.known[&exponent])
    }

    fn plus(&self, value: V, constant: i64) -> Result<V> {
        if constant == 0 { Ok(value) } else { self.evaluator.add_constant(&value, constant) }
    }

    fn scaled(&mut self, exponent: usize, coefficient: i64) -> Result<Option<V>> {
        let evaluator = self.evaluator;
        (coefficient != 0)
            .then(|| evaluator.mul_constant(self.get(exponent)?, coefficient))
            .transpose()
    }

    /// The polynomial less its constant term, or `None` if that is zero.
    fn without_constant(&mut self, coefficients: &[i64], babies: usize) -> Result<Option<V>> {
        let mut terms = Vec::new();
        if coefficients.len() <= babies {
            for (exponent, &coefficient) in coefficients.iter().enumerate().skip(1) {
                terms.extend(self.scaled(exponent, coefficient)?);
            }
        } else {
            let (low, high) = coefficients.split_at(coefficients.len().next_power_of_two() / 2);
            terms.extend(self.without_constant(low, babies)?);
            terms.extend(match self.without_constant(high, babies)? {
                Some(variable) => {
                    let (evaluator, quotient) = (self.evaluator, self.plus(variable, high[0])?);
                    Some(evaluator.mul(&quotient, self.get(low.len())?)?)
                }
                None => self.scaled(low.len(), high[0])?,
            });
        }
        (!terms.is_empty()).then(|| self.evaluator.sum(&terms)).transpose()
    }
}
