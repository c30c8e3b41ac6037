use std::fmt;

use crate::{Cancellation, Error, Id, Job, Result, Schema, SchemaError};

const SPILL_BYTES: u64 = 700_000_000;

/// How far a long step has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// This many rows are encrypted, or added up.
    Rows(u64),
    /// The last step, which finishes each total on its own.
    Totals {
        /// How many are finished.
        done: u64,
        /// How many there are.
        of: u64,
    },
}

/// What to compute, what to call an upload, and whom to tell of progress.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    covariance: bool,
    name: Option<&'a [u8]>,
    spill_above: Option<u64>,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    cancellation: Option<&'a Cancellation>,
}

impl<'a> Options<'a> {
    /// Each column's own figures, as far as the schema's jobs go.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether to compute covariance and correlation too. Uploads are the same either way.
    #[must_use]
    pub fn covariance(self, covariance: bool) -> Self {
        Self { covariance, ..self }
    }

    /// Names the upload that [`encrypt`](crate::PublicKey::encrypt) makes. An aggregation takes
    /// just one upload of each name, so a table that is encrypted again cannot count twice.
    ///
    /// The upload holds a hash of the key's identity and the name, against which the server can
    /// test a guess. So never make the name from the rows. An upload with no name is like no other.
    #[must_use]
    pub fn name(self, name: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name: Some(name.as_ref()), ..self }
    }

    /// Sets the memory past which an aggregation keeps its ciphertexts in the system's temporary
    /// directory. The default is 700 MB. It is no cap: the keys and one chunk are always in memory.
    #[must_use]
    pub fn spill_above(self, bytes: u64) -> Self {
        Self { spill_above: Some(bytes), ..self }
    }

    /// Has `callback` called as the work goes on.
    #[must_use]
    pub fn progress(self, callback: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(callback), ..self }
    }

    /// Has the work stop once `cancellation` is used.
    #[must_use]
    pub fn cancellation(self, cancellation: &'a Cancellation) -> Self {
        Self { cancellation: Some(cancellation), ..self }
    }

    /// The identity of an upload under the keys `key`, if it has a name.
    pub(crate) fn upload_id(&self, key: Id) -> Option<Id> {
        self.name.map(|name| Id::of("stats upload", &[&key.to_bytes(), name].concat()))
    }

    pub(crate) fn spill_limit(&self) -> u64 {
        self.spill_above.unwrap_or(SPILL_BYTES)
    }

    pub(crate) fn job(&self, schema: &Schema) -> Result<Job> {
        match self.covariance {
            true if schema.serves(Job::Covariance) => Ok(Job::Covariance),
            true => Err(Error::Schema(SchemaError::JobNotServed(Job::Covariance))),
            false if schema.serves(Job::Variance) => Ok(Job::Variance),
            false => Ok(Job::Sum),
        }
    }

    /// Tells of progress, and fails if the work is to stop.
    pub(crate) fn report(&self, progress: Progress) -> Result<()> {
        if let Some(callback) = self.progress {
            callback(progress);
        }
        self.check_cancellation()
    }

    pub(crate) fn check_cancellation(&self) -> Result<()> {
        self.cancellation.map_or(Ok(()), crate::cancellation::check)
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("covariance", &self.covariance).finish_non_exhaustive()
    }
}
