//! Making keys, encrypting and decrypting.

use std::fmt;

use quintet_traits::{
    Decrypt, Encrypt, Error, HomomorphicScheme, Id, Key, KeyOptions, Keys, Result,
};
use rand_core::CryptoRng;

use super::values::Sealed;
use super::{Ciphertext, Construction, Evaluator, Footprint, Plaintext, Scheme};
use crate::arith::{Source, bytes_for};
use crate::{Budget, Progress, ensure};

pub(super) const DEFAULT_MEMORY: u64 = 4 << 30;

/// Past this, one product takes seconds.
const MOST_GAMMA: u64 = 1 << 27;

/// Key generation, and each recrypt or conversion, passes over them all: minutes at this size.
const MOST_EXPANDED_BYTES: u64 = 1 << 37;

/// Finding a prime of this length takes about an hour, and each doubling ten times as long.
const MOST_PRIME_BITS: u64 = 1 << 15;

/// What key generation may use, and whom it tells how far it is.
#[derive(Clone, Copy)]
#[must_use]
pub struct Resources<'a> {
    memory: u64,
    report: &'a (dyn Fn(u64, u64) + Sync),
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
        let spare = self.check_cost(options, resources.memory)? / 4;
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

    /// Refuses keys that cannot be made, and gives the memory that is left beside them.
    pub(super) fn check_cost(&self, options: &KeyOptions, memory: u64) -> Result<u64> {
        let bytes = self.sizes(options)?.keys();
        let spare = memory.checked_sub(bytes).ok_or(Error::TooLarge {
            what: "the set of keys",
            bytes,
            limit: memory,
        })?;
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
        Ok(spare)
    }

    pub(super) fn is_within_reach(&self) -> bool {
        self.settings().lengths().gamma <= MOST_GAMMA
    }
}

impl<C: Construction> PublicKey<C> {
    /// Sets how many more bytes of expanded elements the key may keep. A loaded key starts with 1 GiB.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { budget: Budget::new(bytes), ..self }
    }
}

impl<C: Construction> Encrypt<Scheme<C>> for PublicKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = self.scheme.settings();
        let bound = self.scheme.fresh_bound(plaintext, settings.public_noise())?;
        let integer = settings.encrypt(
            &self.material,
            &plaintext.values,
            &mut Source::new(rng),
            &self.budget,
        );
        Ok(Ciphertext::assemble(&self.scheme, self.id, bound, Some(integer)))
    }
}

/// A secret-key encryption has far less noise than a public-key one. Until it is computed on, it is
/// stored as a seed and a correction as long as the secret.
impl<C: Construction> Encrypt<Scheme<C>> for SecretKey<C> {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext<C>> {
        let settings = self.scheme.settings();
        let bound = self.scheme.fresh_bound(plaintext, settings.secret_noise())?;
        let compressed =
            settings.encrypt_secretly(&self.material, &plaintext.values, &mut Source::new(rng));
        let expanded =
            Ciphertext::assemble(&self.scheme, self.id, bound, Some(compressed.expand(0)));
        Ok(Ciphertext { compressed: Some(compressed.into()), ..expanded })
    }
}

impl<C: Construction> Decrypt<Scheme<C>> for SecretKey<C> {
    fn decrypt(&self, ciphertext: &Ciphertext<C>) -> Result<Plaintext> {
        ciphertext.check_origin(&self.scheme, self.id)?;
        let (settings, bound) = (self.scheme.settings(), &ciphertext.bound);
        let mut values = settings.decrypt(&self.material, &ciphertext.integer);
        values.truncate(bound.count);
        if let Some(range) = &bound.range {
            values[0] = range.lift(&values[0], &settings.capacity());
            ensure(
                range.contains(&values[0]),
                "it decrypts to a value outside its declared range",
            )?;
        }
        Ok(Plaintext { parameters: bound.parameters, values, range: bound.range.clone() })
    }

    fn measure_noise_bits(&self, ciphertext: &Ciphertext<C>) -> Result<f64> {
        ciphertext.check_origin(&self.scheme, self.id)?;
        Ok(self.scheme.settings().measure(&self.material, &ciphertext.integer))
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
