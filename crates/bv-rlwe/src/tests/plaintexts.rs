//! Encoding: which values are taken, and which polynomial they become.

use quintet_traits::BigInt;

use super::*;
use crate::ring::Balanced;

fn first_four(polynomial: &Balanced) -> [i64; 4] {
    [0, 1, 2, 3].map(|index| polynomial.get(index))
}

#[test]
fn coefficients_are_the_residues_of_least_magnitude() -> Result<()> {
    let plaintext = modular().encode_coefficients(&[128, 129, -260])?;
    assert_eq!(plaintext.values(), [128, 129, 254]);
    assert_eq!(first_four(plaintext.polynomial()), [128, -128, -3, 0]);
    assert_eq!(first_four(&plaintext.scaled_polynomial(43)), [107, -107, 128, 0]);
    Ok(())
}

#[test]
fn one_value_in_every_slot_is_a_constant_polynomial() -> Result<()> {
    let scheme = modular();
    let plaintext = scheme.encode(&[5; DEGREE])?;
    assert_eq!(first_four(plaintext.polynomial()), [5, 0, 0, 0]);
    assert_eq!(scheme.params.fields()[1].constant_coefficient(plaintext.row(1)), 5);
    Ok(())
}

#[test]
fn values_must_lie_in_their_range_and_fit_the_slots() -> Result<()> {
    let scheme = exact();
    assert_eq!(scheme.encode(&[-3, 9])?.values(), [-3, 9]);
    assert_eq!(scheme.encode_in(&[20], 20..=21)?.content().range, Some((20..=21).into()));
    for outcome in
        [scheme.encode(&[0, 10]), scheme.encode(&[0, -4]), scheme.encode_in(&[1, 2], 0..=1)]
    {
        assert!(matches!(outcome, Err(Error::ValueOutOfRange { index: 1, .. })));
    }
    assert!(matches!(scheme.encode(&[0; DEGREE + 1]), Err(Error::WrongLength { .. })));
    assert!(matches!(small(10).build_insecure()?.encode(&[0, 0]), Err(Error::WrongLength { .. })));
    assert!(matches!(modular().encode_in(&[0], 0..=1), Err(Error::Unsupported { .. })));
    Ok(())
}

#[test]
fn an_integer_becomes_binary_digits_that_share_its_sign() -> Result<()> {
    let scheme = modular();
    for (value, digits) in [(6, [0, 1, 1, 0]), (-11, [-1, -1, 0, -1]), (0, [0; 4])] {
        let plaintext = scheme.encode_integer(value, -11..=6)?;
        assert_eq!((plaintext.values(), plaintext.integer()), (&digits[..], BigInt::from(value)));
    }
    assert!(matches!(scheme.encode_integer(7, -11..=6), Err(Error::ValueOutOfRange { .. })));
    Ok(())
}

#[test]
fn a_plaintext_of_other_parameters_is_refused() -> Result<()> {
    let outcome = keys(&exact()).1.encrypt(&modular().encode(&[1])?, &mut rng());
    assert!(matches!(outcome, Err(Error::ParameterMismatch { .. })));
    Ok(())
}

/// Encryption makes zeros of the slots that decryption left out.
#[test]
fn a_decrypted_plaintext_has_no_stray_slots() -> Result<()> {
    let scheme = modular();
    let (secret, public, _) = keys(&scheme);
    let mut value = public.encrypt(&scheme.encode(&[1])?, &mut rng())?;
    value.bound.content.clean = false;
    assert!(secret.decrypt(&value)?.content().clean);
    Ok(())
}

#[test]
fn coefficients_take_a_range_of_their_own() -> Result<()> {
    let scheme = exact();
    let (secret, public, evaluator) = keys(&scheme);
    let bit = public.encrypt(&scheme.encode_coefficients_in(&[1], 0..=1)?, &mut rng())?;
    let chosen = evaluator.mul_plain(&bit, &scheme.encode_coefficients_in(&[255, 7], 0..=255)?)?;
    assert_eq!(chosen.range(), Some(&(0..=255).into()));
    assert_eq!(secret.decrypt(&chosen)?.values(), [255, 7]);
    let outside = scheme.encode_coefficients_in(&[1, 2], 0..=1);
    assert!(matches!(outside, Err(Error::ValueOutOfRange { index: 1, .. })));
    assert!(matches!(scheme.encode_coefficients_in(&[0], 0..=T), Err(Error::RangeExceeded { .. })));
    assert!(matches!(
        modular().encode_coefficients_in(&[0], 0..=1),
        Err(Error::Unsupported { .. })
    ));
    Ok(())
}
