//! Slots to coefficients and back, one stage at a time.

use std::sync::LazyLock;

use quintet_traits::Result;

use super::butterflies::Butterflies;
use crate::evaluate::kept::Memo;
use crate::evaluate::{Evaluator, Operand};
use crate::keys::KeyName;
use crate::noise::Noise;
use crate::params::stage::{Direction, Stage, Step};
use crate::ring::threads::transposed;
use crate::ring::{Poly, modular};
use crate::rlwe::{Bound, Diagonal};

pub(super) const RECRYPT: &str = "recrypt";

/// They do not depend on the primes, so all the sets that a planner tries share them.
static NORMS: LazyLock<Memo<(Stage, Direction, u64), Noise>> = LazyLock::new(Memo::default);

/// Primes are dropped only while the noise stays this far above that of a rotation.
const BITS_ABOVE_A_ROTATION: f64 = 2.0;

impl<V: Operand> Evaluator<V> {
    /// One stage's matrix times the slots of `x`, which has two parts.
    pub(super) fn through(&self, x: &V, stage: Stage, direction: Direction) -> Result<V> {
        let (params, t) = (self.params(), self.params().t());
        let floor = self.switch_noise(x.bound()).shifted(BITS_ABOVE_A_ROTATION);
        let x = self.lower(x, x.bound().lowest_level_above(params, floor), 1, RECRYPT)?;
        let (from, switch) = (x.bound(), self.switch_noise(x.bound()));
        let norms =
            NORMS.get((stage, direction, t), || Butterflies::new(stage, direction, t).norms());
        let baby = from.noise.plus(switch.scaled(1 + u64::from(stage.swaps())));
        let noise = baby.times(norms).plus(switch.scaled(stage.giants().count() as u64 - 1));
        let doublings = if direction == Direction::ToSlots { stage.layers().count() } else { 0 };
        let factor = modular::mul(from.factor, 1 << doublings, from.t);
        self.finish(RECRYPT, Bound { factor, ..from.with_noise(noise) }, || {
            let babies = self.baby_steps(x.polys(), from.t, stage);
            self.giant_steps(self.weighted_sums(&babies, stage, direction), from.t, stage)
        })
    }

    /// The rotations of `parts`, and then those of `parts` with its rows swapped.
    fn baby_steps(&self, parts: &[Poly], t: u64, stage: Stage) -> Vec<Vec<Poly>> {
        let degree = self.params().degree();
        let names: Vec<_> =
            stage.baby_rotations().map(|it| KeyName::rotation(it, degree)).collect();
        let swap = stage.swaps().then(|| KeyName::swap(degree));
        let mut babies = vec![parts.to_vec()];
        babies.extend(self.automorphisms(parts, t, &[&names, swap.as_slice()].concat()));
        if let Some(swapped) = babies.get(names.len() + 1) {
            babies.extend(self.automorphisms(swapped, t, &names));
        }
        babies
    }

    /// For each giant step, the sum of the baby steps times their diagonals.
    fn weighted_sums(
        &self,
        babies: &[Vec<Poly>],
        stage: Stage,
        direction: Direction,
    ) -> Vec<Vec<Poly>> {
        let (params, steps, count) = (self.params(), stage.steps(), stage.babies());
        let diagonals = self.diagonals.get((stage, direction), || {
            let butterflies = Butterflies::new(stage, direction, params.t());
            let diagonal = |at| Diagonal::new(params, butterflies.diagonal(steps[at]));
            params.threads().map(steps.len(), diagonal).into()
        });
        let terms: Vec<_> = steps.iter().zip(&*diagonals).collect();
        let baby = |step: &Step| &babies[(step.baby + i64::from(step.swap) * count) as usize];
        // One prime at a time, so that the baby steps' rows stay in cache.
        let rows = params.threads().map(babies[0][0].len(), |index| {
            let field = &params.fields()[index];
            let sum = |terms: &[(&Step, &Diagonal)], half: usize| {
                let pairs =
                    terms.iter().map(|(step, it)| (&baby(step)[half][index], it.row(index, field)));
                field.dot(&pairs.collect::<Vec<_>>())
            };
            let by_giant = terms.chunk_by(|a, b| a.0.giant == b.0.giant);
            by_giant.flat_map(|terms| [0, 1].map(|half| sum(terms, half))).collect()
        });
        let mut polys = transposed(rows).into_iter();
        stage.giants().map(|_| polys.by_ref().take(2).collect()).collect()
    }

    /// Horner's rule from both ends, so that all the giant steps take two keys.
    fn giant_steps(&self, mut sums: Vec<Vec<Poly>>, t: u64, stage: Stage) -> Vec<Poly> {
        let mut upper = sums.split_off(stage.giants().start().unsigned_abs() as usize);
        upper.reverse();
        let step = |sign: i64| {
            let name = KeyName::rotation(sign * stage.giant_stride(), self.params().degree());
            move |outer: Vec<Poly>, inner: Vec<Poly>| {
                self.add_parts(&self.automorphisms(&outer, t, &[name])[0], &inner, false)
            }
        };
        let centre = upper.into_iter().reduce(step(1));
        sums.into_iter().chain(centre).reduce(step(-1)).unwrap_or_default()
    }
}
