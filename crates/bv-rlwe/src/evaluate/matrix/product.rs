//! The product of a clear matrix and an encrypted vector.

use std::sync::OnceLock;

use quintet_traits::{Error, Result};

use super::Matrix;
use super::layout::{Layout, Move};
use super::undivided::{Mover, Undivided};
use crate::evaluate::{Evaluator, Operand};
use crate::ring::Poly;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Diagonal, Plaintext};

pub(super) const OPERATION: &str = "a product with a matrix";
/// A tall matrix of a few kilobytes can have thousands of diagonals.
const MOST_KEPT_BYTES: usize = 1 << 29;

impl<V: Operand> Evaluator<V> {
    /// [`mul_matrix`](Self::mul_matrix) for a matrix that is used once. It keeps no diagonals.
    pub fn matrix_vector(&self, rows: &[Plaintext], vector: &V) -> Result<V> {
        self.times_matrix(&self.scheme().prepare_matrix(rows)?, vector, false)
    }

    /// The product of a clear matrix and an encrypted vector: one value for each row.
    ///
    /// Each row has as many values as the vector. The unused slots may be left with partial sums,
    /// as by [`sum_slots`](Self::sum_slots). The keys depend on the matrix's shape, and on whether
    /// the vector's own unused slots hold such sums, so plan by rehearsing.
    pub fn mul_matrix(&self, matrix: &Matrix, vector: &V) -> Result<V> {
        self.times_matrix(matrix, vector, true)
    }

    fn times_matrix(&self, matrix: &Matrix, vector: &V, keeps_diagonals: bool) -> Result<V> {
        let (params, from) = (self.params(), &self.accept(vector)?.content);
        Error::check_parameters(params.id, matrix.params().id)?;
        vector.bound().check_modulus(params.t(), OPERATION)?;
        from.require(&Encoding::Slots, OPERATION)?;
        Error::check_count("a row of the matrix", matrix.columns(), from.count)?;
        let ranges = matrix.range().zip(from.range.as_ref());
        let range = ranges.map(|(a, b)| (a * b).times(from.count));
        let (layout, kept) = matrix.laid_out(from.clean);
        let content = Content {
            clean: layout.is_clean(),
            ..Content::new(Encoding::Slots, matrix.rows(), range)
        };
        content.check(params.t(), OPERATION)?;

        let vector = self.settle_freely(vector, OPERATION)?;
        let (from, mover) = (vector.bound(), Mover::new(self, &*vector));
        let diagonal_bytes = size_of::<u32>() * params.degree() * (mover.fields.len() + 1);
        let keeps_diagonals = keeps_diagonals && kept.len() * diagonal_bytes <= MOST_KEPT_BYTES;
        let Undivided { noise, parts } =
            self.undivided_product(&mover, matrix, layout, keeps_diagonals.then_some(kept))?;
        let bound = Bound { content, noise, ..*from };
        // Past the limit the sum has wrapped, which no division undoes.
        bound.check(OPERATION)?;
        let level = bound.lowest_free_level(params);
        self.finish(OPERATION, bound.divided(params, level, true), || {
            let division = params.gadget().rescale(params, from.t, from.level, level);
            parts.iter().map(|part| division.apply(Some(part), None)).collect()
        })
    }

    fn undivided_product(
        &self,
        mover: &Mover<'_, V>,
        matrix: &Matrix,
        layout: &Layout,
        kept: Option<&[OnceLock<Diagonal>]>,
    ) -> Result<Undivided> {
        let mut spread = mover.origin();
        for round in &layout.spread {
            spread = mover.movable(mover.sum(&spread, round)?);
        }
        let steps: Vec<_> = (0..layout.babies).map(Move::right).collect();
        let mut babies = mover.images(&spread, &steps)?;
        if layout.crosses {
            let swapped = mover.movable(mover.sum(&spread, &[Move::SWAP])?);
            babies.extend(mover.images(&swapped, &steps)?);
        }
        let params = self.params();
        let any_diagonal =
            Content::new(Encoding::Slots, 1, None).message_noise(params, params.t(), 1);
        let noise = babies[1..].iter().fold(babies[0].noise, |sum, it| sum.plus(it.noise));
        let noise = noise.times(any_diagonal);

        let mut sum: Option<Undivided> = None;
        for giant in (0..layout.giants).rev() {
            let step = |sum| mover.sum(&mover.movable(sum), &[Move::right(layout.babies)]);
            let (noise, mut parts, keep) = match sum.map(step).transpose()? {
                Some(higher) => (higher.noise.plus(noise), higher.parts, 1),
                None => {
                    let blank = |()| mover.fields.iter().map(|(_, it)| it.scratch()).collect();
                    (noise, [(); 2].map(blank), 0)
                }
            };
            if V::IS_REAL {
                let passing: Vec<_> = babies.iter().map(|_| OnceLock::new()).collect();
                let first = giant * babies.len();
                let cells = kept.map_or(&passing[..], |kept| &kept[first..][..babies.len()]);
                let diagonals: Vec<_> = (cells.iter().zip(first..))
                    .map(|(cell, index)| cell.get_or_init(|| matrix.diagonal(layout, index)))
                    .collect();
                add_products(mover, &mut parts, keep, &babies, &diagonals);
            }
            sum = Some(Undivided { noise, parts });
        }
        let sum = sum.expect("a layout has a giant step");
        layout.fold.iter().try_fold(sum, |sum, round| mover.sum(&mover.movable(sum), round))
    }
}

/// Sets `parts` to `keep` times themselves plus each baby step times its diagonal.
fn add_products<V>(
    mover: &Mover<'_, V>,
    parts: &mut [Poly; 2],
    keep: u64,
    babies: &[Undivided],
    diagonals: &[&Diagonal],
) {
    // One prime at a time, so that the diagonals' rows are still in cache for the second part.
    for (row, &(index, field)) in mover.fields.iter().enumerate() {
        for (half, part) in parts.iter_mut().enumerate() {
            let pairs = babies.iter().zip(diagonals);
            let products: Vec<_> =
                pairs.map(|(baby, it)| (&baby.parts[half][row], it.row(index, field))).collect();
            field.update(&mut part[row], keep, &[], &products);
        }
    }
}
