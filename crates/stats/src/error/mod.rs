mod cell;

use bv_rlwe::Id;
use quintet_table::Place;

pub use cell::CellProblem;
pub(crate) use quintet_table::quoting::{excerpt, list_some};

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
    /// The table is malformed, or allows two readings.
    #[error(transparent)]
    Table(#[from] quintet_table::Error),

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

    /// A schema is malformed, or asks for more than the [`limits`].
    #[error("invalid schema: {0}")]
    Schema(String),

    /// Schemas cannot be merged.
    #[error("the schemas conflict: {}", conflicts.join("; "))]
    #[non_exhaustive]
    SchemasConflict { conflicts: Vec<String> },

    /// Schemas differ as they would if their owners coded a column differently.
    #[error("the owners may code a column differently: {}", doubts.join("; "))]
    #[non_exhaustive]
    SchemasDiffer { doubts: Vec<String> },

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
