//! The parties of a run, with their public keys.

use std::fmt;

use quintet_traits::envelope::{FieldReader, FieldWriter};

use super::error::Fault;
use super::fingerprint::Fingerprint;
use super::identity::PublicKeys;
use super::terms::{read_names, write_names};

/// The parties of a run, with their public keys.
#[derive(Clone, PartialEq, Eq)]
pub struct Roster {
    pub(super) fingerprint: Fingerprint,
    pub(super) names: Vec<String>,
    pub(super) keys: Vec<PublicKeys>,
}

impl Roster {
    /// The run's fingerprint.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The names, in the order of the terms.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn write(&self, fields: &mut FieldWriter<'_>) {
        write_names(fields.raw(&self.fingerprint.0), &self.names);
        self.keys.iter().for_each(|keys| keys.write(fields));
    }

    pub(super) fn read(fields: &mut FieldReader<'_>) -> Result<Self, Fault> {
        let (fingerprint, names) = (Fingerprint(fields.array()?), read_names(fields)?);
        let keys = names.iter().map(|_| PublicKeys::read(fields)).collect::<Result<_, _>>()?;
        Ok(Self { fingerprint, names, keys })
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Roster").field(&self.fingerprint).field(&self.names).finish()
    }
}
