//! What loading refuses, in files whose checksums are right. dghv stands for every scheme.

use chacha20::ChaCha8Rng;
use dghv::Dghv;
use quintet_traits::envelope::{Envelope, FieldWriter, Header, kind};
use quintet_traits::prelude::*;
use quintet_traits::{Error, Id, KeyOptions, KeyUse, Result};
use rand::SeedableRng;

const ETA: u64 = 100;
const GAMMA: u64 = 1000;

/// A parameter file, laid out as `docs/formats.md` says. Its header names `id`, if there is one.
fn parameters(eta: u64, key_use: KeyUse, id: Option<Id>) -> Result<Dghv> {
    let words = |values: [u64; 3]| values.map(u64::to_le_bytes).concat();
    let (one_prime, no_recrypt, rho, beta, alpha, blinding) =
        (vec![1, 0, 0, 0], vec![0; 9], 5, 2, 59, 8);
    let settings =
        [one_prime, words([rho, eta, GAMMA]), no_recrypt, words([beta, alpha, blinding])].concat();
    let id = id.unwrap_or(Id::of(Dghv::NAME, &settings));
    let mut fields = FieldWriter::default();
    fields.raw(&settings).key_options(&KeyOptions::none().with(key_use));
    let header = Header::new(Dghv::NAME, kind::PARAMETERS, id, Id::NONE);
    Dghv::from_envelope_insecure(&Envelope::new(header, fields.into_bytes()))
}

/// The integer zero, stored under this bound.
fn zero(scheme: &Dghv, noise: f64, count: u32) -> Envelope {
    let mut fields = FieldWriter::default();
    fields.f64(noise).u32(count).bool(false).fill(GAMMA as usize / 8, |_| ());
    let header = Header::new(Dghv::NAME, kind::CIPHERTEXT, scheme.id(), Id::NONE);
    Envelope::new(header, fields.into_bytes())
}

#[test]
fn parameters_must_match_their_header_hold_a_fresh_ciphertext_and_have_a_use_for_their_keys() {
    // Four weights of 59 bits, times twice two noises of 5, make 72 bits. p needs over two more.
    assert!(parameters(75, KeyUse::Multiply, None).is_ok());
    let refused = [
        parameters(74, KeyUse::Multiply, None),
        parameters(ETA, KeyUse::Recrypt, None),
        parameters(ETA, KeyUse::Multiply, Some(Id::NONE)),
    ];
    assert!(refused.iter().all(|it| matches!(it, Err(Error::Damaged(_)))), "{refused:?}");
}

#[test]
fn a_stored_bound_must_leave_the_noise_below_half_of_the_least_prime() -> Result<()> {
    let scheme = parameters(ETA, KeyUse::Multiply, None)?;
    let stored = zero(&scheme, 97.9, 1);
    let loaded = scheme.open_ciphertext(&stored)?;
    assert_eq!(loaded.noise_bits(), 97.9);
    assert_eq!(loaded.to_envelope().payload(), stored.payload());
    for (noise, count) in [(98.0, 1), (-1.0, 1), (9.0, 0), (9.0, 2)] {
        let outcome = scheme.open_ciphertext(&zero(&scheme, noise, count));
        assert!(matches!(outcome, Err(Error::Damaged(_))), "{noise} for {count}");
    }
    Ok(())
}

#[test]
fn objects_have_their_stated_sizes_and_a_seeded_ciphertext_keeps_its_bit() -> Result<()> {
    let (scheme, rng) =
        (parameters(ETA, KeyUse::Multiply, None)?, &mut ChaCha8Rng::seed_from_u64(1));
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let (bit, sizes) = (scheme.encode(&[1])?, scheme.sizes(&scheme.key_options())?);
    let files = [
        secret.to_bytes(),
        public.to_bytes(),
        evaluator.to_bytes(),
        public.encrypt(&bit, rng)?.to_bytes(),
    ];
    let stated = [sizes.secret_key, sizes.public_key, sizes.evaluation_key, sizes.ciphertext];
    assert_eq!(files.map(|file| file.len() as u64), stated);
    assert_eq!(Dghv::from_bytes_insecure(&scheme.to_bytes())?.id(), scheme.id());
    let seeded = scheme.open_ciphertext(&secret.encrypt(&bit, rng)?.to_envelope())?;
    assert_eq!(secret.decrypt(&seeded)?.bits(), [true]);
    Ok(())
}
