//! Products modulo the public x0.

use std::sync::OnceLock;

use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};
use rayon::prelude::*;
use rug::Integer;
use rug::ops::RemRounding;

use super::convolution::{Convolution, Shape, Spectrum};
use super::{read_integer, write_integer};
use crate::ensure;

/// Below this many bits, GMP is faster.
const CROSSOVER_BITS: u32 = 12_000;

/// By how many bits a factor may exceed the modulus and still take the transforms.
const FACTOR_SLACK: u32 = 256;

/// The same for a quotient: two such factors, and a long sum of their products.
const QUOTIENT_SLACK: u32 = 2 * FACTOR_SLACK + 32;

/// A positive modulus, with the transforms of itself and its inverse kept for Barrett reduction.
pub struct Modulus {
    value: Integer,
    tables: OnceLock<Option<Tables>>,
}

struct Tables {
    full: Convolution,
    /// The remainder is short, so the product that gives it may wrap around.
    half: Convolution,
    inverse: Spectrum,
    modulus: Spectrum,
    /// How many whole products can be summed before transforming back.
    room: usize,
}

fn product_shape(operand_bits: u64) -> Option<Shape> {
    Shape::cheapest(256, |shape| {
        let digits = shape.digits(operand_bits);
        digits <= shape.length / 2 && digits as u64 <= shape.room()
    })
}

impl Modulus {
    /// The tables wait for the first product.
    pub fn new(value: Integer) -> Self {
        Self { value, tables: OnceLock::new() }
    }

    /// The memory of one transformed factor under a modulus of `bits` or, past the longest
    /// transform, of GMP's like.
    pub(crate) fn spectrum_bytes(bits: u64) -> u64 {
        let shape = product_shape(bits.saturating_add((QUOTIENT_SLACK + 2).into()));
        shape.map_or(bits, |shape| shape.bytes())
    }

    /// The modulus itself.
    pub fn value(&self) -> &Integer {
        &self.value
    }

    /// Stores the modulus.
    pub fn write(&self, fields: &mut FieldWriter) {
        write_integer(fields, &self.value, self.bits().into());
    }

    /// Reads a modulus of exactly `bits`.
    pub fn read(fields: &mut FieldSource<'_>, bits: u64) -> Result<Self> {
        let modulus = Self::new(read_integer(fields, bits)?);
        ensure(u64::from(modulus.bits()) == bits, "its modulus is too short").map(|()| modulus)
    }

    fn bits(&self) -> u32 {
        self.value.significant_bits()
    }

    fn tables(&self) -> Option<&Tables> {
        let build = || {
            let operand_bits = u64::from(self.bits() + QUOTIENT_SLACK + 2);
            let full = Convolution::new(product_shape(operand_bits)?);
            let half = full.halved();
            let inverse = (Integer::from(1) << (2 * self.bits() + QUOTIENT_SLACK)) / &self.value;
            Some(Tables {
                inverse: full.transform(&inverse),
                modulus: half.transform(&self.value),
                room: full.shape.room() as usize / full.shape.digits(operand_bits),
                full,
                half,
            })
        };
        self.tables.get_or_init(|| (self.bits() >= CROSSOVER_BITS).then(build).flatten()).as_ref()
    }

    /// The least non-negative residue of any integer.
    pub fn reduce(&self, value: Integer) -> Integer {
        let (bits, length) = (self.bits(), value.significant_bits());
        // GMP takes linear time where the quotient is short.
        let is_long = (bits + CROSSOVER_BITS / 2..=2 * bits + QUOTIENT_SLACK).contains(&length);
        let Some(Tables { full, half, inverse, modulus, .. }) =
            is_long.then(|| self.tables()).flatten()
        else {
            return value.rem_euc(&self.value);
        };
        let top = full.transform(&Integer::from(&value >> (bits - 1)));
        let quotient = full.multiply(&[(&top, inverse)]) >> (bits + QUOTIENT_SLACK + 1);
        let mut rest = value - half.multiply(&[(&half.transform(&quotient), modulus)]);
        // The true difference is a few times the modulus, which is far below 2^wrap + 1.
        let wrap = half.shape.length as u32 * half.shape.width;
        while rest.significant_bits() >= wrap {
            let mut high = Integer::from(&rest >> (wrap - 1));
            high += 1;
            rest.keep_signed_bits_mut(wrap);
            rest -= high >> 1;
        }
        rest.rem_euc(&self.value)
    }

    /// `a * b`, reduced.
    pub fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        self.reduce(self.unreduced(&[(a, b)]))
    }

    /// The sum of the pairs' products, reduced once.
    pub fn sum_of_products(&self, pairs: &[(&Integer, &Integer)]) -> Integer {
        self.reduce(self.unreduced(pairs))
    }

    /// The sum of the pairs' products over the integers.
    pub fn unreduced(&self, pairs: &[(&Integer, &Integer)]) -> Integer {
        let suits = |it: &Integer| {
            (CROSSOVER_BITS..=self.bits() + FACTOR_SLACK).contains(&it.significant_bits())
        };
        let (long, short): (Vec<_>, Vec<_>) = pairs.iter().partition(|(a, b)| suits(a) && suits(b));
        let plainly = |pairs: Vec<(&Integer, &Integer)>| {
            pairs.into_iter().fold(Integer::new(), |sum, (a, b)| sum + a * b)
        };
        let Some(Tables { full, room, .. }) = long.first().and_then(|_| self.tables()) else {
            return plainly(pairs.into());
        };
        let sum_of = |pairs: &[(&Integer, &Integer)]| {
            let mut sum = Spectrum::new();
            for &(a, b) in pairs {
                let (first, second) =
                    (full.transform(a), (!std::ptr::eq(a, b)).then(|| full.transform(b)));
                full.accumulate(&mut sum, &[(&first, second.as_ref().unwrap_or(&first))]);
            }
            full.recover(sum)
        };
        let share = long.len().div_ceil(rayon::current_num_threads()).min(*room);
        long.par_chunks(share).map(sum_of).reduce_with(|a, b| a + b).unwrap_or_default()
            + plainly(short)
    }

    /// `value / divisor`, reduced, if the divisor is coprime to the modulus. It takes linear time.
    pub fn divide(&self, mut value: Integer, divisor: u64) -> Option<Integer> {
        let divisor = Integer::from(divisor);
        let inverse = Integer::from(&self.value % &divisor).invert(&divisor).ok()?;
        value += (-inverse * Integer::from(&value % &divisor)).rem_euc(&divisor) * &self.value;
        Some(self.reduce(value.div_exact(&divisor)))
    }
}
