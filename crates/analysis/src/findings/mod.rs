//! The figures of a study, as a report shows them. Every interval is at 95%.

mod description;
mod model;
mod survival;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use description::{Bin, Described, Description, Group, Summary};
pub use model::{Coefficient, Failure, FailureKind, Model, Ratio};
pub use survival::{AtRisk, Curve, Point, Survival};

/// All that a study has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    /// How many sites gave rows.
    pub sites: usize,
    /// A set of rows is small if it has some, but fewer than this, in all or at all sites but one.
    pub min_cell: u32,
    /// How many questions the sites answered.
    pub rounds: usize,
    /// The rows of all sites, without those `dropped`. `None` if it would give a small count away.
    pub rows: Option<u64>,
    /// The rows that were dropped because they were not complete. `None` if they are few.
    pub dropped: Option<u64>,
    /// In the design's order.
    pub analyses: Vec<Finding>,
}

/// What one analysis found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// Its heading.
    pub name: String,
    /// The text of the condition on its rows.
    pub condition: Option<String>,
    /// Whole sentences for a methods paragraph.
    pub method: String,
    /// The rows used. `None` if the analysis is withheld, or this would give a small count away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// The rows not used, each under the first reason that applies. A reason that is known to have
    /// cost no row is left out.
    pub lost: Vec<Loss>,
    /// Why there are no figures. One table of a description can also be withheld alone.
    #[serde(flatten)]
    pub withheld: Option<Withheld>,
    /// The figures. If they are withheld, this only names what was asked.
    #[serde(flatten)]
    pub figures: Figures,
}

/// The figures of each kind of analysis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Figures {
    Describe(Description),
    Linear(Model),
    Logistic(Model),
    Survival(Survival),
    Cox(Model),
}

/// Rows that an analysis did not use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Loss {
    /// Words that follow "12 rows", such as "lack age or sex".
    pub reason: String,
    /// How many. `None` if that is a small count or would give one away; it may then be 0 too.
    pub rows: Option<u64>,
}

/// Why figures were never opened. In JSON it also gives `"withheld": true`.
#[derive(Clone, Debug, PartialEq)]
pub struct Withheld {
    /// A sentence.
    pub reason: String,
    /// The sets of rows that are small, such as "rows where rx is Obs and perfor is yes".
    pub small_cells: Vec<String>,
    /// A sentence on what to change in the plan.
    pub remedy: String,
}

impl Serialize for Withheld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("withheld", &true)?;
        map.serialize_entry("reason", &self.reason)?;
        map.serialize_entry("small_cells", &self.small_cells)?;
        map.serialize_entry("remedy", &self.remedy)?;
        map.end()
    }
}

/// A test of a hypothesis.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Test {
    /// Such as "Welch's t test".
    pub name: String,
    /// t, F or chi-squared.
    pub statistic: f64,
    /// The degrees of freedom: two for F, otherwise one.
    pub degrees_of_freedom: Vec<f64>,
    /// Two-sided. It is 0 if it is below about 1e-308.
    pub p: f64,
}

/// A quartile or a median. In JSON it is a number, or an object with `low` and `high`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Quantile {
    /// The figure itself.
    Exact(f64),
    /// The bin that holds it.
    Within {
        /// The least it can be.
        low: f64,
        /// The most it can be.
        high: f64,
    },
}

fn as_map<S: Serializer>(pairs: &[(String, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, count)| (name, count)))
}
