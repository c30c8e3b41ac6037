use std::fmt;

use crate::{Decimal, limits};

/// Why a cell does not fit the schema. Its text is quoted only where the spelling is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum CellProblem {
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
    /// A spelling that may be another level's, or one of its own.
    #[non_exhaustive]
    LevelLike { text: String, level: String },
    /// `NA` among codes of two letters.
    #[non_exhaustive]
    MissingOrLevel { text: String },
}

impl fmt::Display for CellProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
            Self::NotALevel => {
                write!(f, "a group's level has at most {} bytes", limits::NAME_BYTES)
            }
            Self::LevelLike { text, level } => write!(
                f,
                "{text:?} may be the level {level:?} or another; list both as levels, or say that \
                 such spellings are one"
            ),
            Self::MissingOrLevel { text } => write!(
                f,
                "{text:?} may be missing, or a code like the other levels; list it as a level, or \
                 declare it as a code for missing"
            ),
            Self::Missing => {
                f.write_str("the cell is missing, but the schema has `missing = false` here")
            }
        }
    }
}
