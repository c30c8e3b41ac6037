use serde::Serialize;

use super::Fit;
use super::moments::Moments;
use crate::{Decimal, FitError};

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
    pub(super) moments: Moments,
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
    pub(super) moments: Moments,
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
    pub fn fit(&self, response: &str) -> Result<Fit, FitError> {
        self.moments.fit(response, None)
    }

    /// The fit of `response` on just `predictors`. Only these columns need cover the same rows.
    pub fn fit_on(&self, response: &str, predictors: &[impl AsRef<str>]) -> Result<Fit, FitError> {
        self.moments.fit(response, Some(predictors.iter().map(AsRef::as_ref).collect()))
    }
}

impl GroupReport {
    /// As [`Report::fit`], within the group.
    pub fn fit(&self, response: &str) -> Result<Fit, FitError> {
        self.moments.fit(response, None)
    }

    /// As [`Report::fit_on`], within the group.
    pub fn fit_on(&self, response: &str, predictors: &[impl AsRef<str>]) -> Result<Fit, FitError> {
        self.moments.fit(response, Some(predictors.iter().map(AsRef::as_ref).collect()))
    }
}
