//! Why a command stopped: the file, the cause and what to change.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use quintet_stats::{CellProblem, Error, Remedy};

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

impl Cause for Error {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Cell { problem: CellProblem::Ambiguous { .. }, .. } => {
                "add `--decimal-mark point` or `--decimal-mark comma`"
            }
            Self::Cell { problem: CellProblem::NotANumber { .. }, .. } => {
                "`stats` and `schema` take the columns to use in `--columns`; if this line is \
                 the header, give it in `--header-line`"
            }
            Self::Cell {
                problem:
                    CellProblem::OutOfRange { .. }
                    | CellProblem::TooManyDecimals { .. }
                    | CellProblem::UnknownLevel { .. }
                    | CellProblem::Missing,
                ..
            } => {
                "the keys hold the schema, so a change to it takes `quintet keygen` and new uploads"
            }
            Self::NoHeader { .. } | Self::DoubtfulHeader { .. } => {
                "`--header-line N` gives the header's line"
            }
            Self::NoNumbers { .. } => {
                "separate cells by commas, semicolons or tabs, and write numbers without units"
            }
            Self::SchemasConflict { .. } => {
                "have every owner give `quintet schema` the same `--columns` and `--by`"
            }
            Self::TooFewRows { .. } => return Some(ways_out(&[])),
            Self::SmallGroup { .. } => return Some(ways_out(&[Remedy::FewerLevels])),
            Self::Disclosure(found) => return Some(ways_out(found.remedies())),
            Self::JobNotServed(_) => {
                "`quintet schema --jobs covariance,score` names the jobs; scores show row-level \
                 data, so no schema allows them unasked"
            }
            Self::OutOfMemory { .. } => "`quintet inspect SCHEMA` gives the server's memory",
            Self::FitNeedsCovariance => "run `quintet aggregate` again with `--covariance`",
            Self::IncompleteRows { .. } => {
                "leave those columns out with `--columns`, or make the schema with \
                 `--complete-rows`, and then new keys and uploads"
            }
            Self::Collinear { .. } => "`--columns` chooses the columns to fit on",
            Self::TooManyRows { .. } => "`quintet schema --max-rows N` sets the limit",
            Self::PartialLacksJob(_) => "give `--covariance` to every `aggregate`, or to none",
            Self::DuplicateUpload { .. } => {
                "an upload is named after its table's full path, and all pipes share one name, so \
                 owners with the same path need `quintet encrypt --name`; `quintet inspect` shows \
                 which uploads a file holds"
            }
            Self::OtherKey { .. } => {
                "all files must come from one `keygen`; `quintet inspect` shows each file's key"
            }
            Self::Damaged(_) => "fetch the file again, or have it made again",
            _ => return None,
        };
        Some(hint.into())
    }
}

/// The options of `quintet schema` that let a table pass `min_rows`.
fn ways_out(remedies: &[Remedy]) -> String {
    let option = |remedy: &Remedy| match remedy {
        Remedy::LeaveOut => Some("fewer `--columns`, or "),
        Remedy::CompleteRows => Some("`--complete-rows`, or "),
        Remedy::NoCovariance => Some("`--jobs variance`, or "),
        Remedy::FewerLevels => Some("a coarser `--by` or none, or "),
        _ => None,
    };
    let options: String = remedies.iter().filter_map(option).collect();
    format!("make the schema, and so the keys, with {options}`--min-rows 1` to turn this check off")
}

pub(crate) trait About<T> {
    /// Blames any error on the file at `path`.
    fn about(self, path: &Path) -> Result<T>;
}

impl<T, E: Cause> About<T> for std::result::Result<T, E> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Failure { hint: cause.hint(), ..Failure::at(path, &cause) })
    }
}
