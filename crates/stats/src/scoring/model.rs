use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use num_bigint::BigInt;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::decimal::power_of_ten;
use crate::toml_file::{self, Number, TomlFile};
use crate::{Decimal, Error, Result, Schema, SchemaError, Weights, score_terms};
use quintet_table::quoting::{excerpt, list_some};

const LAYOUT: &str = "; a model has `intercept = NUMBER`, perhaps `logistic = true`, then \
                      `[weights]`, then `NAME = NUMBER` for each column, with quotes around a name \
                      that has spaces or dots";

/// A linear model: a row's score is the intercept plus each named column's value times its weight.
///
/// ```
/// use quintet_stats::Model;
///
/// let typed = Model::from_toml("intercept = -4\n[weights]\nage = 0.05\n")?;
/// assert_eq!(typed, Model::new((-4).into()).with_weight("age", "0.05".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    is_logistic: bool,
    intercept: Decimal,
    weights: BTreeMap<String, Decimal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(default)]
    logistic: bool,
    intercept: Number,
    weights: BTreeMap<String, Number>,
}

/// A model in the units of a schema's scores, for values that are encrypted less their centres.
pub(super) struct Scaled {
    pub(super) constant: BigInt,
    /// One for each column, if the model uses it.
    pub(super) weights: Vec<Option<BigInt>>,
}

impl Model {
    /// A model with no weights yet.
    pub fn new(intercept: Decimal) -> Self {
        Self { is_logistic: false, intercept, weights: BTreeMap::new() }
    }

    /// Sets the weight of one column.
    #[must_use]
    pub fn with_weight(mut self, column: impl Into<String>, weight: Decimal) -> Self {
        self.weights.insert(column.into(), weight);
        self
    }

    /// Sets whether the scores are log-odds, so that each comes with a probability.
    #[must_use]
    pub fn logistic(self, is_logistic: bool) -> Self {
        Self { is_logistic, ..self }
    }

    /// Whether each score comes with a probability.
    pub fn is_logistic(&self) -> bool {
        self.is_logistic
    }

    /// Reads a model file of at most [`limits::TOML_BYTES`](crate::limits::TOML_BYTES).
    pub fn read(reader: impl Read) -> Result<Self> {
        Self::parse(&toml_file::read(reader)?).map_err(Error::model)
    }

    /// Parses the text of a model file.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse(text.as_bytes()).map_err(Error::model)
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let advise = |reason| format!("{reason}{LAYOUT}");
        let text = TomlFile::open(bytes).map_err(advise)?;
        let file: ModelFile = text.parse().map_err(advise)?;
        let start = Self::new(text.exact(&file.intercept)?).logistic(file.logistic);
        file.weights.into_iter().try_fold(start, |model, it| {
            Ok(model.with_weight(it.0, text.exact(&it.1).map_err(advise)?))
        })
    }

    /// Checks that `schema` serves scores, has the model's columns and allows its weights.
    pub fn check(&self, schema: &Schema) -> Result<()> {
        self.scaled(schema).map(drop)
    }

    pub(super) fn scaled(&self, schema: &Schema) -> Result<Scaled> {
        if !schema.serves(crate::Job::Score) {
            return Err(Error::Schema(SchemaError::JobNotServed(crate::Job::Score)));
        } else if self.weights.is_empty() {
            return Err(Error::model("it has no weights".into()));
        }
        let finest = score_terms::column_decimals(schema);
        let intercept = units("the intercept", &self.intercept, schema.weights())?;
        let mut constant = intercept * power_of_ten(finest);
        let mut weights = vec![None; schema.columns().len()];
        for (name, weight) in &self.weights {
            let shown = format!("{:?}", excerpt(name.as_bytes()));
            let Some(at) = schema.find_column(name) else {
                let known = list_some(schema.columns().iter().map(|it| format!("{:?}", it.name())));
                return Err(Error::model(format!(
                    "{shown} is not one of the schema's columns: {known}"
                )));
            };
            let column = &schema.columns()[at];
            let weight = units(&format!("the weight of {shown}"), weight, schema.weights())?
                * power_of_ten(finest - column.decimals());
            constant += &weight * column.centre();
            if weights[at].replace(weight).is_some() {
                return Err(Error::model(format!("column {:?} has two weights", column.name())));
            }
        }
        Ok(Scaled { constant, weights })
    }
}

/// The weight in units of the last decimal allowed. A refusal does not quote it.
fn units(what: &str, weight: &Decimal, allowed: &Weights) -> Result<BigInt> {
    let refusal = |fault: &str, setting: &str, value: &dyn fmt::Display| {
        Err(Error::model(format!(
            "{what} {fault} the schema's `{setting} = {value}` under `[weights]`; change the \
             model, or change that setting and make new keys"
        )))
    };
    match weight.scaled(allowed.decimals()) {
        _ if *weight < allowed.min() => refusal("is below", "min", &allowed.min()),
        _ if *weight > allowed.max() => refusal("is above", "max", &allowed.max()),
        None => refusal("has more decimals than", "decimals", &allowed.decimals()),
        Some(units) => Ok(units.into()),
    }
}

/// Shows the columns, but not the weights, which the server may want to keep to itself.
impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("columns", &self.weights.keys()).finish_non_exhaustive()
    }
}
