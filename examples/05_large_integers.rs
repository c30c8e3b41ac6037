//! The exact mean and variance of 128-bit numbers, in the paper's integer encoding.

use bv_rlwe::applications::{mean, variance};
use bv_rlwe::prelude::*;
use bv_rlwe::{BigInt, BvRlwe, Result};

const COUNT: u128 = 100;

fn main() -> Result<()> {
    // The inputs are binary digits, so a small plaintext modulus will do.
    let scheme = BvRlwe::builder().inputs(0..=1).build_for(|rehearsal| {
        let number = rehearsal.input_like(&rehearsal.scheme().encode_integer(0, 0..=u128::MAX)?)?;
        variance(rehearsal, &vec![number; COUNT as usize]).map(drop)
    })?;
    println!("{scheme}");

    let mut rng = rand::rng();
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let mut numbers = Vec::new();
    for below in 0..COUNT {
        let plaintext = scheme.encode_integer(u128::MAX - below, 0..=u128::MAX)?;
        numbers.push(public.encrypt(&plaintext, &mut rng)?);
    }

    // There is no encrypted division: each result is a fraction.
    let (mean, variance) = (mean(&evaluator, &numbers)?, variance(&evaluator, &numbers)?);
    println!("mean {} / {}", secret.decrypt(&mean.numerator)?.integer(), mean.denominator);
    let numerator = secret.decrypt(&variance.numerator)?.integer();
    println!("variance {numerator} / {}", variance.denominator);
    assert_eq!(numerator * 12, BigInt::from(COUNT * (COUNT + 1)) * variance.denominator);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
