//! The scale-invariant scheme stores two bounds, and later products need both.

use chacha20::ChaCha8Rng;
use leveled_integer::prelude::*;
use leveled_integer::{KeyOptions, Result, ScaleInvariant};
use rand::SeedableRng;

#[test]
fn both_bounds_are_stored_the_error_first_and_come_back() -> Result<()> {
    let scheme = ScaleInvariant::named("insecure-depth-10")?;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (secret, _, evaluator) = scheme.generate_keys_with(&KeyOptions::none(), rng)?;
    let bit = secret.encrypt(&scheme.encode(&[1])?, rng)?;
    let twice = evaluator.add(&bit, &bit)?;
    let envelope = twice.to_envelope();
    let (words, _) = envelope.payload().as_chunks();
    let [error, multiple] = [words[0], words[1]].map(f64::from_le_bytes);
    // Each term has an error of up to twice its 17 bits of noise and one, and a multiple of one.
    assert_eq!([error, multiple].map(|bits| bits.exp2().round()), [2.0 * 262_145.0, 2.0]);
    assert_eq!(twice.noise_bits(), error);
    assert_eq!(scheme.open_ciphertext(&envelope)?.bound(), twice.bound());
    Ok(())
}
