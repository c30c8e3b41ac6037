//! Samples: pairs `(b, a)` whose phase `b + a s` is small.

use crate::ring::sample::{Seed, uniform};
use crate::ring::{Balanced, Field, Poly, Row};

/// The uniform polynomial number `polynomial` of a seed.
pub(crate) fn expand_mask(fields: &[Field], seed: &Seed, polynomial: usize) -> Poly {
    fields
        .iter()
        .enumerate()
        .map(|(index, field)| uniform(field, seed, polynomial, index))
        .collect()
}

/// One row of `b = t e - a s`, plus a weighted row that it is to hide.
pub(crate) fn body_row(
    field: &Field,
    mask: &Row,
    minus_secret: &Row,
    error: (&Balanced, u64),
    hidden: Option<(&Row, u64)>,
) -> Row {
    let mut body = field.lift(&[error]);
    field.update(&mut body, 1, hidden.as_slice(), &[(mask, minus_secret)]);
    body
}
