//! The largest inputs that are accepted.

/// Bytes in one row of a table, and so in one cell.
pub const ROW_BYTES: usize = 1 << 20;
/// Columns in a table, used or not.
pub const TABLE_COLUMNS: usize = 16_384;
/// Columns in a schema.
pub const COLUMNS: usize = 256;
/// Columns in a schema that serves covariance, whose cost grows with their square.
pub const COVARIANCE_COLUMNS: usize = 64;
/// Bytes in the name of a schema's column.
pub const NAME_BYTES: usize = 256;
/// Digits in a column, from the first of its largest value to its last decimal.
pub const DIGITS: u32 = 38;
/// Decimals in a column.
pub const DECIMALS: u32 = 100;
/// A schema's `max_rows`.
pub const ROWS: u64 = 1_000_000_000_000;
/// A schema's `max_uploads`.
pub const UPLOADS: u64 = 1_000_000;
/// Bytes in a schema file.
pub const SCHEMA_BYTES: usize = 1 << 20;
/// Bytes of running sums that a plan may ask the server to hold.
pub const SERVER_BYTES: u64 = 8 << 30;
