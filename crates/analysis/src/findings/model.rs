use serde::{Serialize, Serializer};

use super::Test;

/// A linear, logistic or Cox model.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Model {
    /// With every term written out, such as `bwt ~ age + smoke + age:smoke`. A Cox model's has no left side.
    pub formula: String,
    /// The outcome, or a Cox model's event.
    pub outcome: String,
    /// A Cox model's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The events of a logistic or Cox model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<u64>,
    /// Why there are no coefficients, though nothing was withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// In R's order. In JSON it is a map from their names.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    pub terms: Vec<Coefficient>,
    /// Each variable with levels, and the first of them that has rows, which is its reference.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<(String, String)>,
    /// Of a linear model whose outcome varies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_squared: Option<f64>,
    /// Of a logistic model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deviance: Option<f64>,
    /// Of a logistic model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aic: Option<f64>,
    /// Of a logistic model, or the partial one of a Cox model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_likelihood: Option<f64>,
    /// Of all terms against none: the F test or the likelihood-ratio test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<Test>,
    /// How many rounds of Newton's method a logistic or Cox model took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
}

/// One line of a model's table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Coefficient {
    /// Such as `(intercept)`, `age` or `age:smoke[yes]`.
    #[serde(skip)]
    pub name: String,
    /// The coefficient.
    pub estimate: f64,
    /// Its standard error.
    pub std_error: f64,
    /// t for a linear model, otherwise z. It is not finite if a linear model fits exactly.
    pub statistic: f64,
    /// Two-sided. It is NaN if the estimate and its error are both 0.
    pub p: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// The odds or hazard ratio. A linear model and an intercept have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Ratio>,
}

/// An odds ratio or a hazard ratio.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    /// e to the power of the coefficient.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Why a model could not be fitted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    /// For programs.
    pub kind: FailureKind,
    /// For people: whole sentences, with what to change.
    pub message: String,
}

/// The ways in which a model fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// There are under three rows for each coefficient.
    TooFewRows,
    /// No row has the event or, in a logistic model, every row has it.
    ConstantOutcome,
    /// A term is constant, or follows from others.
    Collinear,
    /// The terms predict some outcomes perfectly, so a coefficient is infinite.
    Separation,
    /// Newton's method had not settled after its last round.
    NotConverged,
}

fn by_name<S: Serializer>(terms: &[Coefficient], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(terms.iter().map(|term| (&term.name, term)))
}
