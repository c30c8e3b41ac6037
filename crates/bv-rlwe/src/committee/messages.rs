//! What dealers send while keys are made.

use std::fmt;
use std::sync::Arc;

use quintet_traits::Id;
use zeroize::Zeroizing;

use super::Ceremony;
use super::digest::{Digest, Hash};
use crate::ring::Poly;
use crate::ring::sample::Seed;

/// The run and the dealer that a message is from.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) ceremony: Ceremony,
    pub(super) dealer: usize,
}

impl Origin {
    pub(super) fn parts(&self) -> (Id, usize) {
        (self.ceremony.id(), self.dealer)
    }
}

/// A dealer's polynomials for one round, with their hash.
#[derive(Clone)]
pub(super) struct Terms {
    pub(super) origin: Origin,
    pub(super) polys: Arc<[Poly]>,
    pub(super) digest: Digest,
}

impl Terms {
    /// `earlier` is the hash of all that the polynomials answer.
    pub(super) fn new(origin: Origin, earlier: &Digest, polys: Vec<Poly>) -> Self {
        let mut hash = Hash::new("key share");
        hash.bytes(earlier).number(origin.dealer);
        for poly in &polys {
            hash.poly(origin.ceremony.params(), poly);
        }
        Self { origin, polys: polys.into(), digest: hash.finish() }
    }
}

/// The hash of a dealer's [`FirstShare`]. It keeps the last dealer from choosing a share that
/// cancels the others.
#[derive(Clone, Debug)]
pub struct Commitment {
    pub(super) origin: Origin,
    pub(super) digest: Digest,
}

/// A dealer's terms of the public key and of the switching keys. It is public.
#[derive(Clone)]
pub struct FirstShare(pub(super) Terms);

/// A dealer's term of the key for products. It is public.
#[derive(Clone)]
pub struct SecondShare {
    pub(super) terms: Terms,
    /// The hash of the first shares that it answers.
    pub(super) answers: Digest,
}

/// What one dealer deals to one holder. **It is secret**, and is wiped on drop.
pub struct Pieces {
    pub(super) origin: Origin,
    /// The hash of the first share that was made from them.
    pub(super) committed: Digest,
    pub(super) holder: usize,
    pub(super) seeds: Zeroizing<Vec<Seed>>,
}

macro_rules! message {
    ($type:ty, $($origin:tt).+) => {
        impl $type {
            /// The dealer whose message it says it is. Compare that with who signed it.
            pub fn dealer(&self) -> usize {
                self.$($origin).+.dealer
            }
        }
    };
}

message!(Commitment, origin);
message!(FirstShare, 0.origin);
message!(SecondShare, terms.origin);
message!(Pieces, origin);

impl fmt::Debug for FirstShare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FirstShare({:?})", self.0.origin)
    }
}

impl fmt::Debug for SecondShare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecondShare({:?})", self.terms.origin)
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pieces({:?}, for holder {})", self.origin, self.holder)
    }
}
