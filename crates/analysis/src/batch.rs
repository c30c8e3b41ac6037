//! Rows, as analyses take them.

/// Stands for a cell that is missing.
pub const MISSING: i64 = i64::MIN;

/// Some of one site's rows.
#[derive(Clone, Default)]
pub struct Batch {
    /// For each variable, a value for each row: within its [`Scale`](crate::Scale), or [`MISSING`].
    pub columns: Vec<Vec<i64>>,
    /// How many more rows the table had, which were dropped because they were not complete.
    pub dropped: u64,
}
