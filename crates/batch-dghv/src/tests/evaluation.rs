//! The bound of each operation. The evaluator is shared, but only this scheme gives it ranges and slots.

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Error, Interval, KeyOptions, Result};
use rand::SeedableRng;

use super::*;
use crate::{BatchDghv, Bound};

/// The noise of an encryption and of a plaintext where the largest modulus is 7.
const FRESH: u64 = 81_200;
const PLAIN: u64 = 2352;

fn modular(moduli: [u32; 3]) -> BatchDghv {
    BatchDghv::new(tiny(moduli), KeyOptions::none())
}

/// It tells 105 integers apart.
fn exact(inputs: impl Into<Interval>) -> BatchDghv {
    let mut settings = tiny([3, 7, 5]);
    settings.values.inputs = Some(inputs.into());
    BatchDghv::new(settings, KeyOptions::none())
}

#[test]
fn each_operation_has_the_noise_of_the_same_operation_on_residues() -> Result<()> {
    let scheme = modular([7; 3]);
    let (rehearsal, plain) = (scheme.rehearsal(), scheme.encode(&[1; 3])?);
    let x = rehearsal.input();
    let double = rehearsal.add(&x, &x)?;
    let cases = [
        (rehearsal.sub(&double, &x)?, 3 * FRESH),
        (rehearsal.sum([&x, &double, &double])?, 5 * FRESH),
        (rehearsal.sub_plain(&x, &plain)?, FRESH + PLAIN),
        (rehearsal.add_constant(&x, 4)?, FRESH + PLAIN),
        (rehearsal.mul_plain(&x, &plain)?, FRESH * PLAIN),
        (rehearsal.sum_of_products(&[(&x, &double), (&x, &x)])?, 3 * FRESH * FRESH),
    ];
    for (index, (bound, expected)) in cases.into_iter().enumerate() {
        assert_eq!(size(bound.noise_bits()), expected, "case {index}");
    }
    Ok(())
}

#[test]
fn a_constant_counts_at_its_least_residue_only_where_the_slots_share_a_modulus() -> Result<()> {
    let growth = |scheme: BatchDghv, constant| {
        let rehearsal = scheme.rehearsal();
        let scaled = rehearsal.mul_constant(&rehearsal.input(), constant);
        scaled.map(|it| size(it.noise_bits()) / FRESH)
    };
    for (constant, least) in [(2, 2), (3, 3), (4, 3), (5, 2), (-3, 3), (-4, 3), (699, 1)] {
        assert_eq!(growth(modular([7; 3]), constant)?, least);
        assert_eq!(growth(modular([3, 7, 5]), constant)?, constant.unsigned_abs());
    }
    Ok(())
}

#[test]
fn noise_is_admitted_up_to_the_limit_and_no_further() -> Result<()> {
    let rehearsal = modular([3, 7, 5]).rehearsal();
    let times = |factor| rehearsal.mul_constant(&rehearsal.input(), factor);
    let filling = (1 << 62) / FRESH as i64;
    assert!((times(filling / 8)?.budget_bits() - 3.0).abs() < 1e-4);
    assert!(times(filling - filling / 1000).is_ok());
    assert!(matches!(times(filling + 1), Err(Error::NoiseExceeded { .. })));
    Ok(())
}

#[test]
fn a_range_may_have_as_many_members_as_the_product_of_the_moduli() {
    let rehearsal = exact(0..=1).rehearsal();
    let times = |factor| rehearsal.mul_constant(&rehearsal.input(), factor);
    assert!(times(104).is_ok());
    assert!(matches!(times(105), Err(Error::RangeExceeded { .. })));
}

