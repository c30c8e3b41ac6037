//! The key that recrypt needs.

use std::collections::{BTreeMap, BTreeSet};

use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{Error, Result};
use rayon::prelude::*;
use rug::Integer;

use super::{
    BOXES, DIGIT_BITS, HALF, RecryptMethod, Selection, Squashing, carry_save, five_products,
};
use crate::arith::{Modulus, Secret, Source, bytes_for};
use crate::{Budget, Compressed, Fractions, Lengths, Progress, SecretPrimes, ensure};

/// The memory for the partial sums of ciphertexts that share a pass over the key.
const PASS_BYTES: u64 = 128 << 20;
const MOST_PER_PASS: u64 = 8;

fn sums_bytes(gamma: u64) -> u64 {
    bytes_for(gamma).saturating_mul((BOXES * DIGIT_BITS) as u64)
}

fn per_pass(gamma: u64) -> u64 {
    (PASS_BYTES / sums_bytes(gamma)).clamp(1, MOST_PER_PASS)
}

/// The `y_i`, and encryptions of the selection with its slots in one or more orders.
///
/// Recrypting under an order gives slot `j` the value of slot `order[j]`.
pub struct RecryptKey {
    squashing: Squashing,
    gamma: u64,
    hints: Fractions,
    orders: BTreeMap<Vec<usize>, Compressed>,
}

impl RecryptKey {
    /// Makes the key. `progress` gets a step for each element of each order.
    ///
    /// Every element has its own encryption. The first paper's outer product of two short vectors
    /// leaves so few selections that they can all be tried.
    pub fn generate(
        squashing: Squashing,
        lengths: Lengths,
        (primes, selection): (&SecretPrimes, &Selection),
        orders: BTreeSet<Vec<usize>>,
        source: &mut Source,
        progress: &Progress<'_>,
    ) -> Self {
        let hints = Fractions::generate(squashing.hint_shape(lengths.gamma), source, |slot| {
            let others = selection.chosen(slot)[1..].iter().map(|&index| index as usize);
            (Secret::new(&*primes.primes()[slot] * 2u32), others)
        });
        let encrypt = |order: Vec<usize>| {
            let residue = |index: usize, source: &mut Source| {
                primes.combine(|slot| {
                    let mut noise = source.signed(squashing.rho);
                    *noise <<= squashing.key_modulus_bits();
                    *noise += selection
                        .chosen(order[slot])
                        .iter()
                        .filter(|&&it| it as usize == index)
                        .count();
                    noise
                })
            };
            let bits = Compressed::generate(
                lengths,
                primes.divisor(),
                squashing.elements(),
                source,
                progress,
                residue,
            );
            (order, bits)
        };
        Self {
            squashing,
            gamma: lengths.gamma,
            hints,
            orders: orders.into_iter().map(encrypt).collect(),
        }
    }

    pub(crate) fn has(&self, order: &[usize]) -> bool {
        self.orders.contains_key(order)
    }

    /// The `z_i` of one ciphertext.
    pub(crate) fn expand(&self, value: &Integer, budget: &Budget) -> Vec<u8> {
        self.squashing.expand(&self.hints, &[value], budget).remove(0)
    }

    /// The memory of one pass: its partial sums, and as much again for their products.
    pub(crate) fn pass_bytes(gamma: u64) -> u64 {
        sums_bytes(gamma).saturating_mul(2 * per_pass(gamma))
    }

    /// Recrypts each value under each order, which the key must have. The results go order by order.
    pub(crate) fn recrypt(
        &self,
        values: &[&Integer],
        orders: &[&[usize]],
        modulus: &Modulus,
        budget: &Budget,
    ) -> Vec<Integer> {
        let mut results: Vec<Vec<Integer>> = vec![Vec::new(); orders.len()];
        for values in values.chunks(per_pass(self.gamma) as usize) {
            let digits = self.squashing.expand(&self.hints, values, budget);
            let under = |(order, results): (&&[usize], &mut Vec<Integer>)| {
                let top_bits = self.top_bits(&self.orders[*order], &digits, modulus, budget);
                let add_parity = |(bit, value): (Integer, &&Integer)| {
                    modulus.reduce(bit + u32::from(value.is_odd()))
                };
                results.extend(top_bits.into_iter().zip(values).map(add_parity));
            };
            orders.par_iter().zip(&mut results).for_each(under);
        }
        results.into_iter().flatten().collect()
    }

