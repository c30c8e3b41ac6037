//! The three schemes over the integers, each at what it does best.
//!
//! They are for research and teaching: every set here is far from secure. Run this with `--features gmp`.

use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, BigInt, Result};
use dghv::Dghv;
use leveled_integer::ScaleInvariant;

/// dghv goes on without end: recrypt whenever a gate is refused.
fn count_in_binary() -> Result<()> {
    let (scheme, mut rng) = (Dghv::named("insecure-toy")?, rand::rng());
    println!("dghv: {scheme}, rated at {}", scheme.security());
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let mut encrypt = |bit| public.encrypt(&scheme.encode_bits(&[bit])?, &mut rng);
    let mut counter = [encrypt(false)?, encrypt(false)?, encrypt(false)?];
    for _ in 0..5 {
        let mut carry = encrypt(true)?;
        for digit in &mut counter {
            if evaluator.and(digit, &carry).is_err() {
                (*digit, carry) = (evaluator.recrypt(digit)?, evaluator.recrypt(&carry)?);
            }
            (*digit, carry) = (evaluator.xor(digit, &carry)?, evaluator.and(digit, &carry)?);
        }
    }
    let digits = counter.iter().map(|digit| Ok(secret.decrypt(digit)?.bits()[0]));
    assert_eq!(digits.collect::<Result<Vec<_>>>()?, [true, false, true]);
    Ok(())
}

/// batch-dghv spreads one exact integer over its slots: here, the mean and variance of 128-bit numbers.
fn mean_and_variance() -> Result<()> {
    const COUNT: i64 = 20;
    let builder =
        BatchDghv::builder().inputs(0..=u128::MAX).depth(1).terms(2 * (COUNT * COUNT) as u64);
    let (scheme, mut rng) = (builder.security(24).build_insecure()?, rand::rng());
    println!("batch-dghv: {scheme}, rated at {}", scheme.security());
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let encrypt =
        |below| public.encrypt(&scheme.encode_big(&[BigInt::from(u128::MAX) - below])?, &mut rng);
    let numbers = (0..COUNT).map(encrypt).collect::<Result<Vec<_>>>()?;

    let sum =
        numbers[1..].iter().try_fold(numbers[0].clone(), |sum, it| evaluator.add(&sum, it))?;
    let squares =
        evaluator.sum_of_products(&numbers.iter().map(|it| (it, it)).collect::<Vec<_>>())?;
    let spread =
        evaluator.sub(&evaluator.mul_constant(&squares, COUNT)?, &evaluator.mul(&sum, &sum)?)?;
    let (sum, spread) = (secret.decrypt(&sum)?, secret.decrypt(&spread)?);
    println!(
        "  mean {} / {COUNT}, variance {} / {}",
        sum.values()[0],
        spread.values()[0],
        COUNT * (COUNT - 1)
    );
    assert_eq!(sum.values(), [BigInt::from(u128::MAX) * COUNT - COUNT * (COUNT - 1) / 2]);
    assert_eq!(spread.values(), [(35 * COUNT * (COUNT - 1)).into()]);
    Ok(())
}

/// The scale-invariant scheme takes a deep circuit with no recrypt: the AND of 41 bits, in a chain.
fn deep_chain() -> Result<()> {
    let (scheme, mut rng) = (ScaleInvariant::named("insecure-depth-40")?, rand::rng());
    println!("scale-invariant: {scheme}, rated at {}", scheme.security());
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let mut one = || public.encrypt(&scheme.encode_bits(&[true])?, &mut rng);
    let all = (0..40).try_fold(one()?, |all, _| evaluator.and(&all, &one()?))?;
    assert_eq!(secret.decrypt(&all)?.bits(), [true]);
    Ok(())
}

fn main() -> Result<()> {
    count_in_binary()?;
    mean_and_variance()?;
    deep_chain()
}

#[test]
fn runs() -> Result<()> {
    main()
}
