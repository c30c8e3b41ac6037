//! Symmetric systems. Cholesky's method here uses only `+ - * /` and square roots, in a fixed
//! order, so every processor gets the same bits.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

pub(crate) type Matrix = DMatrix<f64>;
pub(crate) type Vector = DVector<f64>;

/// A column of which those before it leave less than this share follows from them.
const DEPENDENT: f64 = 1e-9;

/// Each `(row, column)` of an upper triangle, row by row.
pub(crate) fn triangle(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |row| (row..size).map(move |column| (row, column)))
}

pub(crate) const fn triangle_len(size: usize) -> usize {
    size * (size + 1) / 2
}

/// The symmetric matrix with this upper triangle.
pub(crate) fn symmetric(size: usize, upper: impl IntoIterator<Item = f64>) -> Matrix {
    let mut matrix = Matrix::zeros(size, size);
    for ((row, column), entry) in triangle(size).zip(upper) {
        (matrix[(row, column)], matrix[(column, row)]) = (entry, entry);
    }
    matrix
}

/// The factor, or else the first column that follows from those before it. A diagonal entry is
/// taken to be at least `floor`, so that one which is all rounding does not pass.
pub(crate) fn factor(matrix: &Matrix, floor: f64) -> Result<Cholesky<f64, Dyn>, usize> {
    let factor = Cholesky::new_with_substitute(matrix.clone(), f64::MIN_POSITIVE).ok_or(0usize)?;
    let stands = |at: usize| {
        let pivot = factor.l_dirty()[(at, at)];
        pivot * pivot > DEPENDENT * matrix[(at, at)].max(floor)
    };
    match (0..matrix.nrows()).find(|&at| !stands(at)) {
        Some(at) => Err(at),
        None => Ok(factor),
    }
}

/// `v' M^-1 v` over the columns that do not follow from others, and how many those are.
pub(crate) fn quadratic_form(mut matrix: Matrix, mut vector: Vector, floor: f64) -> (f64, usize) {
    while !vector.is_empty() {
        match factor(&matrix, floor) {
            Ok(factor) => return (factor.solve(&vector).dot(&vector), vector.len()),
            Err(at) => {
                (matrix, vector) = (matrix.remove_row(at).remove_column(at), vector.remove_row(at))
            }
        }
    }
    (0.0, 0)
}
