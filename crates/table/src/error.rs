use std::{fmt, io};

use crate::limits;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Where a cell is. It prints with the name escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line on which its row starts, from 1.
    pub line: u64,
    /// Its column, from 1.
    pub column: usize,
    /// That column's name, shortened.
    pub name: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {} ({:?})", self.line, self.column, self.name)
    }
}

/// What is wrong with how a cell is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Problem {
    #[error(
        "{0:?} is not a number; correct it, declare it as a code for missing, skip the row if it \
         holds units or notes, or leave the column out"
    )]
    NotANumber(String),
    #[error(
        "{0:?} is a number with a sign or unit around it, as are most cells of this column; write \
         plain numbers, or leave the column out"
    )]
    Dressed(String),
    #[error(
        "{0:?} is ambiguous, since its mark may set off decimals or thousands; say which decimal \
         mark the table uses"
    )]
    Ambiguous(String),
    #[error(
        "{0:?} may be a number with a decimal comma, or a list; say which decimal mark the table uses, or leave the column out"
    )]
    NumberOrList(String),
    #[error("{0:?} has another decimal mark than a number on line {1}; use one mark throughout")]
    MixedMarks(String, u64),
    #[error(
        "{0:?} has another decimal mark than the numbers of {1:?}; say which decimal mark the \
         table uses, and leave out any column of lists or codes"
    )]
    ColumnsDisagree(String, String),
    #[error(
        "the number is past the limit of {} digits or {} decimals",
        limits::DIGITS,
        limits::DECIMALS
    )]
    TooManyDigits,
    #[error("this is not UTF-8 text; say which encoding the table has")]
    NotText,
}

/// Why a table was refused. Messages escape the user's text, and may shorten it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error("{0}: {1}")]
    Cell(Place, Problem),

    #[error(
        "line {line} has {found} cell(s), but the header on line {header_line} has {expected}; \
         give every row one cell per column, quote cells that hold the separator, and remove or \
         skip notes"
    )]
    #[non_exhaustive]
    RaggedRow { line: u64, found: usize, header_line: u64, expected: usize },

    #[error(
        "from line {line} on, each row has one more cell than the header; say whether the first \
         is the row's name, or give every row one cell per column"
    )]
    #[non_exhaustive]
    RowNames { line: u64 },

    #[error(
        "line {line} {}looks like a summary of other rows; remove or skip it, or say that it is data",
        label.as_ref().map_or(String::new(), |label| format!("is labelled {label:?} and "))
    )]
    #[non_exhaustive]
    SummaryRow { line: u64, label: Option<String> },

    #[error("line {line} starts with \"#\"; say whether such rows are comments or data")]
    #[non_exhaustive]
    CommentRow { line: u64 },

    #[error("line {line} looks like another row of the header; say how many rows below it to skip")]
    #[non_exhaustive]
    HeaderGoesOn { line: u64 },

    #[error(
        "line {line} looks like the header of another table; split the file, or say that it is data"
    )]
    #[non_exhaustive]
    SecondHeader { line: u64 },

    #[error(
        "line {line}: a quoted cell starts here and is not closed properly; close it, or say that \
         quotes are plain text"
    )]
    #[non_exhaustive]
    UnclosedQuote { line: u64 },

    #[error(
        "line {line}: a quoted cell starts here and takes in lines that look like rows; remove the \
         quote if it is a stray one or a ditto mark, or say what quotes do"
    )]
    #[non_exhaustive]
    QuotedRows { line: u64 },

    #[error("line {line} may hold one number or several; say what separates the cells")]
    #[non_exhaustive]
    DoubtfulSeparator { line: u64 },

    #[error("line {line} is longer than the limit of {} bytes", limits::ROW_BYTES)]
    #[non_exhaustive]
    RowTooLong { line: u64 },

    #[error("the table has {found} columns, past the limit of {}", limits::TABLE_COLUMNS)]
    #[non_exhaustive]
    TooWide { found: usize },

    #[error(
        "line {line} holds numbers where column names were expected; add a header, or give the \
         header's line if its names are numbers"
    )]
    #[non_exhaustive]
    NoHeader { line: u64 },

    #[error(
        "line {line} looks like the header, but line {above} above it may be a header or data \
         rather than a title; remove what does not belong, or give the header's line"
    )]
    #[non_exhaustive]
    DoubtfulHeader { line: u64, above: u64 },

    #[error("there is no header on line {line}: the table, or its first MiB, ends before that")]
    #[non_exhaustive]
    HeaderPastEnd { line: u64 },

    #[error("line {line} is not UTF-8 text; say which encoding the table has")]
    #[non_exhaustive]
    NotText { line: u64 },

    #[error("the table has no rows of data")]
    NoRows,

    #[error("no column is named {name:?}; the header on line {header_line} has {header}")]
    #[non_exhaustive]
    MissingColumn { name: String, header_line: u64, header: String },

    #[error("columns {first} and {second} are both named {name:?}; rename one")]
    #[non_exhaustive]
    DuplicateColumn { name: String, first: usize, second: usize },

    #[error("the sheets {sheets} each hold a table; name one")]
    #[non_exhaustive]
    SeveralSheets { sheets: String },

    #[error("no sheet is named {name:?}; {found}")]
    #[non_exhaustive]
    MissingSheet { name: String, found: String },

    #[error("this cannot be read as {format}: {reason}")]
    #[non_exhaustive]
    Unreadable { format: &'static str, reason: String },

    #[error(
        "the file unpacks past the limit, which is {} MiB or {} times its size; unpack it or save \
         it as CSV first",
        limits::UNPACKED_BYTES >> 20,
        limits::UNPACKED_RATIO
    )]
    UnpacksTooFar,

    #[error(
        "the workbook's text and styles unpack past the limit of {} MiB; save the sheet as CSV",
        limits::WORKBOOK_TEXT_BYTES >> 20
    )]
    WorkbookTooLarge,

    #[error("the input is past the limit of {} GiB for a pipe; save it first", limits::SPOOLED_BYTES >> 30)]
    PipeTooLong,

    #[error(
        "the rows of a table that is read in parts have no lines, so none can be skipped; filter them out first"
    )]
    SkipsInPart,

    #[error("cancelled")]
    Cancelled,

    #[error(transparent)]
    Io(io::Error),
}

impl Error {
    pub(crate) fn unreadable(format: &'static str, reason: impl fmt::Display) -> Self {
        let reason = reason.to_string().chars().take(200).collect::<String>();
        let spell = |c: char| if c == '"' { c.to_string() } else { c.escape_debug().collect() };
        Self::Unreadable { format, reason: reason.chars().map(spell).collect() }
    }
}

/// A decompressor can report our errors only inside those of `Read`.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}
