use std::fmt::Debug;
use std::io::Read;
use std::iter::successors;

use num_bigint::BigInt;
use rand_core::CryptoRng;

use crate::envelope::Envelope;
use crate::internal::{declared_range, find_named};
use crate::{
    Bounded, Evaluate, Id, Interval, KeyOptions, Load, Memory, PlaintextSpace, Rehearse,
    Requirements, Result, Save, Security,
};

/// The secret key, the public key and the evaluator of a scheme, in that order.
pub type Keys<S> = (
    <S as HomomorphicScheme>::SecretKey,
    <S as HomomorphicScheme>::PublicKey,
    <S as HomomorphicScheme>::Evaluator,
);

/// A checked parameter set of a homomorphic encryption scheme. Cloning one is cheap.
pub trait HomomorphicScheme: Clone + Debug + Send + Sync + Save + Load {
    /// The scheme's name, in files and on the command line.
    const NAME: &'static str;

    /// Clear values, with the range that was declared for them.
    type Plaintext: Clone + Send + Sync;
    /// Encrypted values, with their public bound.
    type Ciphertext: Bounded + Clone + Debug + Send + Sync + Save;
    /// The public bound on its own.
    type Bound: Bounded + Clone + Debug + PartialEq + Send + Sync;
    /// Held by whoever may see results. It is wiped on drop.
    type SecretKey: Decrypt<Self>;
    /// Held by whoever supplies inputs.
    type PublicKey: Encrypt<Self>;
    /// Held by whoever computes. It holds no secret.
    type Evaluator: Key<Self> + Evaluate<Value = Self::Ciphertext, Plaintext = Self::Plaintext>;
    /// The evaluator's operations on bounds alone.
    type Rehearsal: Rehearse<Value = Self::Bound, Plaintext = Self::Plaintext>;

    /// Parameter sets that meet `requirements`, the cheapest first. Where there is none, the error
    /// says why; the list is never empty.
    fn plan(requirements: &Requirements) -> Result<Vec<Self>>;

    /// Every set that has a name. One that rates below 128 bits has `insecure` in it.
    fn named_sets() -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// One of the [named sets](Self::named_sets), in any letter case.
    fn named(name: &str) -> Result<Self> {
        find_named(name, Self::named_sets())
    }

    /// The identity of these parameters. Equal parameters have equal identities.
    fn id(&self) -> Id;

    /// What the values are.
    fn space(&self) -> PlaintextSpace;

    /// How many values one ciphertext holds at most.
    fn slots(&self) -> usize;

    /// How many times in a row a public-key encryption can be squared, or `None` if recrypt lifts
    /// that limit.
    fn depth(&self) -> Option<u32> {
        let rehearsal = self.rehearsal();
        let squares = successors(Some(rehearsal.input()), |it| rehearsal.mul(it, it).ok());
        rehearsal.as_recrypt().is_none().then(|| squares.skip(1).count() as u32)
    }

    /// The estimated security, and the attack that limits it.
    fn security(&self) -> Security;

    /// Exactly how many bytes each object takes when stored, known before any key is made.
    fn sizes(&self, options: &KeyOptions) -> Result<Sizes>;

    /// What those keys take in memory, which is more than they take when stored.
    fn memory(&self, options: &KeyOptions) -> Result<Memory>;

    /// About how many bytes of memory a ciphertext with this bound takes.
    fn ciphertext_memory(&self, bound: &Self::Bound) -> u64;

    /// Encodes from one to [`slots`](Self::slots) values, declared to lie in the scheme's inputs.
    fn encode(&self, values: &[i64]) -> Result<Self::Plaintext> {
        self.encode_big(&values.iter().map(|&value| value.into()).collect::<Vec<_>>())
    }

    /// [`encode`](Self::encode) for integers of any size.
    fn encode_big(&self, values: &[BigInt]) -> Result<Self::Plaintext>;

    /// [`encode_big`](Self::encode_big) for exact integers that are declared to lie in `range` too, so
    /// that bounds start from there. As given, it checks that and keeps the wider bound.
    fn encode_big_in(&self, values: &[BigInt], range: &Interval) -> Result<Self::Plaintext> {
        declared_range(&self.space(), values, range).and_then(|_| self.encode_big(values))
    }

    /// The values of a plaintext, as many as were put in.
    fn decode(&self, plaintext: &Self::Plaintext) -> Vec<BigInt>;

    /// The keys that these parameters were planned for.
    fn key_options(&self) -> KeyOptions;

    /// Makes the keys that these parameters were planned for.
    fn generate_keys<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> Result<Keys<Self>> {
        self.generate_keys_with(&self.key_options(), rng)
    }

    /// Makes keys, with just those evaluation keys that `options` names.
    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>>;

    /// An evaluator over bounds, to find out without keys whether a computation fits.
    fn rehearsal(&self) -> Self::Rehearsal;

    /// The bound of `ciphertext`, from which a rehearsal can go on.
    fn bound(&self, ciphertext: &Self::Ciphertext) -> Self::Bound;

    /// Checks and opens a ciphertext that was stored under these parameters.
    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Self::Ciphertext>;

    /// Reads a file that holds one ciphertext, refusing it if it is larger than `limit` bytes.
    fn load_ciphertext(&self, reader: impl Read, limit: u64) -> Result<Self::Ciphertext> {
        self.open_ciphertext(&Envelope::read_whole(reader, limit)?)
    }

    /// Reads the next ciphertext of a stream that may hold several objects, and nothing after it.
    fn load_next_ciphertext(&self, reader: impl Read, limit: u64) -> Result<Self::Ciphertext> {
        self.open_ciphertext(&Envelope::read(reader, limit)?)
    }
}

/// What all three kinds of key can do. A stored key holds its parameters in full.
pub trait Key<S>: Debug + Send + Sync + Save + Load {
    /// The parameters.
    fn scheme(&self) -> &S;

    /// The identity that the three keys, and every ciphertext under them, share.
    fn key_id(&self) -> Id;
}

/// The role that supplies inputs.
pub trait Encrypt<S: HomomorphicScheme>: Key<S> {
    /// Encrypts `plaintext`. The bound follows its declared range, never its values.
    fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        plaintext: &S::Plaintext,
        rng: &mut R,
    ) -> Result<S::Ciphertext>;
}

/// The role that sees results.
pub trait Decrypt<S: HomomorphicScheme>: Key<S> {
    /// Decrypts `ciphertext`.
    fn decrypt(&self, ciphertext: &S::Ciphertext) -> Result<S::Plaintext>;

    /// The true size of what [`Bounded::noise_bits`] bounds, for tests and tuning.
    ///
    /// The figure depends on the secret key and can give it away: never share it.
    fn measure_noise_bits(&self, ciphertext: &S::Ciphertext) -> Result<f64>;
}

/// The stored sizes of a scheme's objects, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// The secret key.
    pub secret_key: u64,
    /// The public key.
    pub public_key: u64,
    /// The evaluator.
    pub evaluation_key: u64,
    /// A public-key encryption of a plaintext that fills every slot.
    pub ciphertext: u64,
}

impl Sizes {
    /// Gathers the four sizes.
    pub fn new(secret_key: u64, public_key: u64, evaluation_key: u64, ciphertext: u64) -> Self {
        Self { secret_key, public_key, evaluation_key, ciphertext }
    }

    /// The three keys together.
    pub fn keys(&self) -> u64 {
        self.secret_key.saturating_add(self.public_key).saturating_add(self.evaluation_key)
    }
}
