//! The ways to encode values.

use num_traits::Signed;
use quintet_traits::{BigInt, Error, Interval, Result};

use super::Plaintext;
use super::content::{Content, Encoding};
use crate::params::BvRlwe;
use crate::ring::modular;

impl BvRlwe {
    /// Encodes like `encode`, but declares `range` in place of the scheme's inputs.
    ///
    /// The parameters must be for exact integers.
    pub fn encode_in(&self, values: &[i64], range: impl Into<Interval>) -> Result<Plaintext> {
        let inputs = Content::inputs(&self.params, values.len());
        self.encode_as(
            values,
            Content { range: self.declared(range)?, ..inputs },
            self.slot_count(),
        )
    }

    /// Encodes up to n values as the coefficients of a polynomial, the constant one first.
    ///
    /// Sums act value by value, but products are those of polynomials modulo `x^n + 1`.
    pub fn encode_coefficients(&self, values: &[i64]) -> Result<Plaintext> {
        let range = self.params.settings.inputs.clone();
        let content = Content::new(Encoding::Coefficients, values.len(), range);
        self.encode_as(values, content, self.ring_degree())
    }

    /// Encodes like [`encode_coefficients`](Self::encode_coefficients), but declares `range` in
    /// place of the scheme's inputs.
    ///
    /// The parameters must be for exact integers.
    pub fn encode_coefficients_in(
        &self,
        values: &[i64],
        range: impl Into<Interval>,
    ) -> Result<Plaintext> {
        let content = Content::new(Encoding::Coefficients, values.len(), self.declared(range)?);
        self.encode_as(values, content, self.ring_degree())
    }

    fn declared(&self, range: impl Into<Interval>) -> Result<Option<Interval>> {
        if self.params.settings.inputs.is_none() {
            let reason = "residues have no range; plan the parameters with `inputs`";
            return Err(Error::Unsupported { operation: "declaring a range", reason });
        }
        Ok(Some(range.into()))
    }

    /// Encodes one integer of any size from `range`, with its binary digits as coefficients.
    ///
    /// Sums and products of such integers are exact under any parameters. They are refused once a
    /// digit could wrap modulo t, or the digits could outnumber the ring's degree.
    ///
    /// ```
    /// use bv_rlwe::prelude::*;
    /// use bv_rlwe::{BigInt, BvRlwe};
    ///
    /// let (scheme, mut rng) = (BvRlwe::named("n4096")?, rand::rng());
    /// let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    /// let x = public.encrypt(&scheme.encode_integer(u128::MAX, 0..=u128::MAX)?, &mut rng)?;
    /// let square = secret.decrypt(&evaluator.mul(&x, &x)?)?;
    /// assert_eq!(square.integer(), BigInt::from(u128::MAX).pow(2));
    /// # Ok::<(), bv_rlwe::Error>(())
    /// ```
    pub fn encode_integer(
        &self,
        value: impl Into<BigInt>,
        range: impl Into<Interval>,
    ) -> Result<Plaintext> {
        let (value, range) = (value.into(), range.into());
        let count = range.magnitude().bits().max(1) as usize;
        Error::check_length("the integer's list of digits", count, self.ring_degree())?;
        if !range.contains(&value) {
            return Err(Error::ValueOutOfRange { index: 0, range });
        }
        let sign = if value.is_negative() { -1 } else { 1 };
        let digit = |index| sign * i64::from(value.magnitude().bit(index as u64));
        let digits: Vec<_> = (0..count).map(digit).collect();
        let digit_range = Interval::new(range.start().signum(), range.end().signum()).with_zero();
        self.encode_as(
            &digits,
            Content::new(Encoding::Binary(range), count, Some(digit_range)),
            count,
        )
    }

    pub(crate) fn encode_as(
        &self,
        values: &[i64],
        content: Content,
        most: usize,
    ) -> Result<Plaintext> {
        let t = self.params.t();
        let what = match most {
            1 if values.len() > 1 => "under a modulus that gives no slots, the list of values",
            _ => "the list of values",
        };
        Error::check_length(what, values.len(), most)?;
        content.check(t, "encoding")?;
        let Some(range) = &content.range else {
            let residues = values.iter().map(|&value| modular::reduce(value, t) as i64).collect();
            return Ok(Plaintext::new(&self.params, content, residues));
        };
        let [start, end] = [range.start(), range.end()].map(|it| it.try_into().unwrap_or_default());
        match values.iter().position(|value| !(start..=end).contains(value)) {
            Some(index) => Err(Error::ValueOutOfRange { index, range: range.clone() }),
            None => Ok(Plaintext::new(&self.params, content, values.into())),
        }
    }
}
