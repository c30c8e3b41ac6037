//! The public range of a result, against the results of every extreme input.

use quintet_traits::Interval;

use super::*;
use crate::params::settings::fits_words;
use crate::rlwe::content::{Content, Encoding};

const RING: usize = 4;

fn content(encoding: &Encoding, count: usize, [start, end]: [i64; 2]) -> Content {
    Content::new(encoding.clone(), count, Some(Interval::new(start, end)))
}

fn integer(count: usize, start: i64, end: i64) -> Content {
    content(&Encoding::Binary(Interval::new(start, end)), count, [-1, 1])
}

/// Runs `operation` on the corners of many pairs of contents, where a result that is linear in each
/// value has its extremes. Gives each claim with the range that was reached.
fn claims_and_truths(
    encoding: &Encoding,
    claim: impl Fn(&Content, &Content) -> Result<Content>,
    operation: impl Fn(&[i64], &[i64]) -> Vec<i64>,
) -> Vec<(Interval, Interval)> {
    let shapes = || (1..=3).flat_map(|count| [[2, 3], [-5, -1], [-2, 7]].map(|it| (count, it)));
    let pairs = shapes().flat_map(|a| shapes().map(move |b| (a, b)));
    let compare = |((m, a), (n, b)): ((usize, [i64; 2]), (usize, [i64; 2]))| {
        let claim = claim(&content(encoding, m, a), &content(encoding, n, b));
        assert!(claim.is_ok() || (m != n && *encoding == Encoding::Slots), "{claim:?}");
        let claim = claim.ok()?;
        let mut reached = Vec::new();
        for x in every_list(&a, m) {
            for y in every_list(&b, n) {
                let result = operation(&x, &y);
                assert!(result[claim.count..].iter().all(|it| *it == 0), "{claim:?}: {result:?}");
                reached.extend(&result[..claim.count]);
            }
        }
        reached.sort_unstable();
        let ends: [i64; 2] = [reached[0], reached[reached.len() - 1]];
        Some((claim.range.unwrap(), Interval::new(ends[0], ends[1])))
    };
    pairs.filter_map(compare).collect()
}

fn slot_by_slot(combine: fn(i64, i64) -> i64) -> impl Fn(&[i64], &[i64]) -> Vec<i64> {
    move |a, b| {
        let at = |values: &[i64], slot| values.get(slot).copied().unwrap_or(0);
        (0..RING).map(|slot| combine(at(a, slot), at(b, slot))).collect()
    }
}

#[test]
fn ranges_hold_every_sum_difference_and_product() {
    let (slots, coefficients) = (&Encoding::Slots, &Encoding::Coefficients);
    let multiply = |a: &Content, b: &Content| a.product(b, false, RING, "a test");
    let outcomes = [
        claims_and_truths(slots, |a, b| a.sum(b, false, "a test"), slot_by_slot(|a, b| a + b)),
        claims_and_truths(slots, |a, b| a.sum(b, true, "a test"), slot_by_slot(|a, b| a - b)),
        claims_and_truths(slots, multiply, slot_by_slot(|a, b| a * b)),
        claims_and_truths(coefficients, multiply, |a, b| product(a, b, RING)),
    ];
    for (claim, truth) in outcomes.concat() {
        assert_eq!(claim.hull(&truth), claim, "{truth} was reached");
    }
}

#[test]
fn ranges_widen_only_for_sums_of_terms_and_wrapping() -> Result<()> {
    let cases = [
        (Encoding::Slots, [3, 3], 3, [4, 9]),
        (Encoding::Coefficients, [1, 1], 1, [4, 9]),
        (Encoding::Coefficients, [2, 3], 4, [0, 18]),
        (Encoding::Coefficients, [3, 3], 4, [-27, 27]),
    ];
    for (encoding, counts, count, range) in cases {
        let [a, b] = counts.map(|count| content(&encoding, count, [2, 3]));
        assert_eq!(a.product(&b, false, RING, "a test")?, content(&encoding, count, range));
    }
    let signed = content(&Encoding::Slots, 2, [-2, 3]);
    assert_eq!(signed.product(&signed, true, RING, "a test")?.range, Some((0..=9).into()));
    Ok(())
}

