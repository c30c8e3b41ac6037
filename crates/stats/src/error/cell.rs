use std::fmt;

use crate::{Decimal, limits};

/// What is wrong with a cell. Its text is quoted only where the spelling is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum CellProblem {
    /// A word in a numeric column.
    #[non_exhaustive]
    NotANumber { text: String },
    /// A mark that may set off decimals or thousands, as in `1,234`.
    #[non_exhaustive]
    Ambiguous { text: String },
    /// A decimal point in a column of decimal commas, or the reverse.
    #[non_exhaustive]
    MixedMarks { text: String, other_line: u64 },
    /// More than [`limits::DIGITS`] digits.
    TooManyDigits,
    /// More decimals than the schema declares.
    #[non_exhaustive]
    TooManyDecimals { decimals: u32 },
    /// A value outside the schema's range.
    #[non_exhaustive]
    OutOfRange { min: Decimal, max: Decimal },
    /// A missing cell in a column that allows none.
    Missing,
    /// A level that the schema does not list.
    #[non_exhaustive]
    UnknownLevel { text: String, levels: String },
    /// A cell that cannot name a group.
    NotALevel,
    /// A level that is not UTF-8.
    NotText,
}

impl fmt::Display for CellProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber { text } => write!(
                f,
                "{text:?} is not a number; correct it, write NA if it is missing, remove the row \
                 if it holds units or notes, or leave the column out"
            ),
            Self::Ambiguous { text } => write!(
                f,
                "{text:?} is ambiguous, since its mark may set off decimals or thousands; say \
                 which decimal mark the table uses"
            ),
            Self::MixedMarks { text, other_line } => write!(
                f,
                "{text:?} has another decimal mark than a number on line {other_line}; use one \
                 mark throughout"
            ),
            Self::TooManyDigits => write!(
                f,
                "the number is past the limit of {} digits or {} decimals",
                limits::DIGITS,
                limits::DECIMALS
            ),
            Self::TooManyDecimals { decimals } => write!(
                f,
                "the number has more than the schema's {decimals} decimal(s); round it, or raise \
                 `decimals`"
            ),
            Self::OutOfRange { min, max } => write!(
                f,
                "the number is outside the schema's range, {min} to {max}; correct it, or widen \
                 `min` and `max`"
            ),
            Self::UnknownLevel { text, levels } => write!(
                f,
                "{text:?} is not one of the schema's levels, which are {levels}; correct it, or \
                 add it to `levels`"
            ),
            Self::NotALevel => write!(
                f,
                "a group's level must be a whole number, or text of at most {} bytes",
                limits::NAME_BYTES
            ),
            Self::NotText => f.write_str("this is not UTF-8 text; save the table as CSV in UTF-8"),
            Self::Missing => {
                f.write_str("the cell is missing, but the schema has `missing = false` here")
            }
        }
    }
}
