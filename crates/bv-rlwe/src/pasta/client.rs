//! The client's key, and what it sends.

use std::fmt;

use quintet_traits::{Error, Id, Interval, Result};
use rand_core::CryptoRng;
use rayon::prelude::*;
use zeroize::Zeroizing;

use super::cipher::{HALF, Half, Layers, MODULUS, Start, keystream};
use crate::keys::PublicKey;
use crate::params::{BvRlwe, Params};
use crate::ring::sample::Sampler;
use crate::ring::{Balanced, modular};
use crate::rlwe::Ciphertext;
use crate::rlwe::content::{Content, Encoding};

/// A client's secret. It is wiped on drop.
pub struct Key {
    pub(super) scheme: BvRlwe,
    pub(super) id: Id,
    pub(super) words: Box<Zeroizing<[Half; 2]>>,
}

/// A [`Key`] under a public key, which a server needs once.
#[derive(Clone)]
pub struct EncryptedKey {
    pub(super) scheme: BvRlwe,
    pub(super) id: Id,
    pub(super) words: Ciphertext,
}

/// Values under a [`Key`].
///
/// With n slots, a batch has 32 n values and n blocks of keystream. Value `j n + s` takes word j of
/// block s, so each ciphertext that the server makes holds n values in a row.
#[derive(Clone)]
pub struct Upload {
    pub(super) parameters: Id,
    pub(super) key: Id,
    pub(super) start: Start,
    pub(super) words: Vec<u32>,
}

pub(super) fn check_parameters(params: &Params) -> Result<()> {
    if params.t() == MODULUS && params.has_slots() && params.degree() >= 2 * HALF {
        return Ok(());
    }
    let reason = "it needs 64 or more slots modulo 65537, as in the set n32768";
    Err(Error::Unsupported { operation: "Pasta", reason })
}

/// What an encrypted key holds.
pub(super) fn key_content(params: &Params) -> Content {
    let range = params.settings.inputs.as_ref().map(|_| Interval::new(0, MODULUS - 1));
    Content::new(Encoding::Coefficients, 2 * HALF, range)
}

impl Key {
    /// Draws a key for uploads under these parameters.
    pub fn generate<R: CryptoRng + ?Sized>(scheme: &BvRlwe, rng: &mut R) -> Result<Self> {
        check_parameters(&scheme.params)?;
        let (mut sampler, mut words) = (Sampler::new(rng), Box::<Zeroizing<[Half; 2]>>::default());
        words.as_flattened_mut().fill_with(|| sampler.below(MODULUS) as u32);
        Ok(Self { scheme: scheme.clone(), id: Id::random(rng), words })
    }

    /// This key for the server.
    pub fn encrypted<R: CryptoRng + ?Sized>(
        &self,
        public: &PublicKey,
        rng: &mut R,
    ) -> Result<EncryptedKey> {
        let params = &self.scheme.params;
        Error::check_parameters(params.id, public.scheme.params.id)?;
        let word = |at| self.words.as_flattened().get(at).map_or(0, |&word: &u32| word.into());
        let centred = |at| modular::centre(word(at), MODULUS);
        let message = Zeroizing::new(Balanced::from_fn(params.degree(), MODULUS / 2, centred));
        let words = public.encrypt_polynomial(&key_content(params), &message, Sampler::new(rng))?;
        Ok(EncryptedKey { scheme: self.scheme.clone(), id: self.id, words })
    }

    /// Encrypts any number of values from the scheme's inputs, on the caller's rayon pool.
    ///
    /// No caller picks a nonce. It and the first block's number are a keyed hash of the values and
    /// of fresh randomness, so other values get another keystream even if the generator repeats itself.
    pub fn encrypt<R: CryptoRng + ?Sized>(&self, values: &[i64], rng: &mut R) -> Result<Upload> {
        let (params, slots) = (&self.scheme.params, self.scheme.ring_degree());
        self.scheme.encode_as(values, Content::inputs(params, values.len()), usize::MAX)?;
        let start = self.start(values, rng);
        let mut words = Vec::with_capacity(values.len());
        for (index, batch) in values.chunks(HALF * slots).enumerate() {
            let block = |slot| keystream(&self.words, Layers::new(start, index * slots + slot));
            let blocks: Vec<_> = (0..slots.min(batch.len())).into_par_iter().map(block).collect();
            words.extend(batch.iter().enumerate().map(|(at, &value)| {
                let sum =
                    modular::reduce(value, MODULUS) + u64::from(blocks[at % slots][at / slots]);
                (sum % MODULUS) as u32
            }));
        }
        Ok(Upload { parameters: params.id, key: self.id, start, words })
    }

    fn start<R: CryptoRng + ?Sized>(&self, values: &[i64], rng: &mut R) -> Start {
        let mut hasher =
            Zeroizing::new(blake3::Hasher::new_derive_key("quintet bv-rlwe pasta nonce"));
        for word in self.words.as_flattened() {
            hasher.update(&word.to_le_bytes());
        }
        hasher.update(&Sampler::new(rng).seed());
        for value in values {
            hasher.update(&value.to_le_bytes());
        }
        let hash = hasher.finalize();
        let word = |at: usize| u64::from_le_bytes(hash.as_bytes().as_chunks().0[at]);
        Start { nonce: word(0), block: word(1) }
    }
}

impl Upload {
    /// How many values it holds.
    pub fn value_count(&self) -> usize {
        self.words.len()
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pasta::Key({})", self.id)
    }
}

impl fmt::Debug for EncryptedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pasta::EncryptedKey({})", self.id)
    }
}

impl fmt::Debug for Upload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pasta::Upload({}, {} values)", self.key, self.value_count())
    }
}
