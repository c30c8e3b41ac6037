//! Sums of fixed, very long integers, each times a fresh weight of a thousand bits or so.

use rug::Integer;
use zeroize::Zeroizing;

use super::Secret;
use super::convolution::{Convolution, Shape, Spectrum};

/// Below this many bits of weight, GMP's schoolbook product is faster.
const CROSSOVER_BITS: u64 = 512;

/// A way to cut long integers into blocks whose transforms can be kept. A weight then costs one
/// short transform, and the whole sum one transform back for each block.
pub(crate) struct Blocks {
    convolution: Convolution,
    block_digits: usize,
    count: usize,
}

impl Blocks {
    /// For up to `terms` integers of `long_bits`, if that beats GMP.
    pub(crate) fn new(long_bits: u64, weight_bits: u64, terms: usize) -> Option<Self> {
        let fits = |shape: &Shape| {
            let digits = shape.digits(weight_bits);
            digits <= shape.length / 16 && (digits * terms) as u64 <= shape.room()
        };
        let shape = (weight_bits >= CROSSOVER_BITS).then(|| Shape::cheapest(1024, fits))??;
        let block_digits = shape.length - shape.digits(weight_bits);
        let count = shape.digits(long_bits).div_ceil(block_digits);
        Some(Self { convolution: Convolution::new(shape), block_digits, count })
    }

    pub(crate) fn split(&self, long: &Integer) -> Vec<Spectrum> {
        let digits = |block| block * self.block_digits..(block + 1) * self.block_digits;
        (0..self.count)
            .map(|block| self.convolution.transform_digits(long, digits(block)))
            .collect()
    }

    /// The memory that one [split](Self::split) integer takes at most.
    pub(crate) fn bytes(&self) -> u64 {
        (self.count * self.convolution.shape.length * size_of::<[u32; 4]>()) as u64
    }

    /// Adds the terms to `sums`, which starts empty.
    pub(crate) fn accumulate(&self, sums: &mut Vec<Spectrum>, terms: &[(&[Spectrum], &Secret)]) {
        sums.resize_with(self.count, Spectrum::new);
        let weights: Vec<_> =
            terms.iter().map(|(_, it)| Zeroizing::new(self.convolution.transform(it))).collect();
        for (block, sum) in sums.iter_mut().enumerate() {
            let pairs: Vec<_> = weights
                .iter()
                .zip(terms)
                .map(|(weight, (long, _))| (&**weight, &long[block]))
                .collect();
            self.convolution.accumulate(sum, &pairs);
        }
    }

    pub(crate) fn recover(&self, sums: Vec<Spectrum>) -> Integer {
        let mut parts: Vec<_> = sums.into_iter().map(|sum| self.convolution.recover(sum)).collect();
        let mut shift = self.block_digits * self.convolution.shape.width as usize;
        while parts.len() > 1 {
            let join = |pair: &[Integer]| {
                pair.get(1).map_or(Integer::new(), |high| (high << shift).into()) + &pair[0]
            };
            parts = parts.chunks(2).map(join).collect();
            shift *= 2;
        }
        parts.pop().unwrap_or_default()
    }
}
