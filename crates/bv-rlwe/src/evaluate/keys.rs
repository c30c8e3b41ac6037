//! Making, adding and listing an evaluator's keys.

use quintet_traits::{Error, KeyOptions, Result};
use rand_core::CryptoRng;

use super::Evaluator;
use crate::keys::{KeyName, PublicKey, SecretKey};
use crate::ring::sample::Sampler;
use crate::rlwe::secret::Screen;

impl SecretKey {
    /// Makes another evaluator for this key's ciphertexts, with the keys that `options` names.
    ///
    /// It can be stored and used like the first, or [added](Evaluator::add_keys) to it.
    ///
    /// ```
    /// use bv_rlwe::prelude::*;
    /// use bv_rlwe::{BvRlwe, KeyOptions, KeyUse};
    ///
    /// let (scheme, mut rng) = (BvRlwe::named("n4096")?, rand::rng());
    /// let (secret, public, mut evaluator) = scheme.generate_keys(&mut rng)?;
    /// let x = public.encrypt(&scheme.encode(&[1, 2, 3])?, &mut rng)?;
    /// assert!(evaluator.rotate(&x, 1).is_err());
    ///
    /// let options = KeyOptions::none().with(KeyUse::Rotate(1));
    /// evaluator.add_keys(&secret.generate_evaluator(&options, &mut rng)?)?;
    /// assert_eq!(secret.decrypt(&evaluator.rotate(&x, 1)?)?.values()[..2], [2, 3]);
    /// # Ok::<(), bv_rlwe::Error>(())
    /// ```
    pub fn generate_evaluator<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Evaluator> {
        let params = &self.scheme.params;
        let (names, screen) = (KeyName::all_for(params, options)?, Screen::new(params.degree()));
        Ok(Evaluator::with_keys(self.evaluation_keys(names, &screen, &mut Sampler::new(rng))))
    }
}

impl Evaluator {
    /// Takes in the keys that `other` has and this one lacks, without copying them. Both must be
    /// from one secret key. Earlier clones of this evaluator stay as they were.
    pub fn add_keys(&mut self, other: &Self) -> Result<()> {
        Error::check_parameters(self.params().id, other.params().id)?;
        Error::check_key(self.id(), other.id())?;
        let mut keys = self.held().clone();
        for (&name, key) in &other.held().switching {
            keys.switching.entry(name).or_insert_with(|| key.clone());
        }
        *self = Self { diagonals: self.diagonals.clone(), ..Self::with_keys(keys) };
        Ok(())
    }

    /// What the keys here are for. Generating keys with these options gives the same set.
    ///
    /// Each rotation that has a key of its own is listed the shorter way round its row, and a
    /// permutation by the rotations that it takes.
    pub fn keys(&self) -> KeyOptions {
        KeyName::uses_of(self.params(), &self.held().switching.keys().copied().collect())
    }

    /// A key that encrypts for this evaluator.
    pub fn public_key(&self) -> &PublicKey {
        &self.held().public
    }
}
