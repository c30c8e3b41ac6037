//! What is told of a table once it has been read.

use std::fmt;

use quintet_table::quoting::excerpt;
use quintet_table::{Kind, Reader, Spot};

use crate::Warning;

/// What was read from a table, and what was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSummary {
    pub(crate) rows: u64,
    pub(crate) dropped_rows: u64,
    header_line: u64,
    skipped: Vec<Skipped>,
    pub(crate) warnings: Vec<Warning>,
}

impl TableSummary {
    /// The columns that are not `used` were either not in a list, or judged by what they hold.
    pub(crate) fn new(reader: &Reader, used: &[usize], is_listed: bool) -> Self {
        let header = reader.header();
        let skip = |(position, name): (usize, &String)| {
            let census = reader.census(position);
            let reason = match census.kind() {
                Kind::Empty if name.is_empty() => return None,
                _ if !header.is_named(position) => SkipReason::Unnamed,
                _ if is_listed => SkipReason::NotListed,
                Kind::Empty => SkipReason::Empty,
                Kind::Booleans => SkipReason::Booleans,
                Kind::Dates => SkipReason::Dates,
                _ => SkipReason::Text,
            };
            let has_digit = |word: &Spot| word.text.contains(|c: char| c.is_ascii_digit());
            let word = census.first_word().filter(|word| census.numbers() > 0 || has_digit(word));
            let example = word.map(|word| (census.numbers(), word.clone()));
            Some(Skipped { position, name: name.clone(), reason, example })
        };
        let unused = header.names().iter().enumerate().filter(|(at, _)| !used.contains(at));
        let (rows, skipped) = (reader.rows(), unused.filter_map(skip).collect());
        Self { rows, dropped_rows: 0, header_line: header.line(), skipped, warnings: Vec::new() }
    }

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
    /// It holds true and false, which count as 1 and 0 only where the column is listed.
    Booleans,
    /// It holds dates.
    Dates,
    /// Every cell is missing.
    Empty,
    /// The header gives it no name, or one that a program made up for a row index.
    Unnamed,
    /// The schema, or the list of columns, leaves it out.
    NotListed,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = excerpt(self.name.as_bytes());
        match self.reason {
            SkipReason::Text => match &self.example {
                Some((0, Spot { line, text, .. })) => {
                    write!(f, "{name:?} (text, such as {text:?} on line {line})")
                }
                Some((numbers, Spot { line, text, .. })) => write!(
                    f,
                    "{name:?} (mostly text, such as {text:?} on line {line}, with {numbers} number(s))"
                ),
                None => write!(f, "{name:?} (text)"),
            },
            SkipReason::Booleans => write!(f, "{name:?} (true or false; list it to count it)"),
            SkipReason::Dates => write!(f, "{name:?} (dates)"),
            SkipReason::Empty => write!(f, "{name:?} (no values)"),
            SkipReason::Unnamed => write!(f, "column {} (no name)", self.position + 1),
            SkipReason::NotListed => write!(f, "{name:?} (not listed)"),
        }
    }
}
