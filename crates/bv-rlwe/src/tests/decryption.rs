//! Decryption of phases that are known, up to the very edge of their bounds.

use super::*;
use crate::Ciphertext;
use crate::ring::Balanced;

#[test]
fn a_phase_on_either_side_of_half_a_prime_decrypts_to_its_residue() -> Result<()> {
    let scheme = modular();
    let (secret, public, _) = keys(&scheme);
    let fresh = public.encrypt(&scheme.encode_coefficients(&[0])?, &mut rng())?;
    let (one, two) = (scheme.primes()[0] as i64, scheme.primes()[1] as i64);
    let edges = [one / 2 - 1000, one / 2 + 1, one * two / 2 - (1 << 40), one * two / 2 + 1];
    for phase in edges.into_iter().flat_map(|edge| [edge, -edge]) {
        // With a second part of zero, the phase is the first part.
        let parts = [phase, 0].map(|constant| {
            let magnitude = constant.unsigned_abs().max(1);
            let part =
                Balanced::from_fn(DEGREE, magnitude, |at| if at == 0 { constant } else { 0 });
            scheme.params.fields().iter().map(|field| field.lift(&[(&part, 1)])).collect()
        });
        let bits = (phase.abs() as f64).log2();
        let bound = fresh.bound.with_noise(flat(bits));
        let value = Ciphertext { bound, parts: parts.into(), ..fresh.clone() };
        assert_eq!(secret.decrypt(&value)?.values(), [phase.rem_euclid(T as i64)], "{phase}");
        assert!((secret.measure_noise_bits(&value)? - bits).abs() < 1e-9, "{phase}");
    }
    Ok(())
}

#[test]
fn products_of_three_four_and_five_parts_decrypt_in_slots() -> Result<()> {
    let scheme = modular();
    let (secret, public, evaluator) = keys(&scheme);
    let x = public.encrypt(&scheme.encode(&[2, -3])?, &mut rng())?;
    let mut power = x.clone();
    for expected in [[4, 9], [8, 257 - 27], [16, 81]] {
        power = evaluator.tensor(&power, &x)?;
        assert_eq!(secret.decrypt(&power)?.values(), expected);
    }
    assert_eq!(power.bound.parts(), 5);
    Ok(())
}
