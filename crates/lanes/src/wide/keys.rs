//! One key for each lane.

use std::fmt;

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BvRlwe, Error, Id, Result};
use rayon::prelude::*;

use super::params::{NAME, Plaintext, Wide, check_range};
use super::value::{Ciphertext, Value};
use crate::Streams;

/// Decrypts. It is wiped on drop.
pub type SecretKey = KeySet<bv_rlwe::SecretKey>;
/// Encrypts. It holds no secret.
pub type PublicKey = KeySet<bv_rlwe::PublicKey>;

/// A [`SecretKey`] or a [`PublicKey`].
#[derive(Clone)]
pub struct KeySet<K> {
    pub(super) scheme: Wide,
    pub(super) key: Id,
    pub(super) lanes: Vec<K>,
}

impl<K: Key<BvRlwe>> KeySet<K> {
    pub(super) fn new(scheme: Wide, lanes: Vec<K>) -> Self {
        Self { key: joint_id(lanes.iter().map(K::key_id)), scheme, lanes }
    }
}

impl<K> fmt::Debug for KeySet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeySet({}, {:?})", self.key, self.scheme)
    }
}

/// The identity of a set of keys, from those of its lanes.
pub(super) fn joint_id(lanes: impl Iterator<Item = Id>) -> Id {
    Id::of(NAME, &lanes.flat_map(Id::to_bytes).collect::<Vec<_>>())
}

impl PublicKey {
    pub(super) fn encrypt_lanes<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext> {
        Error::check_parameters(self.scheme.identity(), plaintext.parameters)?;
        check_range(&plaintext.range, self.scheme.lanes().capacity(), "encryption")?;
        let (streams, lanes) =
            (Streams::new(rng), self.lanes.par_iter().zip(&plaintext.lanes).enumerate());
        let lanes = lanes
            .map(|(at, (key, lane))| key.encrypt(lane, &mut streams.get(at as u64)))
            .collect::<Result<_>>()?;
        Ok(Value {
            parameters: plaintext.parameters,
            key: self.key,
            range: plaintext.range.clone(),
            lanes,
        })
    }
}

impl SecretKey {
    /// Runs `open` in each lane.
    pub(super) fn each<T: Send>(
        &self,
        ciphertext: &Ciphertext,
        open: fn(&bv_rlwe::SecretKey, &bv_rlwe::Ciphertext) -> Result<T>,
    ) -> Result<Vec<T>> {
        Error::check_parameters(self.scheme.identity(), ciphertext.parameters)?;
        Error::check_key(self.key, ciphertext.key)?;
        self.lanes.par_iter().zip(&ciphertext.lanes).map(|(key, lane)| open(key, lane)).collect()
    }

    pub(super) fn decrypt_lanes(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        let (lanes, range) = (self.each(ciphertext, Decrypt::decrypt)?, ciphertext.range.clone());
        let join = |slot: usize| {
            self.scheme
                .lanes()
                .join(lanes.iter().map_while(|lane| lane.values().get(slot).copied()), &range)
        };
        let values: Option<_> = (0..ciphertext.value_count()).into_par_iter().map(join).collect();
        let values =
            values.ok_or(Error::Damaged("it decrypts to a value outside its declared range"))?;
        Ok(Plaintext { parameters: ciphertext.parameters, values, range, lanes })
    }
}
