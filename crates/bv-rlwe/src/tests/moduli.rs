//! Operations follow the plaintext modulus of their operands, whatever the parameters' is.

use quintet_traits::KeyUse;

use super::*;
use crate::{Bound, Ciphertext};

/// `T` times a phase that is `m` modulo `T` is `T m` modulo its square.
fn raised(scheme: &BvRlwe, value: &Ciphertext) -> Ciphertext {
    let scale = |part: &Vec<_>| {
        let rows = part.iter().zip(scheme.params.fields());
        rows.map(|(row, field)| field.combine(&[(row, T)])).collect()
    };
    let bound = Bound { t: T * T, ..value.bound.with_noise(value.bound.noise.scaled(T)) };
    Ciphertext { bound, parts: value.parts.iter().map(scale).collect(), ..value.clone() }
}

#[test]
fn values_modulo_the_square_survive_products_divisions_and_key_switches() -> Result<()> {
    let uses = [KeyUse::Multiply, KeyUse::Unpack(2)].into_iter().collect();
    let scheme = small(T).special_primes_of(1, 30.0).keys(uses).build_insecure()?;
    let (secret, public, evaluator) = keys(&scheme);
    let packed =
        raised(&scheme, &public.encrypt(&scheme.encode_coefficients(&[2, 3])?, &mut rng())?);
    let x = evaluator.add_constant(&evaluator.unpack(&packed)?[1], 1000)?;
    let square = evaluator.mod_switch(&evaluator.mul(&x, &x)?)?;
    let result = evaluator.sub(&square, &evaluator.mul_constant(&x, 300)?)?;
    let (clear, modulus) = (3 * 257 + 1000, 257 * 257);
    assert_eq!(secret.decrypt(&result)?.values(), [(clear * clear - 300 * clear) % modulus]);
    for value in [x, square, result] {
        let slack = value.noise_bits() - secret.measure_noise_bits(&value)?;
        assert!(slack >= 0.0, "{slack}");
    }
    Ok(())
}

#[test]
fn operands_that_differ_in_modulus_are_refused() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    let (x, plain) = (rehearsal.input(), scheme.encode(&[1])?);
    let y = Bound { t: T * T, ..x.clone() };
    let outcomes = [
        rehearsal.add(&x, &y).map(drop),
        rehearsal.sum([&y, &x]).map(drop),
        rehearsal.mul(&x, &y).map(drop),
        rehearsal.tensor_sum(&[(&x, &x), (&y, &y)]).map(drop),
        rehearsal.tensor_accumulate(&mut rehearsal.tensor(&x, &x)?, &[(&y, &y)]),
        rehearsal.add_plain(&y, &plain).map(drop),
        rehearsal.mul_plain(&y, &plain).map(drop),
        rehearsal.rerandomize(&y, &mut rng()).map(drop),
        rehearsal.total_size(&y, 1).map(drop),
    ];
    for (case, outcome) in outcomes.into_iter().enumerate() {
        assert!(outcome.unwrap_err().to_string().contains("plaintext modulus"), "case {case}");
    }
    Ok(())
}
