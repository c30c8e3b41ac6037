//! The basic operations, behind the shared traits.

use quintet_traits::{Evaluate, MoveSlots, Recrypt, Rerandomize, Result};

use super::{Evaluator, Operand};
use crate::rlwe::Plaintext;

impl<V: Operand> Evaluate for Evaluator<V> {
    type Value = V;
    type Plaintext = Plaintext;

    fn add(&self, a: &V, b: &V) -> Result<V> {
        self.add_or_sub(a, b, false)
    }

    fn sub(&self, a: &V, b: &V) -> Result<V> {
        self.add_or_sub(a, b, true)
    }

    fn mul(&self, a: &V, b: &V) -> Result<V> {
        self.sum_of_products(&[(a, b)])
    }

    fn add_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.add_or_sub_plain(a, b, false)
    }

    fn sub_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.add_or_sub_plain(a, b, true)
    }

    fn mul_plain(&self, a: &V, b: &Plaintext) -> Result<V> {
        self.times_plain(a, b)
    }

    fn add_constant(&self, a: &V, constant: i64) -> Result<V> {
        self.plus_constant(a, constant)
    }

    fn mul_constant(&self, a: &V, constant: i64) -> Result<V> {
        self.times_constant(a, constant)
    }

    fn sum<'a>(&self, values: impl IntoIterator<Item = &'a V>) -> Result<V>
    where
        Self::Value: 'a,
    {
        self.sum_of(values.into_iter().map(|value| self.accept(value).map(|_| value)))
    }

    fn sum_of_products(&self, pairs: &[(&V, &V)]) -> Result<V> {
        self.relinearized_sum(pairs)
    }

    /// It leaves two parts, and as few primes as the bound allows.
    fn shrink(&self, a: &V) -> Result<V> {
        self.shrunk(a)
    }

    fn as_recrypt(&self) -> Option<&dyn Recrypt<V>> {
        self.params().settings.recrypt.is_some().then_some(self)
    }

    fn as_move_slots(&self) -> Option<&dyn MoveSlots<V>> {
        self.params().has_slots().then_some(self)
    }

    fn as_rerandomize(&self) -> Option<&dyn Rerandomize<V>> {
        Some(self)
    }
}

impl<V: Operand> MoveSlots<V> for Evaluator<V> {
    fn row_length(&self) -> usize {
        self.params().slots_per_row()
    }

    fn rotate(&self, value: &V, steps: i64) -> Result<V> {
        self.rotated(value, steps)
    }

    fn permute(&self, value: &V, sources: &[usize]) -> Result<V> {
        self.permuted(value, sources)
    }
}
