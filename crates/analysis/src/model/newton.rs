//! Newton's method, which every party runs to the same bits.

use super::{Column, Stop};
use crate::algebra::{Matrix, Vector, factor};
use crate::distributions::{Z_95, normal_p};
use crate::exact::{Moments, decimal};
use crate::limits::NEWTON_ROUNDS;
use crate::{Coefficient, Ratio};

/// A fit is done when the next step would move each log odds or log hazard by about this much.
/// The coefficients then take that step, so this bounds only the standard errors' own error.
const SETTLED: f64 = 2e-9;
/// What will do in the last round.
const NEARLY_SETTLED: f64 = 2e-7;
/// The steps that a rare level may take in full. Beyond this they overshoot, as `e^x` does `x`.
const FULL_STEP: f64 = 2.0;

/// A column is fitted as `(x - centre) / spread`, so that offsets and units cost no precision.
#[derive(Clone, Copy)]
pub(crate) struct Standard {
    pub(crate) centre: i64,
    pub(crate) spread: f64,
    pub(crate) is_indicator: bool,
}

impl Standard {
    pub(crate) const PLAIN: Self = Self { centre: 0, spread: 1.0, is_indicator: false };

    /// Centred on the integer nearest to the mean.
    pub(crate) fn centred(column: &Column, moments: &Moments) -> Self {
        let mean = crate::exact::mean(&moments.sum, moments.count, 0).unwrap_or(0.0);
        let centre = (libm::rint(mean) as i64).clamp(column.range.0, column.range.1);
        Self::new(column, centre, moments.variance(0).unwrap_or(0.0))
    }

    pub(crate) fn new(column: &Column, centre: i64, variance: f64) -> Self {
        let is_indicator = column.is_indicator();
        Self {
            centre,
            spread: if is_indicator || variance <= 0.0 { 1.0 } else { variance.sqrt() },
            is_indicator,
        }
    }

    /// What a standard coefficient is multiplied by, to be for one unit of the column as declared.
    pub(crate) fn unit(&self, column: &Column) -> f64 {
        1.0 / (self.spread * decimal(1, column.decimals))
    }
}

/// The likelihood at the present coefficients, in standard units.
pub(crate) struct Evaluation {
    pub(crate) log_likelihood: f64,
    pub(crate) gradient: Vector,
    pub(crate) information: Matrix,
    /// The sum of the rows' weights.
    pub(crate) weight: f64,
    /// How many standard errors the rounding of the totals could move a step by.
    pub(crate) noise: f64,
    pub(crate) trend: Trend,
}

/// What the last step did to single rows. One that helps some and harms none could go on for ever,
/// which is separation (Albert and Anderson, 1984).
#[derive(Clone, Copy, Default)]
pub(crate) struct Trend {
    pub(crate) helps: bool,
    pub(crate) harms: bool,
}

impl Trend {
    /// For a row whose own outcome's log odds rose by `gain`.
    #[inline]
    pub(crate) fn see(&mut self, gain: f64) {
        self.helps |= gain > 0.5;
        self.harms |= gain < -1e-3;
    }
}

pub(crate) enum Progress {
    Again,
    /// The coefficients are final, and have this covariance.
    Done(Matrix),
}

pub(crate) struct Newton {
    pub(crate) standards: Vec<Standard>,
    /// The coefficients to evaluate next.
    pub(crate) at: Vector,
    /// The step that led there.
    pub(crate) step: Vector,
    rounds: usize,
    /// The log likelihood before that step, and its slope along it.
    before: Option<(f64, f64)>,
}

impl Newton {
    pub(crate) fn new(standards: Vec<Standard>) -> Self {
        let zeros = Vector::zeros(standards.len());
        Self { standards, at: zeros.clone(), step: zeros, rounds: 0, before: None }
    }

