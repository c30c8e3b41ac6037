use std::path::PathBuf;

use quintet_folder::{Fault, Wait};

/// What the steps of making keys return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the keys are not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing is wrong, but the next step cannot be done yet.
    #[error(transparent)]
    Waiting(Wait),
    /// The folder or the party's state is at fault. This never holds a wait.
    #[error(transparent)]
    Folder(quintet_folder::Error),
    /// A message has its sender's signature, but is not what the protocol asks for.
    #[error(
        "{}: its sender signed it, but {fault}; check that all run one release of Quintet, and start \
         again in a new folder",
        path.display()
    )]
    FalseMessage {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// The lanes do not allow the keys.
    #[error(transparent)]
    Scheme(#[from] bv_rlwe::Error),
}

impl From<quintet_folder::Error> for Error {
    fn from(error: quintet_folder::Error) -> Self {
        match error {
            quintet_folder::Error::Waiting(wait) => Self::Waiting(wait),
            other => Self::Folder(other),
        }
    }
}

pub(crate) fn blame<F: Into<Fault>>(path: PathBuf) -> impl FnOnce(F) -> Error {
    |fault| Error::FalseMessage { path, fault: fault.into() }
}
