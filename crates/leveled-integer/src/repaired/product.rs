//! Cheon and Stehlé's product (2015), in place of the published one.
//!
//! With `a_i = 2^(w i + 1) / P` modulo 2, a ciphertext's digits `u_i` give `sum u_i a_i = m + 2e/P`
//! plus an even number no larger than their sum. The key encrypts each `a_i a_j P/2`, so the sum of
//! `u_i v_j` times it encrypts the product, and the long quotients never meet the noise.

use quintet_agcd::arith::{Secret, Source, centred};
use quintet_agcd::{Budget, Compressed, Integer, Progress};

use super::LeveledIntegerSettings;
use crate::secret::{SecretSquare, rounded_quotient};

pub(super) const MOST_WIDTH: u64 = 24;

/// The weights of this many products fit in one word.
const BATCH: usize = 1 << (63 - 2 * MOST_WIDTH);

/// The digits `i <= j` that the key's element at `index` is for. They go by j, and then by i.
fn digit_pair(index: usize) -> (usize, usize) {
    let high = ((8 * index + 1).isqrt() - 1) / 2;
    (index - high * (high + 1) / 2, high)
}

impl LeveledIntegerSettings {
    pub(super) fn digits(&self) -> u64 {
        self.gamma().div_ceil(self.width)
    }

    pub(super) fn product_elements(&self) -> u64 {
        self.digits().saturating_mul(self.digits() + 1) / 2
    }

    pub(super) fn product_key(
        &self,
        secret: &SecretSquare,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Compressed {
        let twice = Secret::new(secret.square.value() * 2u32);
        let next =
            |scaled: &Secret| Some(centred(&Secret::new(&**scaled << self.width as u32), &twice));
        // Each a_i times P.
        let scaled: Vec<_> = std::iter::successors(Some(Secret::new(2)), next)
            .take(self.digits() as usize)
            .collect();
        secret.samples(self.product_elements(), source, progress, |index| {
            let (low, high) = digit_pair(index);
            rounded_quotient(&Secret::new(&*scaled[low] * &*scaled[high]), &twice)
        })
    }

    pub(super) fn sum_of_products(
        &self,
        key: &Compressed,
        pairs: &[(&Integer, &Integer)],
        budget: &Budget,
    ) -> Integer {
        let digits = |value: &Integer| -> Vec<u64> {
            let bit = |position: u64| u64::from(value.get_bit(position as u32));
            let digit = |index| {
                (0..self.width)
                    .fold(0, |digit, place| digit | bit(index * self.width + place) << place)
            };
            (0..self.digits()).map(digit).collect()
        };
        let sum_batch = |pairs: &[(&Integer, &Integer)]| {
            let pairs: Vec<_> = pairs.iter().map(|(a, b)| (digits(a), digits(b))).collect();
            let weight = |index| {
                let (low, high) = digit_pair(index);
                pairs
                    .iter()
                    .map(|(u, v)| u[low] * v[high] + if low < high { u[high] * v[low] } else { 0 })
                    .sum()
            };
            key.word_sum(weight, budget)
        };
        pairs.chunks(BATCH).map(sum_batch).sum()
    }
}
