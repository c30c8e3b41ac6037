//! What each party holds.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use quintet_traits::Id;

use super::KeyName;
use crate::params::BvRlwe;
use crate::ring::Poly;
use crate::ring::sample::Seed;
use crate::rlwe::SwitchingKey;
use crate::rlwe::secret::Secret;

/// Decrypts, and makes half-size ciphertexts. It is wiped on drop.
pub struct SecretKey {
    pub(crate) scheme: BvRlwe,
    pub(crate) id: Id,
    pub(crate) main: Secret,
    /// The secret of short replies: a polynomial in a power of x.
    pub(crate) reply: Option<Secret>,
}

/// Encrypts. It holds no secret.
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) scheme: BvRlwe,
    pub(crate) id: Id,
    pub(crate) seed: Seed,
    /// `b = t e - a s`, and `a`.
    pub(crate) parts: [Poly; 2],
}

/// What an evaluator holds. The public key is there for re-randomising.
#[derive(Clone)]
pub(crate) struct EvaluationKeys {
    pub(crate) public: PublicKey,
    pub(crate) switching: BTreeMap<KeyName, Arc<SwitchingKey>>,
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({}, {})", self.id, self.scheme)
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({}, {})", self.id, self.scheme)
    }
}
