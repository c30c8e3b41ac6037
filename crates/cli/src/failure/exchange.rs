//! Errors and waits in a shared folder. Their messages name their own files.

use quintet_folder::{Error, Wait};

use super::Failure;

impl From<Wait> for Failure {
    fn from(wait: Wait) -> Self {
        let hint = match wait {
            Wait::Approval(_) => {
                "compare it with every other party by another route, such as a call, and then run \
                 this again with `--approve FINGERPRINT`"
            }
            _ => "run this again later, or add `--wait`",
        };
        Self { message: wait.to_string(), hint: Some(hint.into()), wait: Some(wait) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Waiting(wait) => wait.into(),
            error => Self::new(error),
        }
    }
}

impl From<quintet_holders::Error> for Failure {
    fn from(error: quintet_holders::Error) -> Self {
        match error {
            quintet_holders::Error::Waiting(wait) => wait.into(),
            error => Self::new(error),
        }
    }
}
