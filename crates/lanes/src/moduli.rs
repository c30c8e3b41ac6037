//! Chooses plaintext moduli.

use std::ops::RangeInclusive;

use bv_rlwe::{BigInt, slot_primes};
use num_integer::Integer;

/// The primes that the fast transforms take.
const PRIME_BITS: u32 = 30;

/// How wide a lane's modulus may be.
pub const MODULUS_BITS: RangeInclusive<u32> = 17..=2 * PRIME_BITS;

/// A modulus to follow those `taken`, of at most `widest` bits, that gives `slots` slots. It is the
/// narrowest with which they tell `count` integers apart, or else as wide as can be.
pub fn next_modulus(slots: usize, taken: &[u64], count: &BigInt, widest: u32) -> Option<u64> {
    let (least, widest) = (*MODULUS_BITS.start(), widest.min(*MODULUS_BITS.end()));
    let lacking = count.div_ceil(&taken.iter().product());
    let narrowest = u32::try_from(lacking.bits()).unwrap_or(u32::MAX).max(least);
    let mut finishing = (narrowest..=widest).filter_map(|bits| below(slots, bits, taken));
    let finishing = finishing.find(|&modulus| BigInt::from(modulus) >= lacking);
    finishing.or_else(|| (least..=widest).rev().find_map(|bits| below(slots, bits, taken)))
}

/// A modulus just below `2^bits` that gives slots and shares no factor with those `taken`.
fn below(slots: usize, bits: u32, taken: &[u64]) -> Option<u64> {
    let primes =
        |bits| slot_primes(slots, bits).filter(|&p| taken.iter().all(|&t| !t.is_multiple_of(p)));
    if bits <= PRIME_BITS {
        return primes(bits).next();
    }
    let first = primes(bits / 2).next()?;
    Some(first * primes(bits - bits / 2).find(|&second| second != first)?)
}
