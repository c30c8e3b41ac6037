//! [`BvRlwe`] behind the shared trait.

use quintet_traits::envelope::Envelope;
use quintet_traits::{
    BigInt, Error, HomomorphicScheme, Id, KeyOptions, Keys, Memory, PlaintextSpace, Requirements,
    Result, Security, Sizes,
};
use rand_core::CryptoRng;

use crate::content::{Content, Encoding};
use crate::{
    Bound, Builder, BvRlwe, Ciphertext, Evaluator, Plaintext, PublicKey, Rehearsal, SecretKey,
    keys, memory, wire,
};

impl HomomorphicScheme for BvRlwe {
    const NAME: &'static str = "bv-rlwe";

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
        keys::generate(self, options, Id::random(rng), crate::ring::sample::Sampler::new(rng))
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
