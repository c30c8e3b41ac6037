use num_bigint::BigInt;

use crate::Test;
use crate::algebra::{Vector, quadratic_form, symmetric, triangle, triangle_len};
use crate::probe::{Bound, Probe, RowSet, Rows, Sums, from_fixed, to_fixed};

const BITS: i32 = 48;

/// Each group's observed less expected events, and the triangle of their covariance.
struct LogRank {
    at_risk: Vec<f64>,
    excess: Vec<f64>,
    covariance: Vec<f64>,
}

impl LogRank {
    fn new(groups: usize) -> Self {
        Self {
            at_risk: vec![0.0; groups],
            excess: vec![0.0; groups],
            covariance: vec![0.0; triangle_len(groups)],
        }
    }

    /// Takes each group's censored rows and events at one time. Times come last first.
    fn add(&mut self, counts: impl Fn(usize) -> (f64, f64)) {
        let groups = 0..self.at_risk.len();
        groups.clone().for_each(|group| self.at_risk[group] += counts(group).0 + counts(group).1);
        let (rows, events): (f64, f64) =
            (self.at_risk.iter().sum(), groups.clone().map(|it| counts(it).1).sum());
        if events == 0.0 || rows < 2.0 {
            return;
        }
        let share = |group: usize| self.at_risk[group] / rows;
        groups
            .clone()
            .for_each(|group| self.excess[group] += counts(group).1 - events * share(group));
        let spread = events * (rows - events) / (rows - 1.0);
        for ((a, b), covariance) in triangle(groups.len()).zip(&mut self.covariance) {
            *covariance += spread * share(a) * (f64::from(a == b) - share(b));
        }
    }
}

fn test(name: &str, excess: Vec<f64>, covariance: Vec<f64>) -> Option<Test> {
    let covariance = symmetric(excess.len(), covariance);
    let (statistic, freedom) = quadratic_form(covariance, Vector::from_vec(excess), 1.0);
    (freedom > 0).then(|| Test::chi_squared(name, statistic, freedom))
}

/// The test of all sites' rows together, from each group's censored rows and events by time.
pub(super) fn pooled(counts: &[Vec<u64>]) -> Option<Test> {
    let mut sums = LogRank::new(counts.len() / 2);
    for time in (0..counts.first()?.len()).rev() {
        sums.add(|group| (counts[2 * group][time] as f64, counts[2 * group + 1][time] as f64));
    }
    test("log-rank test", sums.excess, sums.covariance)
}

/// One site's part of the test that is stratified by site. No time leaves the site.
pub(super) struct Stratified {
    pub(super) set: RowSet,
    pub(super) time: usize,
    pub(super) event: usize,
    pub(super) by: usize,
    pub(super) groups: usize,
}

impl Stratified {
    pub(super) fn test(groups: usize, totals: &[BigInt]) -> Option<Test> {
        let mut excess: Vec<_> = totals.iter().map(|it| from_fixed(it, BITS)).collect();
        let covariance = excess.split_off(groups);
        test("log-rank test, stratified by site", excess, covariance)
    }
}

impl Probe for Stratified {
    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::within(1).fixed(BITS).times(self.groups + triangle_len(self.groups))]
    }

    fn start(&self) -> Sums {
        Sums::default()
    }

    fn add(&self, sums: &mut Sums, rows: &Rows) {
        let [times, events, by] = [self.time, self.event, self.by].map(|it| rows.column(it));
        for &row in rows.select(&self.set).iter() {
            sums.timed.slot((times[row], 0), 2 * self.groups).sums
                [(2 * by[row] + events[row]) as usize] += 1;
        }
    }

    fn finish(&self, sums: Sums) -> Vec<BigInt> {
        let mut test = LogRank::new(self.groups);
        for (_, slot) in sums.timed.backwards() {
            test.add(|group| (slot.sums[2 * group] as f64, slot.sums[2 * group + 1] as f64));
        }
        test.excess.iter().chain(&test.covariance).map(|&it| to_fixed(it, BITS)).collect()
    }
}
