//! The largest inputs that are accepted.

pub use quintet_table::limits::{DECIMALS, DIGITS, ROW_BYTES, TABLE_COLUMNS};

/// Columns in a schema.
pub const COLUMNS: usize = 256;
/// Columns in a schema that serves covariance, whose cost grows with their square.
pub const COVARIANCE_COLUMNS: usize = 64;
/// Levels of the column that forms the groups.
pub const LEVELS: usize = 64;
/// Totals in one result, over all groups.
pub const TOTALS: usize = 65_536;
/// Bytes in the name of a schema's column or level.
pub const NAME_BYTES: usize = 256;
/// A schema's `max_rows`.
pub const ROWS: u64 = 1_000_000_000_000;
/// A schema's `max_uploads`.
pub const UPLOADS: u64 = 1_000_000;
/// Bytes in a schema file or a model file.
pub const TOML_BYTES: usize = 1 << 20;
/// Bytes that a plan may take for one chunk of rows.
pub const CHUNK_BYTES: u64 = 1 << 30;
/// Bytes of running sums that a plan may ask the server to keep on disk.
pub const SERVER_BYTES: u64 = 32 << 30;
