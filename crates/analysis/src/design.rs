//! What a study asks, as data. Variables are named by their places in [`Design::variables`].

/// Variables, the analyses of them, and the guards.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// One for each column of a [`Batch`](crate::Batch). A condition on rows is one too.
    pub variables: Vec<Variable>,
    /// In the order of the report.
    pub analyses: Vec<Analysis>,
    /// A set of rows is small if it has some, but fewer than this.
    pub min_cell: u32,
    /// Whether bins may be narrow, and hold few rows.
    pub allow_small_bins: bool,
    /// Whether two sets of rows may differ by few rows.
    pub allow_overlaps: bool,
    /// The most rows over all sites.
    pub max_rows: u64,
}

/// Something known of each row.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// What the report calls it. For a condition, this is its text.
    pub name: String,
    /// What its values are.
    pub scale: Scale,
}

/// What a variable's integers stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    /// A decimal, times `10^decimals`, as are the limits and the step.
    Number {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
        /// The places after the point.
        decimals: u32,
        /// The width of a bin.
        step: Option<i64>,
    },
    /// The place of a level in this list. The first is the reference. A condition has `no` and `yes`.
    Levels(Vec<String>),
}

/// One table or model of the report.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Its heading.
    pub name: String,
    /// A condition that its rows must meet. One that is missing is not met.
    pub condition: Option<usize>,
    /// What it works out.
    pub kind: Kind,
}

/// The variables whose product is one term of a formula.
pub type Term = Vec<usize>;

/// The five kinds of analysis. An outcome of `Logistic`, and an `event`, has two levels or runs
/// from 0 to 1 in whole numbers. Terms are in R's order: by how many variables they have.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Kind {
    Describe { variables: Vec<usize>, by: Option<usize> },
    Linear { outcome: usize, terms: Vec<Term> },
    Logistic { outcome: usize, terms: Vec<Term> },
    Survival { time: usize, event: usize, by: Option<usize> },
    Cox { time: usize, event: usize, terms: Vec<Term> },
}

impl Design {
    pub(crate) fn name(&self, variable: usize) -> &str {
        &self.variables[variable].name
    }

    /// A number has none.
    pub(crate) fn levels(&self, variable: usize) -> &[String] {
        match &self.variables[variable].scale {
            Scale::Levels(levels) => levels,
            Scale::Number { .. } => &[],
        }
    }

    /// The least and the greatest of a variable's integers.
    pub(crate) fn range(&self, variable: usize) -> (i64, i64) {
        match &self.variables[variable].scale {
            Scale::Levels(levels) => (0, levels.len() as i64 - 1),
            Scale::Number { min, max, .. } => (*min, *max),
        }
    }

    pub(crate) fn decimals(&self, variable: usize) -> u32 {
        match self.variables[variable].scale {
            Scale::Levels(_) => 0,
            Scale::Number { decimals, .. } => decimals,
        }
    }

    /// Each group's level. With no `by` there is one group, which has none.
    pub(crate) fn groups(&self, by: Option<usize>) -> Vec<Option<String>> {
        by.map_or(vec![None], |by| self.levels(by).iter().cloned().map(Some).collect())
    }

    /// Such as "age, sex or weight", where `last` is "or".
    pub(crate) fn list(&self, variables: &[usize], last: &str) -> String {
        match variables.iter().map(|&at| self.name(at)).collect::<Vec<_>>().split_last() {
            None => String::new(),
            Some((only, [])) => (*only).into(),
            Some((end, others)) => format!("{} {last} {end}", others.join(", ")),
        }
    }
}
