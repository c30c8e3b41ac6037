//! Making a result ready for a committee to decrypt.

use quintet_traits::{Error, Result};

use super::{Evaluator, Operand};
use crate::rlwe::Bound;

impl<V: Operand> Evaluator<V> {
    /// The same values, ready for [`KeyShare::share`](crate::committee::KeyShare::share): in two
    /// parts, with nothing in the unused slots, and under the fewest primes that hold the holders'
    /// floods. The same ciphertext always gives the same bytes.
    ///
    /// `revealed` counts the coefficients that the committee will release in all: n for each
    /// ciphertext of slots, and otherwise one for each value. The floods take 40 bits of budget, one
    /// more for each doubling of that number, and one for each doubling of the key's pieces.
    pub fn for_release(&self, value: &V, revealed: u64) -> Result<V> {
        let (params, operation) = (self.params(), "releasing");
        params.committee(operation)?;
        if self.accept(value)?.content.is_an_integer() {
            let reason = "an integer's uncarried digits say more than its value does";
            return Err(Error::Unsupported { operation, reason });
        }
        let value = self.padded(value, params.degree())?;
        let (from, relinearized) = (value.bound(), self.relinearized_bound(value.bound()));
        let at = |level| self.settled_bound(&relinearized, from, level);
        let has_room = |bound: &Bound| bound.holders_flood(params, revealed).is_ok();
        let bound = (1..from.level).map(at).find(has_room).unwrap_or_else(|| at(from.level));
        bound.holders_flood(params, revealed)?;
        Ok(self.settle(&value, bound.level, operation)?.into_owned())
    }

    /// The same ciphertext, declared as noisy as `wider` says. Sums that were added in different
    /// orders differ in the last bits of their bounds, and one rehearsed bound makes them equal.
    pub fn loosen(&self, value: &V, wider: &Bound) -> Result<V> {
        let (from, operation) = (self.accept(value)?, "loosening a bound");
        Error::check_parameters(from.parameters, wider.parameters)?;
        let shape = |it: &Bound| (it.level, it.parts, it.t, it.factor);
        if shape(from) != shape(wider) || !wider.noise.covers(from.noise) {
            let reason = "the new bound is narrower, or is for another kind of ciphertext";
            return Err(Error::Unsupported { operation, reason });
        }
        self.finish(operation, from.with_noise(wider.noise), || value.polys().to_vec())
    }
}
