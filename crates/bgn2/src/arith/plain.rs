//! The inner loops on arkworks' own arithmetic, for processors without the vector kernels.

use ark_ec::ScalarMul;
use ark_ec::pairing::{MillerLoopOutput, Pairing};
use ark_ff::One;

use super::chain::{Step, odd_multiples, steps};
use super::scalar::{Split, VARIABLE_WINDOW};
use super::{Entry, Factors, Kernel, Pairer};

pub(super) struct Plain;

pub(super) fn sum<G: ScalarMul>(entries: &[Entry<G>]) -> G {
    let add =
        |sum: G, &(entry, subtract): &Entry<G>| if subtract { sum - entry } else { sum + entry };
    entries.iter().fold(G::zero(), add)
}

/// `base`, twice `base` and so on.
pub(super) fn multiples<G: ScalarMul>(base: G, count: usize) -> Vec<G> {
    let mut multiples = vec![base; count];
    for index in 1..count {
        multiples[index] = if index % 2 == 1 {
            multiples[index / 2].double()
        } else {
            multiples[index - 1] + base
        };
    }
    multiples
}

impl<G: ScalarMul> Kernel<G> for Plain {
    fn sums(&self, lists: &[Vec<Entry<G>>]) -> Vec<G> {
        lists.iter().map(|list| sum(list)).collect()
    }

    fn combine(&self, images: &[G], splits: &[Split<G::ScalarField>]) -> G {
        let table = |it: &G| odd_multiples(*it, it.double(), VARIABLE_WINDOW, |a, b| *a + b);
        let entries =
            G::batch_convert_to_mul_base(&images.iter().flat_map(table).collect::<Vec<_>>());
        let tables: Vec<_> = entries.chunks(1 << (VARIABLE_WINDOW - 2)).collect();
        let mut sum = G::zero();
        steps(splits.iter().flat_map(|it| it.iter()), VARIABLE_WINDOW, |step| match step {
            Step::Double => _ = sum.double_in_place(),
            Step::Add { base, index, subtract: false } => sum += tables[base][index],
            Step::Add { base, index, subtract: true } => sum -= tables[base][index],
        });
        sum
    }
}

impl<E: Pairing> Pairer<E> for Plain {
    fn miller(&self, products: &[Factors<E>]) -> [E::TargetField; 4] {
        let prepared: Vec<_> = products.iter().map(|it| it.1.map(E::G2Prepared::from)).collect();
        std::array::from_fn(|index| {
            let left = products.iter().map(|it| it.0[index / 2]);
            E::multi_miller_loop(left, prepared.iter().map(|it| it[index % 2].clone())).0
        })
    }

    fn finish(&self, loops: [E::TargetField; 4]) -> [E::TargetField; 4] {
        // A lift leaves two of the loops empty.
        loops.map(|value| match value.is_one() {
            true => value,
            false => E::final_exponentiation(MillerLoopOutput(value)).expect("no loop is zero").0,
        })
    }
}