#[test]
fn each_range_runs_from_the_least_result_to_the_greatest() -> Result<()> {
    type Clear = fn(i64, i64) -> i64;
    let scheme = exact(-2..=5);
    let (rehearsal, plain) = (scheme.rehearsal(), scheme.encode(&[1])?);
    let (x, y) = (rehearsal.input(), rehearsal.input());
    let cases: [(Bound, Clear); 10] = [
        (rehearsal.add(&x, &y)?, |x, y| x + y),
        (rehearsal.sub(&x, &y)?, |x, y| x - y),
        (rehearsal.mul(&x, &y)?, |x, y| x * y),
        (rehearsal.mul(&x, &x)?, |x, _| x * x),
        (rehearsal.add_plain(&x, &plain)?, |x, y| x + y),
        (rehearsal.sub_plain(&x, &plain)?, |x, y| x - y),
        (rehearsal.mul_plain(&x, &plain)?, |x, y| x * y),
        (rehearsal.add_constant(&x, -9)?, |x, _| x - 9),
        (rehearsal.mul_constant(&x, -3)?, |x, _| -3 * x),
        (rehearsal.sum_of_products(&[(&x, &x), (&y, &y)])?, |x, y| x * x + y * y),
    ];
    for (index, (bound, operation)) in cases.into_iter().enumerate() {
        let results = (-2..=5).flat_map(|x| (-2..=5).map(move |y| operation(x, y)));
        let hull = results.map(Interval::point).reduce(|a, b| a.hull(&b));
        assert_eq!(bound.range(), hull.as_ref(), "case {index}");
    }
    Ok(())
}

#[test]
fn a_sum_pads_the_shorter_operand_and_a_product_refuses_it() -> Result<()> {
    let scheme = modular([7; 3]);
    let (rehearsal, one, two) = (scheme.rehearsal(), scheme.encode(&[1])?, scheme.encode(&[1, 2])?);
    let (short, long) = (rehearsal.input_like(&one)?, rehearsal.input_like(&two)?);
    let padded = rehearsal.add_plain(&short, &scheme.encode(&[0, 0])?)?;
    let results = [
        rehearsal.add(&short, &long)?,
        rehearsal.mul(&padded, &long)?,
        rehearsal.sum_of_products(&[(&short, &short), (&long, &long)])?,
    ];
    assert_eq!(results.map(|it| it.value_count()), [2; 3]);
    let refusals = [
        rehearsal.mul(&short, &long),
        rehearsal.mul_plain(&short, &two),
        rehearsal.mul_plain(&long, &one),
        rehearsal.sum_of_products(&[(&long, &long), (&long, &short)]),
        rehearsal.select(&short, &long, &long),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap_err().to_string().contains("pad the shorter"));
    }
    Ok(())
}

#[test]
fn bounds_are_equal_only_if_their_noise_count_and_range_are() -> Result<()> {
    let (scheme, integers) = (modular([7; 3]), exact(-2..=5).rehearsal());
    let (rehearsal, x) = (scheme.rehearsal(), integers.input());
    assert_eq!(rehearsal.input(), rehearsal.input_like(&scheme.encode(&[1, 2, 3])?)?);
    assert_ne!(rehearsal.input(), rehearsal.input_like(&scheme.encode(&[1])?)?);
    assert_ne!(rehearsal.input(), rehearsal.mul_constant(&rehearsal.input(), 2)?);
    assert_ne!(x, integers.mul_constant(&x, -1)?);
    Ok(())
}

#[test]
fn real_results_are_right_and_their_measured_noise_is_near_the_bound() -> Result<()> {
    let (scheme, rng) = (exact(-2..=5), &mut ChaCha8Rng::seed_from_u64(1));
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let plain = scheme.encode(&[-2])?;
    let (x, y) = (public.encrypt(&scheme.encode(&[5])?, rng)?, public.encrypt(&plain, rng)?);
    let cases = [
        (evaluator.add(&x, &y)?, 3),
        (evaluator.sub(&x, &y)?, 7),
        (evaluator.mul(&x, &y)?, -10),
        (evaluator.add_plain(&x, &plain)?, 3),
        (evaluator.sub_plain(&x, &plain)?, 7),
        (evaluator.mul_plain(&x, &plain)?, -10),
        (evaluator.mul_constant(&x, -9)?, -45),
    ];
    for (result, expected) in cases {
        assert_eq!(secret.decrypt(&result)?.values(), [BigInt::from(expected)]);
        let slack = result.noise_bits() - secret.measure_noise_bits(&result)?;
        assert!((0.0..12.0).contains(&slack), "{slack} bits for {expected}");
    }
    Ok(())
}
