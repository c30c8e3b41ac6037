//! Clear matrices, prepared for products with encrypted vectors.

mod layout;
mod product;
mod undivided;

use std::fmt;
use std::sync::{Arc, OnceLock};

use quintet_traits::{Error, Interval, Result};

use crate::params::{BvRlwe, Params};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Diagonal, Plaintext};
use layout::Layout;

/// A clear matrix, for [`mul_matrix`](crate::Evaluator::mul_matrix).
///
/// Its diagonals are encoded and transformed in the first product, and kept if they fit 512 MiB.
/// Clones share them, and a rehearsal makes none.
#[derive(Clone)]
pub struct Matrix(Arc<Shared>);

struct Shared {
    params: Arc<Params>,
    rows: Vec<Plaintext>,
    /// Holds the declared range of every row.
    range: Option<Interval>,
    /// For a vector with partial sums in its unused slots, and for one with zeros.
    layouts: [OnceLock<(Layout, Vec<OnceLock<Diagonal>>)>; 2],
}

impl BvRlwe {
    /// The matrix with these rows, which have one length and are at most n.
    ///
    /// ```
    /// use bv_rlwe::BvRlwe;
    /// use bv_rlwe::prelude::*;
    ///
    /// let weights = |scheme: &BvRlwe| {
    ///     scheme.prepare_matrix(&[scheme.encode(&[1, 0, -1])?, scheme.encode(&[2, 3, 1])?])
    /// };
    /// let scheme = BvRlwe::builder().inputs(-9..=9).build_for(|rehearsal| {
    ///     let x = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 3])?)?;
    ///     rehearsal.mul_matrix(&weights(rehearsal.scheme())?, &x).map(drop)
    /// })?;
    /// let (matrix, mut rng) = (weights(&scheme)?, rand::rng());
    /// let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    /// let x = public.encrypt(&scheme.encode(&[5, 7, 9])?, &mut rng)?;
    /// assert_eq!(secret.decrypt(&evaluator.mul_matrix(&matrix, &x)?)?.values(), [-4, 40]);
    /// # Ok::<(), bv_rlwe::Error>(())
    /// ```
    pub fn prepare_matrix(&self, rows: &[Plaintext]) -> Result<Matrix> {
        Error::check_length("the list of rows", rows.len(), self.ring_degree())?;
        for row in rows {
            row.check_origin(&self.params)?;
            row.content().require(&Encoding::Slots, product::OPERATION)?;
            Error::check_count("a row of the matrix", row.values().len(), rows[0].values().len())?;
        }
        let ranges = rows.iter().filter_map(|row| row.content().range.clone());
        let range = ranges.reduce(|a, b| a.hull(&b));
        Content::new(Encoding::Slots, 1, range.clone()).check(self.params.t(), "a matrix")?;
        Ok(Matrix(Arc::new(Shared {
            params: self.params.clone(),
            rows: rows.into(),
            range,
            layouts: Default::default(),
        })))
    }
}

impl Matrix {
    /// How many values a product has.
    pub fn rows(&self) -> usize {
        self.0.rows.len()
    }

    /// How many values the vector must have.
    pub fn columns(&self) -> usize {
        self.0.rows[0].values().len()
    }

    pub(crate) fn params(&self) -> &Params {
        &self.0.params
    }

    pub(crate) fn range(&self) -> Option<&Interval> {
        self.0.range.as_ref()
    }

    /// Row by row.
    pub(crate) fn entries(&self) -> impl Iterator<Item = i64> {
        self.0.rows.iter().flat_map(Plaintext::values).copied()
    }

    fn laid_out(&self, is_padded: bool) -> (&Layout, &[OnceLock<Diagonal>]) {
        let (layout, diagonals) = self.0.layouts[usize::from(is_padded)].get_or_init(|| {
            let shape = [self.rows(), self.columns()];
            let layout = Layout::new(shape, self.params().degree(), is_padded);
            let diagonals = (0..layout.diagonals()).map(|_| OnceLock::new()).collect();
            (layout, diagonals)
        });
        (layout, diagonals)
    }

    fn diagonal(&self, layout: &Layout, index: usize) -> Diagonal {
        let values = layout.diagonal(index, |row, column| self.0.rows[row].values()[column]);
        Diagonal::new(self.params(), self.params().slots().encode(&values))
    }
}

/// Leaves out the entries, which may be private.
impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrix")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .field("range", &self.range())
            .finish_non_exhaustive()
    }
}