    /// The coefficients and the step, for columns that are centred but not scaled.
    pub(crate) fn unscaled(&self) -> Vec<(f64, f64)> {
        let spreads = self.standards.iter().map(|it| it.spread).enumerate();
        spreads.map(|(at, spread)| (self.at[at] / spread, self.step[at] / spread)).collect()
    }

    /// Whether the last step went so far that the likelihood fell.
    pub(crate) fn has_overshot(&self, now: &Evaluation) -> bool {
        self.before
            .is_some_and(|(before, _)| now.log_likelihood < before - 1e-9 * (1.0 + before.abs()))
    }

    /// `collinear` explains a column that follows from the others from the start.
    pub(crate) fn advance(
        &mut self,
        now: &Evaluation,
        collinear: impl Fn(usize) -> Stop,
    ) -> Result<Progress, Stop> {
        self.rounds += 1;
        if now.trend.helps && !now.trend.harms {
            return Err(Stop::separation(None));
        }
        if let Some((before, slope)) = self.before.filter(|_| self.has_overshot(now)) {
            // Go back to the top of the parabola through what is known.
            let share = (slope / (2.0 * (slope + before - now.log_likelihood))).clamp(0.1, 0.5);
            self.at -= &self.step * (1.0 - share);
            self.step *= share;
            self.before = Some((before, slope * share));
            return self.again();
        }
        let singular = |at| if self.rounds == 1 { collinear(at) } else { Stop::separation(None) };
        let factor = factor(&now.information, 1e-3 * now.weight).map_err(singular)?;
        let (step, covariance) = (factor.solve(&now.gradient), factor.inverse());
        let slope = step.dot(&now.gradient);
        let widest = covariance.diagonal().iter().fold(0.0, |widest, &it| it.max(widest)).sqrt();
        let limit = if self.rounds < NEWTON_ROUNDS { SETTLED } else { NEARLY_SETTLED };
        if slope.max(0.0).sqrt() <= limit / widest.min(1.0) + now.noise {
            self.at += step;
            return Ok(Progress::Done(covariance));
        }
        let indicators = (0..step.len()).filter(|&at| self.standards[at].is_indicator);
        let longest = indicators
            .map(|at| now.gradient[at].abs() / now.information[(at, at)])
            .fold(FULL_STEP, f64::max);
        let share = libm::log1p(longest).max(FULL_STEP) / longest;
        self.step = step * share;
        self.at += &self.step;
        self.before = Some((now.log_likelihood, slope * share));
        self.again()
    }

    fn again(&self) -> Result<Progress, Stop> {
        if self.rounds < NEWTON_ROUNDS { Ok(Progress::Again) } else { Err(Stop::not_converged()) }
    }

    /// The coefficient at `at`, in its column's own units.
    pub(crate) fn coefficient(
        &self,
        at: usize,
        column: &Column,
        covariance: &Matrix,
    ) -> Coefficient {
        let unit = self.standards[at].unit(column);
        let mut it =
            Coefficient::wald(&column.name, self.at[at] * unit, covariance[(at, at)].sqrt() * unit);
        it.ratio = Some(Ratio {
            estimate: libm::exp(it.estimate),
            low: libm::exp(it.low),
            high: libm::exp(it.high),
        });
        it
    }
}

impl Coefficient {
    pub(crate) const INTERCEPT: &str = "(intercept)";

    pub(crate) fn wald(name: &str, estimate: f64, std_error: f64) -> Self {
        Self::new(name, estimate, std_error, Z_95, normal_p)
    }

    /// The interval reaches `critical` standard errors each way.
    pub(crate) fn new(
        name: &str,
        estimate: f64,
        std_error: f64,
        critical: f64,
        p: impl Fn(f64) -> f64,
    ) -> Self {
        let (statistic, margin) = (estimate / std_error, critical * std_error);
        let (low, high) = (estimate - margin, estimate + margin);
        Self {
            name: name.into(),
            estimate,
            std_error,
            statistic,
            p: p(statistic),
            low,
            high,
            ratio: None,
        }
    }
}
