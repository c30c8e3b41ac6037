//! One ciphertext, or one bound, for each lane.

use bv_rlwe::{Bounded, Id, Interval, Operand};

/// Encrypted values, with their public bound.
pub type Ciphertext = Value<bv_rlwe::Ciphertext>;
/// Everything about a [`Ciphertext`] but its polynomials.
pub type Bound = Value<bv_rlwe::Bound>;

/// A [`Ciphertext`] or its [`Bound`].
#[derive(Clone, Debug, PartialEq)]
pub struct Value<V> {
    pub(super) parameters: Id,
    pub(super) key: Id,
    pub(super) range: Interval,
    pub(super) lanes: Vec<V>,
}

impl<V: Operand> Value<V> {
    /// The public bound, from which a rehearsal can go on.
    pub fn bound(&self) -> Bound {
        let lanes = self.lanes.iter().map(|lane| lane.bound().clone()).collect();
        Value { parameters: self.parameters, key: Id::NONE, range: self.range.clone(), lanes }
    }

    /// The range of the first `count` slots, of which those past the values are zero.
    pub(super) fn range_over(&self, count: usize) -> Interval {
        if count > self.value_count() { self.range.with_zero() } else { self.range.clone() }
    }
}

/// Noise is that of the noisiest lane, and the budget that of the tightest.
impl<V: Operand> Bounded for Value<V> {
    fn noise_bits(&self) -> f64 {
        self.lanes.iter().map(V::noise_bits).fold(0.0, f64::max)
    }

    fn budget_bits(&self) -> f64 {
        self.lanes.iter().map(V::budget_bits).fold(f64::INFINITY, f64::min)
    }

    fn range(&self) -> Option<&Interval> {
        Some(&self.range)
    }

    fn value_count(&self) -> usize {
        self.lanes[0].value_count()
    }
}
