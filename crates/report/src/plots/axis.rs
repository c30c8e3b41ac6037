use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

use crate::numbers::{plain, round_values};

/// Past this, a difference of two limits could overflow.
const MOST_VALUE: f64 = 1e300;
/// An axis of ratios stops here, and at its inverse, so that one wild interval leaves room for the rest.
const MOST_RATIO: f64 = 1000.0;

/// A finite range that is never empty. Values past an end are drawn at that end.
#[derive(Clone)]
pub(super) struct Axis {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) ticks: Vec<f64>,
    is_logarithmic: bool,
}

impl Axis {
    /// Holds the finite `values`, with at most `pieces` spaces between ticks.
    pub(super) fn over(values: impl IntoIterator<Item = f64>, pieces: usize) -> Self {
        let values = values
            .into_iter()
            .filter(|it| it.is_finite())
            .map(|it| it.clamp(-MOST_VALUE, MOST_VALUE));
        let ends = values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, mut high) = ends.unwrap_or_default();
        if !(high - low).is_normal() {
            high = low + low.abs().max(1.0);
        }
        Self { low, high, ticks: round_values(low, high, pieces), is_logarithmic: false }
    }

    /// The same, with some room past each end.
    pub(super) fn around(values: impl IntoIterator<Item = f64>, pieces: usize) -> Self {
        let Self { low, high, .. } = Self::over(values, pieces);
        let room = (high - low) * 0.06;
        Self::over([low - room, high + room], pieces)
    }

    /// Places ratios by their natural `logarithms`.
    pub(super) fn of_ratios(logarithms: impl IntoIterator<Item = f64>) -> Self {
        let most = MOST_RATIO.ln();
        let Self { low, high, .. } =
            Self::around(logarithms.into_iter().map(|it| it.clamp(-most, most)), 1);
        let ladder = |rungs: &[f64]| {
            (-3..=3).flat_map(|power| rungs.iter().map(move |it| it * 10f64.powi(power))).collect()
        };
        let ratios: Vec<f64> = match (high - low).exp() {
            ..3.0 => round_values(low.exp(), high.exp(), 6),
            ..10.0 => ladder(&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0]),
            ..400.0 => ladder(&[1.0, 2.0, 5.0]),
            _ => ladder(&[1.0]),
        };
        let ticks =
            ratios.into_iter().map(f64::ln).filter(|it| (low..=high).contains(it)).collect();
        Self { low, high, ticks, is_logarithmic: true }
    }

    pub(super) fn label(&self, tick: f64) -> String {
        plain(if self.is_logarithmic { (tick.exp() * 1e12).round() / 1e12 } else { tick })
    }

    /// From 0 at the low end to 1 at the high end.
    pub(super) fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Drops ticks until neighbours are at least this share of the axis apart. A tick at 0 stays.
    pub(super) fn thin(&mut self, least: f64) {
        let origin = self.ticks.iter().position(|&it| it == 0.0).unwrap_or(0);
        let every = |stride: usize| -> Vec<f64> {
            self.ticks.iter().copied().skip(origin % stride).step_by(stride).collect()
        };
        let has_room = |ticks: &Vec<f64>| {
            ticks.windows(2).all(|it| self.share(it[1]) - self.share(it[0]) >= least)
        };
        self.ticks = (1..=self.ticks.len()).map(every).find(has_room).unwrap_or_default();
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.share(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}
