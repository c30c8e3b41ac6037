//! What making keys may cost.

use std::fmt;

use quintet_traits::{Error, HomomorphicScheme, KeyOptions, Result};

use super::{Construction, Footprint, Scheme};
use crate::arith::bytes_for;

pub(super) const DEFAULT_MEMORY: u64 = 4 << 30;

/// Past this, one product takes seconds.
const MOST_GAMMA: u64 = 1 << 27;

/// Key generation, and each recrypt or conversion, passes over them all: minutes at this size.
const MOST_EXPANDED_BYTES: u64 = 1 << 37;

/// Finding a prime of this length takes about an hour, and each doubling ten times as long.
const MOST_PRIME_BITS: u64 = 1 << 15;

/// What the public key and the evaluator may each keep, of the memory beside the stored keys.
pub(super) fn cache_share(spare: u64) -> u64 {
    spare / 4
}

/// What key generation may use, and whom it tells how far it is.
#[derive(Clone, Copy)]
#[must_use]
pub struct Resources<'a> {
    pub(super) memory: u64,
    pub(super) report: &'a (dyn Fn(u64, u64) + Sync),
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { memory: DEFAULT_MEMORY, report: &|_, _| () }
    }
}

impl<'a> Resources<'a> {
    /// The bytes for the keys: 4 GiB by default.
    ///
    /// Keys whose stored form is larger are refused at once. Of the rest, the public key and the
    /// evaluator each get a quarter to keep expanded elements in, and stream those that do not fit.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Calls `report` with the steps done and their total, in order, from any thread of the pool.
    pub fn progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { report, ..self }
    }
}

impl fmt::Debug for Resources<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources").field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl<C: Construction> Scheme<C> {
    /// Refuses keys that cannot be made, and gives the memory that is left beside them.
    pub(super) fn check_cost(&self, options: &KeyOptions, memory: u64) -> Result<u64> {
        let bytes = self.sizes(options)?.keys();
        Error::check_key_bytes(bytes, memory)?;
        let Footprint { elements, prime_bits, .. } = self.settings().footprint(options);
        let each = bytes_for(self.settings().lengths().gamma);
        let expanded = each.saturating_mul(elements);
        if !self.is_within_reach() || expanded > MOST_EXPANDED_BYTES {
            return Err(Error::NothingFits(format!(
                "a ciphertext would take {each} bytes and the expanded keys {expanded}, past the limits of {} and \
                 {MOST_EXPANDED_BYTES}; lower the security, or use bv-rlwe",
                bytes_for(MOST_GAMMA)
            )));
        }
        if prime_bits > MOST_PRIME_BITS {
            return Err(Error::NothingFits(format!(
                "a secret prime would have {prime_bits} bits, and one of over {MOST_PRIME_BITS} takes too long to \
                 find; lower the depth"
            )));
        }
        Ok(memory - bytes)
    }

    pub(super) fn is_within_reach(&self) -> bool {
        self.settings().lengths().gamma <= MOST_GAMMA
    }
}
