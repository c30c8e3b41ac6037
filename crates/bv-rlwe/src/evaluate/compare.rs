//! Bits, choices and comparisons, value by value.

use quintet_traits::{BigInt, Error, Evaluate, Interval, Result};

use super::table::few_cases;
use super::{Evaluator, Operand};
use crate::ring::is_prime;
use crate::rlwe::Plaintext;
use crate::rlwe::content::Content;

const COMPARISON: &str = "a comparison";

/// What a value is compared with: another like it, or a [`Plaintext`].
#[allow(private_bounds, reason = "no other type may implement it")]
pub trait Comparand<V>: Subtrahend<V> {}

impl<V: Operand> Comparand<V> for V {}
impl<V: Operand> Comparand<V> for Plaintext {}

pub(crate) trait Subtrahend<V> {
    fn declaration(&self) -> &Content;
    fn subtract_from(&self, evaluator: &Evaluator<V>, a: &V) -> Result<V>;
}

impl<V: Operand> Subtrahend<V> for V {
    fn declaration(&self) -> &Content {
        &self.bound().content
    }

    fn subtract_from(&self, evaluator: &Evaluator<V>, a: &V) -> Result<V> {
        evaluator.sub(a, self)
    }
}

impl<V: Operand> Subtrahend<V> for Plaintext {
    fn declaration(&self) -> &Content {
        self.content()
    }

    fn subtract_from(&self, evaluator: &Evaluator<V>, a: &V) -> Result<V> {
        evaluator.sub_plain(a, self)
    }
}

impl<V: Operand> Evaluator<V> {
    /// The exclusive or of bits, in one product. Modulo 2 it takes none.
    pub fn xor(&self, a: &V, b: &impl Comparand<V>) -> Result<V> {
        let operation = "an exclusive or";
        let (difference, _) = self.difference(a, b, operation)?;
        require_bits(&a.bound().content, a.bound().t, operation)?;
        require_bits(b.declaration(), a.bound().t, operation)?;
        self.declared_bits(self.pow(&difference, 2)?, a)
    }

    /// `if_one` where the bit `condition` is 1, and `if_zero` where it is 0, in one product. The
    /// range is just wide enough for both.
    pub fn select(&self, condition: &V, if_one: &V, if_zero: &V) -> Result<V> {
        let (bits, operation) = (&self.accept(condition)?.content, "a selection");
        let (difference, _) = self.difference(if_one, if_zero, operation)?;
        require_bits(bits, condition.bound().t, operation)?;
        bits.require_same_length(&difference.bound().content, operation)?;
        let ranges = if_one.range().zip(if_zero.range());
        let chosen = self.add(&self.mul(condition, &difference)?, if_zero)?;
        self.with_range(chosen, ranges.map(|(a, b)| a.hull(b)), operation)
    }

    /// 1 where the values are equal, and 0 elsewhere.
    ///
    /// Where `a - b` has a range of k values, at most 1025, this and the other comparisons take depth
    /// `ceil(log2 (k - 1))`. Residues need a prime modulus t, and take depth `ceil(log2 (t - 1))`.
    pub fn equals(&self, a: &V, b: &impl Comparand<V>) -> Result<V> {
        let ((difference, range), t) = (self.difference(a, b, COMPARISON)?, a.bound().t);
        let cases =
            range.map(|it| if it.contains(&BigInt::ZERO) { it } else { Interval::point(1) });
        let count = cases.as_ref().map(|it| few_cases(it, COMPARISON)).transpose()?;
        // Fermat serves where differences wrap, if none but zero is a multiple of t.
        let wraps = count.is_none_or(|(_, count)| count > t);
        let is_told_apart = cases.as_ref().is_none_or(|it| it.magnitude() < BigInt::from(t));
        let equal = match cases {
            _ if wraps && is_told_apart && is_prime(t) => {
                self.polynomial(&self.pow(&difference, t - 1)?, &[1, -1])?
            }
            Some(cases) => {
                self.tabulated(&difference, &cases, |it| (it == 0).into(), COMPARISON)?
            }
            None => {
                let reason =
                    "residues compare only modulo a prime; take one, or plan with `inputs`";
                return Err(Error::Unsupported { operation: COMPARISON, reason });
            }
        };
        self.declared_bits(equal, a)
    }

