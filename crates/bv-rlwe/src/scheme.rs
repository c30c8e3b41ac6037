//! [`BvRlwe`] and its keys, behind the shared traits.

use quintet_traits::envelope::Envelope;
use quintet_traits::internal::declared_range;
use quintet_traits::{
    BigInt, Decrypt, Encrypt, Error, HomomorphicScheme, Id, Interval, Key, KeyOptions, Keys,
    Memory, PlaintextSpace, Requirements, Result, Security, Sizes,
};
use rand_core::CryptoRng;

use crate::evaluate::{Evaluator, Rehearsal};
use crate::keys::{PublicKey, SecretKey, generate, memory};
use crate::params::{BvRlwe, NAME};
use crate::plan::{Builder, named};
use crate::ring::sample::Sampler;
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Ciphertext, Plaintext};
use crate::wire;

impl HomomorphicScheme for BvRlwe {
    const NAME: &'static str = NAME;

    type Plaintext = Plaintext;
    type Ciphertext = Ciphertext;
    type Bound = Bound;
    type SecretKey = SecretKey;
    type PublicKey = PublicKey;
    type Evaluator = Evaluator;
    type Rehearsal = Rehearsal;

    fn plan(requirements: &Requirements) -> Result<Vec<Self>> {
        Builder::plan(requirements)
    }

    /// `n4096`, `n8192` and `n16384` compute modulo 65537 on the largest modulus that rates 128
    /// bits. `n32768` and `n65536`, the latter modulo 786433, can also recrypt, given
    /// [that key](crate::KeyUse::Recrypt). `insecure-paper-mean` and `insecure-paper-variance` are the paper's, which rate less.
    fn named_sets() -> Vec<(&'static str, Self)> {
        named::all()
    }

    fn named(name: &str) -> Result<Self> {
        named::one(name)
    }

    fn id(&self) -> Id {
        self.params.id
    }

    fn space(&self) -> PlaintextSpace {
        let modular = || PlaintextSpace::modular(self.params.t());
        self.params.settings.inputs.clone().map_or_else(modular, PlaintextSpace::Exact)
    }

    fn slots(&self) -> usize {
        self.slot_count()
    }

    fn security(&self) -> Security {
        self.params.security()
    }

    fn sizes(&self, options: &KeyOptions) -> Result<Sizes> {
        wire::sizes(self, options)
    }

    fn memory(&self, options: &KeyOptions) -> Result<Memory> {
        memory::of_keys(&self.params, options)
    }

    fn ciphertext_memory(&self, bound: &Bound) -> u64 {
        memory::of_ciphertext(&self.params, bound)
    }

    fn encode(&self, values: &[i64]) -> Result<Plaintext> {
        self.encode_as(values, Content::inputs(&self.params, values.len()), self.slots())
    }

    fn encode_big(&self, values: &[BigInt]) -> Result<Plaintext> {
        Error::check_length("the list of values", values.len(), self.slots())?;
        let space = self.space();
        let narrow = |(index, value)| {
            let outside = |_| Error::ValueOutOfRange { index, range: space.inputs() };
            i64::try_from(space.reduce(index, value)).map_err(outside)
        };
        self.encode(&values.iter().enumerate().map(narrow).collect::<Result<Vec<_>>>()?)
    }

    fn encode_big_in(&self, values: &[BigInt], range: &Interval) -> Result<Plaintext> {
        let range = declared_range(&self.space(), values, range)?;
        self.encode_in(self.encode_big(values)?.values(), range)
    }

    fn decode(&self, plaintext: &Plaintext) -> Vec<BigInt> {
        match plaintext.content().encoding {
            Encoding::Binary(_) => vec![plaintext.integer()],
            _ => plaintext.values().iter().map(|&value| value.into()).collect(),
        }
    }

    fn key_options(&self) -> KeyOptions {
        KeyOptions::clone(&self.planned_keys)
    }

    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        let (secret, keys) = generate::all(self, options, Id::random(rng), Sampler::new(rng))?;
        Ok((secret, keys.public.clone(), Evaluator::with_keys(keys)))
    }

    fn rehearsal(&self) -> Rehearsal {
        Rehearsal::new(self)
    }

    fn bound(&self, ciphertext: &Ciphertext) -> Bound {
        ciphertext.bound.clone()
    }

    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Ciphertext> {
        wire::open_ciphertext(&self.params, envelope)
    }
}

impl Key<BvRlwe> for SecretKey {
    fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    fn key_id(&self) -> Id {
        self.id
    }
}

impl Key<BvRlwe> for PublicKey {
    fn scheme(&self) -> &BvRlwe {
        &self.scheme
    }

    fn key_id(&self) -> Id {
        self.id
    }
}

impl Key<BvRlwe> for Evaluator {
    fn scheme(&self) -> &BvRlwe {
        Evaluator::scheme(self)
    }

    fn key_id(&self) -> Id {
        self.id()
    }
}

impl Encrypt<BvRlwe> for PublicKey {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext> {
        self.encrypt_with(plaintext, Sampler::new(rng))
    }
}

/// A secret-key encryption has less noise than a public-key one, and is stored in half the space.
impl Encrypt<BvRlwe> for SecretKey {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext> {
        self.encrypt_with(plaintext, Sampler::new(rng))
    }
}

impl Decrypt<BvRlwe> for SecretKey {
    fn decrypt(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        self.plaintext_of(ciphertext)
    }

    fn measure_noise_bits(&self, ciphertext: &Ciphertext) -> Result<f64> {
        self.phase_bits(ciphertext)
    }
}
