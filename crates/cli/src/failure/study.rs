//! What to do on the command line about a study's errors.

use quintet_study::{DraftError, Error, PlanError, RowsError, Wait};

use super::{Cause, Failure};

impl Cause for PlanError {}

impl Cause for RowsError {
    fn hint(&self) -> Option<String> {
        match self {
            Self::Table(error) => error.hint(),
            Self::Mistakes(mistakes) => mistakes.table_error()?.hint(),
            _ => None,
        }
    }
}

impl Cause for DraftError {
    fn hint(&self) -> Option<String> {
        if let Self::Table(error) = self { error.hint() } else { None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let hint = match error {
            Error::Waiting(Wait::Terms) => {
                let hint =
                    "check --folder; one party starts a study there with `quintet study init`";
                return Self::from(Wait::Terms).with_hint(hint);
            }
            Error::Waiting(wait) => return wait.into(),
            Error::TableMissing(_) => "add `--table`",
            Error::WouldReplace(_) => "choose another --out, or add --force to replace it",
            _ => return Self::new(error),
        };
        Self::new(error).with_hint(hint)
    }
}
