//! The largest inputs that are accepted.

/// Bytes in one row of text, and so in one cell.
pub const ROW_BYTES: usize = 1 << 20;
/// Columns in a table, used or not.
pub const TABLE_COLUMNS: usize = 16_384;
/// Significant digits in a number.
pub const DIGITS: u32 = 38;
/// Decimals in a column.
pub const DECIMALS: u32 = 100;
/// Bytes to which any compressed file may unpack.
pub const UNPACKED_BYTES: u64 = 256 << 20;
/// Past [`UNPACKED_BYTES`], how many times its own size a file may unpack to.
pub const UNPACKED_RATIO: u64 = 200;
/// Bytes of a workbook's parts other than its sheets, unpacked. They are held in memory.
pub const WORKBOOK_TEXT_BYTES: u64 = 128 << 20;
/// Bytes from a pipe that are set aside, to be read twice or out of order.
pub const SPOOLED_BYTES: u64 = 4 << 30;
