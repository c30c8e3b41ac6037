//! Moving values between any slots, diagonal by diagonal, in baby and giant steps (Halevi and Shoup).

use quintet_traits::{Error, KeyUse, Result};

use super::{Evaluator, Operand};
use crate::keys::{Diagonals, Move};
use crate::rlwe::Plaintext;
use crate::rlwe::content::{Content, Encoding};

impl<V: Operand> Evaluator<V> {
    pub(super) fn permuted(&self, value: &V, sources: &[usize]) -> Result<V> {
        let from = &self.accept(value)?.content;
        from.require(&Encoding::Slots, "a permutation")?;
        Error::check_count("the permutation", sources.len(), from.count)?;
        Error::check_permutation(sources)?;
        let diagonals = Diagonals::of_sources(sources, self.params().degree());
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
