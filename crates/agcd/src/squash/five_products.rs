//! The top bit of W modulo 32 is the parity of `binomial(W, 16)`, by Lucas's theorem.

use rug::Integer;

use super::{HALF, Squashing};
use crate::arith::Modulus;
use crate::{Magnitude, NoiseBound};

/// 16!, to which x0 must be coprime.
pub(super) const DENOMINATOR: u64 = 20_922_789_888_000;

/// The weight of a key element: its `z_i`, from -16 to 15.
pub(super) fn weight(digit: u8) -> i8 {
    (digit << 3).cast_signed() >> 3
}

pub(super) fn noise(squashing: &Squashing) -> Magnitude {
    let sum = Magnitude::of(16 * squashing.elements() as u64) * squashing.key_noise();
    let factor = sum + Magnitude::of(u64::from(HALF) + 15);
    Magnitude::from_bits(16.0 * factor.bits() - libm::log2(DENOMINATOR as f64))
}

/// Takes the weighted sum of the key's elements.
pub(super) fn top_bit(sum: Integer, modulus: &Modulus) -> Integer {
    let w = sum + HALF;
    // (W - k)(W - 15 + k) = u + k (15 - k), and two of those multiply to a sum of u^2, u and 1.
    let u = modulus.reduce(modulus.unreduced(&[(&w, &w)]) - &w * 15u32);
    let square = modulus.mul(&u, &u);
    let quartic = |k: u32| {
        let [a, b] = [k, k + 1].map(|k| k * (15 - k));
        Integer::from(&square + &u * (a + b)) + a * b
    };
    let octic = |k| modulus.mul(&quartic(k), &quartic(k + 2));
    let (low, high) = rayon::join(|| octic(0), || octic(4));
    modulus.divide(modulus.mul(&low, &high), DENOMINATOR).expect("keys are checked for this")
}
