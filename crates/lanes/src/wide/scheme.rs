//! [`Wide`] behind the shared trait.

use bv_rlwe::envelope::Envelope;
use bv_rlwe::internal::declared_range;
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{
    BigInt, Id, Interval, KeyOptions, Keys, Memory, PlaintextSpace, Requirements, Result, Security,
    Sizes,
};

use super::evaluate::{Evaluator, Rehearsal};
use super::keys::{KeySet, PublicKey, SecretKey};
use super::params::{NAME, Plaintext, Wide};
use super::value::{Bound, Ciphertext};
use super::{plan, wire};

impl HomomorphicScheme for Wide {
    const NAME: &'static str = NAME;

    type Plaintext = Plaintext;
    type Ciphertext = Ciphertext;
    type Bound = Bound;
    type SecretKey = SecretKey;
    type PublicKey = PublicKey;
    type Evaluator = Evaluator;
    type Rehearsal = Rehearsal;

    fn plan(requirements: &Requirements) -> Result<Vec<Self>> {
        plan::search(requirements, &|_| Ok(())).map(|scheme| vec![scheme])
    }

    fn id(&self) -> Id {
        self.identity()
    }

    fn space(&self) -> PlaintextSpace {
        PlaintextSpace::Exact(self.inputs().clone())
    }

    fn slots(&self) -> usize {
        self.lanes().slots()
    }

    fn security(&self) -> Security {
        self.lanes().security()
    }

    fn sizes(&self, options: &KeyOptions) -> Result<Sizes> {
        self.stored_sizes(options)
    }

    fn memory(&self, options: &KeyOptions) -> Result<Memory> {
        self.memory_of(options)
    }

    fn ciphertext_memory(&self, bound: &Bound) -> u64 {
        self.lanes()
            .sets()
            .iter()
            .zip(&bound.lanes)
            .map(|(set, lane)| set.ciphertext_memory(lane))
            .sum()
    }

    fn encode_big(&self, values: &[BigInt]) -> Result<Plaintext> {
        self.encode_in(values, self.inputs().clone())
    }

    fn encode_big_in(&self, values: &[BigInt], range: &Interval) -> Result<Plaintext> {
        self.encode_in(values, declared_range(&self.space(), values, range)?)
    }

    fn decode(&self, plaintext: &Plaintext) -> Vec<BigInt> {
        plaintext.values.clone()
    }

    fn key_options(&self) -> KeyOptions {
        self.planned_keys()
    }

    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        let (secret, public, evaluators) = self.lanes().generate_keys(Some(options), rng)?;
        let evaluator = Evaluator::with_keys(KeySet::new(self.clone(), evaluators));
        Ok((KeySet::new(self.clone(), secret), KeySet::new(self.clone(), public), evaluator))
    }

    fn rehearsal(&self) -> Rehearsal {
        let lanes = self.lanes().sets().iter().map(|set| set.rehearsal()).collect();
        Evaluator { scheme: self.clone(), key: Id::NONE, lanes, widest: None }
    }

    fn bound(&self, ciphertext: &Ciphertext) -> Bound {
        ciphertext.bound()
    }

    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Ciphertext> {
        wire::open_ciphertext(self, envelope)
    }
}

impl Encrypt<Wide> for PublicKey {
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &Plaintext,
        rng: &mut R,
    ) -> Result<Ciphertext> {
        self.encrypt_lanes(plaintext, rng)
    }
}

impl Decrypt<Wide> for SecretKey {
    fn decrypt(&self, ciphertext: &Ciphertext) -> Result<Plaintext> {
        self.decrypt_lanes(ciphertext)
    }

    fn measure_noise_bits(&self, ciphertext: &Ciphertext) -> Result<f64> {
        Ok(self.each(ciphertext, Decrypt::measure_noise_bits)?.into_iter().fold(0.0, f64::max))
    }
}
