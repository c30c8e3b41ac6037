use quintet_table::Place;

use super::cell::CellProblem;
use super::disclosure::Disclosure;
use crate::limits;

/// Why the rows of a table that could be read do not suit a schema.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum RowsError {
    /// A cell does not fit the schema.
    #[error("{0}: {1}")]
    Cell(Place, CellProblem),

    /// A column's largest value and its last decimal are too far apart.
    #[error("{0}")]
    ColumnTooWide(String),

    /// There is nothing to compute on.
    #[error("no column holds numbers; skipped: {skipped}")]
    #[non_exhaustive]
    NoNumbers { skipped: String },

    /// The groups' column is past [`limits::LEVELS`].
    #[error("{name:?} has more than {} levels; group by a column with fewer", limits::LEVELS)]
    #[non_exhaustive]
    TooManyLevels { name: String },

    /// The schema asks for complete rows, and the table has none.
    #[error("all {dropped_rows} row(s) lack a cell, and only complete rows are used")]
    #[non_exhaustive]
    NoCompleteRows { dropped_rows: u64 },

    /// A row lies too far down for its score to carry its line.
    #[error(
        "line {line} is past the limit of {limit} lines; remove blank rows, or split the table"
    )]
    #[non_exhaustive]
    TooManyLines { line: u64, limit: u64 },

    /// The table is too small to hide its rows in totals.
    #[error(
        "the table has {rows} row(s){}, but the schema's `min_rows` is {least}; {}, or lower `min_rows`",
        if *dropped_rows > 0 { format!(" after {dropped_rows} were dropped") } else { String::new() },
        if most < least {
            format!("no table can pass while `max_rows` is {most}, so raise that")
        } else {
            "add rows".into()
        }
    )]
    #[non_exhaustive]
    TooFewRows { rows: u64, dropped_rows: u64, least: u64, most: u64 },

    /// A group is too small to hide its rows in totals.
    #[error(
        "the group {} has {rows} row(s), but the schema's `min_rows` is {least}; remove those \
         rows, agree on fewer levels of {column:?}, or lower `min_rows`",
        level.as_ref().map_or("with no level".into(), |level| format!("{level:?}"))
    )]
    #[non_exhaustive]
    SmallGroup { column: String, level: Option<String>, rows: u64, least: u64 },

    /// The table's totals would give a few of its rows away.
    #[error("{0}")]
    Disclosure(Box<Disclosure>),
}
