//! Turns exact totals into figures. Each is rounded once, or twice where it is a square root.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::Serialize;

use crate::decimal::power_of_ten;
use crate::terms::Term;
use crate::{Decimal, Error, Job, Result, Schema};

pub(crate) const INCONSISTENT: Error = Error::Damaged("its totals cannot come from any table");

/// The figures that the analyst gets. A figure is `None` where it is undefined, or where the
/// schema's jobs leave it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// One entry for each column, in the schema's order.
    pub columns: Vec<ColumnReport>,
    /// One entry for each pair of columns, if covariance was asked for.
    pub pairs: Vec<PairReport>,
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

/// The value of every term of a job.
pub(crate) struct Totals<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) job: Job,
    pub(crate) rows: u64,
    pub(crate) values: BTreeMap<Term, BigInt>,
}

impl Totals<'_> {
    pub(crate) fn report(&self) -> Result<Report> {
        let count = self.schema.columns().len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let pairs = pairs.filter(|_| self.job >= Job::Covariance);
        Ok(Report {
            columns: (0..count).map(|a| self.column(a)).collect::<Result<_>>()?,
            pairs: pairs.map(|(a, b)| self.pair(a, b)).collect::<Result<_>>()?,
        })
    }

    fn column(&self, a: usize) -> Result<ColumnReport> {
        let column = &self.schema.columns()[a];
        let count = self.count(a, a)?;
        let sum = self.sum(a, a) + BigInt::from(column.centre()) * count;
        let variance = match self.job {
            Job::Sum => None,
            _ => self.covariance(self.spread(a, a)?, count, a, a),
        };
        Ok(ColumnReport {
            name: column.name().into(),
            count,
            mean: ratio(sum.clone(), count * power_of_ten(column.decimals())),
            sum: Decimal::new(sum, column.decimals()),
            variance,
            std_dev: variance.map(f64::sqrt),
        })
    }

    fn pair(&self, a: usize, b: usize) -> Result<PairReport> {
        let count = self.count(a, b)?;
        let joint = count * &self.values[&Term::products(a, b)] - self.sum(a, b) * self.sum(b, a);
        let (square, spreads) = (joint.pow(2), self.spread(a, b)? * self.spread(b, a)?);
        if square > spreads {
            return Err(INCONSISTENT);
        }
        let sign = if joint.is_negative() { -1.0 } else { 1.0 };
        Ok(PairReport {
            a: self.schema.columns()[a].name().into(),
            b: self.schema.columns()[b].name().into(),
            count,
            covariance: self.covariance(joint, count, a, b),
            correlation: ratio(square, spreads).map(|square| sign * square.sqrt()),
        })
    }

    fn count(&self, a: usize, b: usize) -> Result<u64> {
        let term = Term::count(self.schema, a, b);
        term.map_or(Some(self.rows), |term| self.values[&term].to_u64()).ok_or(INCONSISTENT)
    }

    fn sum(&self, a: usize, b: usize) -> &BigInt {
        &self.values[&Term::sum(self.schema, a, b)]
    }

    /// `count * (count - 1)` times the scaled variance of `a` over the rows that have `b` too.
    /// Like the covariance, it does not depend on the centre that the values were shifted by.
    fn spread(&self, a: usize, b: usize) -> Result<BigInt> {
        let squares = &self.values[&Term::squares(self.schema, a, b)];
        let spread = self.count(a, b)? * squares - self.sum(a, b).pow(2);
        if spread.is_negative() { Err(INCONSISTENT) } else { Ok(spread) }
    }

    fn covariance(&self, joint: BigInt, count: u64, a: usize, b: usize) -> Option<f64> {
        let decimals = self.schema.columns()[a].decimals() + self.schema.columns()[b].decimals();
        ratio(joint, power_of_ten(decimals) * count * count.saturating_sub(1))
    }
}

/// The nearest double to the quotient.
fn ratio(numerator: BigInt, denominator: BigInt) -> Option<f64> {
    (!denominator.is_zero()).then(|| BigRational::new_raw(numerator, denominator).to_f64())?
}
