use serde::Serialize;

use super::{Quantile, Test, Withheld, as_map};

/// A baseline table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    /// The variable that gives the groups.
    pub by: Option<String>,
    /// The table's columns: the groups that have rows. Every variable that is shown has just these.
    pub groups: Vec<Group>,
    /// In the design's order.
    pub variables: Vec<Described>,
}

/// One column of a baseline table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// `None` if there is no `by`.
    pub level: Option<String>,
    /// Its rows, with those that lack a variable. `None` if it would give a small count away.
    pub count: Option<u64>,
}

/// One variable of a baseline table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Described {
    /// The variable's name.
    pub name: String,
    /// A number's places after the point. `None` for a variable with levels.
    pub decimals: Option<u32>,
    /// Why there are no figures.
    #[serde(flatten)]
    pub withheld: Option<Withheld>,
    /// One for each of [`Description::groups`], or none if withheld.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Summary>,
    /// All groups together, if there is a `by`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<Summary>,
    /// Whether the groups differ, if there are two or more and the variable varies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Test>,
    /// The absolute standardised difference of two groups, or its mean over all pairs of more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standardised_difference: Option<f64>,
}

/// One variable in one group.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// `None` if there is no `by`, and for all groups together.
    pub level: Option<String>,
    /// The rows that have the variable.
    pub count: u64,
    /// The rows that lack it. `None` if that is a small count or would give one away.
    pub missing: Option<u64>,
    /// Of a number, if there is a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// Of a number, if there are two rows. It divides by `count - 1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_dev: Option<f64>,
    /// Of a number with a step, if there is a row: the lower, the median and the upper.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quartiles: Option<[Quantile; 3]>,
    /// Of a number with a step. All groups have the same bins, which touch but can differ in width.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub histogram: Vec<Bin>,
    /// Each level, with its rows.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub counts: Vec<(String, u64)>,
}

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    /// The least value in the bin.
    pub low: f64,
    /// The greatest value in the bin, at the variable's decimals.
    pub high: f64,
    /// Where the next bin starts: one unit of the last decimal past `high`.
    pub end: f64,
    /// Its rows.
    pub count: u64,
}
