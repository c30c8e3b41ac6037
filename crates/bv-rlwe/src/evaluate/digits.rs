//! Comparing numbers that are given as lists of small digits.

use quintet_traits::{Error, Evaluate, Result};

use super::{Comparand, Evaluator, Operand};

impl<V: Operand> Evaluator<V> {
    /// 1 where all the digits of `a` equal those of `b`, and 0 elsewhere.
    ///
    /// Each digit is a ciphertext, with one number to a slot. k digits take `ceil(log2 k)` more
    /// depth than [one](Self::equals), so 16 bits take 5.
    pub fn equals_digits(&self, a: &[V], b: &[impl Comparand<V>]) -> Result<V> {
        check_digits(a.len(), b.len())?;
        if let ([a], [b]) = (a, b) {
            return self.equals(a, b);
        }
        let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
        self.mul(&self.equals_digits(a_high, b_high)?, &self.equals_digits(a_low, b_low)?)
    }

    /// 1 where `a` is less than `b`, and 0 elsewhere, at the depth of
    /// [`equals_digits`](Self::equals_digits). The most significant digit comes first.
    pub fn less_than_digits(&self, a: &[V], b: &[impl Comparand<V>]) -> Result<V> {
        check_digits(a.len(), b.len())?;
        Ok(self.order(a, b, false)?.0)
    }

    /// Where `a` is less than `b`, and, if that is asked, where they are equal.
    fn order(&self, a: &[V], b: &[impl Comparand<V>], with_ties: bool) -> Result<(V, Option<V>)> {
        if let ([a], [b]) = (a, b) {
            return Ok((self.less_than(a, b)?, with_ties.then(|| self.equals(a, b)).transpose()?));
        }
        let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
        let (less, tied) = self.order(a_high, b_high, true)?;
        let tied = tied.expect("ties were asked for");
        let (low_less, low_tied) = self.order(a_low, b_low, with_ties)?;
        // The two terms are never both 1.
        let either = self.add(&self.wrapping(self.mul(&tied, &low_less)?), &less)?;
        let all_tied = low_tied.map(|low| self.mul(&tied, &low)).transpose()?;
        Ok((self.declared_bits(either, &less)?, all_tied))
    }
}

fn halves<T>(digits: &[T]) -> (&[T], &[T]) {
    digits.split_at(digits.len() / 2)
}

fn check_digits(first: usize, second: usize) -> Result<()> {
    Error::check_length("the list of digits", first, usize::MAX)?;
    Error::check_count("the second list of digits", second, first)
}
