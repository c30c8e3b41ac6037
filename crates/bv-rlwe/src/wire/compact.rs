//! Compact uploads.

use std::io::Read;

use quintet_traits::envelope::Envelope;
use quintet_traits::internal::ensure;
use quintet_traits::{Result, Save};

use super::ciphertext::{BAD_BOUND, open_as};
use crate::params::BvRlwe;
use crate::params::settings::BOTTOM_LEVEL;
use crate::rlwe::Compact;

const COMPACT: &str = "compact upload";

impl Save for Compact {
    fn to_envelope(&self) -> Envelope {
        self.0.sealed_as(COMPACT)
    }
}

impl BvRlwe {
    /// Reads a file that holds one [`Compact`], refusing it if it is larger than `limit` bytes.
    pub fn load_compact(&self, reader: impl Read, limit: u64) -> Result<Compact> {
        self.open_compact(&Envelope::read_whole(reader, limit)?)
    }

    /// Checks and opens a [`Compact`] that was stored under these parameters.
    pub fn open_compact(&self, envelope: &Envelope) -> Result<Compact> {
        let inner = open_as(&self.params, envelope, COMPACT)?;
        let is_valid = self.params.settings.recrypt.is_some()
            && (inner.bound.level, inner.bound.parts) == (BOTTOM_LEVEL, 2)
            && inner.bound.has_slots();
        ensure(is_valid, BAD_BOUND).map(|()| Compact(inner))
    }
}
