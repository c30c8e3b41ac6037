//! What to do about the errors of the statistics job.

use quintet_stats::{CellProblem, Error, Remedy};

use super::Cause;

impl Cause for Error {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Table(fault) => return fault.hint(),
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
            Self::SchemasDiffer { .. } => {
                "have the owners recode the column, or add `--allow-differences` to take the schemas as \
                 written; `--join-spellings` makes one level of those that differ in case or zeros"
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
