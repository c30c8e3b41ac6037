//! The noise that each operation declares, from operands whose norms are round numbers.

use super::*;
use crate::Bound;

const A: [f64; 3] = [900.0, 200.0, 50.0];
const B: [f64; 3] = [70.0, 30.0, 4.0];

fn input_with(scheme: &BvRlwe, noise: Noise) -> Bound {
    scheme.rehearsal().input().with_noise(noise)
}

fn with_count(mut bound: Bound, count: usize) -> Bound {
    bound.content.count = count;
    bound
}

/// A set without special primes and one with, and what a whole key switch adds under each.
fn switching_sets() -> [(BvRlwe, Noise); 2] {
    let (plain, special) =
        (modular(), small(T).special_primes_of(1, 30.0).build_insecure().unwrap());
    let [undivided, divided] = [&plain, &special]
        .map(|it| it.params.gadget().noise(&it.params, it.params.limits.switching_error, T, 4));
    let rounded = divided.plus(special.params.rounding_noise(T, 2));
    [(plain, undivided), (special, rounded)]
}

#[test]
fn norms_add_in_every_kind_of_sum() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    let [a, b] = [A, B].map(|it| input_with(&scheme, norms(it)));
    let longer = Bound { parts: 3, ..b.clone() };
    let sums = [
        (rehearsal.sub(&a, &b)?, 2),
        (rehearsal.sum([&a, &b])?, 2),
        (rehearsal.sum([&a, &longer])?, 3),
        (rehearsal.sum([&longer, &a])?, 3),
    ];
    for (sum, parts) in sums {
        assert_close(sum.noise, norms([970.0, 230.0, 54.0]));
        assert_eq!(sum.parts, parts);
    }
    assert_close(rehearsal.sum_of_copies(&b, 10)?.noise, norms([700.0, 300.0, 40.0]));
    Ok(())
}

#[test]
fn matching_two_factors_multiplies_the_noise_by_the_cheapest_units() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    for factor in [3, T - 3] {
        let (a, b) =
            (Bound { factor, ..input_with(&scheme, norms(A)) }, input_with(&scheme, norms(B)));
        assert_close(rehearsal.sum([&a, &b])?.noise, norms([1110.0, 290.0, 62.0]));
    }
    Ok(())
}

#[test]
fn matching_factors_leaves_the_larger_multiplier_to_the_operand_that_is_then_divided() -> Result<()>
{
    let scheme = modular();
    let low = input_with(&scheme, flat(80.0)).divided(&scheme.params, 3, false);
    let high = Bound { factor: 100, ..input_with(&scheme, flat(60.0)) };
    // Divided, the second has 30 bits, which no unit brings near the 50 of the first.
    let sum = scheme.rehearsal().add(&low, &high)?;
    assert!((sum.noise_bits() - low.noise_bits()).abs() < 1e-3);
    Ok(())
}

#[test]
fn a_scalar_counts_at_its_least_residue_and_any_other_plaintext_at_half_of_t() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    let (a, plain) = (input_with(&scheme, norms(A)), scheme.encode(&[1; DEGREE])?);
    assert_close(rehearsal.mul_constant(&a, 254)?.noise, norms([2700.0, 600.0, 150.0]));
    assert_close(rehearsal.add_constant(&a, 250)?.noise, norms([907.0, 207.0, 57.0]));
    let doubled = Bound { factor: 2, ..a.clone() };
    assert_close(rehearsal.add_constant(&doubled, 250)?.noise, norms([914.0, 214.0, 64.0]));

    let message = Noise::bounded(128.0, DEGREE, DEGREE);
    assert_close(rehearsal.mul_plain(&a, &plain)?.noise, a.noise.times(message));
    assert_close(rehearsal.sub_plain(&a, &plain)?.noise, a.noise.plus(message));
    // The padding must stay zero, so this constant is no scalar.
    let padded = with_count(a.clone(), 5);
    assert_close(rehearsal.add_constant(&padded, 1)?.noise, a.noise.plus(message));
    Ok(())
}

#[test]
fn a_tensor_multiplies_norms_and_factors_and_adds_degrees_up_to_thirty_two() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    let operand =
        |plain, parts, factor| Bound { parts, factor, ..input_with(&scheme, norms(plain)) };
    let (a, b) = (operand(A, 3, 20), operand(B, 31, 13));
    let product = rehearsal.tensor(&a, &b)?;
    assert_close(product.noise, norms([63_000.0, 14_000.0, 6000.0]));
    assert_eq!((product.parts, product.factor), (33, 3));
    assert_close(rehearsal.tensor_sum(&[(&a, &b); 3])?.noise, product.noise.scaled(3));
    let too_long = rehearsal.tensor(&a, &operand(B, 32, 1));
    assert!(matches!(too_long, Err(Error::DegreeExceeded { needed: 33, limit: 32, .. })));
    Ok(())
}

#[test]
fn factors_drop_primes_for_as_long_as_that_leaves_the_product_more_budget() -> Result<()> {
    let (scheme, rehearsal) = (modular(), modular().rehearsal());
    // Each prime has 30 bits, and a rounding leaves about 15.
    for (bits, level) in [(20.0, 4), (50.0, 3), (80.0, 2)] {
        let x = input_with(&scheme, flat(bits));
        assert_eq!(rehearsal.tensor(&x, &x)?.level, level);
    }
    Ok(())
}

#[test]
fn each_folded_part_adds_a_switch_times_the_power_of_the_secret_below_it() -> Result<()> {
    for (scheme, switch) in switching_sets() {
        let (x, secret) = (input_with(&scheme, flat(16.0)), scheme.params.limits.secret);
        let mut expected = x.noise;
        let added =
            [switch, switch.times(secret.noise()), switch.times(secret.times(secret).noise())];
        for (parts, added) in (3..).zip(added) {
            expected = expected.plus(added);
            let folded = scheme.rehearsal().relinearize(&Bound { parts, ..x.clone() })?;
            assert_close(folded.noise, expected);
            assert_eq!(folded.parts, 2);
        }
    }
    Ok(())
}

#[test]
fn moving_slots_adds_a_switch_for_each_signed_power_of_two() -> Result<()> {
    for (scheme, switch) in switching_sets() {
        // With the noise of one switch in the operand, every result has a whole number of them.
        let (rehearsal, x) = (scheme.rehearsal(), input_with(&scheme, switch));
        for (steps, switches) in [(0, 0), (-4, 1), (7, 2), (11, 3)] {
            assert_close(rehearsal.rotate(&x, steps)?.noise, switch.scaled(1 + switches));
        }
        assert_close(rehearsal.swap_rows(&x)?.noise, switch.scaled(2));
    }
    Ok(())
}

#[test]
fn each_round_of_summing_or_unpacking_doubles_the_switches_before_it() -> Result<()> {
    let [_, (scheme, switch)] = switching_sets();
    let rehearsal = scheme.rehearsal();
    for (count, width) in [(1, 1), (2, 2), (5, 8), (32, 32), (33, 64)] {
        let slots = with_count(input_with(&scheme, switch), count);
        // A sum doubles the operand's noise too, while unpacking keeps it once.
        assert_close(rehearsal.sum_slots(&slots)?.noise, switch.scaled(width + (width - 1)));
        let packed = rehearsal.input_like(&scheme.encode_coefficients(&vec![1; count])?)?;
        let pieces = rehearsal.unpack(&packed.with_noise(switch))?;
        assert_close(pieces[count - 1].noise, switch.scaled(1 + (width - 1)));
    }
    Ok(())
}
