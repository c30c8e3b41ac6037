//! The public numbers `y_i`, and Expand.

use std::borrow::Cow;

use quintet_traits::Result;
use quintet_traits::envelope::{FieldReader, FieldWriter};
use rayon::prelude::*;
use rug::Integer;
use rug::integer::Order;

use super::{DIGIT_BITS, Selection, Squashing};
use crate::arith::{
    Secret, Seed, Source, expand_seed, read_integer, top_of_product, write_integer,
};
use crate::{Budget, Cache, SecretPrimes};

/// Each `y_i / 2` is a fraction of whole limbs. The first box is stored, and the rest expand from a seed.
pub(super) struct Hints {
    bits: u64,
    seed: Seed,
    solved: Vec<Vec<u64>>,
    seeded: Cache<Vec<u64>>,
    count: usize,
}

impl Hints {
    /// Enough that a product with a ciphertext is right to 2^-40.
    fn fraction_bits(gamma: u64) -> u64 {
        (gamma + 41).next_multiple_of(64)
    }

    fn new(squashing: &Squashing, bits: u64, seed: Seed, solved: Vec<Integer>) -> Self {
        let limbs = |value: Integer| {
            let mut limbs = vec![0; bits as usize / 64];
            value.write_digits(&mut limbs, Order::Lsf);
            limbs
        };
        let count = squashing.elements();
        Self {
            bits,
            seed,
            solved: solved.into_iter().map(limbs).collect(),
            seeded: Cache::new(count),
            count,
        }
    }

    pub(super) fn generate(
        squashing: &Squashing,
        gamma: u64,
        primes: &SecretPrimes,
        selection: &Selection,
        source: &mut Source,
    ) -> Self {
        let (bits, seed) = (Self::fraction_bits(gamma), source.seed());
        let solve = |(slot, prime): (usize, &Secret)| {
            let mut rest = Secret::new((Integer::from(1) << (bits as u32 - 1)) / &**prime);
            for &index in &selection.chosen(slot)[1..] {
                *rest -=
                    Integer::from_digits(&expand_seed(&seed, index as usize, bits), Order::Lsf);
            }
            rest.keep_bits_ref(bits as u32).into()
        };
        Self::new(
            squashing,
            bits,
            seed,
            primes.primes().par_iter().enumerate().map(solve).collect(),
        )
    }

    /// For each non-negative value, every `z_i` in sixteenths, modulo 32. One pass serves them all.
    ///
    /// They are rounded, since the errors of truncation would all have one sign.
    pub(super) fn expand(&self, values: &[&Integer], budget: &Budget) -> Vec<Vec<u8>> {
        const DROPPED: usize = 64 - DIGIT_BITS;
        let digits_at = |index: usize| {
            let seeded = || {
                self.seeded
                    .get(index, budget, self.bits / 8, || expand_seed(&self.seed, index, self.bits))
            };
            let hint = self.solved.get(index).map_or_else(seeded, Cow::Borrowed);
            let top = |value: &&Integer| top_of_product(value.as_limbs(), &hint);
            values
                .iter()
                .map(|value| (top(value).wrapping_add(1 << (DROPPED - 1)) >> DROPPED) as u8)
                .collect()
        };
        let by_hint: Vec<Vec<u8>> = (0..self.count).into_par_iter().map(digits_at).collect();
        (0..values.len())
            .map(|value| by_hint.iter().map(|digits| digits[value]).collect())
            .collect()
    }

    pub(super) fn stored(squashing: &Squashing, gamma: u64) -> u64 {
        size_of::<Seed>() as u64 + squashing.slots as u64 * (Self::fraction_bits(gamma) / 8)
    }

    pub(super) fn write(&self, fields: &mut FieldWriter) {
        fields.raw(&self.seed);
        for limbs in &self.solved {
            write_integer(fields, &Integer::from_digits(limbs, Order::Lsf), self.bits);
        }
    }

    pub(super) fn read(
        fields: &mut FieldReader<'_>,
        squashing: &Squashing,
        gamma: u64,
    ) -> Result<Self> {
        let (bits, seed) = (Self::fraction_bits(gamma), fields.array()?);
        let solved =
            (0..squashing.slots).map(|_| read_integer(fields, bits)).collect::<Result<_>>()?;
        Ok(Self::new(squashing, bits, seed, solved))
    }
}
