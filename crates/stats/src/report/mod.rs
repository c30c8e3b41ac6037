//! What the analyst gets from a result.

mod fit;
mod gram;
mod moments;
mod totals;

use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde::Serialize;

pub use fit::{Estimate, Fit};

use crate::terms::{Factor, Term};
use crate::{Decimal, Error, Job, Result, Schema};
use moments::Moments;
use totals::Totals;

pub(crate) const INCONSISTENT: Error = Error::Damaged("its totals cannot come from any table");

/// The figures that the analyst gets. A figure is `None` where it is undefined, or where the
/// schema's jobs leave it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many rows the result covers.
    #[serde(skip)]
    pub rows: u64,
    /// One entry for each column, in the schema's order.
    pub columns: Vec<ColumnReport>,
    /// One entry for each pair of columns, if covariance was asked for.
    pub pairs: Vec<PairReport>,
    /// The same figures for each group, in the schema's order, if it has groups.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupReport>,
    #[serde(skip)]
    moments: Moments,
}

/// The figures of the rows that have one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupReport {
    /// The level, or `None` for the rows that have none.
    pub level: Option<String>,
    /// As [`Report::columns`].
    pub columns: Vec<ColumnReport>,
    /// As [`Report::pairs`].
    pub pairs: Vec<PairReport>,
    #[serde(skip)]
    moments: Moments,
}

/// The figures of one column, over the rows in which it is present.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ColumnReport {
    /// The name in the schema.
    pub name: String,
    /// How many cells are present.
    pub count: u64,
    /// Their exact sum.
    pub sum: Decimal,
    /// Their mean, if there is a cell.
    pub mean: Option<f64>,
    /// The sample variance, which divides by `count - 1`, if there are two cells.
    pub variance: Option<f64>,
    /// The square root of the variance.
    pub std_dev: Option<f64>,
}

/// The figures of two columns, over the rows in which both are present.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairReport {
    /// The column that comes first in the schema.
    pub a: String,
    /// The other column.
    pub b: String,
    /// How many rows have both cells.
    pub count: u64,
    /// The sample covariance, which divides by `count - 1`, if there are two rows.
    pub covariance: Option<f64>,
    /// Pearson's correlation, if both columns vary over those rows.
    pub correlation: Option<f64>,
}

impl Report {
    /// The least-squares fit of the column `response` on all the others, solved exactly.
    ///
    /// It needs a result with covariance, in which every column covers the same rows.
    pub fn fit(&self, response: &str) -> Result<Fit> {
        self.moments.fit(response, None)
    }

    /// The fit of `response` on just `predictors`. Only these columns need cover the same rows.
    pub fn fit_on(&self, response: &str, predictors: &[impl AsRef<str>]) -> Result<Fit> {
        self.moments.fit(response, Some(predictors.iter().map(AsRef::as_ref).collect()))
    }
}

impl GroupReport {
    /// As [`Report::fit`], within the group.
    pub fn fit(&self, response: &str) -> Result<Fit> {
        self.moments.fit(response, None)
    }

    /// As [`Report::fit_on`], within the group.
    pub fn fit_on(&self, response: &str, predictors: &[impl AsRef<str>]) -> Result<Fit> {
        self.moments.fit(response, Some(predictors.iter().map(AsRef::as_ref).collect()))
    }
}

/// The report for the totals of each group.
pub(crate) fn from_totals(
    schema: &Schema,
    job: Job,
    rows: u64,
    groups: Vec<BTreeMap<Term, BigInt>>,
) -> Result<Report> {
    let mut overall = BTreeMap::<_, BigInt>::new();
    for (term, value) in groups.iter().flatten() {
        *overall.entry(*term).or_default() += value;
    }
    let is_possible = |(term, value): (&Term, &BigInt)| match term.0 {
        Factor::Member => *value == rows.into(),
        _ => term.range(schema, rows).contains(value),
    };
    if !overall.iter().all(is_possible) {
        return Err(INCONSISTENT);
    }
    let figures = |values| Totals { schema, job, rows, values }.figures();
    let group = |(at, values): (usize, _)| {
        let (columns, pairs, moments) = figures(values)?;
        let level = schema.groups().and_then(|groups| groups.levels().get(at)).cloned();
        Ok(GroupReport { level, columns, pairs, moments })
    };
    let groups = groups.into_iter().enumerate().filter(|_| schema.groups().is_some());
    let (columns, pairs, moments) = figures(overall)?;
    Ok(Report { rows, columns, pairs, groups: groups.map(group).collect::<Result<_>>()?, moments })
}
