//! Why a command stopped: the file, the cause and what to change.

mod exchange;
mod stats;
mod study;
mod table;

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use quintet_folder::Wait;

use crate::terminal::shown;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    hint: Option<String>,
    /// Set where nothing is wrong, and others must act first.
    wait: Option<Wait>,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), hint: None, wait: None }
    }

    /// For an error that no one file is to blame for.
    pub(crate) fn from_cause(cause: impl Cause) -> Self {
        Self { hint: cause.hint(), ..Self::new(cause) }
    }

    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", shown(path)))
    }

    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn is_wait(&self) -> bool {
        self.wait.is_some()
    }

    /// Whether a file that arrives in the folder could end the wait.
    pub(crate) fn awaits_files(&self) -> bool {
        self.wait.as_ref().is_some_and(Wait::is_for_files)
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
