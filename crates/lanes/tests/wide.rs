//! The shared laws on tiny lanes, and planned lanes on wide values.

use quintet_conformance::conformance;
use quintet_conformance::suite::seeded;
use quintet_lanes::bv_rlwe::{BvRlwe, KeyOptions, slot_primes};
use quintet_lanes::prelude::*;
use quintet_lanes::{BigInt, Error, Interval, KeyUse, Lanes, Wide};

fn tiny_lanes(moduli: impl IntoIterator<Item = u64>) -> Result<Lanes, Error> {
    let keys = KeyOptions::from_iter([
        KeyUse::Multiply,
        KeyUse::MoveSlots,
        KeyUse::Permute((0..64).rev().collect()),
    ]);
    let lane = |modulus| {
        BvRlwe::custom(64, modulus)
            .primes_of(9, 29.0)
            .special_primes_of(1, 30.0)
            .keys(keys.clone())
            .build_insecure()
    };
    Lanes::new(moduli.into_iter().map(lane).collect::<Result<_, _>>()?)
}

fn tiny(lanes: usize) -> Wide {
    Wide::new(-70_000..=900_000, tiny_lanes(slot_primes(64, 20).take(lanes)).unwrap()).unwrap()
}

conformance!(laws: Wide, tiny(4), tiny(3));

#[test]
fn the_first_lanes_give_back_any_value_in_range_and_no_other() {
    let lanes = tiny_lanes([257, 641, 769]).unwrap();
    for (count, third) in [(1, 85), (2, 54_912), (3, 42_227_584)] {
        let join = |value: i64, range: &Interval| {
            lanes.join((0..count).map(|at| lanes.residue(&value.into(), at)), range)
        };
        let range = Interval::new(-third, third);
        for value in [-third, -1, 0, third / 7, third] {
            assert_eq!(join(value, &range), Some(value.into()));
        }
        assert_eq!([join(third + 1, &range), join(-third - 1, &range)], [None, None]);
        assert_eq!(join(5, &range.times(2)), None, "these lanes are too few for that range");
    }
}

#[test]
fn lanes_need_slots_and_moduli_with_no_common_factor() {
    for moduli in [&[257, 257][..], &[257, 257 * 641], &[257, 7], &[]] {
        assert!(tiny_lanes(moduli.iter().copied()).is_err(), "{moduli:?}");
    }
    assert!(matches!(
        Wide::new(0..=257, tiny_lanes([257]).unwrap()),
        Err(Error::RangeExceeded { .. })
    ));
}

#[test]
fn products_of_two_u32_are_exact_in_every_slot() {
    let (scheme, rng) =
        (Wide::builder().inputs(0..=u32::MAX).depth(1).build().unwrap(), &mut seeded(1));
    assert!(scheme.security().bits() >= 128.0 && scheme.lanes().sets().len() > 1);
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let values = |step: i64| {
        Vec::from_iter((0..scheme.slots() as i64).map(|at| i64::from(u32::MAX) - at * step))
    };
    let (a, b) = (values(1), values(262_139 * 4096 / scheme.slots() as i64));
    let [x, y] = [&a, &b].map(|it| public.encrypt(&scheme.encode(it).unwrap(), rng).unwrap());
    let product = evaluator.mul(&x, &y).unwrap();
    let expected: Vec<_> = a.iter().zip(&b).map(|(&a, &b)| BigInt::from(a) * b).collect();
    assert!(secret.decrypt(&product).unwrap().values() == expected);
    assert!(matches!(evaluator.mul(&product, &x), Err(Error::RangeExceeded { .. })));
}

#[test]
fn a_computation_gets_the_lanes_and_keys_that_it_needs() {
    let most = BigInt::from(10).pow(30);
    let values = [most.clone(), -&most + 1, 3.into(), &most / 7];
    let scheme = Wide::builder().inputs(-&most..=most.clone()).build_for(|rehearsal| {
        let x = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 4])?)?;
        rehearsal.dot(&x, &x).map(drop)
    });
    let (scheme, rng) = (scheme.unwrap(), &mut seeded(2));
    assert!((202..230).contains(&scheme.lanes().capacity().bits()), "{scheme}");
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let x = public.encrypt(&scheme.encode_big(&values).unwrap(), rng).unwrap();
    let dot = secret.decrypt(&evaluator.dot(&x, &x).unwrap()).unwrap();
    assert_eq!(dot.values(), [values.iter().map(|it| it * it).sum::<BigInt>()]);
}

#[test]
fn vectors_of_unequal_length_are_multiplied_only_once_they_are_made_equal() {
    let (scheme, rng) = (tiny(4), &mut seeded(3));
    let (secret, public, evaluator) = scheme.generate_keys(rng).unwrap();
    let x = public.encrypt(&scheme.encode(&[900_000, -70_000, 5]).unwrap(), rng).unwrap();
    let total = evaluator.sum_slots(&x).unwrap();
    assert!(evaluator.mul(&x, &total).is_err());
    let open = |it: Result<_, Error>| secret.decrypt(&it.unwrap()).unwrap().values().to_vec();
    let big = |values: &[i64]| Vec::from_iter(values.iter().map(|&it| BigInt::from(it)));
    let totals = evaluator.replicate(&total, 3).unwrap();
    assert_eq!(
        open(evaluator.mul(&x, &totals)),
        big(&[747_004_500_000, -58_100_350_000, 4_150_025])
    );
    assert_eq!(open(evaluator.pad(&total, 2)), big(&[830_005, 0]));
    assert_eq!(open(evaluator.slice(&x, 1..3)), big(&[-70_000, 5]));
    assert_eq!(open(evaluator.gather(&x, &[2, 0, 0])), big(&[5, 900_000, 900_000]));
}

#[test]
fn what_no_lanes_can_hold_is_refused() {
    let refusal = |builder: quintet_lanes::Builder| builder.build().unwrap_err().to_string();
    assert!(
        refusal(Wide::builder().inputs(0..=u64::MAX).depth(5)).contains("too wide for 24 lanes")
    );
    assert!(refusal(Wide::builder()).contains("`inputs`"));
}
