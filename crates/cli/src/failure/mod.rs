//! Why a command stopped: the file, the cause and what to change.

mod stats;
mod table;

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::terminal::shown;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    hint: Option<String>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), hint: None }
    }

    /// For an error that no one file is to blame for.
    pub(crate) fn from_cause(cause: impl Cause) -> Self {
        Self { hint: cause.hint(), ..Self::new(cause) }
    }

    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", shown(path)))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n hint: {hint}"))
    }
}

/// A library's error, which knows neither files nor options.
pub(crate) trait Cause: Display {
    /// What to do about it on the command line, where its message leaves that open.
    fn hint(&self) -> Option<String> {
        None
    }
}

impl Cause for io::Error {}

impl Cause for quintet_traits::Error {}

impl Cause for quintet_circuit::Error {}

pub(crate) trait About<T> {
    /// Blames any error on the file at `path`.
    fn about(self, path: &Path) -> Result<T>;
}

impl<T, E: Cause> About<T> for std::result::Result<T, E> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Failure { hint: cause.hint(), ..Failure::at(path, &cause) })
    }
}
