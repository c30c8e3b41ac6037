//! Least squares from exact totals. Nothing is rounded until the last division.

use num_traits::Signed;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::gram::Gram;
use crate::FitError;
use crate::decimal::{power_of_ten, ratio};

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

impl Gram {
    /// The fit of the last column on those before it.
    pub(super) fn fit(&self) -> Result<Fit, FitError> {
        let (rows, coefficients, y) = (self.rows, self.columns.len(), self.columns.len());
        let spare = rows.checked_sub(coefficients as u64);
        let spare = spare.ok_or(FitError::TooFewRows { rows, coefficients })?;
        let (swept, divisor) = self.solve()?;
        let residual = &swept[y][y];
        if residual.is_negative() {
            return Err(FitError::Inconsistent);
        }
        let unit = |at: usize| power_of_ten(if at == 0 { 0 } else { self.columns[at - 1].1 });
        let estimate = |at: usize| -> Result<_, FitError> {
            let below = &divisor * unit(y);
            let variance = ratio(residual * &swept[at][at] * unit(at).pow(2), below.pow(2) * spare);
            let value = ratio(&swept[at][y] * unit(at), below).ok_or(FitError::Inconsistent)?;
            Ok(Estimate { value, std_error: variance.map(f64::sqrt) })
        };
        let coefficient = |at: usize| Ok((self.name(at).into(), estimate(at)?));
        let spread = self.spread(y) * &divisor;
        Ok(Fit {
            response: self.name(y).into(),
            count: rows,
            intercept: estimate(0)?,
            coefficients: (1..y).map(coefficient).collect::<Result<_, FitError>>()?,
            r_squared: ratio(&spread - residual * rows, spread),
        })
    }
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
