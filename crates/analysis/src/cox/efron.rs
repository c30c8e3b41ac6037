//! The partial likelihood of one site, from its sums by time (Efron, 1977).

use crate::algebra::{triangle, triangle_len};
use crate::model::Trend;
use crate::probe::Slot;

/// A weight is kept as `e^(BAND * band)` times a number between `e^-4` and `e^4`.
pub(super) const BAND: f64 = 8.0;

/// Sums over events of what was expected of each, given the rows then at risk.
pub(super) struct Efron {
    /// What a slot's sums are in units of.
    unit: f64,
    /// The triangle of `w (1, u) (1, u)'` over the rows at risk, in the highest band so far.
    at_risk: Vec<f64>,
    band: i32,
    /// The least and the most that the last step moved one of them by.
    steps: (f64, f64),
    pub(super) log_weights: Compensated,
    pub(super) means: Vec<Compensated>,
    pub(super) information: Vec<f64>,
    pub(super) trend: Trend,
}

impl Efron {
    pub(super) fn new(size: usize, unit: f64) -> Self {
        Self {
            unit,
            at_risk: vec![0.0; triangle_len(size + 1)],
            band: i32::MIN / 2,
            steps: (f64::INFINITY, f64::NEG_INFINITY),
            log_weights: Compensated::default(),
            means: vec![Compensated::default(); size],
            information: vec![0.0; triangle_len(size)],
            trend: Trend::default(),
        }
    }

    /// Takes the slots of one time, each tagged with twice its band, plus 1 for events.
    pub(super) fn add(&mut self, slots: &[((i64, i32), &Slot)]) {
        let band = slots.iter().map(|((_, tag), _)| tag >> 1).fold(self.band, i32::max);
        let scale = |from: i32| libm::exp(BAND * f64::from(from - band));
        if band > self.band {
            let scale = scale(std::mem::replace(&mut self.band, band));
            self.at_risk.iter_mut().for_each(|sum| *sum *= scale);
        }
        let (mut tied, mut events) = (vec![0.0; self.at_risk.len()], 0);
        for ((_, tag), slot) in slots {
            let (scale, is_event) = (scale(tag >> 1) * self.unit, tag & 1 == 1);
            let sums = if is_event { &mut tied } else { &mut self.at_risk };
            sums.iter_mut().zip(&slot.sums).for_each(|(sum, &more)| *sum += more as f64 * scale);
            events += if is_event { slot.rows } else { 0 };
            self.steps = (self.steps.0.min(slot.scores.0), self.steps.1.max(slot.scores.1));
        }
        for (_, slot) in slots.iter().filter(|((_, tag), _)| tag & 1 == 1) {
            self.trend.see(slot.scores.0 - self.steps.1);
            self.trend.see(slot.scores.1 - self.steps.0);
        }
        if events > 0 {
            self.add_events(&tied, events);
            self.at_risk.iter_mut().zip(tied).for_each(|(sum, tied)| *sum += tied);
        }
    }

    /// Each of the tied events faces the others at risk, and a share `f` of the tied. Five sums
    /// over those shares serve every entry, so heavy ties cost little.
    fn add_events(&mut self, tied: &[f64], events: u64) {
        let (others, size) = (&self.at_risk, self.means.len());
        let [mut one, mut f, mut one_one, mut one_f, mut f_f] = [0.0; 5];
        for left in 1..=events {
            let share = left as f64 / events as f64;
            let weight = others[0] + share * tied[0];
            self.log_weights.add(libm::log(weight) + BAND * f64::from(self.band));
            let (a, b) = (1.0 / weight, share / weight);
            (one, f, one_one, one_f, f_f) =
                (one + a, f + b, one_one + a * a, one_f + a * b, f_f + b * b);
        }
        let expected = |at: usize| others[at] * one + tied[at] * f;
        self.means.iter_mut().enumerate().for_each(|(at, mean)| mean.add(expected(at + 1)));
        for (at, ((a, b), entry)) in triangle(size).zip(&mut self.information).enumerate() {
            let (a, b) = (a + 1, b + 1);
            let crossed = others[a] * tied[b] + tied[a] * others[b];
            *entry += expected(size + 1 + at)
                - (others[a] * others[b] * one_one + crossed * one_f + tied[a] * tied[b] * f_f);
        }
    }
}

/// Kahan's sum, for totals that are then taken from others of their own size.
#[derive(Clone, Copy, Default)]
pub(super) struct Compensated {
    sum: f64,
    excess: f64,
}

impl Compensated {
    fn add(&mut self, value: f64) {
        let (before, value) = (self.sum, value - self.excess);
        self.sum += value;
        self.excess = (self.sum - before) - value;
    }

    pub(super) fn total(self) -> f64 {
        self.sum
    }
}
