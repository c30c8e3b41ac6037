use crate::{Cancellation, Error, Result};

pub(crate) fn check(cancellation: &Cancellation) -> Result<()> {
    if cancellation.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}