#[test]
fn stray_slots_survive_any_sum_but_not_a_product_with_zeros() -> Result<()> {
    let clean = content(&Encoding::Slots, 2, [0, 1]);
    let stray = Content { clean: false, ..clean.clone() };
    let cases = [
        (&clean, &clean, [true; 2]),
        (&clean, &stray, [false, true]),
        (&stray, &stray, [false; 2]),
    ];
    for (a, b, expected) in cases {
        let results = [a.sum(b, false, "a test")?, b.product(a, false, RING, "a test")?];
        assert_eq!(results.map(|it| it.clean), expected);
    }
    Ok(())
}

#[test]
fn an_integer_has_its_own_range_and_may_not_outgrow_the_ring() -> Result<()> {
    let full = integer(2, -3, 2).product(&integer(3, 0, 7), false, RING, "a test")?;
    assert_eq!((full.value_range(), full.value_count()), (Some(&(-21..=14).into()), 1));
    let outcome = integer(3, 0, 7).product(&integer(4, 0, 7), false, RING, "a test");
    assert!(matches!(outcome, Err(Error::DegreeExceeded { needed: 5, limit: 3, .. })));
    assert!(integer(3, 0, 7).product(&integer(3, 0, 7), false, RING, "a test").is_err());
    Ok(())
}

#[test]
fn encodings_do_not_mix() {
    let slots = content(&Encoding::Slots, 3, [0, 1]);
    assert_eq!((slots.value_range(), slots.value_count()), (Some(&(0..=1).into()), 3));
    assert!(slots.require(&Encoding::Slots, "a test").is_ok());
    for other in [content(&Encoding::Coefficients, 3, [0, 1]), integer(3, 0, 7)] {
        assert!(matches!(slots.sum(&other, false, "a test"), Err(Error::Unsupported { .. })));
        let refusal = other.require(&Encoding::Slots, "a test").unwrap_err();
        assert!(refusal.to_string().contains("in slots"), "{refusal}");
    }
}

#[test]
fn a_range_may_have_as_many_members_as_the_modulus_and_must_fit_in_words() {
    let check = |ends| content(&Encoding::Slots, 1, ends).check(7, "a test");
    assert!(check([-2, 3]).is_ok() && check([-2, 4]).is_ok());
    assert!(matches!(check([-2, 5]), Err(Error::RangeExceeded { .. })));
    assert!(fits_words(&(i64::MIN..=i64::MAX).into()));
    for edge in [i128::from(i64::MIN) - 1, i64::MAX.into()] {
        let content = Content::new(Encoding::Slots, 1, Some((edge..=edge + 1).into()));
        assert!(matches!(content.check(7, "a test"), Err(Error::Unsupported { .. })));
    }
}

#[test]
fn a_message_counts_at_its_declared_size_only_while_it_lies_unscaled_in_coefficients() {
    let scheme = exact();
    let noise = |encoding, factor| {
        content(&encoding, 1, [-9, 4]).message_noise(&scheme.params, scheme.params.t(), factor)
    };
    assert_close(noise(Encoding::Coefficients, 1), norms([9.0; 3]));
    assert_close(noise(Encoding::Coefficients, 2), norms([128.0; 3]));
    // One slot can fill all 64 coefficients, and 128 / sin(pi / 128) is the most they reach.
    assert_close(noise(Encoding::Slots, 1), norms([5215.713, 1024.0, 128.0]));
}

#[test]
fn a_residue_lifts_to_the_one_member_that_has_it_or_is_refused() {
    for ends in [[0, 6], [-9, -5], [-2, 1], [20, 20], [i64::MAX - 3, i64::MAX]] {
        for residue in -6..=6i64 {
            let member = (ends[0]..=ends[1]).find(|it| it.rem_euclid(7) == residue.rem_euclid(7));
            let mut values = [residue];
            let outcome = content(&Encoding::Slots, 1, ends).lift(&mut values, 7);
            assert_eq!(outcome.ok().map(|()| values[0]), member, "{residue} in {ends:?}");
        }
    }
    let mut values = [-6, -1, 0, 6];
    Content::new(Encoding::Slots, 4, None).lift(&mut values, 7).unwrap();
    assert_eq!(values, [1, 6, 0, 6]);
}
