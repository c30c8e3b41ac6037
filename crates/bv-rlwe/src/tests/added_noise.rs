//! What encryption, rounding and key switching add, from variances that were summed by hand.

use std::f64::consts::PI;

use quintet_traits::KeyUse;

use super::*;
use crate::SecretDistribution;
use crate::noise::{Spread, Squares};

/// The variance of an error of width 8.
const ERROR: f64 = 32.0 / PI;
/// A key's greatest squared length and squared value at a root, over its variance: `64 + 2 * 8`
/// and `64 (ln 32 + 1.5)`.
const SCREEN: [f64; 2] = [80.0, 317.807_097_779];

/// t times a fresh term with these variances, in one coefficient and in the worst direction.
fn fresh([euclidean, canonical]: [f64; 2]) -> Noise {
    Spread::default().with(1.0, Squares { euclidean, canonical }).noise(DEGREE).scaled(T)
}

fn uneven() -> Custom {
    BvRlwe::custom(DEGREE, T).primes(&[65537, 40961, 12289])
}

#[test]
fn a_public_encryption_adds_two_products_with_a_key_and_one_error() -> Result<()> {
    let secrets = [(SecretDistribution::Ternary, 2.0 / 3.0), (SecretDistribution::Gaussian, ERROR)];
    for (distribution, variance) in secrets {
        let params = small(T).secret(distribution).build_insecure()?.params;
        let variances = SCREEN.map(|screen| 2.0 * variance * ERROR * screen + ERROR);
        assert_close(params.public_noise(), fresh(variances));
        assert_close(params.secret_noise(), fresh([ERROR; 2]));
    }
    Ok(())
}

#[test]
fn a_division_rounds_each_part_and_meets_that_power_of_the_secret() {
    let (params, secret) = (modular().params, SCREEN.map(|it| it * 2.0 / 3.0));
    assert_close(params.rounding_noise(T, 2), fresh(secret.map(|it| (1.0 + it) / 12.0)));
    let with_square = secret.map(|it| (1.0 + it + it * secret[1]) / 12.0);
    assert_close(params.rounding_noise(T, 3), fresh(with_square));
}

#[test]
fn each_digit_is_uniform_below_its_own_primes_and_special_primes_divide_the_sum() -> Result<()> {
    let cases: [(usize, usize, &[f64]); 4] = [
        (1, 3, &[65537.0, 40961.0, 12289.0]),
        (1, 2, &[65537.0, 40961.0]),
        (2, 3, &[65537.0 * 40961.0, 12289.0]),
        (2, 1, &[65537.0]),
    ];
    for (group, level, moduli) in cases {
        let scheme =
            uneven().special_primes_of(2, 20.0).primes_per_digit(group).build_insecure()?;
        let divisor = scheme.special_primes().iter().product::<u64>() as f64;
        let variances: Vec<_> = moduli.iter().map(|it| (it / divisor).powi(2) / 12.0).collect();
        let Squares { euclidean, canonical } =
            Spread::default().with(ERROR, Squares::ONE).weighted_sum(&variances, DEGREE);
        let found = scheme.params.gadget().noise(
            &scheme.params,
            scheme.params.limits.switching_error,
            T,
            level,
        );
        assert_close(found, fresh([euclidean, canonical]));
    }
    Ok(())
}

#[test]
fn digits_in_a_base_are_each_taken_at_their_largest() -> Result<()> {
    let params = uneven().digit_base(16).build_insecure()?.params;
    let one_digit = Noise::bounded(9.0, DEGREE, DEGREE).times(fresh([ERROR; 2]));
    // In hexadecimal the primes are 10001, a001 and 3001.
    for (level, digits) in [(1, 5), (2, 9), (3, 13)] {
        assert_close(
            params.gadget().noise(&params, params.limits.switching_error, T, level),
            one_digit.scaled(digits),
        );
    }
    Ok(())
}

#[test]
fn the_measured_noise_of_a_switch_is_near_its_bound_with_every_kind_of_digit() -> Result<()> {
    let kinds = [
        (small(T), 4.0),
        (small(T).special_primes_of(1, 30.0), 4.0),
        (small(T).special_primes_of(1, 20.0).primes_per_digit(3), 4.0),
        (small(T).digit_base(1 << 10), 8.0),
        (small(T).digit_base(1001), 8.0),
    ];
    for (custom, most_slack) in kinds {
        let scheme = custom.keys(KeyOptions::none().with(KeyUse::Rotate(1))).build_insecure()?;
        let (secret, public, evaluator) = keys(&scheme);
        let moved = evaluator.rotate(&public.encrypt(&scheme.encode(&[5, 6])?, &mut rng())?, 1)?;
        let slack = moved.noise_bits() - secret.measure_noise_bits(&moved)?;
        assert!((0.0..most_slack).contains(&slack), "{slack} bits under {scheme}");
        assert_eq!(secret.decrypt(&moved)?.values()[..2], [6, 0]);
    }
    Ok(())
}
