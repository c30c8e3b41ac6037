use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::timed::Timed;

/// What a probe keeps while it reads. All of it merges exactly, in any order.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sums {
    pub(crate) counts: Vec<u64>,
    pub(crate) wide: Vec<Wide>,
    /// Whether any row was of some kind. A site says only that, and not how many were.
    pub(crate) seen: Vec<bool>,
    pub(crate) timed: Timed,
}

impl Sums {
    pub(crate) fn new(counts: usize, wide: usize, seen: usize) -> Self {
        let (counts, wide) = (vec![0; counts], vec![Wide::default(); wide]);
        Self { counts, wide, seen: vec![false; seen], timed: Timed::default() }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(a, b)| *a = a.saturating_add(b));
        self.wide.iter_mut().zip(other.wide).for_each(|(a, b)| a.merge(b));
        self.seen.iter_mut().zip(other.seen).for_each(|(a, b)| *a |= b);
        self.timed.merge(other.timed);
    }

    pub(crate) fn into_totals(self) -> Vec<BigInt> {
        let counts = self.counts.into_iter().map(BigInt::from);
        let wide = self.wide.into_iter().map(Wide::total);
        counts.chain(wide).chain(self.seen.into_iter().map(BigInt::from)).collect()
    }
}

/// A sum of up to 2^63 products of two `i64`s, as `high * 2^64 + low`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Wide {
    low: u128,
    high: i128,
}

impl Wide {
    #[inline]
    pub(crate) fn add_product(&mut self, a: i64, b: i64) {
        let product = i128::from(a) * i128::from(b);
        self.merge(Self { low: (product as u64).into(), high: product >> 64 });
    }

    pub(crate) fn add_products(&mut self, a: &[i64], b: &[i64]) {
        let mut sum = *self;
        a.iter().zip(b).for_each(|(&a, &b)| sum.add_product(a, b));
        *self = sum;
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.low = self.low.wrapping_add(other.low);
        self.high = self.high.wrapping_add(other.high);
    }

    pub(crate) fn total(self) -> BigInt {
        (BigInt::from(self.high) << 64) + self.low
    }
}
