//! Least squares from exact totals. Nothing is rounded until the last division.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rayon::prelude::*;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::INCONSISTENT;
use crate::decimal::{power_of_ten, ratio};
use crate::error::{excerpt, list_some};
use crate::{Error, Result, names};

/// The ordinary least-squares fit of one column on all the others, with an intercept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The column that is fitted.
    pub response: String,
    /// How many rows went in.
    pub count: u64,
    /// The constant term.
    pub intercept: Estimate,
    /// Each other column's name and coefficient, in the schema's order.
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

/// What a set of totals offers to a fit.
#[derive(Clone, PartialEq)]
pub(super) enum Moments {
    NoProducts,
    /// The columns that lack cells which others have.
    Incomplete(Vec<String>),
    Complete(Gram),
}

/// The sums of products of the scaled columns, with a column of ones before them.
#[derive(Clone, PartialEq)]
pub(super) struct Gram {
    pub(super) rows: u64,
    /// Each column's name and decimals.
    pub(super) columns: Vec<(String, u32)>,
    pub(super) products: Vec<Vec<BigInt>>,
}

impl Moments {
    pub(super) fn fit(&self, response: &str) -> Result<Fit> {
        match self {
            Self::NoProducts => Err(Error::FitNeedsCovariance),
            Self::Incomplete(names) => Err(Error::IncompleteRows { columns: quoted(names.iter()) }),
            Self::Complete(gram) => gram.fit(response),
        }
    }
}

impl Gram {
    fn fit(&self, response: &str) -> Result<Fit> {
        let names = || self.columns.iter().map(|(name, _)| name);
        let y = 1 + names::find(names().map(String::as_str), response.trim()).ok_or_else(|| {
            Error::UnknownResponse { name: excerpt(response.as_bytes()), columns: quoted(names()) }
        })?;
        let (rows, coefficients) = (self.rows, self.columns.len());
        let spare = rows.checked_sub(coefficients as u64);
        let spare = spare.ok_or(Error::TooFewRowsToFit { rows, coefficients })?;
        let (swept, divisor) = self.solve(y)?;
        let residual = &swept[y][y];
        if residual.is_negative() {
            return Err(INCONSISTENT);
        }
        let unit = |at: usize| power_of_ten(if at == 0 { 0 } else { self.columns[at - 1].1 });
        let estimate = |at: usize| -> Result<_> {
            let below = &divisor * unit(y);
            let variance = ratio(residual * &swept[at][at] * unit(at).pow(2), below.pow(2) * spare);
            let value = ratio(&swept[at][y] * unit(at), below).ok_or(INCONSISTENT)?;
            Ok(Estimate { value, std_error: variance.map(f64::sqrt) })
        };
        let coefficient = |at: usize| Ok((self.name(at).into(), estimate(at)?));
        let spread = (rows * &self.products[y][y] - self.products[0][y].pow(2)) * &divisor;
        Ok(Fit {
            response: self.name(y).into(),
            count: rows,
            intercept: estimate(0)?,
            coefficients: (1..=coefficients)
                .filter(|&at| at != y)
                .map(coefficient)
                .collect::<Result<_>>()?,
            r_squared: ratio(&spread - residual * rows, spread),
        })
    }

    /// Sweeps on every column but `y`. Over the divisor, the matrix then holds the inverse for
    /// those columns, their coefficients in column `y`, and the residual sum of squares at `y, y`.
    fn solve(&self, y: usize) -> Result<(Vec<Vec<BigInt>>, BigInt)> {
        let (mut matrix, mut divisor) = (self.products.clone(), BigInt::from(1));
        let (mut swept, mut relations) = (Vec::<usize>::new(), Vec::new());
        for at in (0..matrix.len()).filter(|&at| at != y) {
            if matrix[at][at].is_negative() {
                return Err(INCONSISTENT);
            } else if matrix[at][at].is_zero() {
                let others = swept.iter().filter(|&&it| it > 0 && !matrix[it][at].is_zero());
                relations.push(self.relation(at, others.copied().collect()));
            } else {
                divisor = sweep(&mut matrix, at, divisor);
                swept.push(at);
            }
        }
        match relations.is_empty() {
            true => Ok((matrix, divisor)),
            false => Err(Error::Collinear { relations: relations.join("; ") }),
        }
    }

    fn relation(&self, dependent: usize, others: Vec<usize>) -> String {
        let (name, others) = (self.name(dependent), quoted(others.iter().map(|&it| self.name(it))));
        match others.is_empty() {
            true => format!("{name:?} is constant"),
            false => format!("{name:?} follows from {others}"),
        }
    }

    fn name(&self, at: usize) -> &str {
        &self.columns[at - 1].0
    }
}

/// One step of Gauss-Jordan inversion in place, without fractions (Bareiss). The true entries are
/// these over `divisor` before, and over the pivot after, which is given back.
fn sweep(matrix: &mut [Vec<BigInt>], at: usize, divisor: BigInt) -> BigInt {
    let pivot_row = matrix[at].clone();
    let pivot = &pivot_row[at];
    matrix.par_iter_mut().enumerate().filter(|(index, _)| *index != at).for_each(|(_, row)| {
        let factor = row[at].clone();
        for (entry, above) in row.iter_mut().zip(&pivot_row) {
            *entry = (&*entry * pivot - &factor * above) / &divisor;
        }
        row[at] = -factor;
    });
    std::mem::replace(&mut matrix[at][at], divisor)
}

fn quoted(names: impl ExactSizeIterator<Item = impl fmt::Debug>) -> String {
    list_some(names.map(|name| format!("{name:?}")))
}

impl fmt::Debug for Moments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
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
