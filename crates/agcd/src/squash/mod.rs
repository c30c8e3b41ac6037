//! Squashed decryption, and recrypt, which evaluates it on an encrypted key.
//!
//! The key publishes numbers `y_i` in boxes. For each prime p, a secret choice of one from every box
//! sums to `1/p` modulo 2. With `z_i = c y_i` rounded to sixteenths, the chosen `z_i` sum to about
//! `c/p`, so the message is the parity of c plus the top bit of `8 + sum` modulo 32.

mod carry_save;
mod expand;
mod five_products;
mod key;
#[cfg(test)]
mod noise_tests;
mod selection;

use std::ops::Range;

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{Result, Security};

pub use key::RecryptKey;
pub use selection::Selection;

use crate::{Magnitude, NoiseBound, attacks, ensure};

/// With 15 boxes, the roundings stay below 15/32 and leave 1/32 for the noise.
pub const BOXES: usize = 15;

/// The bits of a `z_i`: one before the point and four after.
const DIGIT_BITS: usize = 5;

/// Half of one, in sixteenths.
const HALF: u8 = 8;

/// How recrypt finds the top bit of the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecryptMethod {
    /// The key's bits are encrypted modulo 32, and the top bit is a binomial coefficient's parity.
    FiveProducts,
    /// The key's bits are encrypted modulo 2 as in the papers, and 45 adders sum them. Its result
    /// has less noise, so it fits a shorter secret.
    CarrySave,
}

/// The parameters of recrypt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squashing {
    /// The number of primes. The first box has one solved number for each, which that prime chooses.
    pub slots: usize,
    /// How many numbers each other box has.
    pub box_size: usize,
    /// The bits of the key's noise.
    pub rho: u64,
    /// The circuit.
    pub method: RecryptMethod,
}

impl Squashing {
    /// How many numbers there are in all.
    pub fn elements(&self) -> usize {
        self.slots + (BOXES - 1) * self.box_size
    }

    fn box_range(&self, index: usize) -> Range<usize> {
        let end = self.slots + index * self.box_size;
        if index == 0 { 0..end } else { end - self.box_size..end }
    }

    /// The key encrypts its bits modulo `2^key_modulus_bits`.
    fn key_modulus_bits(&self) -> u32 {
        match self.method {
            RecryptMethod::FiveProducts => DIGIT_BITS as u32,
            RecryptMethod::CarrySave => 1,
        }
    }

    fn key_noise(&self) -> Magnitude {
        Magnitude::power(self.rho + u64::from(self.key_modulus_bits()))
    }

    /// The worst-case noise of a recrypted ciphertext.
    pub fn noise(&self) -> Magnitude {
        let top_bit = match self.method {
            RecryptMethod::FiveProducts => five_products::noise(self),
            RecryptMethod::CarrySave => carry_save::noise(self),
        };
        top_bit + Magnitude::ONE
    }

    /// The bits of noise up to which squashed decryption is right: `p/32`, less a margin for the
    /// precision of the `y_i` and the carries that Expand leaves out. Those cost under `p/2^35`.
    pub fn limit_bits(eta: u64) -> f64 {
        eta as f64 - 1.0 - DIGIT_BITS as f64 - 1e-6
    }

    /// Stores the method and the box size. The scheme knows the rest.
    pub fn write(squashing: Option<Self>, fields: &mut FieldWriter) {
        let tag = |it: Self| if it.method == RecryptMethod::FiveProducts { 1 } else { 2 };
        fields.u8(squashing.map_or(0, tag)).u64(squashing.map_or(0, |it| it.box_size as u64));
    }

    /// Undoes [`write`](Self::write).
    pub fn read(fields: &mut FieldSource<'_>, slots: usize, rho: u64) -> Result<Option<Self>> {
        let (tag, box_size) = (fields.u8()?, fields.u64()? as usize);
        ensure(tag <= 2 && (tag == 0) == (box_size == 0), "its parameters are not valid")?;
        let method = if tag == 1 { RecryptMethod::FiveProducts } else { RecryptMethod::CarrySave };
        Ok((tag > 0).then_some(Self { slots, box_size, rho, method }))
    }

    /// The shortest secret under which recrypted values can be multiplied, with room for the sums that
    /// a circuit such as AES takes before and after.
    pub fn least_eta(&self) -> u64 {
        const SUMS_BITS: f64 = 20.0;
        (2.0 * self.noise().bits() + SUMS_BITS - Self::limit_bits(0)).ceil() as u64
    }

    /// The cost of finding one slot's selection.
    pub fn attack(&self, gamma: u64) -> Security {
        let choices =
            (BOXES - 1) as f64 * libm::log2(self.box_size as f64) - libm::log2(self.slots as f64);
        attacks::subset_sum(self.elements() as u64, choices, gamma)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against figures from an independent model, in which the first box is as large as the others.
    #[test]
    fn recrypt_noise_matches_the_model() {
        let sets = [
            (16, 10, 339.0, 471.0),
            (24, 36, 486.0, 629.0),
            (39, 527, 769.0, 931.0),
            (41, 37, 742.0, 902.0),
        ];
        for (rho, box_size, carry_save, five) in sets {
            let bits = |method| Squashing { slots: box_size, box_size, rho, method }.noise().bits();
            let found = [RecryptMethod::CarrySave, RecryptMethod::FiveProducts].map(bits);
            assert!(
                (found[0] - carry_save).abs() < 4.0 && (found[1] - five).abs() < 1.5,
                "{found:?}"
            );
        }
    }
}
