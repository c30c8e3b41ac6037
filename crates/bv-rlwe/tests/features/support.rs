use std::cell::RefCell;

use bv_rlwe::prelude::*;
use bv_rlwe::{
    BvRlwe, Ciphertext, Custom, Evaluator, KeyOptions, KeyUse, Plaintext, PublicKey, SecretKey,
    slot_primes,
};
use chacha20::ChaCha8Rng;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;

pub(crate) const TINY_DEGREE: usize = 64;

/// Far from secure, and quick enough for hundreds of cases.
pub(crate) fn tiny(plaintext_modulus: u64) -> Custom {
    let has_slots = plaintext_modulus % (2 * TINY_DEGREE as u64) == 1;
    let keys = [KeyUse::Multiply, KeyUse::Unpack(TINY_DEGREE)].into_iter();
    let keys = keys.chain(has_slots.then_some(KeyUse::MoveSlots));
    let custom = BvRlwe::custom(TINY_DEGREE, plaintext_modulus).keys(KeyOptions::from_iter(keys));
    custom.primes_of(14, 30.0).special_primes_of(2, 30.0).primes_per_digit(2)
}

pub(crate) fn tiny_exact() -> BvRlwe {
    tiny(slot_primes(TINY_DEGREE, 29).next().unwrap()).inputs(-9..=9).build_insecure().unwrap()
}

pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// All three roles, with a seeded generator.
pub(crate) struct Bench {
    pub(crate) scheme: BvRlwe,
    pub(crate) secret: SecretKey,
    pub(crate) public: PublicKey,
    pub(crate) evaluator: Evaluator,
    pub(crate) rng: RefCell<ChaCha8Rng>,
}

impl Bench {
    pub(crate) fn new(scheme: BvRlwe) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(5);
        let (secret, public, evaluator) = scheme.generate_keys(&mut rng).unwrap();
        Self { scheme, secret, public, evaluator, rng: rng.into() }
    }

    pub(crate) fn seal(&self, plaintext: bv_rlwe::Result<Plaintext>) -> Ciphertext {
        self.public.encrypt(&plaintext.unwrap(), &mut *self.rng.borrow_mut()).unwrap()
    }

    pub(crate) fn encrypt(&self, values: &[i64]) -> Ciphertext {
        self.seal(self.scheme.encode(values))
    }

    /// Decrypts by way of storage, and holds the noise against its bound.
    pub(crate) fn open(&self, value: &Ciphertext) -> Plaintext {
        let bytes = value.to_bytes();
        assert!(bytes.len() as u64 <= self.scheme.ciphertext_size(value.bound()).unwrap());
        let value = self.scheme.load_ciphertext(&bytes[..], u64::MAX).unwrap();
        let measured = self.secret.measure_noise_bits(&value).unwrap();
        assert!(measured <= value.noise_bits() + 1e-9, "{measured} > {}", value.noise_bits());
        self.secret.decrypt(&value).unwrap()
    }

    pub(crate) fn values(&self, value: bv_rlwe::Result<Ciphertext>) -> Vec<i64> {
        self.open(&value.unwrap()).values().into()
    }
}
