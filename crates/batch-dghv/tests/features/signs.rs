//! A clear value costs the noise of its magnitude, whatever its sign.

use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, BigInt, Result};

use crate::seeded;

/// Compares 3 with `minus_three`, as a factor and as a term.
fn compare(scheme: &BatchDghv, minus_three: i64) -> Result<()> {
    let rng = &mut seeded();
    let (secret, _, evaluator) = scheme.generate_keys(rng)?;
    let zero = evaluator.mul_constant(&secret.encrypt(&scheme.encode(&[0])?, rng)?, 0)?;
    let five = secret.encrypt(&scheme.encode(&[5])?, rng)?;
    let noise = |value: i64| -> Result<Vec<_>> {
        let plain = scheme.encode(&[value])?;
        let results = [
            (evaluator.mul_plain(&five, &plain)?, 5 * value),
            (evaluator.add_plain(&zero, &plain)?, value),
            (evaluator.sub_plain(&zero, &plain)?, -value),
            (evaluator.add_constant(&zero, value)?, value),
            (evaluator.mul_constant(&five, value)?, 5 * value),
        ];
        let measure = |(result, expected): &(batch_dghv::Ciphertext, i64)| {
            let expected = scheme.space().reduce(0, &BigInt::from(*expected));
            assert_eq!(secret.decrypt(result)?.values(), [expected]);
            let measured = secret.measure_noise_bits(result)?;
            assert!(measured <= result.noise_bits());
            Ok((measured, result.noise_bits()))
        };
        results.iter().map(measure).collect()
    };
    assert_eq!(noise(minus_three)?, noise(3)?);
    Ok(())
}

#[test]
fn minus_three_is_as_quiet_as_three() -> Result<()> {
    let weak = || BatchDghv::builder().security(12).depth(1);
    compare(&weak().inputs(-9..=9).build_insecure()?, -3)?;
    compare(&weak().inputs(i64::MIN..=i64::MAX).build_insecure()?, -3)?;
    compare(&weak().modulus(1 << 30).build_insecure()?, (1 << 30) - 3)
}

#[test]
fn the_bound_of_a_clear_factor_follows_its_declared_range() -> Result<()> {
    let scheme = BatchDghv::builder().security(12).depth(1).inputs(-4096..=9).build_insecure()?;
    let rehearsal = scheme.rehearsal();
    let noise = |plain| rehearsal.mul_plain(&rehearsal.input(), &plain).map(|it| it.noise_bits());
    let narrow = noise(scheme.encode_big_in(&[3.into()], &(-4..=4).into())?)?;
    assert!((noise(scheme.encode(&[3])?)? - narrow - 10.0).abs() < 1e-3);
    Ok(())
}
