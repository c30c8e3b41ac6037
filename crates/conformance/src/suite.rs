use std::sync::OnceLock;

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, KeyOptions};
use rand::{Rng, RngExt, SeedableRng};

const DEFAULT_CASES: u32 = 24;

/// A parameter set under test, with its keys.
pub struct Suite<S: HomomorphicScheme> {
    pub(crate) own: Party<S>,
    pub(crate) cases: u32,
    other_scheme: S,
    twin: OnceLock<Party<S>>,
    stranger: OnceLock<Party<S>>,
}

impl<S: HomomorphicScheme> Suite<S> {
    /// Makes the keys that `scheme` was planned for. `other` only serves to be mixed up with it.
    ///
    /// # Panics
    /// If the two sets are equal, or key generation fails.
    pub fn new(scheme: S, other: S) -> Self {
        assert_ne!(scheme.id(), other.id(), "the suite needs two different parameter sets");
        Self {
            own: Party::new(&scheme, Party::<S>::OWN_SEED),
            cases: DEFAULT_CASES,
            other_scheme: other,
            twin: OnceLock::new(),
            stranger: OnceLock::new(),
        }
    }

    /// Sets how many random programs run, and how often each stored object is altered.
    #[must_use]
    pub fn with_cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Other keys under the same parameters.
    pub(crate) fn twin(&self) -> &Party<S> {
        self.twin.get_or_init(|| Party::new(&self.own.scheme, Party::<S>::OWN_SEED + 1))
    }

    /// Keys under the other parameters.
    pub(crate) fn stranger(&self) -> &Party<S> {
        self.stranger.get_or_init(|| Party::new(&self.other_scheme, Party::<S>::OWN_SEED + 2))
    }
}

/// One family of keys.
pub struct Party<S: HomomorphicScheme> {
    pub scheme: S,
    pub options: KeyOptions,
    pub secret: S::SecretKey,
    pub public: S::PublicKey,
    pub evaluator: S::Evaluator,
}

impl<S: HomomorphicScheme> Party<S> {
    pub(crate) const OWN_SEED: u64 = 1000;

    pub fn new(scheme: &S, seed: u64) -> Self {
        Self::with_options(scheme, scheme.key_options(), seed)
    }

    pub(crate) fn with_options(scheme: &S, options: KeyOptions, seed: u64) -> Self {
        let (secret, public, evaluator) =
            scheme.generate_keys_with(&options, &mut seeded(seed)).expect("key generation");
        Self { scheme: scheme.clone(), options, secret, public, evaluator }
    }

    /// Inputs of which half lie at an end of the range, where bounds are tightest.
    pub(crate) fn sample(&self, count: usize, rng: &mut ChaCha8Rng) -> Vec<BigInt> {
        let inputs = self.scheme.space().inputs();
        let choices = inputs.count();
        let mut bytes = vec![0; choices.bits() as usize / 8 + 2];
        let mut draw = || match rng.random_range(0..4) {
            0 => inputs.start().clone(),
            1 => inputs.end().clone(),
            _ => {
                rng.fill_bytes(&mut bytes);
                inputs.lift(&BigInt::from_signed_bytes_le(&bytes), &choices)
            }
        };
        (0..count).map(|_| draw()).collect()
    }

    /// The valid input that lies closest to `value`.
    pub(crate) fn nearest_input(&self, value: i64) -> BigInt {
        let space = self.scheme.space();
        let inputs = space.inputs();
        space.reduce(0, &value.into()).clamp(inputs.start().clone(), inputs.end().clone())
    }

    /// The lengths at which padding goes wrong.
    pub(crate) fn edge_lengths(&self) -> Vec<usize> {
        let slots = self.scheme.slots();
        let mut lengths = vec![1, slots / 2, (slots / 2 + 1).min(slots), slots - 1, slots];
        lengths.retain(|&length| length > 0);
        lengths.sort_unstable();
        lengths.dedup();
        lengths
    }
}

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}
