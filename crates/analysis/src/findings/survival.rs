use serde::Serialize;

use super::{Quantile, Test};

/// Survival curves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survival {
    /// The variable that gives the times.
    pub time: String,
    /// The variable or condition that marks an event.
    pub event: String,
    /// The variable that gives the groups.
    pub by: Option<String>,
    /// Whether the curves are actuarial life tables over bins of time, and not Kaplan-Meier's.
    pub life_table: bool,
    /// The groups that have rows, or none if withheld.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Curve>,
    /// The log-rank test, if there are groups to compare.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Test>,
}

/// The survival of one group.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Curve {
    /// `None` if there is no `by`.
    pub level: Option<String>,
    /// Its rows.
    pub count: u64,
    /// Its events.
    pub events: u64,
    /// The first time at which survival is a half or less, if it gets there.
    pub median: Option<Quantile>,
    /// The same for the lower end of a Kaplan-Meier curve's interval.
    pub median_low: Option<f64>,
    /// The same for the upper end.
    pub median_high: Option<f64>,
    /// Survival is 1 before these. Kaplan-Meier's has a point for each time with an event. A life
    /// table has one for each bin that starts with rows at risk.
    pub curve: Vec<Point>,
    /// The numbers at risk, by rising time: at each time when a row leaves, by an event or by
    /// censoring, or at the start of each bin of a life table.
    pub at_risk: Vec<AtRisk>,
    /// Where the curve ends: the last time of any row, or the end of the last bin.
    pub end: f64,
}

/// One step of a curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    /// Where a life table's bin starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    /// The time of the events, or where a life table's bin ends and the next starts.
    pub time: f64,
    /// The rows at risk just before `time`, or at `start`.
    pub at_risk: u64,
    /// The events at this time, or in this bin.
    pub events: u64,
    /// The share that survives them.
    pub survival: f64,
    /// The lower end of the log-log interval. Where survival is 0 or 1, so are both ends.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How many rows have at least a given time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AtRisk {
    /// The time.
    pub time: f64,
    /// The rows.
    pub rows: u64,
}

impl Curve {
    /// How many rows have at least this time. A life table knows that only where a bin starts.
    pub fn at_risk_at(&self, time: f64) -> Option<u64> {
        let is_binned = self.curve.first().is_some_and(|point| point.start.is_some());
        let next = self.at_risk.partition_point(|it| it.time < time);
        match self.at_risk.get(next) {
            Some(it) => (!is_binned || next == 0 || it.time == time).then_some(it.rows),
            None => (!is_binned || time > self.end).then_some(0),
        }
    }
}
