//! What a bound admits, and what dropping primes does to it.

use super::*;
use crate::Bound;

fn with_bits(scheme: &BvRlwe, bits: f64) -> Bound {
    scheme.rehearsal().input().with_noise(flat(bits))
}

fn bits_of(primes: &[u64]) -> f64 {
    (primes.iter().map(|&prime| u128::from(prime)).product::<u128>() as f64).log2()
}

#[test]
fn noise_is_admitted_up_to_half_the_modulus_and_no_further() {
    let scheme = modular();
    let half = bits_of(scheme.primes()) - 1.0;
    let check = |bits| with_bits(&scheme, bits).check("a test");
    assert!(check(half - 1e-4).is_ok());
    assert!(matches!(check(half), Err(Error::NoiseExceeded { .. })));
    assert!((with_bits(&scheme, half - 7.0).budget_bits() - 7.0).abs() < 1e-4);
}

#[test]
fn a_division_takes_the_dropped_primes_out_of_noise_limit_and_factor() {
    let scheme = modular();
    let (kept, dropped) = scheme.primes().split_at(2);
    let from = Bound { factor: 5, parts: 3, ..with_bits(&scheme, 115.0) };
    let bound = from.divided(&scheme.params, 2, false);
    assert_eq!((bound.level(), bound.parts()), (2, 3));
    assert_close(bound.noise, flat(115.0 - bits_of(dropped)));
    assert!((bound.limit_bits + 1.0 - bits_of(kept)).abs() < 1e-4);
    assert_eq!(dropped.iter().fold(bound.factor, |it, prime| it * prime % T), 5);
}

#[test]
fn every_division_pays_for_its_rounding_and_nothing_else_does() {
    let scheme = modular();
    let (params, quiet) = (&scheme.params, with_bits(&scheme, -20.0));
    for (level, rounds) in [(3, false), (3, true), (4, true)] {
        assert_close(quiet.noise_at(params, level, rounds), params.rounding_noise(T, 2));
    }
    assert_close(quiet.noise_at(params, 4, false), quiet.noise);
}

#[test]
fn measured_noise_stays_within_the_bound_down_to_the_last_prime() -> Result<()> {
    let scheme = modular();
    let (secret, public, evaluator) = keys(&scheme);
    let mut value = public.encrypt(&scheme.encode(&[200, 3])?, &mut rng())?;
    for level in (1..=3).rev() {
        value = evaluator.mod_switch(&value)?;
        let slack = value.noise_bits() - secret.measure_noise_bits(&value)?;
        assert!((0.0..4.0).contains(&slack), "{slack} bits at level {level}");
        assert_eq!(secret.decrypt(&value)?.values(), [200, 3]);
    }
    Ok(())
}

#[test]
fn primes_are_free_to_drop_while_the_noise_outweighs_the_rounding_and_still_fits() {
    let scheme = modular();
    let lowest = |bits| with_bits(&scheme, bits).lowest_free_level(&scheme.params);
    // Each prime has 30 bits, and the rounding's norms have from 12 to 18.
    assert_eq!([35.0, 55.0, 85.0, 115.0].map(lowest), [4, 3, 2, 1]);
    assert_eq!(lowest(119.5), 4);
}
