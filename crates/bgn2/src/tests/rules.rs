//! The rules run here on exponents in the clear, so each can be held against its range.

use std::collections::BTreeSet;

use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use super::*;
use crate::value::{Clear, Payload};

#[derive(Clone, Debug)]
struct Exponent(i128, Group);

impl Payload for Exponent {
    const IS_COSTLY: bool = false;

    fn group(&self) -> Group {
        self.1
    }

    fn add(&self, other: &Self) -> Self {
        Self(self.0 + other.0, self.1.add(&other.1))
    }

    fn scale(&self, factor: i64) -> Self {
        Self(self.0 * i128::from(factor), self.1)
    }

    fn shift(self, amount: i128) -> Self {
        Self(self.0 + amount, self.1)
    }

    fn products(factors: &[(&Self, &Self)]) -> Self {
        Self(factors.iter().map(|(a, b)| a.0 * b.0).sum(), Group::Gt)
    }

    fn lift(self) -> Self {
        Self(self.0, Group::Gt)
    }

    fn narrow(self) -> Self {
        Self(self.0, self.1.narrow())
    }
}

/// A value, with the integer that it should hold.
type Known = (Value<Exponent>, i128);

fn input(settings: &Settings, mask: i64, exponent: i64) -> Known {
    let head =
        Part { range: settings.inputs.clone(), payload: Exponent(exponent.into(), Group::Both) };
    (Value::simple(mask, head), (mask + exponent).into())
}

fn times(settings: &Settings, a: &Known, b: &Known) -> Result<Known> {
    Ok((settings.dot("a test", &[(&a.0, &b.0)])?, a.1 * b.1))
}

fn assert_right(settings: &Settings, (value, expected): &Known) {
    let pairs: i128 = value.pairs.iter().map(|[u, v]| u.payload.0 * v.payload.0).sum();
    let error = i128::from(value.mask) + value.head.payload.0 + pairs - expected;
    assert_eq!(settings.modulus.map_or(error, |it| error % i128::from(it)), 0, "{value:?}");
    assert!(value.parts().all(|it| it.range.contains(&it.payload.0.into())), "{value:?}");
    let masks = if value.level <= 2 { settings.modulus.unwrap_or(1) } else { 1 };
    assert!((0..masks).contains(&value.mask), "{value:?}");
}

/// Checks every value of `levels`, its shifts and multiples, and its sum with each of the others.
fn assert_linear_steps_are_right(settings: &Settings, levels: &[Known]) {
    for (value, clear) in levels {
        for amount in [-1, 2, 8] {
            let (constant, amount) = (settings.constant(amount), i128::from(amount));
            assert_right(settings, &(settings.shift(value, &constant), clear + amount));
            assert_right(settings, &(settings.scale(value, &constant), clear * amount));
        }
        for (other, more) in levels {
            assert_right(settings, &(settings.add(value.clone(), other.clone()), clear + more));
        }
    }
}

#[test]
fn masked_values_of_every_level_are_right_and_within_their_ranges() -> Result<()> {
    let settings = &settings(|it| it.modulus(7));
    let inputs =
        [(0, 0), (6, 6), (2, 6), (3, 1), (5, 0)].map(|(mask, it)| input(settings, mask, it));
    for (x, y) in inputs.iter().flat_map(|x| inputs.iter().map(move |y| (x, y))) {
        let (second, square) = (times(settings, x, y)?, times(settings, y, y)?);
        let third = times(settings, &second, x)?;
        let fourths = [times(settings, &second, &square)?, times(settings, y, &third)?];
        let both = settings.dot("a test", &[(&x.0, &y.0), (&x.0, &square.0), (&y.0, &y.0)])?;
        let both = (both, second.1 + x.1 * square.1 + square.1);
        let levels = [&[x.clone(), second, third, both][..], &fourths].concat();
        assert!(levels.iter().map(|it| it.0.level).eq([1, 2, 3, 3, 4, 4]));
        assert_linear_steps_are_right(settings, &levels);
    }
    Ok(())
}

#[test]
fn exact_values_are_right_and_stop_at_degree_two() -> Result<()> {
    let settings = &settings(|it| it.inputs(-2..=3));
    for (x, y) in [(-2, -2), (-2, 3), (3, 3)] {
        let (x, y) = (input(settings, 0, x), input(settings, 0, y));
        let second = times(settings, &x, &y)?;
        assert_eq!(second.0.head.range, Interval::from(-6..=9));
        assert!(matches!(
            times(settings, &x, &second),
            Err(Error::DegreeExceeded { needed: 3, .. })
        ));
        assert_linear_steps_are_right(settings, &[x, second]);
    }
    Ok(())
}

#[test]
fn masks_and_constants_widen_ranges_no_more_than_they_must() -> Result<()> {
    let settings = &settings(|it| it.modulus(7));
    let residues = [3, 4, 6, -8].map(|it| settings.constant(it)).map(|Clear { value, .. }| value);
    assert_eq!(residues, [3, -3, -1, -1]);
    let greatest = input(settings, 6, 6);
    let head = times(settings, &greatest, &greatest)?.0.head;
    assert_eq!((head.payload.0, head.range), (12 * 12 - 6 * 6, Interval::from(0..=108)));
    Ok(())
}

#[test]
fn a_value_may_fill_the_search_the_words_and_the_pairs_but_not_pass_them() {
    let settings = settings(|it| it.search_bits(4).pairs(2));
    let part = |start: i64, end: i64| Part { range: Interval::new(start, end), payload: Group::Gt };
    let check = |last: Part<Group>, count| {
        let pairs = vec![[part(0, 1), last]; count];
        settings.check("a test", &Value { level: 4, mask: 0, head: part(0, 1), pairs })
    };
    let edge = 1 << 62;
    for last in [part(-5, 10), part(edge - 2, edge - 1), part(1 - edge, 2 - edge)] {
        assert!(check(last, 2).is_ok());
    }
    for (last, bits) in [(part(-5, 11), 4), (part(edge - 1, edge), 63), (part(-edge, 1 - edge), 63)]
    {
        let outcome = check(last, 2);
        assert!(
            matches!(outcome, Err(Error::RangeExceeded { capacity, .. }) if capacity == (1u64 << bits).into())
        );
    }
    assert!(matches!(check(part(0, 1), 3), Err(Error::Unsupported { .. })));
}

#[test]
fn a_fresh_mask_may_be_any_residue_and_keeps_the_value_within_its_range() -> Result<()> {
    let (settings, rng) = (&settings(|it| it.modulus(7)), &mut ChaCha8Rng::seed_from_u64(1));
    let first = input(settings, 3, 6);
    let second = times(settings, &first, &first)?;
    let third = times(settings, &first, &second)?;
    for ((value, clear), choices) in [(first, 7), (second, 7), (third, 1)] {
        let mut masks = BTreeSet::new();
        for _ in 0..100 {
            let remasked = settings.remask(&value, rng);
            masks.insert(remasked.mask);
            assert_right(settings, &(remasked, clear));
        }
        assert_eq!(masks.len(), choices);
    }
    Ok(())
}

#[test]
fn random_residues_are_all_those_below_the_modulus() {
    let (settings, rng) = (settings(|it| it.modulus(7)), &mut ChaCha8Rng::seed_from_u64(2));
    let drawn: BTreeSet<_> = (0..100).map(|_| settings.random_residue(rng)).collect();
    assert_eq!(drawn, (0..7).map(Some).collect());
}
