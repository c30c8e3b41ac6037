//! Linear maps on slots, diagonal by diagonal, in baby and giant steps (Halevi and Shoup).

use quintet_traits::{Error, Interval, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::{Diagonals, Move};
use crate::rlwe::Plaintext;
use crate::rlwe::content::{Content, Encoding};

impl<V: Operand> Evaluator<V> {
    /// The product of a clear matrix and an encrypted vector: one value for each of `rows`.
    ///
    /// Each row has as many values as the vector. A matrix with d diagonals takes about
    /// `2 sqrt(d)` rotations, and as much noise as d products with a plaintext.
    pub fn matrix_vector(&self, rows: &[Plaintext], vector: &V) -> Result<V> {
        let (params, operation) = (self.params(), "a product with a matrix");
        let from = &self.accept(vector)?.content;
        from.require(&Encoding::Slots, operation)?;
        Error::check_length("the list of rows", rows.len(), params.degree())?;
        for row in rows {
            row.check_origin(params)?;
            row.content().require(&Encoding::Slots, operation)?;
            Error::check_count("a row of the matrix", row.content().count, from.count)?;
        }
        let entries =
            rows.iter().filter_map(|row| row.content().range.clone()).reduce(|a, b| a.hull(&b));
        let range = entries
            .zip(from.range.as_ref())
            .map(|(a, b): (Interval, _)| (&a * b).times(from.count));
        let content = Content::new(Encoding::Slots, rows.len(), range);
        content.check(vector.bound().t, operation)?;
        let diagonals = Diagonals::of_matrix(rows.len(), from.count, params.degree());
        self.apply_matrix(vector, &diagonals, content, |row, column| rows[row].values()[column])
    }

    pub(super) fn permuted(&self, value: &V, sources: &[usize]) -> Result<V> {
        let from = &self.accept(value)?.content;
        from.require(&Encoding::Slots, "a permutation")?;
        Error::check_count("the permutation", sources.len(), from.count)?;
        Error::check_permutation(sources)?;
        let diagonals = Diagonals::of_permutation(sources, self.params().degree());
        let content = Content { clean: true, ..from.clone() };
        let entry = |row: usize, column| i64::from(sources[row] == column);
        self.apply_matrix(value, &diagonals, content, entry).map_err(|error| match error {
            Error::MissingKey(KeyUse::Rotate(_) | KeyUse::SwapRows) => {
                Error::MissingKey(KeyUse::Permute(sources.into()))
            }
            error => error,
        })
    }

    /// The product with the matrix of `entry(row, column)`, whose result is declared as `content`.
    pub(super) fn apply_matrix(
        &self,
        vector: &V,
        diagonals: &Diagonals,
        content: Content,
        entry: impl Fn(usize, usize) -> i64,
    ) -> Result<V> {
        let size = [content.count, vector.bound().content.count];
        // The diagonals are zero wherever they meet padding, so it need not be cleared.
        let whole = Content::new(Encoding::Slots, self.params().degree(), None);
        let vector = self.relabel(self.relinearize(vector)?, |it| *it = whole.clone());
        let steps = [false, true].map(|swap| diagonals.babies(swap));
        let mut babies = vec![self.rotations(&vector, &steps[0])?];
        if !steps[1].is_empty() {
            babies.push(self.rotations(&self.swap_rows(&vector)?, &steps[1])?);
        }
        let term = |&of: &Move| {
            let values = if V::IS_REAL { diagonals.entries(of, size, &entry) } else { Vec::new() };
            let half = usize::from(of.swap);
            let baby = &babies[half][steps[half].partition_point(|&step| step < of.baby as i64)];
            self.times_plain(baby, &Plaintext::new(self.params(), whole.clone(), values))
        };
        let giant = |moves: &[Move]| {
            self.rotated(&self.sum_of(moves.iter().map(term))?, moves[0].giant as i64)
        };
        Ok(self.relabel(self.sum_of(diagonals.by_giant().map(giant))?, |it| *it = content))
    }
}
