use std::fmt;
use std::sync::Arc;

use quintet_traits::{Bounded, Error, Id, Result};

use super::bound::{Bound, bounded};
use crate::params::Params;
use crate::ring::Poly;
use crate::ring::sample::Seed;

/// Encrypted values, with their public [`Bound`].
#[derive(Clone)]
pub struct Ciphertext {
    pub(crate) params: Arc<Params>,
    pub(crate) key: Id,
    pub(crate) bound: Bound,
    /// The phase is the sum of part i times `s^i`.
    pub(crate) parts: Vec<Poly>,
    /// What the second part expands from, while no operation has touched it.
    pub(crate) seed: Option<Seed>,
}

impl Ciphertext {
    /// The public bound, from which a rehearsal can go on.
    pub fn bound(&self) -> &Bound {
        &self.bound
    }

    /// The identity of the keys that it is under.
    pub fn key_id(&self) -> Id {
        self.key
    }

    pub(crate) fn check_origin(&self, params: &Params, key: Id) -> Result<()> {
        Error::check_parameters(params.id, self.params.id)?;
        Error::check_key(key, self.key)
    }
}

bounded!(Ciphertext, ciphertext => ciphertext.bound);

impl fmt::Debug for Ciphertext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ciphertext")
            .field("key", &self.key)
            .field("values", &self.value_count())
            .field("range", &self.range())
            .field("level", &self.bound.level)
            .field("budget_bits", &self.budget_bits())
            .finish_non_exhaustive()
    }
}
