//! The diagonals of one stage, as polynomials.
//!
//! They repeat along a row, so they lie in a subring, and all the work here is done in that one.

use crate::noise::{Noise, Squares};
use crate::params::slots::GENERATOR;
use crate::params::stage::{Direction, Stage, Step};
use crate::ring::embedding::Embedding;
use crate::ring::{Balanced, modular};
use crate::rlwe::compact::reversed_in_row;

/// A residue with its quotient for Shoup's product.
#[derive(Clone, Copy)]
struct Multiplier {
    value: u64,
    quotient: u64,
}

impl Multiplier {
    fn new(value: u64, modulus: u64) -> Self {
        Self { value, quotient: ((u128::from(value) << 64) / u128::from(modulus)) as u64 }
    }

    fn times(self, other: u64, modulus: u64) -> u64 {
        let estimate = ((u128::from(self.quotient) * u128::from(other)) >> 64) as u64;
        fold(self.value.wrapping_mul(other).wrapping_sub(estimate.wrapping_mul(modulus)), modulus)
    }
}

fn fold(value: u64, modulus: u64) -> u64 {
    value.min(value.wrapping_sub(modulus))
}

/// Slots are numbered by row and then column, with one period to a row.
pub(super) struct Butterflies {
    stage: Stage,
    direction: Direction,
    modulus: u64,
    /// Every power of the subring's root of unity.
    powers: Vec<Multiplier>,
    /// For each slot, the power of that root at which it lies.
    exponents: Vec<usize>,
}

/// The root that the slots are defined by.
fn least_root(degree: usize, t: u64) -> u64 {
    let candidates = (2..t).map(|it| modular::pow(it, (t - 1) / (2 * degree as u64), t));
    let mut roots = candidates.filter(|&root| modular::pow(root, degree as u64, t) == t - 1);
    let root = roots.next().expect("a slot prime has a primitive root");
    let next = |&power: &u64| Some(modular::product([power, root, root], t));
    std::iter::successors(Some(root), next).take(degree).fold(root, u64::min)
}

impl Butterflies {
    pub(super) fn new(stage: Stage, direction: Direction, t: u64) -> Self {
        let modulus = if direction == Direction::ToSlots { t * t } else { t };
        let order = 4 * stage.period();
        // Its power t is the same modulo t, and has the same order modulo t^2.
        let lifted = modular::pow(least_root(stage.degree, t), t, modulus);
        let root = modular::pow(lifted, (2 * stage.degree / order) as u64, modulus);
        let powers = std::iter::successors(Some(1), |&it| Some(modular::mul(it, root, modulus)));
        let powers = powers.take(order).map(|it| Multiplier::new(it, modulus)).collect();
        let first_row = std::iter::successors(Some(1), |it| Some(it * GENERATOR as usize % order));
        let first_row = first_row.take(stage.period());
        let exponents = first_row.clone().chain(first_row.map(|it| order - it)).collect();
        Self { stage, direction, modulus, powers, exponents }
    }

    /// The bit in which the slots of a layer's pair differ.
    fn bit(&self, layer: u32) -> usize {
        layer.checked_sub(1).map_or(self.stage.period(), |below| 1 << below)
    }

    /// The exponent of w, where the pair that holds `slot` goes to `(a + w b, a - w b)`. It depends
    /// only on the bits of earlier layers.
    fn twiddle(&self, layer: u32, slot: usize) -> usize {
        self.exponents[slot & !self.bit(layer)] << (self.stage.last - layer)
    }

    fn power(&self, exponent: usize) -> Multiplier {
        self.powers[exponent & (self.powers.len() - 1)]
    }

    /// The exponent of an entry of the upward map. Just one path leads through the butterflies.
    fn path(&self, to: usize, from: usize) -> usize {
        let crossed = self.stage.layers().filter(|&layer| from & self.bit(layer) != 0);
        let sign = |layer| usize::from(to & self.bit(layer) != 0) * self.exponents.len();
        crossed.map(|layer| self.twiddle(layer, to) + sign(layer)).sum()
    }

    /// A diagonal's entries, placed so that its giant step carries each to its row.
    fn entries(&self, step: Step) -> Vec<u64> {
        let (period, stride) = (self.stage.period(), self.stage.stride());
        let (baby, giant) = (step.baby * stride, step.giant * self.stage.giant_stride());
        let entry = |slot: usize| {
            let (row, column) = (slot & period, (slot as i64 - giant) & (period as i64 - 1));
            let source = column + giant + baby;
            if !self.stage.wraps() && !(0..period as i64).contains(&source) {
                return 0;
            }
            let source_row = if step.swap { row ^ period } else { row };
            let (to, from) = (row | column as usize, source_row | source as usize & (period - 1));
            let exponent = match self.direction {
                Direction::ToCoefficients => self.path(to, from),
                Direction::ToSlots => self.path(from, to).wrapping_neg(),
            };
            self.power(exponent).value
        };
        (0..2 * period).map(entry).collect()
    }

    /// The subring's polynomial with these values in its slots: every layer, undone.
    fn interpolate(&self, mut values: Vec<u64>) -> Vec<i64> {
        let (modulus, count) = (self.modulus, values.len());
        for layer in (0..=self.stage.last).rev() {
            let bit = self.bit(layer);
            for (block, values) in values.chunks_exact_mut(2 * bit).enumerate() {
                let (low, high) = values.split_at_mut(bit);
                for ((a, b), slot) in low.iter_mut().zip(high).zip(2 * bit * block..) {
                    let undo = self.power(self.twiddle(layer, slot).wrapping_neg());
                    (*a, *b) = (fold(*a + *b, modulus), undo.times(*a + modulus - *b, modulus));
                }
            }
        }
        let scale = Multiplier::new(modular::inverse(count as u64, modulus), modulus);
        let coefficient = |at| scale.times(values[reversed_in_row(at, count / 2)], modulus);
        (0..count).map(|at| modular::centre(coefficient(at), modulus)).collect()
    }

    pub(super) fn diagonal(&self, step: Step) -> Balanced {
        let (dense, degree) = (self.interpolate(self.entries(step)), self.stage.degree);
        let gap = degree / dense.len();
        let coefficient =
            |at: usize| if at & (gap - 1) == 0 { dense[at >> gap.ilog2()] } else { 0 };
        Balanced::from_fn(degree, self.modulus / 2, coefficient)
    }

    /// The sums of the diagonals' true norms. Their worst case would cost a product of depth.
    pub(super) fn norms(&self) -> Noise {
        let squares = |step| {
            let dense = self.interpolate(self.entries(step));
            let polynomial = Balanced::from_fn(dense.len(), self.modulus / 2, |at| dense[at]);
            Squares {
                euclidean: dense.iter().map(|&it| it as f64 * it as f64).sum(),
                canonical: Embedding::new(dense.len()).canonical_squared(&polynomial),
            }
        };
        Squares::of_sum(self.stage.steps().into_iter().map(squares)).noise()
    }
}
