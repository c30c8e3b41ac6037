//! Why a table does not fit a plan.

use std::fmt;

/// Why a site's table was refused. Messages escape the user's text, and quote a cell only where its
/// spelling is at fault. They are for that site alone.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RowsError {
    /// The file cannot be read, or allows two readings.
    #[error(transparent)]
    Table(#[from] quintet_table::Error),

    /// Columns or cells do not fit the plan.
    #[error("{0}")]
    Mistakes(Box<Mistakes>),

    /// The table alone has more rows than the plan's `max_rows`, which this holds.
    #[error("the table has more rows than the plan's `max_rows`, which is {0}; raise that")]
    TooManyRows(u64),

    /// Every row lacks some variable. This holds the name of the one that most rows lack.
    #[error(
        "no row has every variable, and most often {0:?} is missing; leave that out of the plan, or \
         `complete_rows`"
    )]
    NoCompleteRows(String),

    /// One partition of a cluster's table was refused. Its lines count from the partition's start.
    #[error("partition {partition}: {message}")]
    InPartition {
        /// The first that was.
        partition: u64,
        /// Why.
        message: String,
    },
}

/// The first few mistakes in each variable. It prints each on a line of its own.
#[derive(Debug)]
pub struct Mistakes {
    pub(crate) messages: Vec<String>,
    pub(super) table: Option<quintet_table::Error>,
}

impl Mistakes {
    /// What is wrong with the file as a table, besides. It is printed last.
    pub fn table_error(&self) -> Option<&quintet_table::Error> {
        self.table.as_ref()
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))?;
        self.table.as_ref().map_or(Ok(()), |error| write!(f, "\n{error}"))
    }
}
