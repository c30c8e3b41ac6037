//! Public fractions, of which secret selections sum to secret values.

use std::borrow::Cow;
use std::sync::OnceLock;

use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};
use rayon::prelude::*;
use rug::Integer;
use rug::integer::Order;

use crate::arith::{Secret, Seed, Source, expand_seed, read_integer, write_integer};
use crate::{Budget, Cache};

/// How many fractions there are, and how long.
#[derive(Clone, Copy, Debug)]
pub struct FractionShape {
    /// The bits of each, a multiple of 64.
    pub bits: u64,
    /// How many there are.
    pub count: usize,
    /// How many of the first ones are solved for, and so stored.
    pub solved: usize,
}

/// Fractions from 0 to 1, in whole limbs. All but the solved ones expand from a seed.
pub struct Fractions {
    bits: u64,
    seed: Seed,
    solved: Vec<Vec<u64>>,
    count: usize,
    /// Made at the first use, so that a file that is cut short cannot make us allocate it.
    seeded: OnceLock<Cache<Vec<u64>>>,
}

impl FractionShape {
    /// The bytes that [`Fractions::write`] writes.
    pub fn stored(self) -> u64 {
        (self.bits / 8).saturating_mul(self.solved as u64).saturating_add(size_of::<Seed>() as u64)
    }
}

impl Fractions {
    /// `equation(i)` gives a divisor d and some seeded fractions. With fraction i they will sum to 1/d, modulo 1.
    pub fn generate<I: IntoIterator<Item = usize>>(
        shape: FractionShape,
        source: &mut Source,
        equation: impl Fn(usize) -> (Secret, I) + Sync,
    ) -> Self {
        let (bits, seed) = (shape.bits, source.seed());
        let solve = |index| {
            let (divisor, others) = equation(index);
            let mut rest = Secret::new((Integer::from(1) << bits as u32) / &*divisor);
            for other in others {
                *rest -= Integer::from_digits(&expand_seed(&seed, other, bits), Order::Lsf);
            }
            rest.keep_bits_ref(bits as u32).into()
        };
        Self::new(shape, seed, (0..shape.solved).into_par_iter().map(solve).collect())
    }

    fn new(shape: FractionShape, seed: Seed, solved: Vec<Integer>) -> Self {
        let limbs = |value: Integer| {
            let mut limbs = vec![0; shape.bits as usize / 64];
            value.write_digits(&mut limbs, Order::Lsf);
            limbs
        };
        Self {
            bits: shape.bits,
            seed,
            solved: solved.into_iter().map(limbs).collect(),
            count: shape.count,
            seeded: OnceLock::new(),
        }
    }

    /// One fraction's limbs, the least significant first, kept if `budget` allows.
    pub fn get(&self, index: usize, budget: &Budget) -> Cow<'_, [u64]> {
        let seeded = || {
            let cache = self.seeded.get_or_init(|| Cache::new(self.count));
            cache.get(index, budget, self.bits / 8, || expand_seed(&self.seed, index, self.bits))
        };
        match self.solved.get(index).map_or_else(seeded, Cow::Borrowed) {
            Cow::Borrowed(limbs) => limbs.into(),
            Cow::Owned(limbs) => limbs.into(),
        }
    }

    /// Writes the seed and the solved fractions.
    pub fn write(&self, fields: &mut FieldWriter) {
        fields.raw(&self.seed);
        for limbs in &self.solved {
            write_integer(fields, &Integer::from_digits(limbs, Order::Lsf), self.bits);
        }
    }

    /// Undoes [`write`](Self::write). The caller must know that `shape.count` is within reason.
    pub fn read(fields: &mut FieldSource<'_>, shape: FractionShape) -> Result<Self> {
        let seed = fields.array()?;
        let solved =
            (0..shape.solved).map(|_| read_integer(fields, shape.bits)).collect::<Result<_>>()?;
        Ok(Self::new(shape, seed, solved))
    }
}
