//! The prime field, in Montgomery form.
//!
//! Every residue has its carries moved and a value of at most 2p. The radix is at least 64p, so a
//! sum of up to six products reduces to that range with no final subtraction.

use super::lanes::{Lanes, Modulus};
use super::limbs::{carry, minus, pack, plus, times};
use crate::arith::element::Words;

/// [`Residues::settle`] takes values of less than this many primes, of either sign.
pub(super) const REACH: u64 = 256;

/// A quotient by the prime is estimated from this many of its bits, in units of 2^-`FRACTION_BITS`.
const LEADING_BITS: usize = 16;
const FRACTION_BITS: u64 = 40;

#[derive(Clone, Copy)]
pub(super) struct Residues<L: Lanes> {
    pub(super) lanes: L,
    pub(super) one: L::Fp,
    pub(super) modulus: Modulus<L>,
    /// `REACH` p, with limbs so high that `settle` leaves none negative.
    offset: L::Fp,
    /// The bits of the prime's last limb beyond the leading ones, and the reciprocal of those.
    trailing_bits: L::Word,
    reciprocal: L::Word,
    /// The factors that lead from arkworks' radix to ours, and back.
    pub(super) enter: L::Fp,
    pub(super) leave: L::Fp,
}

impl<L: Lanes> Residues<L> {
    pub(super) fn new<F: Words>(l: L) -> Self {
        let (bits, ours) = (F::MODULUS_BIT_SIZE as usize, L::LIMB_BITS * L::LIMBS);
        let trailing_bits = (bits + L::LIMB_BITS).checked_sub(ours + LEADING_BITS);
        let trailing_bits = trailing_bits.expect("the last limb holds the leading bits");
        assert!(bits + 6 <= ours, "too few limbs for the prime");
        let packed = |it: F::BigInt| pack(l, F::WORDS, 0, |_, index| it.as_ref()[index]);
        let power = |bits: usize| packed(F::from(2u8).pow([bits as u64]).into_bigint());
        let (prime, lowest) = (packed(F::MODULUS), F::MODULUS.as_ref()[0]);
        let leading = (F::MODULUS >> (bits - LEADING_BITS) as u32).as_ref()[0];
        // Each Newton step doubles the number of right bits.
        let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(x.wrapping_mul(lowest)));
        Self {
            lanes: l,
            one: power(ours),
            modulus: Modulus {
                prime,
                minus_inverse: l.splat((0..6).fold(1, step).wrapping_neg() & L::LIMB_MASK),
                twice_prime: borrow(l, plus(l, prime, &prime), 2),
            },
            offset: borrow(l, times(l, prime, l.splat(REACH)), 3 * REACH),
            trailing_bits: l.splat(trailing_bits as u64),
            reciprocal: l.splat((1 << FRACTION_BITS) / leading),
            enter: power(2 * ours - 64 * F::WORDS),
            leave: power(64 * F::WORDS),
        }
    }

    /// Brings a sum of multiples of residues into range. The factors' magnitudes add up to less
    /// than `REACH` / 2.
    #[inline(always)]
    pub(super) fn settle(&self, value: L::Fp) -> L::Fp {
        let l = self.lanes;
        let raised = plus(l, value, &self.offset);
        let leading = l.shift_right(raised[L::LIMBS - 1], self.trailing_bits);
        // Half a unit short, so that what is left lies well inside the range despite the errors.
        let estimate = l.sub(l.times(leading, self.reciprocal), l.splat(1 << (FRACTION_BITS - 1)));
        let quotient = l.shift_right(estimate, l.splat(FRACTION_BITS));
        carry(l, minus(l, raised, &times(l, self.modulus.prime, quotient)))
    }
}

/// The same number, with each limb but the last raised by borrowing `loan` from the next.
fn borrow<L: Lanes>(l: L, mut limbs: L::Fp, loan: u64) -> L::Fp {
    for index in 1..L::LIMBS {
        limbs[index - 1] = l.add(limbs[index - 1], l.splat(loan << L::LIMB_BITS));
        limbs[index] = l.sub(limbs[index], l.splat(loan));
    }
    limbs
}
