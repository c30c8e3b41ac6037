//! The secret key.

use std::fmt;

use ark_ff::Zero;
use quintet_traits::{Id, Key, Result};
use zeroize::Zeroizing;

use crate::curve::Scalar;
use crate::{Bgn2, Curve, Group, PublicKey};

/// Decrypts, and proves that it did so rightly. It is wiped on drop.
///
/// A decryption takes longer the larger the value is, and fails if the value lies outside the
/// ciphertext's bound. Do not let whoever made the ciphertext see either.
pub struct SecretKey<C: Curve> {
    pub(crate) public: PublicKey<C>,
    /// s2, s1 and -s1 s2.
    secrets: Zeroizing<Vec<Scalar<C>>>,
}

// Left to inference, this would hang on a bound that names one of arkworks' types.
impl<C: Curve> Unpin for SecretKey<C> {}

impl<C: Curve> SecretKey<C> {
    /// From s1 and s2.
    pub(crate) fn new(scheme: Bgn2<C>, pair: &[Scalar<C>]) -> Result<Self> {
        let engine = C::engine();
        let first = engine.g1.combine(Zero::zero(), &[engine.g1.generator()], &pair[..1]);
        let second = engine.g2.combine(Zero::zero(), &[engine.g2.generator()], &pair[1..]);
        let secrets = Zeroizing::new(vec![pair[1], pair[0], -pair[0] * pair[1]]);
        Ok(Self { public: PublicKey::new(scheme, first, second)?, secrets })
    }

    /// The secrets that decrypt a ciphertext in `group`. One in both groups is read in G1.
    pub(crate) fn secrets(&self, group: Group) -> &[Scalar<C>] {
        match group {
            Group::G1 | Group::Both => &self.secrets[1..2],
            Group::G2 => &self.secrets[..1],
            Group::Gt => &self.secrets,
        }
    }
}

impl<C: Curve> Key<Bgn2<C>> for SecretKey<C> {
    fn scheme(&self) -> &Bgn2<C> {
        self.public.scheme()
    }

    fn key_id(&self) -> Id {
        self.public.key_id()
    }
}

impl<C: Curve> fmt::Debug for SecretKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({}, {})", self.key_id(), self.scheme())
    }
}
