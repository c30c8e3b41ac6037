//! Real results, where a bound decides what is done to the polynomials: by its level, factor,
//! length or encoding.

use quintet_traits::BigInt;

use super::*;

#[test]
fn operands_of_any_level_factor_and_length_add_to_the_right_values() -> Result<()> {
    let scheme = small(T).special_primes_of(1, 30.0).inputs(-3..=9).build_insecure()?;
    let (secret, public, evaluator) = keys(&scheme);
    let plain = scheme.encode(&[5])?;
    let x = public.encrypt(&plain, &mut rng())?;
    let lower = evaluator.mod_switch(&x)?;
    let (lowest, square) = (evaluator.mod_switch(&lower)?, evaluator.tensor(&lower, &lower)?);
    let operands = [(x, 5), (lower, 5), (lowest, 5), (square, 25)];
    for (a, left) in &operands {
        let mut cases = vec![(evaluator.sub_plain(a, &plain)?, left - 5)];
        for (b, right) in &operands {
            cases.push((evaluator.add(a, b)?, left + right));
            cases.push((evaluator.sub(a, b)?, left - right));
        }
        for (result, expected) in cases {
            assert_eq!(secret.decrypt(&result)?.values(), [expected]);
            assert!(secret.measure_noise_bits(&result)? <= result.noise_bits());
        }
    }
    Ok(())
}

#[test]
fn packing_keeps_the_order_and_range_of_uneven_pieces_and_a_constant_reaches_each() -> Result<()> {
    let scheme = small(T).inputs(0..=200).build_insecure()?;
    let (secret, public, evaluator) = keys(&scheme);
    let encrypt = |values| public.encrypt(&scheme.encode_coefficients(values)?, &mut rng());
    let packed = evaluator.pack(&[encrypt(&[1, 200])?, encrypt(&[3])?, encrypt(&[4, 0])?])?;
    let shifted = evaluator.add_constant(&packed, 10)?;
    assert_eq!(secret.decrypt(&shifted)?.values(), [11, 210, 13, 14, 10]);
    Ok(())
}

#[test]
fn a_polynomial_takes_one_coefficient_or_an_integer_but_not_a_list_of_coefficients() -> Result<()> {
    let scheme = exact();
    let (secret, public, evaluator) = keys(&scheme);
    let image = |plain| {
        let x = public.encrypt(&plain, &mut rng())?;
        secret.decrypt(&evaluator.polynomial(&x, &[3, 0, 1])?)
    };
    assert_eq!(image(scheme.encode_coefficients(&[9])?)?.values(), [84]);
    assert_eq!(image(scheme.encode_integer(1023, 0..=1023)?)?.integer(), BigInt::from(1_046_532));
    let refusal = image(scheme.encode_coefficients(&[1, 2])?);
    assert!(matches!(refusal, Err(Error::Unsupported { .. })));
    Ok(())
}

#[test]
fn a_polynomial_whose_values_could_wrap_is_refused() {
    let rehearsal = exact().rehearsal();
    let cube = rehearsal.polynomial(&rehearsal.input(), &[0, 0, 0, 1]);
    assert!(matches!(cube, Err(Error::RangeExceeded { .. })));
}