    fn top_bits(
        &self,
        bits: &Compressed,
        digits: &[Vec<u8>],
        modulus: &Modulus,
        budget: &Budget,
    ) -> Vec<Integer> {
        let squashing = &self.squashing;
        let is_five = squashing.method == RecryptMethod::FiveProducts;
        // For one box and each ciphertext: the weighted sum of the elements, or a sum for each bit.
        let sum_box = |index: usize| {
            let mut sums =
                vec![vec![Integer::new(); if is_five { 1 } else { DIGIT_BITS }]; digits.len()];
            for position in squashing.box_range(index) {
                let element = bits.get(position, budget);
                for (sums, digit) in sums.iter_mut().zip(digits.iter().map(|it| it[position])) {
                    if is_five {
                        sums[0] += &*element * i32::from(five_products::weight(digit));
                        continue;
                    }
                    // Exactly one of the first box is chosen, so it can bring the half that rounds.
                    let digit = if index == 0 { digit + HALF } else { digit };
                    let set = sums.iter_mut().enumerate().filter(|(bit, _)| digit >> bit & 1 == 1);
                    set.for_each(|(_, sum)| *sum += &*element);
                }
            }
            sums
        };
        let mut by_box: Vec<_> =
            (0..BOXES).into_par_iter().map(|it| sum_box(it).into_iter()).collect();
        let by_value: Vec<Vec<_>> =
            digits.iter().map(|_| by_box.iter_mut().filter_map(Iterator::next).collect()).collect();
        let finish = |boxes: Vec<Vec<Integer>>| match is_five {
            true => five_products::top_bit(boxes.iter().flatten().sum(), modulus),
            false => carry_save::top_bit(squashing, boxes, modulus),
        };
        by_value.into_par_iter().map(finish).collect()
    }

    /// The bytes that [`write`](Self::write) writes for a key with so many orders.
    pub fn stored(squashing: &Squashing, lengths: Lengths, orders: usize) -> u64 {
        let order = lengths
            .stored(squashing.elements() as u64)
            .saturating_add((squashing.slots * size_of::<u32>()) as u64);
        let count = size_of::<u32>() as u64;
        order
            .saturating_mul(orders as u64)
            .saturating_add(count + squashing.hint_shape(lengths.gamma).stored())
    }

    /// Stores the key.
    pub fn write(&self, fields: &mut FieldWriter) {
        self.hints.write(fields);
        fields.u32(self.orders.len() as u32);
        for (order, bits) in &self.orders {
            bits.write(order.iter().fold(fields, |fields, &source| fields.u32(source as u32)));
        }
    }

    /// Reads a key that goes with `modulus`.
    pub fn read(
        fields: &mut FieldSource<'_>,
        squashing: Squashing,
        lengths: Lengths,
        modulus: &Modulus,
    ) -> Result<Self> {
        ensure(
            modulus.divide(1.into(), five_products::DENOMINATOR).is_some(),
            "its modulus has a small factor",
        )?;
        ensure(
            Self::stored(&squashing, lengths, 1) <= fields.remaining() as u64,
            "it ends too early",
        )?;
        let hints = Fractions::read(fields, squashing.hint_shape(lengths.gamma))?;
        let mut orders = BTreeMap::new();
        for _ in 0..fields.u32()? {
            let order = (0..squashing.slots)
                .map(|_| Ok(fields.u32()? as usize))
                .collect::<Result<Vec<_>>>()?;
            let is_valid = Error::check_permutation(&order).is_ok()
                && orders.keys().next_back() < Some(&order);
            ensure(is_valid, "its orders of slots are not valid")?;
            orders.insert(order, Compressed::read(fields, lengths, squashing.elements())?);
        }
        Ok(Self { squashing, gamma: lengths.gamma, hints, orders })
    }
}
