//! A least-squares fit, as the analyst gets it.

use std::fmt;

use quintet_analysis::exact::{Gram, Unfit};
use quintet_table::quoting::list_some;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::FitError;

/// The ordinary least-squares fit of one column on others, with an intercept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The column that is fitted.
    pub response: String,
    /// How many rows went in.
    pub count: u64,
    /// The constant term.
    pub intercept: Estimate,
    /// Each predictor's name and coefficient, in the order given or else in the schema's.
    pub coefficients: Vec<(String, Estimate)>,
    /// The share of the response's variance that the fit explains, if it varies.
    pub r_squared: Option<f64>,
}

/// One coefficient of a [`Fit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The coefficient.
    pub value: f64,
    /// Its standard error, if there are more rows than coefficients.
    pub std_error: Option<f64>,
}

/// The fit of the last column on those before it.
pub(super) fn fit(gram: Gram) -> Result<Fit, FitError> {
    let fit = gram.fit().map_err(|unfit| match unfit {
        Unfit::TooFewRows => {
            FitError::TooFewRows { rows: gram.rows, coefficients: gram.columns.len() }
        }
        Unfit::Collinear(relations) => {
            let words: Vec<_> =
                relations.iter().map(|it| it.words(|names| quoted(names.iter()))).collect();
            FitError::Collinear { relations: words.join("; ") }
        }
        Unfit::Inconsistent => FitError::Inconsistent,
    })?;
    let estimate = |&(value, std_error): &(f64, Option<f64>)| Estimate { value, std_error };
    let name = |at: usize| gram.columns[at].0.clone();
    let slopes = fit.coefficients[1..].iter().enumerate();
    Ok(Fit {
        response: name(gram.columns.len() - 1),
        count: gram.rows,
        intercept: estimate(&fit.coefficients[0]),
        coefficients: slopes.map(|(at, it)| (name(at), estimate(it))).collect(),
        r_squared: fit.r_squared,
    })
}

pub(super) fn quoted(names: impl ExactSizeIterator<Item = impl fmt::Debug>) -> String {
    list_some(names.map(|name| format!("{name:?}")))
}

/// The coefficients and their standard errors are each a map from column names, in order.
impl Serialize for Fit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct ByName<'a>(&'a Fit, fn(&Estimate) -> Option<f64>);
        impl Serialize for ByName<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.coefficients.iter().map(|it| (&it.0, self.1(&it.1))))
            }
        }
        let mut map = serializer.serialize_map(Some(7))?;
        map.serialize_entry("response", &self.response)?;
        map.serialize_entry("count", &self.count)?;
        map.serialize_entry("intercept", &self.intercept.value)?;
        map.serialize_entry("coefficients", &ByName(self, |it| Some(it.value)))?;
        map.serialize_entry("intercept_std_error", &self.intercept.std_error)?;
        map.serialize_entry("std_errors", &ByName(self, |it| it.std_error))?;
        map.serialize_entry("r_squared", &self.r_squared)?;
        map.end()
    }
}
