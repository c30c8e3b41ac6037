//! The keys, and their generation.

use std::fmt;

use quintet_traits::{Id, Key, KeyOptions, Keys, Result};
use rand_core::CryptoRng;

use super::resources::cache_share;
use super::{Construction, Evaluator, Resources, Scheme};
use crate::arith::Source;
use crate::{Budget, Progress};

/// Decrypts, and makes short, quiet ciphertexts. It is wiped on drop.
pub struct SecretKey<C: Construction> {
    pub(super) scheme: Scheme<C>,
    pub(super) id: Id,
    pub(super) material: C::Secret,
}

/// Encrypts. It holds no secret.
pub struct PublicKey<C: Construction> {
    pub(super) scheme: Scheme<C>,
    pub(super) id: Id,
    pub(super) material: C::Public,
    pub(super) budget: Budget,
}

impl<C: Construction> Scheme<C> {
    /// Makes keys within a memory budget, reporting progress. It works on the caller's rayon pool.
    pub fn generate_keys_within<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        resources: Resources<'_>,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        let spare = cache_share(self.check_cost(options, resources.memory)?);
        let (id, settings) = (Id::random(rng), self.settings());
        let progress = Progress::new(settings.footprint(options).steps + 1, resources.report);
        let (secret, public, evaluation) =
            settings.generate(options, &mut Source::new(rng), &progress);
        progress.finish();
        Ok((
            SecretKey { scheme: self.clone(), id, material: secret },
            PublicKey { scheme: self.clone(), id, material: public, budget: Budget::new(spare) },
            Evaluator::with_keys(self, id, evaluation).with_memory(spare),
        ))
    }
}

impl<C: Construction> PublicKey<C> {
    /// Sets how many more bytes of expanded elements the key may keep. A loaded key starts with 1 GiB.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { budget: Budget::new(bytes), ..self }
    }
}

macro_rules! key {
    ($($type:ident),*) => {$(
        impl<C: Construction> Key<Scheme<C>> for $type<C> {
            fn scheme(&self) -> &Scheme<C> {
                &self.scheme
            }

            fn key_id(&self) -> Id {
                self.id
            }
        }
    )*};
}

key!(SecretKey, PublicKey, Evaluator);

impl<C: Construction> fmt::Debug for SecretKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({}, {})", self.id, self.scheme)
    }
}

impl<C: Construction> fmt::Debug for PublicKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({}, {})", self.id, self.scheme)
    }
}
