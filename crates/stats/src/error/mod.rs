//! One type of error for each job, and one that holds any of them.

mod cell;
mod disclosure;
mod file;
mod fit;
mod release;
mod rows;
mod run;
mod schema;

pub use cell::CellProblem;
pub use disclosure::{Disclosure, Remedy};
pub use file::FileError;
pub use fit::FitError;
pub use release::ReleaseError;
pub use rows::RowsError;
pub use run::RunError;
pub use schema::SchemaError;

/// The result of a step that can fail in several ways.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a step stopped. Messages escape the user's text.
///
/// Fields of text are for people to read: they may be shortened, and their wording may change.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A table is malformed, or allows two readings.
    #[error(transparent)]
    Table(#[from] quintet_table::Error),

    /// A table's rows do not suit the schema.
    #[error(transparent)]
    Rows(#[from] RowsError),

    /// A schema or a model is at fault.
    #[error(transparent)]
    Schema(#[from] SchemaError),

    /// A fit does not follow from the totals.
    #[error(transparent)]
    Fit(#[from] FitError),

    /// Rows or uploads cannot be added up.
    #[error(transparent)]
    Run(#[from] RunError),

    /// A holder will not release a result, or releases do not open one.
    #[error(transparent)]
    Release(#[from] ReleaseError),

    /// A stored file is at fault.
    #[error(transparent)]
    File(#[from] FileError),

    /// The encryption scheme, or the file envelope, refused something.
    #[error(transparent)]
    Scheme(Box<bv_rlwe::Error>),

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),

    /// The caller asked for the step to [stop](crate::Cancellation).
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) const fn damaged(reason: &'static str) -> Self {
        Self::File(FileError::Damaged(reason))
    }

    pub(crate) fn schema(reason: String) -> Self {
        SchemaError::Invalid(reason).into()
    }

    pub(crate) fn model(reason: String) -> Self {
        SchemaError::Model(reason).into()
    }
}

impl From<bv_rlwe::Error> for Error {
    fn from(error: bv_rlwe::Error) -> Self {
        match error {
            bv_rlwe::Error::Damaged(reason) => Self::damaged(reason),
            bv_rlwe::Error::Io(error) => Self::Io(error),
            other => Self::Scheme(Box::new(other)),
        }
    }
}
