//! Each row's score under a linear model that only the server knows.

mod model;
mod reader;
mod server;

use bv_rlwe::Interval;

pub use model::Model;
pub use reader::{Score, Scores};
pub(crate) use server::rehearse;

use crate::Schema;
use crate::decimal::power_of_ten;
use crate::terms::Factor;

/// What a score is computed from: every column's values and every mask, whichever the model uses,
/// so that the reply's public bounds do not show which.
pub(crate) fn features(schema: &Schema) -> impl Iterator<Item = Factor> {
    (0..schema.columns().len()).map(Factor::Value).chain(masks(schema))
}

fn masks(schema: &Schema) -> impl Iterator<Item = Factor> {
    let columns = schema.columns().iter().enumerate();
    columns.filter(|(_, column)| column.allows_missing()).map(|(at, _)| Factor::Mask(at))
}

/// The decimals of the finest column, to which the others are scaled.
fn column_decimals(schema: &Schema) -> u32 {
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

/// The lane of each ciphertext that the reply has for a chunk: the score's residues, which rows
/// have none if any can lack one, and the line's residues.
pub(crate) fn reply_lanes(plan: &crate::Plan) -> Vec<usize> {
    let (work, gaps) = (plan.full_work(), masks(plan.schema()).next().map(|_| 0));
    (0..work.score_lanes).chain(gaps).chain(0..work.line_lanes).collect()
}
