//! Reads delimited text in parallel, in memory that does not grow with the table.

mod blocks;
mod cell;
mod census;
mod header;
mod layout;
pub(crate) mod number;
mod reader;
mod rows;
mod sample;
mod scaled;
mod scan;
mod split;
mod summary_row;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;

use census::Spot;

use crate::Warning;

pub(crate) use cell::{Cell, Form};
pub(crate) use census::Census;
pub(crate) use reader::Reader;
pub(crate) use rows::{Batch, Rows};
pub(crate) use scaled::MISSING;
pub(crate) use scan::{Row, Sink};

/// A table as text, ready to be read once.
///
/// The separator, the header and the decimal mark are worked out from the text. Where it allows
/// two readings, reading stops with an error, and the methods here settle the matter.
#[derive(Debug)]
pub struct Table<R> {
    reader: R,
    decimal_mark: Option<DecimalMark>,
    header_line: Option<u64>,
}

impl<R: Read> Table<R> {
    /// The table in `reader`, which needs no buffering.
    pub fn new(reader: R) -> Self {
        Self { reader, decimal_mark: None, header_line: None }
    }

    /// Declares the decimal mark. The other mark may then set off thousands.
    #[must_use]
    pub fn decimal_mark(self, mark: DecimalMark) -> Self {
        Self { decimal_mark: Some(mark), ..self }
    }

    /// Declares which line, counting from 1, holds the column names.
    #[must_use]
    pub fn header_line(self, line: u64) -> Self {
        Self { header_line: Some(line), ..self }
    }
}

/// What stands between a number's whole part and its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

impl DecimalMark {
    fn byte(self) -> u8 {
        match self {
            Self::Point => b'.',
            Self::Comma => b',',
        }
    }
}

/// What was read from a table, and what was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSummary {
    rows: u64,
    dropped_rows: u64,
    header_line: u64,
    skipped: Vec<Skipped>,
    warnings: Vec<Warning>,
}

impl TableSummary {
    /// The rows of data. Blank rows and dropped rows do not count.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The rows that lacked a cell, under a schema that asks for complete rows.
    pub fn dropped_rows(&self) -> u64 {
        self.dropped_rows
    }

    /// The line that holds the column names. Anything above it was taken for a title.
    pub fn header_line(&self) -> u64 {
        self.header_line
    }

    /// The columns that were not used, in the table's order.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// What its owner should check.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A column that was not used. It prints as its name, escaped, and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    position: usize,
    name: String,
    reason: SkipReason,
    /// For text that may be meant as numbers: how many it has, and its first word.
    example: Option<(u64, Spot)>,
}

impl Skipped {
    /// The name in the header, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why it was not used.
    pub fn reason(&self) -> SkipReason {
        self.reason
    }
}

/// Why a column was not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkipReason {
    /// It holds more words than numbers.
    Text,
    /// Every cell is missing.
    Empty,
    /// The header gives it no name.
    Unnamed,
    /// The schema, or the list of columns, leaves it out.
    NotListed,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = crate::error::excerpt(self.name.as_bytes());
        match self.reason {
            SkipReason::Text => match &self.example {
                Some((0, Spot { line, text })) => {
                    write!(f, "{name:?} (text, such as {text:?} on line {line})")
                }
                Some((numbers, Spot { line, text })) => write!(
                    f,
                    "{name:?} (mostly text, such as {text:?} on line {line}, with {numbers} number(s))"
                ),
                None => write!(f, "{name:?} (text)"),
            },
            SkipReason::Empty => write!(f, "{name:?} (no values)"),
            SkipReason::Unnamed => write!(f, "column {} (no name)", self.position + 1),
            SkipReason::NotListed => write!(f, "{name:?} (not listed)"),
        }
    }
}
