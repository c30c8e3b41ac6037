//! The most that a design may ask for.

/// The greatest `min_cell`.
pub const MIN_CELL: u32 = 16;
/// The greatest `max_rows`.
pub const ROWS: u64 = 1_000_000_000_000;
/// Sites in a study.
pub const SITES: usize = 1000;
/// Variables, with the conditions.
pub const VARIABLES: usize = 1000;
/// Analyses in a study.
pub const ANALYSES: usize = 100;
/// Variables described, over all analyses.
pub const TABLES: usize = 400;
/// Levels of one variable.
pub const LEVELS: usize = 256;
/// Places after the point.
pub const DECIMALS: u32 = 18;
/// The size of a value or of a term's product, in units of its last decimal.
pub const MAGNITUDE: i64 = 1_000_000_000_000_000_000;
/// Bins of one variable, unless small bins are allowed.
pub const GUARDED_BINS: u64 = 32;
/// Bins of one variable, if small bins are allowed.
pub const BINS: u64 = 100_000;
/// Coefficients of one model.
pub const COEFFICIENTS: usize = 64;
/// Variables in one term.
pub const FACTORS: usize = 6;
/// Groups whose survival or means are compared.
pub const GROUPS: usize = 64;
/// Cells tested in one round.
pub const CELLS: usize = 1 << 16;
/// Totals opened in one round.
pub const TOTALS: usize = 1 << 20;
/// Sums that a site keeps for one analysis, over all its distinct times.
pub const TIMED_SUMS: u64 = 1 << 26;
/// Rounds of Newton's method.
pub const NEWTON_ROUNDS: usize = 12;
