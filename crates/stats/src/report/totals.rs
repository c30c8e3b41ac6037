//! Turns exact totals into figures. Each is rounded once, or twice where it is a square root.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use quintet_analysis::exact::{covariance, joint, mean, ratio};

use super::moments::{Moments, Pair};
use super::{ColumnReport, GroupReport, PairReport, Report};
use crate::terms::{Factor, Term};
use crate::{Decimal, Error, Job, Result, Schema};

pub(crate) const INCONSISTENT: Error = Error::damaged("its totals cannot come from any table");

/// The report for the totals of each group.
pub(crate) fn from_totals(
    schema: &Schema,
    job: Job,
    rows: u64,
    groups: Vec<BTreeMap<Term, BigInt>>,
) -> Result<Report> {
    let mut overall = BTreeMap::<_, BigInt>::new();
    for (term, value) in groups.iter().flatten() {
        *overall.entry(*term).or_default() += value;
    }
    let is_possible = |(term, value): (&Term, &BigInt)| match term.0 {
        Factor::Member => *value == rows.into(),
        _ => term.range(schema, rows).contains(value),
    };
    if !overall.iter().all(is_possible) {
        return Err(INCONSISTENT);
    }
    let figures = |values| Totals { schema, job, rows, values }.figures();
    let group = |(at, values): (usize, _)| {
        let (columns, pairs, moments) = figures(values)?;
        let level = schema.groups().and_then(|groups| groups.levels().get(at)).cloned();
        Ok(GroupReport { level, columns, pairs, moments })
    };
    let groups = groups.into_iter().enumerate().filter(|_| schema.groups().is_some());
    let (columns, pairs, moments) = figures(overall)?;
    Ok(Report { rows, columns, pairs, groups: groups.map(group).collect::<Result<_>>()?, moments })
}

/// The value of every term of a job, over one group or over all rows.
struct Totals<'a> {
    schema: &'a Schema,
    job: Job,
    /// Those of all groups.
    rows: u64,
    values: BTreeMap<Term, BigInt>,
}

impl Totals<'_> {
    fn figures(&self) -> Result<(Vec<ColumnReport>, Vec<PairReport>, Moments)> {
        let count = self.schema.columns().len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let pairs = pairs.filter(|_| self.job.includes(Job::Covariance));
        let columns = (0..count).map(|a| self.column(a)).collect::<Result<Vec<_>>>()?;
        let pairs = pairs.map(|(a, b)| self.pair(a, b)).collect::<Result<Vec<_>>>()?;
        let moments = self.moments()?;
        Ok((columns, pairs, moments))
    }

    fn moments(&self) -> Result<Moments> {
        let columns = self.schema.columns();
        // The values were encrypted less their centres, which are put back here.
        let centre = |a: usize| BigInt::from(columns[a].centre());
        let pair = |a: usize, b: usize| {
            let rows = self.count(a, b)?;
            let sum = self.sum(a, b) + centre(a) * rows;
            let products =
                &self.values[&Term::products(a, b)] + centre(a) * self.sum(b, a) + centre(b) * &sum;
            Ok(Pair { rows, sum, products })
        };
        let row = |a| (0..columns.len()).map(|b| pair(a, b)).collect::<Result<_>>();
        let has_pairs = self.job.includes(Job::Covariance);
        Ok(Moments {
            columns: columns.iter().map(|it| (it.name().into(), it.decimals())).collect(),
            pairs: has_pairs.then(|| (0..columns.len()).map(row).collect()).transpose()?,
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
            mean: mean(&sum, count, column.decimals()),
            sum: Decimal::new(sum, column.decimals()),
            variance,
            std_dev: variance.map(f64::sqrt),
        })
    }

    fn pair(&self, a: usize, b: usize) -> Result<PairReport> {
        let count = self.count(a, b)?;
        let joint =
            joint(count, &self.values[&Term::products(a, b)], self.sum(a, b), self.sum(b, a));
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
        let spread = joint(self.count(a, b)?, squares, self.sum(a, b), self.sum(a, b));
        if spread.is_negative() { Err(INCONSISTENT) } else { Ok(spread) }
    }

    fn covariance(&self, joint: BigInt, count: u64, a: usize, b: usize) -> Option<f64> {
        let decimals = self.schema.columns()[a].decimals() + self.schema.columns()[b].decimals();
        covariance(joint, count, decimals)
    }
}
