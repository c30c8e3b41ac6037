//! What a row's score is computed from, and what it can be.

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::SeedableRng;
use bv_rlwe::{Bound, Interval, Rehearsal};
use chacha20::ChaCha20Rng;

use crate::Schema;
use crate::decimal::power_of_ten;
use crate::terms::Factor;

/// What a score is computed from: every column's values and every mask, whichever the model uses,
/// so that the reply's public bounds do not show which.
pub(crate) fn features(schema: &Schema) -> impl Iterator<Item = Factor> {
    (0..schema.columns().len()).map(Factor::Value).chain(masks(schema))
}

pub(crate) fn masks(schema: &Schema) -> impl Iterator<Item = Factor> {
    let columns = schema.columns().iter().enumerate();
    columns.filter(|(_, column)| column.allows_missing()).map(|(at, _)| Factor::Mask(at))
}

/// The decimals of the finest column, to which the others are scaled.
pub(crate) fn column_decimals(schema: &Schema) -> u32 {
    schema.columns().iter().map(|column| column.decimals()).max().unwrap_or(0)
}

/// Every value that a score can take, in units of its last decimal.
pub(crate) fn range(schema: &Schema) -> Interval {
    let finest = column_decimals(schema);
    let weights = Interval::from(schema.weights().scaled_range()).with_zero();
    schema.columns().iter().fold(weights.times(power_of_ten(finest)), |sum, column| {
        let values = Interval::from(column.scaled_range());
        &sum + &(&weights * &values.times(power_of_ten(finest - column.decimals())))
    })
}

/// The bound of a reply's score, before it is shrunk.
pub(crate) fn rehearse(schema: &Schema, rehearsal: &Rehearsal) -> bv_rlwe::Result<Bound> {
    // In slots, a plaintext's bound does not depend on its values.
    let any = rehearsal.scheme().encode(&vec![0; rehearsal.scheme().slots()])?;
    let feature = rehearsal.sum_of_copies(&rehearsal.input(), schema.group_count() as u64)?;
    // One more covers the rounding of the bounds in a long run of additions.
    let terms = features(schema).count() as u64 + 1;
    let sum = rehearsal.sum_of_copies(&rehearsal.mul_plain(&feature, &any)?, terms)?;
    rehearsal.rerandomize(&rehearsal.add_plain(&sum, &any)?, &mut ChaCha20Rng::from_seed([0; 32]))
}
