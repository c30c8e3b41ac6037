//! Uploads on two primes, which enter recrypt halfway.

use std::fmt;

use quintet_traits::Bounded;

use super::Ciphertext;
use super::bound::bounded;

/// Values for slots, in a twentieth of the bytes of a secret-key ciphertext. It can be stored and
/// [expanded](crate::Evaluator::expand), and no more.
///
/// The values are coefficients, in the order in which recrypt's first map would leave them.
#[derive(Clone)]
pub struct Compact(pub(crate) Ciphertext);

/// Slots and coefficients match with the bits of their place in a row reversed.
pub(crate) fn reversed_in_row(place: usize, row_length: usize) -> usize {
    let shift = usize::BITS - row_length.ilog2();
    place / row_length * row_length + place.reverse_bits().checked_shr(shift).unwrap_or(0)
}

bounded!(Compact, compact => compact.0.bound);

impl fmt::Debug for Compact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compact").field(&self.0.key).field(&self.value_count()).finish()
    }
}
