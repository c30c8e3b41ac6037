//! Committees, against the whole secret, which only a test can put together.

mod ceremony;
mod noise;
mod release;

use chacha20::ChaCha8Rng;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{KeyUse, Result};
use rand_core::SeedableRng;

use super::{Committee, DecryptionShare, KeyShare};
use crate::{BvRlwe, Ciphertext};

const DEGREE: usize = 64;
const REVEALED: u64 = DEGREE as u64;

fn small(holders: usize, threshold: usize) -> BvRlwe {
    let set = BvRlwe::custom(DEGREE, 257).primes_of(6, 30.0).special_primes_of(1, 30.0);
    let keys = [KeyUse::Multiply, KeyUse::MoveSlots].into_iter().collect();
    set.keys(keys).committee(Committee::new(holders, threshold).unwrap()).build_insecure().unwrap()
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn shares_of(keys: &[KeyShare], value: &Ciphertext) -> Vec<DecryptionShare> {
    keys.iter().map(|key| key.share(value, value.bound(), REVEALED).unwrap()).collect()
}

/// The object's stored form after `change`, with a checksum that holds.
fn altered(object: &impl Save, change: impl FnOnce(&mut Vec<u8>)) -> Envelope {
    let envelope = object.to_envelope();
    let mut payload = envelope.payload().to_vec();
    change(&mut payload);
    Envelope::new(envelope.header().clone(), payload)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
