//! Clear values.

use std::fmt;

use quintet_traits::{BigInt, Error, Id, Interval, Result};

use crate::params::Settings;
use crate::value::Clear;

/// One clear value, with the range that was declared for it.
#[derive(Clone)]
pub struct Plaintext {
    parameters: Id,
    clear: Clear,
}

impl Plaintext {
    /// The value: an exact integer, or the least non-negative residue.
    pub fn value(&self) -> i64 {
        self.clear.value
    }

    /// The [value](Self::value) as a list of one, as the other schemes give theirs.
    pub fn values(&self) -> &[i64] {
        std::slice::from_ref(&self.clear.value)
    }

    pub(crate) fn new(settings: &Settings, clear: Clear) -> Self {
        Self { parameters: settings.id, clear }
    }

    pub(crate) fn encode(settings: &Settings, values: &[BigInt]) -> Result<Self> {
        Error::check_length("a plaintext", values.len(), 1)?;
        let (value, range) = (settings.space().reduce(0, &values[0]), settings.inputs.clone());
        match i64::try_from(&value) {
            Ok(small) if range.contains(&value) => {
                Ok(Self::new(settings, Clear { value: small, range }))
            }
            _ => Err(Error::ValueOutOfRange { index: 0, range }),
        }
    }

    pub(crate) fn declared_in(self, range: Interval) -> Self {
        Self { clear: Clear { range, ..self.clear }, ..self }
    }

    pub(crate) fn under(&self, settings: &Settings) -> Result<&Clear> {
        Error::check_parameters(settings.id, self.parameters).map(|()| &self.clear)
    }
}

/// Leaves out the value, which may be secret.
impl fmt::Debug for Plaintext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plaintext").field("range", &self.clear.range).finish_non_exhaustive()
    }
}
