mod cell;
mod quoting;

use bv_rlwe::Id;

pub use cell::CellProblem;
pub(crate) use quoting::{excerpt, list_some};

use crate::{Disclosure, Job, Security, limits};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a table, a schema or a stored file was refused. Messages escape the user's text.
///
/// Fields of text are for people to read: they may be shortened, and their wording may change.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum Error {
    /// A cell cannot be used. Lines and columns count from 1.
    #[error("line {line}, column {column} ({name:?}): {problem}")]
    #[non_exhaustive]
    Cell { line: u64, column: usize, name: String, problem: CellProblem },

    /// A row does not line up with the header.
    #[error(
        "line {line} has {found} cell(s), but the header on line {header_line} has {expected}; \
         give every row one cell per column, quote cells that hold the separator (with no space \
         before the quote), and remove notes below the table"
    )]
    #[non_exhaustive]
    RaggedRow { line: u64, found: usize, header_line: u64, expected: usize },

    /// The last row seems to add up the others.
    #[error(
        "line {line} is labelled {label:?} and looks like a summary of the rows above; remove it, \
         or change the label if it is data"
    )]
    #[non_exhaustive]
    SummaryRow { line: u64, label: String },

    /// A quoted cell runs on into other rows.
    #[error(
        "line {line}: a quoted cell starts here and is not closed properly; close it, or remove \
         the quote if it is a stray one or a ditto mark"
    )]
    #[non_exhaustive]
    UnclosedQuote { line: u64 },

    /// A row is past [`limits::ROW_BYTES`].
    #[error("line {line} is longer than the limit of {} bytes", limits::ROW_BYTES)]
    #[non_exhaustive]
    RowTooLong { line: u64 },

    /// The header is past [`limits::TABLE_COLUMNS`].
    #[error("the table has {found} columns, past the limit of {}", limits::TABLE_COLUMNS)]
    #[non_exhaustive]
    TableTooWide { found: usize },

    /// The table starts with data.
    #[error(
        "line {line} holds numbers where column names were expected; add a header, or give the \
         header's line if its names are numbers"
    )]
    #[non_exhaustive]
    NoHeader { line: u64 },

    /// What lies above the likely header does not look like a title.
    #[error(
        "line {line} looks like the header, but line {above} above it may be a header or data \
         rather than a title; remove what does not belong, or give the header's line"
    )]
    #[non_exhaustive]
    DoubtfulHeader { line: u64, above: u64 },

    /// The line that was given for the header is past the end, or too far down.
    #[error("there is no header on line {line}: the table, or its first MiB, ends before that")]
    #[non_exhaustive]
    HeaderPastEnd { line: u64 },

    /// The header cannot be read as text.
    #[error("line {line} is not UTF-8 text; save the table as CSV in UTF-8")]
    #[non_exhaustive]
    NotText { line: u64 },

    /// The table is empty, or a header alone.
    #[error("the table has no rows of data")]
    NoRows,

    /// There is nothing to compute on.
    #[error("no column holds numbers; skipped: {skipped}")]
    #[non_exhaustive]
    NoNumbers { skipped: String },

    /// A column that was asked for is not in the table.
    #[error("no column is named {name:?}; the header on line {header_line} has {header}")]
    #[non_exhaustive]
    MissingColumn { name: String, header_line: u64, header: String },

    /// A name fits two of the table's columns.
    #[error("columns {first} and {second} are both named {name:?}; rename one")]
    #[non_exhaustive]
    DuplicateColumn { name: String, first: usize, second: usize },

    /// A schema is malformed, or asks for more than the [`limits`].
    #[error("invalid schema: {0}")]
    Schema(String),

    /// Schemas cannot be merged.
    #[error("the schemas conflict: {}", conflicts.join("; "))]
    #[non_exhaustive]
    SchemasConflict { conflicts: Vec<String> },

    /// The groups' column is past [`limits::LEVELS`].
    #[error("{name:?} has more than {} levels; group by a column with fewer", limits::LEVELS)]
    #[non_exhaustive]
    TooManyLevels { name: String },

    /// The schema asks for complete rows, and the table has none.
    #[error("all {dropped_rows} row(s) lack a cell, and only complete rows are used")]
    #[non_exhaustive]
    NoCompleteRows { dropped_rows: u64 },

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

    /// A row lies too far down for its score to carry its line.
    #[error(
        "line {line} is past the limit of {limit} lines; remove blank rows, or split the table"
    )]
    #[non_exhaustive]
    TooManyLines { line: u64, limit: u64 },

    /// A model is malformed, or does not fit the schema.
    #[error("invalid model: {0}")]
    Model(String),

    /// The column to fit has no totals.
    #[error("cannot fit {name:?}: there is no such column; the columns are {columns}")]
    #[non_exhaustive]
    UnknownResponse { name: String, columns: String },

    /// A column to fit on has no totals.
    #[error("cannot fit on {name:?}: there is no such column; the columns are {columns}")]
    #[non_exhaustive]
    UnknownPredictor { name: String, columns: String },

    /// A fit was asked of totals that lack the pairs' products.
    #[error("a fit needs the totals for covariance, and this result was made without them")]
    FitNeedsCovariance,

    /// Each pair's totals cover other rows, so that no fit follows from them.
    #[error("a fit needs complete rows, but cells are missing in {columns}")]
    #[non_exhaustive]
    IncompleteRows { columns: String },

    /// There are fewer rows than unknowns.
    #[error("a fit of {coefficients} coefficient(s) needs as many rows, but there are {rows}")]
    #[non_exhaustive]
    TooFewRowsToFit { rows: u64, coefficients: usize },

    /// The coefficients of a fit are not unique, or hang on how the cells were rounded.
    #[error("columns are collinear: {relations}; leave out one column of each relation")]
    #[non_exhaustive]
    Collinear { relations: String },

    /// The keys were not made for this job.
    #[error("the schema does not list the job \"{0}\"; add it to `jobs` and make new keys")]
    JobNotServed(Job),

    /// A partial result lacks totals that the aggregation needs.
    #[error(
        "this partial result was made without {0}; make it again with {0}, or merge without it"
    )]
    PartialLacksJob(Job),

    /// The totals might wrap around.
    #[error(
        "too many rows: there are at least {rows}, but the schema and its keys allow {limit}; \
         raise `max_rows` and make new keys"
    )]
    #[non_exhaustive]
    TooManyRows { rows: u64, limit: u64 },

    /// The noise might outgrow the parameters.
    #[error(
        "too many uploads: the schema and its keys allow {limit}; raise `max_uploads` and make \
         new keys"
    )]
    #[non_exhaustive]
    TooManyUploads { limit: u64 },

    /// An owner's rows would count twice.
    #[error(
        "upload {upload} was given twice, on its own or inside a partial result; uploads of one name \
         count as the same: if a table was corrected and encrypted again, give only its newest \
         upload, and if two owners used one name, have one encrypt again under another"
    )]
    #[non_exhaustive]
    DuplicateUpload { upload: Id },

    /// An aggregation was finished before any file was added.
    #[error("there is nothing to aggregate; add at least one upload")]
    NoUploads,

    /// A file belongs to another set of keys.
    #[error("the file was made under another key: {found}, not {expected}")]
    #[non_exhaustive]
    OtherKey { expected: Id, found: Id },

    /// A stored key's parameters are weaker than any that are planned.
    #[error(
        "its parameters are rated at {security}, but statistics need 128 bits; no key is made that \
         weak, so this one was altered: use nothing made with it, and get the key from the analyst"
    )]
    #[non_exhaustive]
    Insecure { security: Security },

    /// The system will not give the memory that the totals take.
    #[error(
        "the totals need at least {} MB of memory, which the system will not give; allow more, use \
         fewer columns or groups, ask for complete rows, or do without covariance",
        bytes.div_ceil(1_000_000)
    )]
    #[non_exhaustive]
    OutOfMemory { bytes: u64 },

    /// A file is sound, but is not the kind that this step takes.
    #[error("expected {expected}, but this is {found}")]
    #[non_exhaustive]
    WrongFile { expected: &'static str, found: String },

    /// A stored file is cut short, altered or inconsistent.
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),

    /// The encryption scheme, or the file envelope, refused something.
    #[error(transparent)]
    Scheme(Box<bv_rlwe::Error>),

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl From<bv_rlwe::Error> for Error {
    fn from(error: bv_rlwe::Error) -> Self {
        match error {
            bv_rlwe::Error::Damaged(reason) => Self::Damaged(reason),
            bv_rlwe::Error::Io(error) => Self::Io(error),
            other => Self::Scheme(Box::new(other)),
        }
    }
}