    /// 1 where `a` is less than `b`, and 0 elsewhere. It needs exact values.
    pub fn less_than(&self, a: &V, b: &impl Comparand<V>) -> Result<V> {
        let (difference, range) = self.ordered_difference(a, b)?;
        let cases = match range {
            _ if range.end() < &BigInt::ZERO => Interval::point(-1),
            _ if range.start() >= &BigInt::ZERO => Interval::point(0),
            range => range,
        };
        self.declared_bits(
            self.tabulated(&difference, &cases, |it| (it < 0).into(), COMPARISON)?,
            a,
        )
    }

    /// The lesser of each pair of values, at the depth of one comparison.
    pub fn min(&self, a: &V, b: &impl Comparand<V>) -> Result<V> {
        self.extreme(a, b, |difference| difference.max(0), BigInt::min)
    }

    /// The greater of each pair of values, at the depth of one comparison.
    pub fn max(&self, a: &V, b: &impl Comparand<V>) -> Result<V> {
        self.extreme(a, b, |difference| difference.min(0), BigInt::max)
    }

    /// `a - excess(a - b)`, where `excess` is linear on each side of zero.
    fn extreme(
        &self,
        a: &V,
        b: &impl Comparand<V>,
        excess: fn(i64) -> i64,
        pick: fn(BigInt, BigInt) -> BigInt,
    ) -> Result<V> {
        let (difference, range) = self.ordered_difference(a, b)?;
        let cases = match range {
            _ if range.end() <= &BigInt::ZERO => Interval::new(-1, 0),
            _ if range.start() >= &BigInt::ZERO => Interval::new(0, 1),
            range => range,
        };
        let result = self.sub(a, &self.tabulated(&difference, &cases, excess, COMPARISON)?)?;
        let range = a.range().zip(b.declaration().range.as_ref()).map(|(a, b)| {
            let start = pick(a.start().clone(), b.start().clone());
            Interval::new(start, pick(a.end().clone(), b.end().clone()))
        });
        self.with_range(result, range, COMPARISON)
    }

    /// `a - b` as a residue, and the range of the true difference, which t need not hold.
    fn difference(
        &self,
        a: &V,
        b: &impl Comparand<V>,
        operation: &'static str,
    ) -> Result<(V, Option<Interval>)> {
        let (own, other) = (&self.accept(a)?.content, b.declaration());
        own.require_separate_values(operation)?;
        own.require_same_length(other, operation)?;
        let range = own.range.as_ref().zip(other.range.as_ref()).map(|(a, b)| a - b);
        Ok((b.subtract_from(self, &self.wrapping(a.clone()))?, range))
    }

    fn ordered_difference(&self, a: &V, b: &impl Comparand<V>) -> Result<(V, Interval)> {
        let (difference, range) = self.difference(a, b, COMPARISON)?;
        let reason = "residues have no order; plan the parameters with `inputs`";
        Ok((difference, range.ok_or(Error::Unsupported { operation: COMPARISON, reason })?))
    }

    /// Declares a result to be bits, if the operand that it came from is exact.
    pub(super) fn declared_bits(&self, result: V, operand: &V) -> Result<V> {
        self.with_range(result, operand.range().map(|_| Interval::new(0, 1)), COMPARISON)
    }
}

fn require_bits(content: &Content, t: u64, operation: &'static str) -> Result<()> {
    let reason = match content.range {
        _ if content.holds_bits(t) => return Ok(()),
        Some(_) => "it needs bits; declare the range 0..=1 with `encode_in`",
        None => "residues are not known to be bits; plan the parameters with `inputs`",
    };
    Err(Error::Unsupported { operation, reason })
}
