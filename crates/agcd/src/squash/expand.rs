//! Expand: a ciphertext's rounded products with the public numbers `y_i`.

use rayon::prelude::*;
use rug::Integer;

use super::{DIGIT_BITS, Squashing};
use crate::arith::top_of_product;
use crate::{Budget, FractionShape, Fractions};

impl Squashing {
    /// Each `y_i / 2` is held as a fraction, long enough that a product with it is right to 2^-40.
    pub(super) fn hint_shape(&self, gamma: u64) -> FractionShape {
        FractionShape {
            bits: (gamma + 41).next_multiple_of(64),
            count: self.elements(),
            solved: self.slots,
        }
    }

    /// For each non-negative value, every `z_i` in sixteenths, modulo 32. One pass serves them all.
    ///
    /// They are rounded, since the errors of truncation would all have one sign.
    pub(super) fn expand(
        &self,
        hints: &Fractions,
        values: &[&Integer],
        budget: &Budget,
    ) -> Vec<Vec<u8>> {
        const DROPPED: usize = 64 - DIGIT_BITS;
        let digits_at = |index| {
            let hint = hints.get(index, budget);
            let top = |value: &&Integer| top_of_product(value.as_limbs(), &hint);
            values
                .iter()
                .map(|value| (top(value).wrapping_add(1 << (DROPPED - 1)) >> DROPPED) as u8)
                .collect()
        };
        let by_hint: Vec<Vec<u8>> = (0..self.elements()).into_par_iter().map(digits_at).collect();
        (0..values.len())
            .map(|value| by_hint.iter().map(|digits| digits[value]).collect())
            .collect()
    }
}
