//! Any function of a value that has few cases, as the polynomial through them all.

use quintet_traits::{BigInt, Error, Interval, Result};

use super::{Evaluator, Operand};
use crate::ring::modular;
use crate::rlwe::Bound;
use crate::rlwe::content::Content;

/// Depth 10. Interpolating takes time quadratic in this, in every rehearsal.
const MOST_CASES: u64 = 1025;

impl<V: Operand> Evaluator<V> {
    /// `table[x]` for each value x, whose range must lie within the table. For residues, the table
    /// has an entry for each, and the modulus is prime.
    ///
    /// A range of k values, at most 1025, takes depth `ceil(log2 (k - 1))`. The table is public, like
    /// a [polynomial](Self::polynomial)'s coefficients: the bound tells of it.
    pub fn lookup(&self, x: &V, table: &[i64]) -> Result<V> {
        let (from, operation) = (&self.accept(x)?.content, "a table lookup");
        from.require_separate_values(operation)?;
        let cases = from.range.clone().unwrap_or_else(|| Interval::new(0, x.bound().t - 1));
        let ends = usize::try_from(cases.start()).ok().zip(usize::try_from(cases.end()).ok());
        let reason = "an index could lie outside the table; give it an entry for every value in \
                      the range, which must not be negative";
        let entries = ends.and_then(|(start, end)| table.get(start..=end));
        let entries = entries.ok_or(Error::Unsupported { operation, reason })?;
        let hull = |all: Interval, &entry: &i64| all.hull(&Interval::point(entry));
        let range = entries.iter().fold(Interval::point(entries[0]), hull);
        let result = self.tabulated(x, &cases, |index| table[index as usize], operation)?;
        self.with_range(result, from.range.is_some().then_some(range), operation)
    }

    /// `function` of each value, which must be one of `cases`. The result has no range yet.
    pub(super) fn tabulated(
        &self,
        x: &V,
        cases: &Interval,
        function: impl Fn(i64) -> i64,
        operation: &'static str,
    ) -> Result<V> {
        let t = x.bound().t;
        let (start, count) = few_cases(cases, operation)?;
        if !(2..count).all(|gap| modular::is_unit(gap, t)) {
            let reason = "the plaintext modulus has a factor below the number of cases; take a \
                          larger prime, as the builder does for `inputs`";
            return Err(Error::Unsupported { operation, reason });
        }
        let values = (0..count).map(|at| modular::reduce(function(start + at as i64), t));
        let coefficients = interpolate(start, values.collect(), t);

        // Fractions are large residues. Where the monic multiple has smaller coefficients it adds
        // less noise, and the ciphertext's factor takes the multiplier back for nothing.
        let scaled = |scale| -> Vec<_> {
            coefficients.iter().map(|&it| modular::centre(modular::mul(it, scale, t), t)).collect()
        };
        let leading = coefficients.iter().rfind(|&&it| it != 0).copied();
        let monic = leading.filter(|&it| modular::is_unit(it, t)).map(|it| modular::inverse(it, t));
        let size = |scale| scaled(scale).iter().map(|it| it.abs()).max();
        let scale = monic.filter(|&it| size(it) < size(1)).unwrap_or(1);
        let mut result = self.polynomial(&self.wrapping(x.clone()), &scaled(scale))?;
        let factor = modular::mul(result.bound().factor, scale, t);
        result.edit(Bound { factor, ..result.bound().clone() }, |_| ());
        Ok(result)
    }

    /// Declares the range of a result whose steps may have wrapped.
    pub(super) fn with_range(
        &self,
        value: V,
        range: Option<Interval>,
        operation: &'static str,
    ) -> Result<V> {
        let content = Content { range, ..value.bound().content.clone() };
        self.declared(value, content, operation)
    }
}

/// The first case and their number, unless they are too many.
pub(super) fn few_cases(cases: &Interval, operation: &'static str) -> Result<(i64, u64)> {
    match (i64::try_from(cases.start()), u64::try_from(cases.count())) {
        (Ok(start), Ok(count @ ..=MOST_CASES)) => Ok((start, count)),
        _ => Err(Error::DegreeExceeded {
            operation,
            needed: u64::try_from(cases.count() - BigInt::from(1)).unwrap_or(u64::MAX),
            limit: MOST_CASES - 1,
            advice: "declare a narrower range with `encode_in`, or give each number as small \
                     digits, for `equals_digits`, `less_than_digits` and `select`",
        }),
    }
}

/// The polynomial that takes `values` at `start`, `start + 1` and so on, by Newton's differences.
fn interpolate(start: i64, mut values: Vec<u64>, t: u64) -> Vec<u64> {
    let minus = |a: u64, b: u64| if a >= b { a - b } else { a + t - b };
    for order in 1..values.len() {
        for at in (order..values.len()).rev() {
            values[at] = minus(values[at], values[at - 1]);
        }
    }
    let mut factorial = 1;
    for (order, difference) in values.iter_mut().enumerate().skip(1) {
        factorial = modular::mul(factorial, order as u64, t);
        *difference = modular::div(*difference, factorial, t);
    }
    for order in (0..values.len() - 1).rev() {
        let node = modular::reduce(start + order as i64, t);
        for at in order..values.len() - 1 {
            values[at] = minus(values[at], modular::mul(node, values[at + 1], t));
        }
    }
    values
}
