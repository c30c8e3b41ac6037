//! The range that each operation declares, and real values at the ends of it.

use quintet_traits::{Interval, KeyUse};

use super::*;
use crate::Bound;

#[track_caller]
fn assert_range(bound: Result<Bound>, start: i64, end: i64) {
    assert_eq!(bound.unwrap().range(), Some(&Interval::new(start, end)));
}

/// Three values from 2 to 9, so that any zero in a range comes from the padding.
fn positive(scheme: &BvRlwe) -> Result<Bound> {
    scheme.rehearsal().input_like(&scheme.encode_in(&[2, 5, 9], 2..=9)?)
}

#[test]
fn constants_and_plaintexts_move_both_ends() -> Result<()> {
    let (scheme, rehearsal) = (exact(), exact().rehearsal());
    let (x, plain) = (positive(&scheme)?, scheme.encode_in(&[1; 3], -1..=4)?);
    assert_range(rehearsal.add_constant(&x, -20), -18, -11);
    assert_range(rehearsal.add_constant(&rehearsal.input(), -20), -23, -11);
    assert_range(rehearsal.mul_constant(&x, -3), -27, -6);
    assert_range(rehearsal.sub_plain(&x, &plain), -2, 10);
    assert_range(rehearsal.mul_plain(&x, &plain), -9, 36);
    Ok(())
}

#[test]
fn sums_count_every_term_and_only_a_square_loses_its_sign() -> Result<()> {
    let rehearsal = exact().rehearsal();
    let (x, y) = (rehearsal.input(), rehearsal.input());
    assert_range(rehearsal.sub(&x, &y), -12, 12);
    assert_range(rehearsal.sum([&x, &y, &x]), -9, 27);
    assert_range(rehearsal.sum_of_copies(&x, 21), -63, 189);
    assert!(matches!(rehearsal.sum_of_copies(&x, 22), Err(Error::RangeExceeded { .. })));
    assert_range(rehearsal.sum_of_products(&[(&x, &y), (&x, &x)]), -27, 162);
    Ok(())
}

#[test]
fn moved_slots_bring_their_padding_and_summed_ones_do_not() -> Result<()> {
    let (scheme, rehearsal) = (exact(), exact().rehearsal());
    let x = positive(&scheme)?;
    assert_range(rehearsal.rotate(&x, 1), 0, 9);
    assert_range(rehearsal.swap_rows(&x), 0, 9);
    assert_range(rehearsal.permute(&x, &[2, 0, 1]), 2, 9);
    assert_range(rehearsal.sum_slots(&x), 6, 27);
    let rows = [scheme.encode_in(&[1; 3], 1..=4)?, scheme.encode_in(&[0; 3], -2..=0)?];
    assert_range(rehearsal.matrix_vector(&rows, &x), -54, 108);
    Ok(())
}

#[test]
fn packed_digits_are_weighed_by_powers_of_two_and_integers_keep_their_own_range() -> Result<()> {
    for (scheme, start, end) in [(exact(), -3, 9), (modular(), 0, 256)] {
        let rehearsal = scheme.rehearsal();
        let digit = rehearsal.input_like(&scheme.encode_coefficients(&[1])?)?;
        let integer = rehearsal.as_integer(&rehearsal.pack(&vec![digit; 3])?);
        assert_range(integer, 7 * start, 7 * end);
    }
    let rehearsal = modular().rehearsal();
    let x = rehearsal.input_like(&modular().encode_integer(5, -10..=1000)?)?;
    assert_range(rehearsal.add_constant(&x, 7), -3, 1007);
    assert_range(rehearsal.mul_constant(&x, -2), -2000, 20);
    assert_range(rehearsal.mul_constant(&x, 1025), -10_250, 1_025_000);
    assert_range(rehearsal.sum_of_copies(&x, 3), -30, 3000);
    Ok(())
}

#[test]
fn a_polynomial_on_few_inputs_has_exactly_the_range_of_its_values() {
    let rehearsal = exact().rehearsal();
    // The extremes fall at the first input, at the last, and between them.
    for coefficients in [&[4][..], &[1, -2], &[0, -8, 1], &[7, 5, -9, 1, 0]] {
        let at = |x: i64| (0..).zip(coefficients).map(|(power, it)| it * x.pow(power)).sum::<i64>();
        let (least, most) = ((-3..=9).map(at).min().unwrap(), (-3..=9).map(at).max().unwrap());
        assert_range(rehearsal.polynomial(&rehearsal.input(), coefficients), least, most);
    }
}

#[test]
fn a_polynomial_on_many_inputs_has_a_range_that_holds_its_values_closely() -> Result<()> {
    let scheme = small((1 << 31) - 1).inputs(-9000..=20_000).build_insecure()?;
    let result = scheme.rehearsal().polynomial(&scheme.rehearsal().input(), &[0, -6000, 1])?;
    // x (x - 6000) is least at 3000, and greatest at 20,000.
    let (range, truth) = (result.range().unwrap(), Interval::new(-9_000_000, 280_000_000));
    assert_eq!(&range.hull(&truth), range);
    assert!(range.count() < truth.count() * 101 / 100, "{range}");
    Ok(())
}

#[test]
fn partial_sums_left_in_unused_slots_never_reach_a_later_result() -> Result<()> {
    let options = KeyOptions::none().with(KeyUse::Multiply).with(KeyUse::MoveSlots);
    let scheme =
        small(T).special_primes_of(1, 30.0).inputs(-3..=9).keys(options).build_insecure()?;
    let (secret, public, evaluator) = keys(&scheme);
    let (plain, ones) = (scheme.encode(&[9, -3, 2])?, scheme.encode_in(&[1; 3], 0..=1)?);
    let x = public.encrypt(&plain, &mut rng())?;
    let sum = evaluator.sum_slots(&x)?;
    let shifted = evaluator.add_constant(&public.encrypt(&scheme.encode(&[4])?, &mut rng())?, 1)?;
    let cases = [
        (evaluator.sum([&sum, &x])?, [17, -3, 2]),
        (evaluator.sum([&x, &sum])?, [17, -3, 2]),
        (evaluator.add(&evaluator.sum_slots(&sum)?, &x)?, [17, -3, 2]),
        (evaluator.add_plain(&sum, &plain)?, [17, -3, 2]),
        (evaluator.add(&shifted, &x)?, [14, -3, 2]),
        (evaluator.add(&evaluator.permute(&sum, &[0])?, &x)?, [17, -3, 2]),
        (evaluator.mul(&evaluator.pad(&sum, 3)?, &public.encrypt(&ones, &mut rng())?)?, [8, 0, 0]),
        (evaluator.mul_plain(&evaluator.pad(&sum, 3)?, &ones)?, [8, 0, 0]),
        (evaluator.rotate(&sum, -1)?, [0, 8, 0]),
    ];
    for (index, (result, expected)) in cases.into_iter().enumerate() {
        assert_eq!(secret.decrypt(&result)?.values()[..3], expected, "case {index}");
    }
    Ok(())
}
