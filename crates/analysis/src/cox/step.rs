//! One round of Newton's method, at one site.
//!
//! Each column is taken as `u = (x - centre) / reach`, which is within 1. For each time, the sums
//! of `w`, `w u` and `w u u'` are kept in fixed point, so that the order of rows does not matter.
//! Rows are kept apart by the size of their weight `w`, so that it never over- or underflows.

use num_bigint::BigInt;
use num_traits::Zero;

use super::efron::{BAND, Efron};
use crate::algebra::{Vector, symmetric, triangle, triangle_len};
use crate::model::{Column, Evaluation, Newton, Sample, Trend};
use crate::probe::{Bound, Probe, RowSet, Rows, Sums, from_fixed, to_fixed};

/// A weight is under 2^6 within its band, so these keep `w u` and `u` within an `i64`.
const WEIGHT_BITS: i32 = 56;
const VALUE_BITS: i32 = 62;
/// Room for 2^40 rows in an `i128`.
const SHIFT: i32 = 40;
/// Of the totals that leave the site.
const BITS: i32 = 64;
/// A log hazard is taken to be within this.
const FARTHEST: f64 = (1 << 20) as f64;

/// The log likelihood, the gradient, the information's triangle, and two signs of separation.
pub(super) struct Step {
    set: RowSet,
    time: usize,
    event: Column,
    columns: Vec<Scaled>,
}

struct Scaled {
    column: Column,
    centre: i64,
    reach: f64,
    /// For `u`.
    coefficient: f64,
    step: f64,
}

impl Step {
    pub(super) fn new(sample: &Sample, time: usize, newton: &Newton, reaches: &[f64]) -> Self {
        let scaled = |(at, (coefficient, step)): (usize, (f64, f64))| {
            let (column, centre, reach) =
                (sample.columns[at].clone(), newton.standards[at].centre, reaches[at]);
            Scaled { column, centre, reach, coefficient: coefficient * reach, step: step * reach }
        };
        let columns = newton.unscaled().into_iter().enumerate().map(scaled).collect();
        Self { set: sample.set.clone(), time, event: sample.outcome.clone(), columns }
    }
}

pub(super) fn evaluation(
    sample: &Sample,
    newton: &Newton,
    reaches: &[f64],
    totals: &[BigInt],
) -> Evaluation {
    let (size, (sums, seen)) = (reaches.len(), totals.split_at(totals.len() - 2));
    let (sum, unit) = (
        |at: usize| from_fixed(&sums[at], BITS),
        |at: usize| reaches[at] / newton.standards[at].spread,
    );
    let information =
        triangle(size).enumerate().map(|(at, (a, b))| sum(1 + size + at) * unit(a) * unit(b));
    Evaluation {
        log_likelihood: sum(0),
        gradient: Vector::from_fn(size, |at, _| sum(1 + at) * unit(at)),
        information: symmetric(size, information),
        weight: sample.events as f64,
        noise: 0.0,
        trend: Trend { helps: !seen[0].is_zero(), harms: !seen[1].is_zero() },
    }
}

impl Probe for Step {
    fn bounds(&self) -> Vec<Bound> {
        let size = self.columns.len();
        let derivatives = Bound::within(2).fixed(BITS).times(size + triangle_len(size));
        vec![Bound::within(4 * FARTHEST as i128).fixed(BITS), derivatives, Bound::counts(2)]
    }

    /// The events' sum of log hazards, and of each `u`.
    fn start(&self) -> Sums {
        Sums::new(0, 1 + self.columns.len(), 0)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let (places, size) = (rows.select(&self.set), self.columns.len() + 1);
        let values: Vec<_> =
            self.columns.iter().map(|it| it.column.values(rows, &places, it.centre)).collect();
        let (times, events) = (rows.column(self.time), self.event.values(rows, &places, 0));
        let [weight_one, value_one, hazard_one] =
            [WEIGHT_BITS, VALUE_BITS, SHIFT].map(|bits| libm::scalbn(1.0, bits));
        let (mut shares, mut fixed) = (vec![1.0; size], vec![1 << VALUE_BITS; size]);
        for (at, (&row, &event)) in places.iter().zip(&events).enumerate() {
            let (mut hazard, mut step) = (0.0, 0.0);
            for (place, (it, values)) in self.columns.iter().zip(&values).enumerate() {
                let share = (values[at] as f64 / it.reach).clamp(-1.0, 1.0);
                (hazard, step) = (hazard + it.coefficient * share, step + it.step * share);
                (shares[place + 1], fixed[place + 1]) = (share, (share * value_one) as i64);
                sums.wide[place + 1].add_product(fixed[place + 1], event);
            }
            let hazard = hazard.clamp(-FARTHEST, FARTHEST);
            sums.wide[0].add_product((hazard * hazard_one) as i64, event);
            let band = (hazard / BAND + 0.5f64.copysign(hazard)) as i32;
            let weight = libm::exp(hazard - f64::from(band) * BAND) * weight_one;
            let slot = sums.timed.slot((times[row], 2 * band + event as i32), triangle_len(size));
            slot.rows += 1;
            slot.scores = (slot.scores.0.min(step), slot.scores.1.max(step));
            let mut rest = &mut slot.sums[..];
            for (place, share) in shares.iter().enumerate() {
                let weighted = i128::from((weight * share) as i64);
                let line;
                (line, rest) = rest.split_at_mut(size - place);
                for (sum, &other) in line.iter_mut().zip(&fixed[place..]) {
                    *sum = sum.wrapping_add((weighted * i128::from(other)) >> SHIFT);
                }
            }
        }
    }

    fn finish(&self, sums: Sums) -> Vec<BigInt> {
        let mut efron =
            Efron::new(self.columns.len(), libm::scalbn(1.0, SHIFT - WEIGHT_BITS - VALUE_BITS));
        sums.timed.backwards().chunk_by(|a, b| a.0.0 == b.0.0).for_each(|slots| efron.add(slots));
        let observed = |at: usize, bits: i32| sums.wide[at].total() << (BITS - bits);
        let likelihood = observed(0, SHIFT) - to_fixed(efron.log_weights.total(), BITS);
        let gradient = efron
            .means
            .iter()
            .enumerate()
            .map(|(at, it)| observed(at + 1, VALUE_BITS) - to_fixed(it.total(), BITS));
        let information = efron.information.iter().map(|&it| to_fixed(it, BITS));
        let seen = [efron.trend.helps, efron.trend.harms].map(BigInt::from);
        [likelihood].into_iter().chain(gradient).chain(information).chain(seen).collect()
    }
}
