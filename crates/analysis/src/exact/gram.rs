//! Solves the normal equations exactly, and finds the predictors that follow from others.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rayon::prelude::*;

use super::{joint, ratio};

/// The share of its standard deviation by which a column with decimals is taken to be rounded, if
/// that is more than half its last decimal. Floats print more digits than they have right.
const FLOAT_NOISE: f64 = 1e-6;
/// A predictor of which the others leave more than this share of its standard deviation stands on
/// its own, however coarse its decimals are.
const INDEPENDENT: f64 = 1e-2;
/// A column with decimals that varies by less than this share of its size is constant.
const DOUBLE_NOISE: f64 = 1e-14;

/// The sums of products of a column of ones, the scaled predictors and the scaled response.
pub struct Gram {
    /// How many rows were added up.
    pub rows: u64,
    /// Each column's name and decimals, without the ones.
    pub columns: Vec<(String, u32)>,
    /// A square, with one more row than there are `columns`.
    pub products: Vec<Vec<BigInt>>,
}

/// Why a [`Gram`] has no fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// There are fewer rows than coefficients.
    TooFewRows,
    /// The coefficients are not unique, or hang on how the cells were rounded.
    Collinear(Vec<Relation>),
    /// No table has these totals.
    Inconsistent,
}

/// A predictor that follows from others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    name: String,
    others: Vec<String>,
    is_exact: bool,
}

impl Relation {
    /// The relation in words. `list` writes out the names of the other predictors.
    pub fn words(&self, list: impl Fn(&[String]) -> String) -> String {
        let (name, but) = (&self.name, if self.is_exact { "" } else { " but for rounding" });
        match self.others.is_empty() {
            true => format!("{name:?} is constant{but}"),
            false => format!("{name:?} follows from {}{but}", list(&self.others)),
        }
    }
}

impl Gram {
    /// Sweeps on every column but the last. Over the divisor, the matrix then holds the inverse for
    /// those columns, their coefficients in the last, and the residual sum of squares in the corner.
    pub(super) fn solve(&self) -> Result<(Vec<Vec<BigInt>>, BigInt), Unfit> {
        let mut matrix = self.products.clone();
        let mut divisor = sweep(&mut matrix, 0, 1.into());
        let (mut swept, mut relations) = (Vec::new(), Vec::new());
        for at in 1..self.columns.len() {
            if matrix[at][at].is_negative() {
                return Err(Unfit::Inconsistent);
            } else if let Some(relation) = self.relation(at, &swept, &matrix, &divisor) {
                relations.push(relation);
            } else {
                divisor = sweep(&mut matrix, at, divisor);
                swept.push(at);
            }
        }
        match relations.is_empty() {
            true => Ok((matrix, divisor)),
            false => Err(Unfit::Collinear(relations)),
        }
    }

    /// How column `at` follows from those `swept`, if they leave no more of it than the rounding of
    /// the cells could. Its coefficient would then be fitted to that rounding.
    fn relation(
        &self,
        at: usize,
        swept: &[usize],
        matrix: &[Vec<BigInt>],
        divisor: &BigInt,
    ) -> Option<Relation> {
        let is_exact = matrix[at][at].is_zero();
        let left = root(matrix[at][at].clone(), divisor * self.rows);
        let weight = |of: usize| ratio(matrix[of][at].abs(), divisor.clone()).unwrap_or(0.0);
        let rounding = swept.iter().map(|&it| weight(it) * self.rounding(it)).sum::<f64>();
        let bound = (rounding + self.rounding(at)).min(INDEPENDENT * self.deviation(at));
        let size = root(self.products[at][at].clone(), self.rows.into());
        let is_constant = self.has_decimals(at) && self.deviation(at) <= DOUBLE_NOISE * size;
        if !is_exact && !is_constant && left > bound {
            return None;
        }
        let matters = |&&it: &&usize| !is_constant && weight(it) * self.deviation(it) > left;
        let others = swept.iter().filter(matters).map(|&it| self.name(it).into()).collect();
        Some(Relation { name: self.name(at).into(), others, is_exact })
    }

    /// How far a cell may be from its true value, in units of the last decimal. Whole numbers are
    /// taken to be exact.
    fn rounding(&self, at: usize) -> f64 {
        if self.has_decimals(at) { (FLOAT_NOISE * self.deviation(at)).max(0.5) } else { 0.0 }
    }

    fn has_decimals(&self, at: usize) -> bool {
        self.columns[at - 1].1 > 0
    }

    fn deviation(&self, at: usize) -> f64 {
        root(self.spread(at), BigInt::from(self.rows).pow(2))
    }

    /// The number of rows times a column's sum of squares about its mean.
    pub(super) fn spread(&self, at: usize) -> BigInt {
        joint(self.rows, &self.products[at][at], &self.products[0][at], &self.products[0][at])
    }

    fn name(&self, at: usize) -> &str {
        &self.columns[at - 1].0
    }
}

fn root(above: BigInt, below: BigInt) -> f64 {
    ratio(above, below).map_or(0.0, f64::sqrt)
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
