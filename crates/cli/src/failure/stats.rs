//! What to do about the errors of the statistics job.

use quintet_stats::{
    CellProblem, Error, FileError, FitError, ReleaseError, Remedy, RowsError, RunError, SchemaError,
};

use super::Cause;

impl Cause for Error {
    fn hint(&self) -> Option<String> {
        match self {
            Self::Table(cause) => cause.hint(),
            Self::Rows(cause) => cause.hint(),
            Self::Schema(cause) => cause.hint(),
            Self::Fit(cause) => cause.hint(),
            Self::Run(cause) => cause.hint(),
            Self::Release(cause) => cause.hint(),
            Self::File(cause) => cause.hint(),
            _ => None,
        }
    }
}

impl Cause for RowsError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Cell(_, CellProblem::LevelLike { .. }) => {
                "`--join-spellings` makes them one; `--levels` of `stats` and `schema` keeps them apart"
            }
            Self::Cell(_, CellProblem::MissingOrLevel { .. }) => {
                "add `--missing NA`, or list it in `--levels` of `stats` and `schema`"
            }
            Self::Cell(_, CellProblem::TooManyDecimals { .. }) => {
                "`--round N` rounds the table; a change to the schema takes `quintet keygen` and new uploads"
            }
            Self::Cell(_, CellProblem::OutOfRange { .. }) => {
                "`--missing` takes codes such as -99; a change to the schema takes `quintet keygen` and new uploads"
            }
            Self::Cell(_, CellProblem::UnknownLevel { .. } | CellProblem::Missing) => {
                "keys hold their schema, so a change to it takes `quintet keygen` and new uploads"
            }
            Self::ColumnTooWide(_) => "`--round N` rounds every number to N decimals",
            Self::NoNumbers { .. } => {
                "`--separator` says what separates the cells, `--skip-rows N` skips units below the \
                 header, and `--columns` counts true and false"
            }
            Self::TooFewRows { .. } => return Some(ways_out(&[])),
            Self::SmallGroup { .. } => return Some(ways_out(&[Remedy::FewerLevels])),
            Self::Disclosure(found) => return Some(ways_out(found.remedies())),
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Cause for SchemaError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Differ { .. } => {
                "have the owners recode the column, or add `--allow-differences` to take the schemas as \
                 written; `--join-spellings` makes one level of those that differ in case or zeros"
            }
            Self::Conflict { .. } => {
                "have every owner give `quintet schema` the same `--columns` and `--by`"
            }
            Self::JobNotServed(_) => {
                "`quintet schema --jobs covariance,score` names the jobs; scores show row-level \
                 data, so no schema allows them unasked"
            }
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Cause for FitError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::NeedsCovariance => "run `quintet aggregate` again with `--covariance`",
            Self::IncompleteRows { .. } => {
                "leave those columns out with `--columns`, or make the schema with \
                 `--complete-rows`, and then new keys and uploads"
            }
            Self::Collinear { .. } => "`--columns` chooses the columns to fit on",
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Cause for RunError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::OutOfMemory { .. } => "`quintet inspect SCHEMA` gives the server's memory",
            Self::TooManyRows { .. } => "`quintet schema --max-rows N` sets the limit",
            Self::PartialLacksJob(_) => "give `--covariance` to every `aggregate`, or to none",
            Self::DuplicateUpload { .. } => {
                "an upload is named after its table's full path, and all pipes share one name, so \
                 owners with the same path, and sheets of one workbook, need `quintet encrypt --name`; `quintet inspect` shows \
                 which uploads a file holds"
            }
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Cause for ReleaseError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::AlreadyReleased { .. } | Self::CopiedUpload { .. } => {
                "`quintet inspect` shows each upload's identity"
            }
            Self::TooFewReleases { .. } => {
                "each holder makes its own with `quintet release`, the one who decrypts too"
            }
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Cause for FileError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::OtherKey { .. } => {
                "all files must come from one `keygen`; `quintet inspect` shows each file's key"
            }
            Self::WrongFile { expected: "a secret key", found, .. } if found == "a key share" => {
                "a share decrypts only with the holders' releases: give them to `--release`"
            }
            Self::WrongFile { expected: "a key share", found, .. } if found == "a secret key" => {
                "a single key needs no releases: run `quintet decrypt` without them"
            }
            Self::WrongFile { expected: "an upload", found, .. } if found.contains("partial") => {
                "give the uploads that went into it"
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
