//! One round of Newton's method. Each row's weight and residual are rounded to 2^-40 and
//! multiplied by its exact values, so the sums are integers.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::algebra::{Vector, symmetric, triangle, triangle_len};
use crate::model::{Column, Evaluation, Newton, Sample, Trend};
use crate::probe::{Bound, Probe, RowSet, Rows, Sums, from_fixed};

const BITS: i32 = 40;
const ONE: f64 = (1u64 << BITS) as f64;
/// The log odds are taken to be within this.
const FARTHEST: f64 = (1 << 20) as f64;
/// A weight of at most a quarter, times a value up to this, fits an `i64`.
const NARROW: i64 = 1 << 24;
/// A row with log odds this far towards the wrong outcome shows that no line separates the rows.
const MISS: f64 = 0.05;

/// The log likelihood, the gradient, the information's triangle, and three signs of separation.
pub(super) struct Step {
    set: RowSet,
    outcome: Column,
    /// Each with its centre, and with the ones first.
    columns: Vec<(Column, i64)>,
    /// Each column's coefficient and last step.
    coefficients: Vec<(f64, f64)>,
}

impl Step {
    pub(super) fn new(sample: &Sample, newton: &Newton) -> Self {
        let columns = [Column::ones()].into_iter().chain(sample.columns.iter().cloned());
        Self {
            set: sample.set.clone(),
            outcome: sample.outcome.clone(),
            columns: columns.zip(newton.standards.iter().map(|it| it.centre)).collect(),
            coefficients: newton.unscaled(),
        }
    }

    /// Also gives whether any row is clearly on the wrong side.
    pub(super) fn evaluation(
        &self,
        rows: u64,
        newton: &Newton,
        totals: &[BigInt],
    ) -> (Evaluation, bool) {
        let size = self.columns.len();
        let (sums, seen) = totals.split_at(totals.len() - 3);
        let (sum, spread) =
            (|at: usize| from_fixed(&sums[at], BITS), |at: usize| newton.standards[at].spread);
        let information = triangle(size)
            .enumerate()
            .map(|(at, (a, b))| sum(1 + size + at) / (spread(a) * spread(b)));
        let weight = sum(1 + size);
        let evaluation = Evaluation {
            log_likelihood: sum(0),
            gradient: Vector::from_fn(size, |at, _| sum(1 + at) / spread(at)),
            information: symmetric(size, information),
            weight,
            noise: 2.0 * rows as f64 / (ONE * weight.max(1.0).sqrt()),
            trend: Trend { helps: !seen[0].is_zero(), harms: !seen[1].is_zero() },
        };
        (evaluation, !seen[2].is_zero())
    }
}

fn fixed(value: f64) -> i64 {
    (value * ONE + 0.5f64.copysign(value)) as i64
}

impl Probe for Step {
    fn bounds(&self) -> Vec<Bound> {
        // A centre is 0, or within its column's range.
        let reach = |(column, _): &(Column, i64)| {
            i128::from(column.reach(0).max(column.range.1 - column.range.0))
        };
        let reaches: Vec<_> = self.columns.iter().map(reach).collect();
        let likelihood = Bound::between(-2 * FARTHEST as i128, 0).fixed(BITS);
        let gradient = reaches.iter().map(|&it| Bound::within(it).fixed(BITS));
        let information = triangle(reaches.len())
            .map(|(a, b)| Bound::within(reaches[a] * reaches[b]).fixed(BITS - 2));
        [likelihood]
            .into_iter()
            .chain(gradient)
            .chain(information)
            .chain([Bound::counts(3)])
            .collect()
    }

    /// The information has a second triangle, for the upper halves of wide products.
    fn start(&self) -> Sums {
        Sums::new(0, 1 + self.columns.len() + 2 * triangle_len(self.columns.len()), 3)
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let (places, size) = (rows.select(&self.set), self.columns.len());
        let values: Vec<_> =
            self.columns.iter().map(|(it, centre)| it.values(rows, &places, *centre)).collect();
        let mut scores = vec![(0.0, 0.0); places.len()];
        for (values, (coefficient, step)) in values.iter().zip(&self.coefficients) {
            for (score, &value) in scores.iter_mut().zip(values) {
                *score = (score.0 + coefficient * value as f64, score.1 + step * value as f64);
            }
        }
        let (mut residuals, mut weights) =
            (Vec::with_capacity(places.len()), Vec::with_capacity(places.len()));
        let mut trend = Trend::default();
        for ((odds, step), outcome) in scores.into_iter().zip(self.outcome.values(rows, &places, 0))
        {
            let sign = (2 * outcome - 1) as f64;
            let odds = (sign * odds).clamp(-FARTHEST, FARTHEST);
            let small = libm::exp(-odds.abs());
            let likelier = 1.0 / (1.0 + small);
            residuals.push(fixed(sign * if odds < 0.0 { likelier } else { small * likelier }));
            weights.push(fixed(small * likelier * likelier));
            sums.wide[0].add_product(fixed(odds.min(0.0) + libm::log(likelier)), 1);
            trend.see(sign * step);
            sums.seen[2] |= odds < -MISS;
        }
        sums.seen[0] |= trend.helps;
        sums.seen[1] |= trend.harms;
        let (gradient, information) = sums.wide[1..].split_at_mut(size);
        let (lower, upper) = information.split_at_mut(triangle_len(size));
        let mut information = lower.iter_mut().zip(upper);
        for (at, (column, centre)) in self.columns.iter().enumerate() {
            gradient[at].add_products(&residuals, &values[at]);
            let weighted =
                || weights.iter().zip(&values[at]).map(|(&a, &b)| i128::from(a) * i128::from(b));
            let (low, high): (Vec<_>, Vec<_>) = match column.reach(*centre) <= NARROW {
                true => (weighted().map(|it| it as i64).collect(), Vec::new()),
                false => weighted().map(|it| (it as i64 & i64::MAX, (it >> 63) as i64)).unzip(),
            };
            for (other, (lower, upper)) in values[at..].iter().zip(&mut information) {
                lower.add_products(&low, other);
                upper.add_products(&high, other);
            }
        }
    }

    fn finish(&self, mut sums: Sums) -> Vec<BigInt> {
        let upper = sums.wide.split_off(sums.wide.len() - triangle_len(self.columns.len()));
        let mut totals = sums.into_totals();
        let information = &mut totals[1 + self.columns.len()..];
        information.iter_mut().zip(upper).for_each(|(total, upper)| *total += upper.total() << 63);
        totals
    }
}
