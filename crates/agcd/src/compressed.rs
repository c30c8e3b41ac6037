//! Public integers stored as a seed and a short correction (Coron, Naccache and Tibouchi, 2012).

use std::borrow::Cow;
use std::sync::OnceLock;

use quintet_traits::Result;
use quintet_traits::envelope::{FieldSource, FieldWriter};
use rayon::prelude::*;
use rug::Integer;
use rug::integer::Order;
use rug::ops::RemRoundingAssign;

use crate::arith::{Blocks, Divisor, Secret, Seed, Source, Spectrum};
use crate::arith::{bytes_for, expand_seed, read_integer, write_integer};
use crate::{Budget, Cache, Progress};

/// A correction hides the secret's size behind a random multiple of it, of this many bits.
const BLINDING_BITS: u64 = 128;

/// The lengths in a parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    /// The bits of a ciphertext or key element.
    pub gamma: u64,
    /// The bits, at most, of the secret that their residues are taken modulo.
    pub secret: u64,
}

impl Lengths {
    /// The least gamma at which a corrected element is positive but for a chance of 2^-128.
    pub fn least_gamma(secret_bits: u64) -> u64 {
        secret_bits.saturating_add(2 * BLINDING_BITS)
    }

    fn correction(self) -> u64 {
        self.secret + BLINDING_BITS
    }

    /// The stored size of `count` [compressed](Compressed) elements.
    pub fn stored(self, count: u64) -> u64 {
        count.saturating_mul(bytes_for(self.correction())).saturating_add(size_of::<Seed>() as u64)
    }
}

/// An array of integers below `2^gamma` with chosen residues modulo the secret.
pub struct Compressed {
    lengths: Lengths,
    seed: Seed,
    corrections: Vec<Integer>,
    expanded: Cache<Integer>,
    /// For [wide sums](Self::wide_sum).
    split: OnceLock<Option<(Blocks, Cache<Vec<Spectrum>>)>>,
}

impl Compressed {
    /// `count` elements, with the residues that `residue` draws. `progress` gets a step for each.
    ///
    /// Each array takes a fresh seed: corrections to one long integer differ by near multiples of the
    /// secret that are short enough to give it away.
    pub fn generate(
        lengths: Lengths,
        secret: &Divisor,
        count: usize,
        source: &mut Source,
        progress: &Progress<'_>,
        residue: impl Fn(usize, &mut Source) -> Secret + Sync,
    ) -> Self {
        let (seed, streams) = (source.seed(), source.streams());
        let correct = |index| {
            let source = &mut streams.get(index);
            let mut excess = secret.remainder(&uncorrected(lengths, &seed, index));
            *excess -= &*residue(index, source);
            excess.rem_euc_assign(secret.value());
            progress.after(Integer::from(&*excess + &*source.bits(BLINDING_BITS) * secret.value()))
        };
        Self::new(lengths, seed, (0..count).into_par_iter().map(correct).collect())
    }

    /// One element.
    pub fn single(
        lengths: Lengths,
        secret: &Divisor,
        source: &mut Source,
        residue: impl Fn(&mut Source) -> Secret + Sync,
    ) -> Self {
        Self::generate(lengths, secret, 1, source, &Progress::new(1, &|_, _| ()), |_, source| {
            residue(source)
        })
    }

    fn new(lengths: Lengths, seed: Seed, corrections: Vec<Integer>) -> Self {
        Self {
            lengths,
            seed,
            expanded: Cache::new(corrections.len()),
            corrections,
            split: OnceLock::new(),
        }
    }

    /// Expands one element.
    pub fn expand(&self, index: usize) -> Integer {
        uncorrected(self.lengths, &self.seed, index) - &self.corrections[index]
    }

    /// One element, kept if `budget` allows.
    pub fn get(&self, index: usize, budget: &Budget) -> Cow<'_, Integer> {
        self.expanded.get(index, budget, bytes_for(self.lengths.gamma), || self.expand(index))
    }

    /// The sum of the first elements, each times its weight.
    pub fn weighted_sum(&self, weights: &[Secret], budget: &Budget) -> Integer {
        let terms = weights.par_iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        let add = |sum: Integer, (index, weight): (usize, &Secret)| {
            sum + &*self.get(index, budget) * &**weight
        };
        terms.fold(Integer::new, add).reduce(Integer::new, |a, b| a + b)
    }

    /// The sum of all the elements, each times the weight of one word that `weight` gives it.
    pub fn word_sum(&self, weight: impl Fn(usize) -> u64 + Sync, budget: &Budget) -> Integer {
        // Elements may be short, and a task should be worth handing to another thread.
        let least_task = (1usize << 22).div_ceil(self.lengths.gamma as usize);
        let terms = (0..self.corrections.len()).into_par_iter().with_min_len(least_task);
        let add = |sum: Integer, index| match weight(index) {
            0 => sum,
            weight => sum + &*self.get(index, budget) * weight,
        };
        terms.fold(Integer::new, add).reduce(Integer::new, |a, b| a + b)
    }

    /// The sum of all the elements, each times a random weight of magnitude up to `2^bits`.
    /// `bits` must be the same at every call.
    ///
    /// Elements that the budget can keep are kept transformed, which makes wide weights cheap.
    pub fn wide_sum(&self, bits: u64, source: &mut Source, budget: &Budget) -> Integer {
        const BATCH: usize = 11;
        let count = self.corrections.len();
        let weights: Vec<_> = (0..count).map(|_| source.signed(bits)).collect();
        let prepare =
            || Some((Blocks::new(self.lengths.gamma, bits + 1, count)?, Cache::new(count)));
        let Some((blocks, kept)) = self.split.get_or_init(prepare) else {
            return self.weighted_sum(&weights, budget);
        };
        let share = count.div_ceil(rayon::current_num_threads());
        let sum_share = |(part, weights): (usize, &[Secret])| {
            let (mut sums, mut streamed, mut terms) = (Vec::new(), Integer::new(), Vec::new());
            for (index, weight) in (part * share..).zip(weights) {
                match kept.keep(index, budget, blocks.bytes(), || blocks.split(&self.expand(index)))
                {
                    Some(split) => terms.push((&split[..], weight)),
                    None => streamed += &self.expand(index) * &**weight,
                }
            }
            terms.chunks(BATCH).for_each(|terms| blocks.accumulate(&mut sums, terms));
            streamed + blocks.recover(sums)
        };
        weights.par_chunks(share).enumerate().map(sum_share).reduce(Integer::new, |a, b| a + b)
    }

    /// Writes the seed and the corrections.
    pub fn write(&self, fields: &mut FieldWriter) {
        fields.raw(&self.seed);
        self.corrections.iter().for_each(|it| write_integer(fields, it, self.lengths.correction()));
    }

    /// Reads `count` elements.
    pub fn read(fields: &mut FieldSource<'_>, lengths: Lengths, count: usize) -> Result<Self> {
        let seed = fields.array()?;
        let corrections = (0..count)
            .map(|_| read_integer(fields, lengths.correction()))
            .collect::<Result<_>>()?;
        Ok(Self::new(lengths, seed, corrections))
    }
}

fn uncorrected(lengths: Lengths, seed: &Seed, index: usize) -> Integer {
    Integer::from_digits(&expand_seed(seed, index, lengths.gamma), Order::Lsf)
}
