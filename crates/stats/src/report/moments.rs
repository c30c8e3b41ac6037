//! What a set of totals offers to a fit, and the choice of its columns.

use std::fmt;

use num_bigint::BigInt;
use quintet_analysis::exact::Gram;

use super::Fit;
use super::fit::{fit, quoted};
use crate::{FitError, names};
use quintet_table::quoting::excerpt;

#[derive(Clone, PartialEq)]
pub(super) struct Moments {
    /// Each column's name and decimals.
    pub(super) columns: Vec<(String, u32)>,
    /// For each column with each, if the totals include covariance.
    pub(super) pairs: Option<Vec<Vec<Pair>>>,
}

/// Totals of scaled values, over the rows that have two columns' cells.
#[derive(Clone, PartialEq)]
pub(super) struct Pair {
    pub(super) rows: u64,
    /// Of the first column.
    pub(super) sum: BigInt,
    pub(super) products: BigInt,
}

impl Moments {
    /// Without `predictors`, they are all the other columns.
    pub(super) fn fit(
        &self,
        response: &str,
        predictors: Option<Vec<&str>>,
    ) -> Result<Fit, FitError> {
        let y = self.find(response, |name, columns| FitError::UnknownResponse { name, columns })?;
        let find =
            |name| self.find(name, |name, columns| FitError::UnknownPredictor { name, columns });
        let listed = match predictors {
            Some(names) => names.into_iter().map(find).collect::<Result<Vec<_>, _>>()?,
            None => (0..self.columns.len()).collect(),
        };
        let mut chosen = Vec::new();
        for column in listed.into_iter().filter(|&column| column != y).chain([y]) {
            if !chosen.contains(&column) {
                chosen.push(column);
            }
        }
        fit(self.gram(&chosen)?)
    }

    fn find(&self, name: &str, unknown: fn(String, String) -> FitError) -> Result<usize, FitError> {
        let names = || self.columns.iter().map(|(name, _)| name.as_str());
        let found = names::find(names(), name.trim());
        found.ok_or_else(|| unknown(excerpt(name.as_bytes()), quoted(names())))
    }

    /// Rows that lack all the `chosen` cells do no harm: the totals then cover the same other rows.
    fn gram(&self, chosen: &[usize]) -> Result<Gram, FitError> {
        let pairs = self.pairs.as_ref().ok_or(FitError::NeedsCovariance)?;
        let has_gaps = |&&a: &&usize| chosen.iter().any(|&b| pairs[a][b].rows != pairs[b][b].rows);
        let with_gaps: Vec<_> =
            chosen.iter().filter(has_gaps).map(|&a| &self.columns[a].0).collect();
        if !with_gaps.is_empty() {
            return Err(FitError::IncompleteRows { columns: quoted(with_gaps.into_iter()) });
        }
        let rows = pairs[chosen[0]][chosen[0]].rows;
        let terms = || [None].into_iter().chain(chosen.iter().copied().map(Some));
        let product = |a: Option<usize>, b: Option<usize>| match (a, b) {
            (None, None) => rows.into(),
            (Some(only), None) | (None, Some(only)) => pairs[only][only].sum.clone(),
            (Some(a), Some(b)) => pairs[a][b].products.clone(),
        };
        Ok(Gram {
            rows,
            columns: chosen.iter().map(|&at| self.columns[at].clone()).collect(),
            products: terms().map(|a| terms().map(|b| product(a, b)).collect()).collect(),
        })
    }
}

impl fmt::Debug for Moments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
