use std::time::Instant;

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyOptions, KeyUse};
use rand::{RngExt, SeedableRng};

use super::cipher::{HALF, Layers, MODULUS, Start, keystream};
use super::{EncryptedKey, Key, Upload, keys};
use crate::tests::{edited, is_damage};
use crate::{BvRlwe, Custom};

fn tiny() -> Custom {
    BvRlwe::custom(64, MODULUS).primes_of(14, 30.0).special_primes_of(2, 30.0).primes_per_digit(2)
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

#[test]
fn the_cipher_gives_its_designers_answer() {
    let Some(data) = std::env::var_os("QUINTET_TEST_DATA") else {
        return eprintln!("skipped: QUINTET_TEST_DATA is not set");
    };
    let text = std::fs::read(std::path::Path::new(&data).join("pasta-4.json")).unwrap();
    let known: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let word = |name: &str, at: usize| known[name][at].as_u64().unwrap() as u32;
    let key = [0, HALF].map(|first| std::array::from_fn(|at| word("key", first + at)));
    let [nonce, block] = ["nonce", "block"].map(|name| known[name].as_u64().unwrap());
    for (at, stream) in keystream(&key, Layers::new(Start { nonce, block }, 0)).iter().enumerate() {
        assert_eq!((word("plaintext", at) + stream) % MODULUS as u32, word("ciphertext", at));
    }
}

/// By way of storage. Gives the least budget left.
fn round_trip(scheme: &BvRlwe, values: &[i64]) -> f64 {
    let rng = &mut rng(4);
    let (secret, public, evaluator) = scheme.generate_keys_with(&keys(), rng).unwrap();
    let key = Key::from_bytes_insecure(&Key::generate(scheme, rng).unwrap().to_bytes()).unwrap();
    let once = key.encrypted(&public, rng).unwrap().to_bytes();
    let upload = key.encrypt(values, rng).unwrap().to_bytes();
    assert!(upload.len() <= values.len() * 17 / 8 + 200);

    let (once, started) = (EncryptedKey::from_bytes_insecure(&once).unwrap(), Instant::now());
    let results = evaluator.transcipher(&once, &Upload::from_bytes(&upload).unwrap()).unwrap();
    println!("{} values in {:?}", values.len(), started.elapsed());
    let bounds = scheme.rehearsal().transcipher_bounds(values.len()).unwrap();
    assert!(results.iter().map(|it| it.bound()).eq(&bounds));
    let mut found = Vec::new();
    for result in &results {
        let result = scheme.load_ciphertext(&result.to_bytes()[..], u64::MAX).unwrap();
        assert!(secret.measure_noise_bits(&result).unwrap() <= result.noise_bits());
        found.extend_from_slice(secret.decrypt(&result).unwrap().values());
    }
    assert_eq!(found, values);
    let last = results.last().unwrap();
    let padded = secret.decrypt(&evaluator.pad(last, scheme.slots()).unwrap()).unwrap();
    assert!(padded.values()[last.value_count()..].iter().all(|&it| it == 0));
    last.budget_bits()
}

fn residues(count: usize) -> Vec<i64> {
    let (mut rng, ends) = (rng(5), [0, MODULUS as i64 - 1]);
    ends.into_iter()
        .chain(std::iter::repeat_with(|| rng.random_range(0..=ends[1])))
        .take(count)
        .collect()
}

#[test]
fn an_upload_of_any_length_becomes_ciphertexts_of_its_values() {
    for count in [1, 70, HALF * 64 + 3] {
        round_trip(&tiny().build_insecure().unwrap(), &residues(count));
    }
    round_trip(&tiny().inputs(-9..=9).build_insecure().unwrap(), &[-9, 0, 9, 4]);
}

#[test]
#[ignore = "it takes a minute and 3 GB"]
fn a_million_values_at_128_bits() {
    let budget = round_trip(&BvRlwe::named("n32768").unwrap(), &residues(1 << 20));
    println!("{budget:.0} bits of budget are left");
    assert!(budget > 350.0);
}

#[test]
fn no_two_uploads_share_a_keystream_even_from_one_seed() {
    let key = Key::generate(&tiny().build_insecure().unwrap(), &mut rng(1)).unwrap();
    let nonce = |values: &[i64], seed| key.encrypt(values, &mut rng(seed)).unwrap().start.nonce;
    let nonces = [nonce(&[1, 2], 1), nonce(&[1, 3], 1), nonce(&[1, 2, 0], 1), nonce(&[1, 2], 2)];
    assert_eq!(std::collections::BTreeSet::from(nonces).len(), 4);
    // Nor do two batches of one upload.
    let zeros = key.encrypt(&[0; 2 * HALF * 64], &mut rng(1)).unwrap().words;
    assert_ne!(zeros[..HALF * 64], zeros[HALF * 64..]);
}

#[test]
fn mistakes_are_refused() {
    let (scheme, rng) = (tiny().inputs(0..=9).build_insecure().unwrap(), &mut rng(2));
    let (_, public, evaluator) = scheme.generate_keys_with(&keys(), rng).unwrap();
    let [key, other] = [(); 2].map(|()| Key::generate(&scheme, rng).unwrap());
    let (once, upload) = (key.encrypted(&public, rng).unwrap(), key.encrypt(&[1], rng).unwrap());
    assert!(matches!(key.encrypt(&[1, 10], rng), Err(Error::ValueOutOfRange { index: 1, .. })));
    assert!(matches!(key.encrypt(&[], rng), Err(Error::WrongLength { .. })));
    let foreign = evaluator.transcipher(&once, &other.encrypt(&[1], rng).unwrap());
    assert!(matches!(foreign, Err(Error::KeyMismatch { .. })));

    let (_, public, bare) = scheme.generate_keys_with(&KeyOptions::none(), rng).unwrap();
    let elsewhere = key.encrypted(&public, rng).unwrap();
    assert!(matches!(evaluator.transcipher(&elsewhere, &upload), Err(Error::KeyMismatch { .. })));
    let keyless = bare.transcipher(&elsewhere, &upload);
    assert!(matches!(keyless, Err(Error::MissingKey(KeyUse::Multiply))));

    let short = BvRlwe::named("n8192").unwrap().rehearsal().transcipher_bounds(1);
    assert!(matches!(short, Err(Error::NoiseExceeded { .. })));
    let modulus = Key::generate(&BvRlwe::named("n65536").unwrap(), rng);
    assert!(matches!(modulus, Err(Error::Unsupported { .. })));

    let load = |edit: fn(&mut Vec<u8>)| Upload::from_envelope(&edited(&upload, edit));
    assert!(is_damage(load(|it| it[16] = 0)) && is_damage(load(|it| it[16..24].fill(255))));
    assert!(is_damage(load(|it| it[24..27].fill(255))));
    assert!(is_damage(
        Key::from_envelope_insecure(&edited(&key, |it| *it.last_mut().unwrap() = 1))
    ));
}
