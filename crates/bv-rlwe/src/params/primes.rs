//! The primes that moduli are made of.

use crate::ring::{NARROW_BITS, is_prime, primes_below};

/// The primes below `2^bits` that are 1 modulo `2 * ring_degree`, from the largest down.
///
/// As a plaintext modulus, which must be below 2^60, any one of them gives `ring_degree` slots. So
/// does the product of two that have at most 30 bits each, which encodes faster than one wide prime.
/// Past 64 bits the largest would not fit their type, and there are none.
///
/// ```
/// assert_eq!(bv_rlwe::slot_primes(32768, 17).next(), Some(65537));
/// ```
pub fn slot_primes(ring_degree: usize, bits: u32) -> impl Iterator<Item = u64> + use<> {
    let limit = u64::BITS.checked_sub(bits).and_then(|unused| u64::MAX.checked_shr(unused));
    primes_below(ring_degree, limit.map_or(0, |most| most.saturating_add(1)))
}

fn narrow_primes_from(degree: usize, least: u64) -> impl Iterator<Item = u64> {
    let step = 2 * degree;
    let first = (least.clamp(1, 1 << NARROW_BITS) - 1).next_multiple_of(step as u64) + 1;
    (first..1 << NARROW_BITS).step_by(step).filter(|&it| it > 1 && is_prime(it))
}

pub(crate) fn is_slot_prime(degree: usize, value: u64) -> bool {
    value > 1 && value % (2 * degree as u64) == 1 && is_prime(value)
}

/// The plaintext modulus t, with its prime factors if they give slots in a ring.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlainModulus {
    pub(crate) value: u64,
    pub(crate) slot_primes: Vec<u64>,
}

impl PlainModulus {
    pub(crate) fn new(value: u64, degree: usize) -> Self {
        let step = 2 * degree;
        let two_factors = || {
            let least = (value >> NARROW_BITS).max(1).next_multiple_of(step as u64) + 1;
            let mut candidates = (least..=value.isqrt()).step_by(step);
            let low = candidates.find(|&low| value.is_multiple_of(low))?;
            Some(vec![low, value / low]).filter(|both| Self::are_factors(both, degree))
        };
        let slot_primes = match value % step as u64 {
            1 if is_slot_prime(degree, value) => vec![value],
            1 => two_factors().unwrap_or_default(),
            _ => Vec::new(),
        };
        Self { value, slot_primes }
    }

    fn are_factors(both: &[u64], degree: usize) -> bool {
        both[0] < both[1]
            && both.iter().all(|&it| it >> NARROW_BITS == 0 && is_slot_prime(degree, it))
    }

    /// A modulus of at least `count`, and not much more, that gives slots.
    pub(crate) fn at_least(count: u64, degree: usize) -> Option<Self> {
        if let Some(prime) = narrow_primes_from(degree, count).next() {
            return Some(Self { value: prime, slot_primes: vec![prime] });
        }
        let high = narrow_primes_from(degree, count.isqrt() + 1).nth(1)?;
        let low = narrow_primes_from(degree, count.div_ceil(high)).next()?;
        Some(Self { value: low * high, slot_primes: vec![low, high] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slot_primes_have_the_bits_that_were_asked_for() {
        for bits in [17, 30, 60, 61, 64] {
            assert_eq!(slot_primes(4096, bits).next().map(|it| it.ilog2() + 1), Some(bits));
        }
        for bits in [0, 13, 65, u32::MAX] {
            assert_eq!(slot_primes(4096, bits).next(), None);
        }
    }

    #[test]
    fn a_planned_modulus_is_large_enough_and_factors_again() {
        for degree in [1024, 8192, 65536] {
            for count in [1, 65_537, (1 << 30) - 1, 1 << 30, 1 << 41, (1 << 59) + 1] {
                let modulus = PlainModulus::at_least(count, degree).unwrap();
                assert!(modulus.value >= count);
                assert_eq!(PlainModulus::new(modulus.value, degree), modulus);
            }
            for too_many in [1 << 60, u64::MAX] {
                assert_eq!(PlainModulus::at_least(too_many, degree), None);
            }
        }
        let both: Vec<_> = slot_primes(8192, 30).take(2).collect();
        assert_eq!(PlainModulus::new(both[0] * both[1], 8192).slot_primes, [both[1], both[0]]);
        assert!(PlainModulus::new(65_537 * 65_537, 8192).slot_primes.is_empty());
    }
}
