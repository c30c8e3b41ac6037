//! The largest plans that are accepted.

use std::ops::RangeInclusive;

pub use quintet_analysis::limits::{ANALYSES, DECIMALS, LEVELS, MAGNITUDE, MIN_CELL, ROWS};

/// Bytes in a plan.
pub const PLAN_BYTES: usize = 256 << 10;
/// Bytes in a title, or in the name of a variable, level, site or analysis.
pub const NAME_BYTES: usize = 256;
/// Variables that a plan declares.
pub const VARIABLES: usize = 256;
/// Aliases in one `aliases`.
pub const ALIASES: usize = 1024;
/// Spellings in `missing`.
pub const MISSING_CODES: usize = 64;
/// Sites that have settings of their own.
pub const SITES: usize = 64;
/// Terms in a formula.
pub const TERMS: usize = 64;
/// Names, values and signs in an expression.
pub const TOKENS: usize = 1024;
/// Parentheses, calls and `CASE`s within each other, in an expression or a formula.
pub const NESTING: usize = 16;
/// Operations that follow from each other in an expression, as the additions of a sum do.
pub const CHAIN: usize = 128;
/// The years of dates. Any other is more likely a slip, or a code for missing.
pub const YEARS: RangeInclusive<i16> = 1800..=2200;
