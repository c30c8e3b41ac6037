use crate::{Error, Result};

pub(crate) fn check_count(what: &str, count: u64, most: u64) -> Result<()> {
    if (1..=most).contains(&count) {
        Ok(())
    } else {
        Err(Error::schema(format!("{what} is {count}, but must be from 1 to {most}")))
    }
}
