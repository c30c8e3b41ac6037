//! Kaplan-Meier curves and life tables, which differ only in when the censored rows leave.

use std::ops::Range;

use num_bigint::BigInt;

use crate::bins::Grid;
use crate::distributions::Z_95;
use crate::{AtRisk, Curve, Point, Quantile};

/// The curve of one group, if it has rows.
pub(super) fn curve(
    level: Option<String>,
    grid: Grid,
    bins: &[Range<i64>],
    censored: &[u64],
    events: &[u64],
    life_table: bool,
) -> Option<Curve> {
    let count = censored.iter().chain(events).sum();
    let (mut product, mut left) = (Product::default(), count);
    let (mut points, mut at_risk, mut median, mut end) = (Vec::new(), Vec::new(), None, None);
    for ((bin, &censored), &events) in bins.iter().zip(censored).zip(events) {
        if left == 0 || (!life_table && censored + events == 0) {
            continue;
        }
        let start = grid.value(bin.start);
        let time = if life_table { grid.value(bin.end.min(grid.max)) } else { start };
        // In half rows: a life table has its censored rows at risk for half the bin.
        product.step(2 * left - if life_table { censored } else { 0 }, 2 * events);
        if life_table || events > 0 {
            let (survival, (low, high)) = (product.survival, product.interval());
            points.push(Point {
                start: life_table.then_some(start),
                time,
                at_risk: left,
                events,
                survival,
                low,
                high,
            });
            if median.is_none() && product.is_at_most_half() {
                let bin = Quantile::Within { low: start, high: grid.value(bin.end - 1) };
                median = Some(if life_table { bin } else { Quantile::Exact(time) });
            }
        }
        at_risk.push(AtRisk { time: start, rows: left });
        (left, end) = (left - censored - events, Some(time));
    }
    let crossing = |limit: fn(&Point) -> f64| {
        points.iter().find(|it| !life_table && limit(it) <= 0.5).map(|it| it.time)
    };
    let (median_low, median_high) = (crossing(|it| it.low), crossing(|it| it.high));
    Some(Curve {
        level,
        count,
        events: events.iter().sum(),
        median,
        median_low,
        median_high,
        curve: points,
        at_risk,
        end: end?,
    })
}

/// The product of the shares that survive, with Greenwood's sum.
struct Product {
    survival: f64,
    greenwood: f64,
    factors: Vec<(u64, u64)>,
}

impl Default for Product {
    fn default() -> Self {
        Self { survival: 1.0, greenwood: 0.0, factors: Vec::new() }
    }
}

impl Product {
    fn step(&mut self, exposed_halves: u64, event_halves: u64) {
        if event_halves > 0 {
            let (exposed, left) = (exposed_halves as f64, (exposed_halves - event_halves) as f64);
            self.survival *= left / exposed;
            self.greenwood += 2.0 * event_halves as f64 / (exposed * left);
            self.factors.push((exposed_halves - event_halves, exposed_halves));
        }
    }

    fn interval(&self) -> (f64, f64) {
        if self.survival == 0.0 || self.survival == 1.0 {
            return (self.survival, self.survival);
        }
        let log = libm::log(self.survival);
        let spread = libm::exp(Z_95 * self.greenwood.sqrt() / -log);
        (libm::exp(log * spread), libm::exp(log / spread))
    }

    /// Rounding must not decide whether a curve that is exactly a half has reached it.
    fn is_at_most_half(&self) -> bool {
        if (self.survival - 0.5).abs() > 1e-10 {
            return self.survival < 0.5;
        }
        let above: BigInt = self.factors.iter().map(|it| it.0).product();
        2 * above <= self.factors.iter().map(|it| it.1).product::<BigInt>()
    }
}
