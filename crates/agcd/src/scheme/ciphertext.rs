//! Encrypted values.

use std::fmt::{self, Debug};
use std::sync::Arc;

use quintet_traits::{Bounded, Id};
use rug::Integer;

use super::{Bound, Construction, Scheme};
use crate::Compressed;

/// Encrypted values, with their public [`Bound`].
#[derive(Clone)]
pub struct Ciphertext<C: Construction> {
    pub(super) scheme: Scheme<C>,
    pub(super) key: Id,
    pub(super) bound: Bound<C>,
    pub(super) integer: Integer,
    /// The short form of a fresh secret-key encryption.
    pub(super) compressed: Option<Arc<Compressed>>,
}

impl<C: Construction> Ciphertext<C> {
    /// The public bound, from which a rehearsal can go on.
    pub fn bound(&self) -> &Bound<C> {
        &self.bound
    }

    /// The identity of the keys that it is under.
    pub fn key_id(&self) -> Id {
        self.key
    }
}

impl<C: Construction> Debug for Ciphertext<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ciphertext")
            .field("key", &self.key)
            .field("values", &self.bound.count)
            .field("budget_bits", &self.budget_bits())
            .finish_non_exhaustive()
    }
}
