//! The parameter set, as a [`HomomorphicScheme`].

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use quintet_traits::envelope::Envelope;
use quintet_traits::internal::declared_range;
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{
    BigInt, HomomorphicScheme, Id, Interval, KeyOptions, Keys, Memory, PlaintextSpace,
    Requirements, Result, Security, Sizes,
};

use crate::arith::scalar;
use crate::cipher::Cipher;
use crate::params::{Builder, Settings};
use crate::value::Part;
use crate::{
    Bound, Ciphertext, Curve, Evaluator, Group, NAME, Plaintext, PublicKey, Rehearsal, SecretKey,
};

/// The tables of a key, and the largest ones for logarithms in each of the three groups.
const TABLE_BYTES: u64 = 160 << 20;
const THREAD_BYTES: u64 = 4 << 20;
/// A part's range, and its lists of elements.
const PART_BYTES: usize = 256;

/// A checked parameter set on the curve `C`.
///
/// Get one from [`builder`](Self::builder) or [`named`](Self::named). Most of what it does is in
/// [`HomomorphicScheme`]. Cloning is cheap.
#[derive(Clone)]
pub struct Bgn2<C: Curve> {
    pub(crate) settings: Arc<Settings>,
    curve: PhantomData<C>,
}

impl<C: Curve> Bgn2<C> {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings: Arc::new(settings), curve: PhantomData }
    }
}

impl<C: Curve> HomomorphicScheme for Bgn2<C> {
    const NAME: &'static str = NAME;

    type Plaintext = Plaintext;
    type Ciphertext = Ciphertext<C>;
    type Bound = Bound;
    type SecretKey = SecretKey<C>;
    type PublicKey = PublicKey<C>;
    type Evaluator = Evaluator<C>;
    type Rehearsal = Rehearsal;

    fn plan(requirements: &Requirements) -> Result<Vec<Self>> {
        Builder::for_job(requirements.clone()).build_insecure().map(|scheme| vec![scheme])
    }

    /// A name is `insecure-CURVE-VALUES`. CURVE is `bn254` or `bls12-381`, to match the type. VALUES
    /// is `bits`, `bytes` (residues modulo 256) or `integers` (exact, with inputs of 16 bits and a sign).
    fn named_sets() -> Vec<(&'static str, Self)> {
        let start = Self::builder;
        let sets = [start(), start().modulus(256), start().inputs(-65_535..=65_535)];
        let sets = sets.map(|it| it.build_insecure().expect("the named sets are valid"));
        C::SET_NAMES.into_iter().zip(sets).collect()
    }

    fn id(&self) -> Id {
        self.settings.id
    }

    fn space(&self) -> PlaintextSpace {
        self.settings.space()
    }

    fn slots(&self) -> usize {
        1
    }

    fn security(&self) -> Security {
        Security::new(C::SECURITY_BITS, "tower number field sieve")
    }

    fn sizes(&self, _: &KeyOptions) -> Result<Sizes> {
        let key = |bytes| Envelope::OVERHEAD + (Settings::STORED_BYTES + bytes) as u64;
        let public = key(Cipher::<C>::stored_bytes(Group::Both) / 2);
        let ciphertext = Ciphertext::<C>::stored_size(Group::Both);
        Ok(Sizes::new(key(2 * scalar::BYTES), public, public, ciphertext))
    }

    fn memory(&self, _: &KeyOptions) -> Result<Memory> {
        Ok(Memory::new(TABLE_BYTES, 0, THREAD_BYTES))
    }

    fn ciphertext_memory(&self, bound: &Bound) -> u64 {
        // Points are stored compressed, at a third of their size in memory.
        let part = |it: &Part<Group>| 3 * Cipher::<C>::stored_bytes(it.payload) + PART_BYTES;
        (size_of::<Ciphertext<C>>() + bound.value.parts().map(part).sum::<usize>()) as u64
    }

    fn encode_big(&self, values: &[BigInt]) -> Result<Plaintext> {
        Plaintext::encode(&self.settings, values)
    }

    fn encode_big_in(&self, values: &[BigInt], range: &Interval) -> Result<Plaintext> {
        let range = declared_range(&self.space(), values, range)?;
        Ok(self.encode_big(values)?.declared_in(range))
    }

    fn decode(&self, plaintext: &Plaintext) -> Vec<BigInt> {
        vec![plaintext.value().into()]
    }

    /// None: a product needs no key.
    fn key_options(&self) -> KeyOptions {
        KeyOptions::none()
    }

    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        _: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        let secret = SecretKey::new(self.clone(), &scalar::random(2, rng))?;
        let public = secret.public.clone();
        Ok((secret, public.clone(), Evaluator { public }))
    }

    fn rehearsal(&self) -> Rehearsal {
        Rehearsal { settings: self.settings.clone() }
    }

    fn bound(&self, ciphertext: &Ciphertext<C>) -> Bound {
        ciphertext.bound()
    }

    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Ciphertext<C>> {
        Ciphertext::open(&self.settings, envelope)
    }
}

impl<C: Curve> fmt::Display for Bgn2<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { search_bits, most_pairs, modulus, .. } = &*self.settings;
        write!(f, "{}, {}, searches of up to {search_bits} bits", C::NAME, self.space())?;
        modulus.map_or(Ok(()), |_| write!(f, ", up to {most_pairs} pairs"))
    }
}

impl<C: Curve> fmt::Debug for Bgn2<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAME}({self})")
    }
}
