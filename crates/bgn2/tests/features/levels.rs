//! Levels, groups, bounds and limits.

use bgn2::Group::{Both, G1, G2, Gt};
use bgn2::prelude::*;
use bgn2::{Bgn2, Bls12_381, Bn254, Error, Interval, PlaintextSpace, Requirements, Result};

use crate::{Party, builder};

#[test]
fn every_sum_and_product_within_degree_four_is_right() -> Result<()> {
    let mut party = Party::new(builder().modulus(23), 1);
    let [a, b, c, d] = [22, 5, 17, 9].map(|value| party.encrypt(Both, value));
    let in_gt = party.encrypt(Gt, 20);
    let Party { evaluator: e, secret, rng, .. } = &mut party;
    let (ab, cd) = (e.mul(&a, &b)?, e.mul(&c, &d)?);
    let cubic = e.sum_of_products(&[(&ab, &c), (&a, &d), (&b, &cd)])?;
    let cubic_value = 22 * 5 * 17 + 22 * 9 + 5 * 17 * 9;
    let quartics = [(e.mul(&ab, &cd)?, 22 * 5 * 17 * 9), (e.mul(&cubic, &d)?, cubic_value * 9)];
    let mut values = vec![(a, 22), (ab, 110), (in_gt, 20), (cubic, cubic_value)];
    values.extend(quartics);
    assert_eq!(values.iter().map(|it| it.0.level()).collect::<Vec<_>>(), [1, 2, 2, 3, 4, 4]);

    let check = |found: Result<_>, expected: i64| {
        assert_eq!(secret.decrypt(&found.unwrap()).unwrap().value(), expected.rem_euclid(23));
    };
    for (x, m) in &values {
        let refreshed = e.refresh(x, rng)?;
        let (old, new) = (x.to_envelope(), refreshed.to_envelope());
        let kept = old.payload().chunks(32).zip(new.payload().chunks(32)).filter(|it| it.0 == it.1);
        assert_eq!(kept.count(), 0, "part of level {} was not refreshed", x.level());
        check(Ok(refreshed), *m);
        check(e.add_constant(&e.mul_constant(x, -30)?, 100), 100 - 30 * m);
        for (y, n) in &values {
            check(e.add(x, y), m + n);
            check(e.sub(x, y), m - n);
            match u64::from(x.level() + y.level()) {
                ..=4 => check(e.mul(x, y), m * n),
                degree => assert!(matches!(
                    e.mul(x, y),
                    Err(Error::DegreeExceeded { needed, limit: 4, .. }) if needed == degree
                )),
            }
        }
    }
    Ok(())
}

#[test]
fn groups_meet_as_they_can() -> Result<()> {
    let mut party = Party::new(builder().inputs(-9..=9), 2);
    let rehearsal = party.scheme.rehearsal();
    for left in [G1, G2, Both, Gt] {
        for right in [G1, G2, Both, Gt] {
            let (a, b) = (party.encrypt(left, -7), party.encrypt(right, 3));
            let sum = party.evaluator.add(&a, &b)?;
            let group = match (left, right) {
                (Both, other) | (other, Both) => other,
                _ if left == right => left,
                _ => Gt,
            };
            assert_eq!((party.decrypt(&sum), sum.group()), (-4, group));
            let rehearsed = rehearsal.add(&rehearsal.input_in(left), &rehearsal.input_in(right))?;
            assert_eq!(party.scheme.bound(&sum), rehearsed);

            let product = party.evaluator.mul(&a, &b);
            match (left, right) {
                (Gt, _) | (_, Gt) => {
                    assert!(matches!(product, Err(Error::DegreeExceeded { limit: 2, .. })));
                }
                (G1, G1) | (G2, G2) => assert!(matches!(product, Err(Error::Unsupported { .. }))),
                _ => assert_eq!(party.decrypt(&product?), -21),
            }
        }
    }
    Ok(())
}

#[test]
fn a_long_dot_product_is_exact() -> Result<()> {
    let mut party = Party::<Bls12_381>::new(Bgn2::builder().inputs(-100..=100), 3);
    let clear: Vec<_> = (0..75).map(|index| (100 - 2 * index, index - 60)).collect();
    let encrypt = |&(x, y): &(i64, i64)| (party.encrypt(G2, x), party.encrypt(G1, y));
    let encrypted: Vec<_> = clear.iter().map(encrypt).collect();
    let pairs: Vec<_> = encrypted.iter().map(|(x, y)| (x, y)).collect();
    let dot = party.evaluator.sum_of_products(&pairs)?;
    assert_eq!(party.decrypt(&dot), clear.iter().map(|(x, y)| x * y).sum());
    assert_eq!(dot.range(), Some(&Interval::new(-750_000, 750_000)));
    Ok(())
}

#[test]
fn fresh_products_have_the_predicted_bounds() -> Result<()> {
    for top in [1, 255] {
        let rehearsal = builder().modulus(top + 1).build_insecure()?.rehearsal();
        let square = rehearsal.mul(&rehearsal.input(), &rehearsal.input())?;
        let bits = |largest: u64| ((largest + 1) as f64).log2();
        assert_eq!(square.noise_bits(), bits(3 * top * top));
        assert_eq!(rehearsal.mul(&square, &square)?.noise_bits(), bits(6 * top.pow(3) + top));
    }
    let wide = builder().modulus(1 << 16).build_insecure()?.rehearsal();
    let square = wide.mul(&wide.input(), &wide.input())?;
    assert!(matches!(wide.mul(&square, &square), Err(Error::RangeExceeded { .. })));
    Ok(())
}

#[test]
fn limits_hold_to_the_last_value() -> Result<()> {
    let mut party = Party::new(builder().inputs(0..=1).search_bits(12), 4);
    let one = party.encrypt(G1, 1);
    let e = &party.evaluator;
    assert_eq!(party.decrypt(&e.mul_constant(&one, -4095)?), -4095);
    assert!(matches!(e.mul_constant(&one, 4096), Err(Error::RangeExceeded { .. })));
    let largest = (1 << 62) - 1;
    assert_eq!(party.decrypt(&e.add_constant(&one, largest - 1)?), largest);
    assert!(matches!(e.add_constant(&one, largest), Err(Error::RangeExceeded { .. })));

    let rehearsal = builder().pairs(3).build_insecure()?.rehearsal();
    let cube = rehearsal.mul(&rehearsal.input(), &rehearsal.input_in(Gt))?;
    assert_eq!(rehearsal.sum([&cube; 3])?.pairs(), 3);
    assert!(matches!(rehearsal.sum([&cube; 4]), Err(Error::Unsupported { .. })));

    let b = builder;
    let bad = [b().modulus(1), b().modulus(1 << 33), b().search_bits(45), b().pairs(65_537)];
    for bad in bad.into_iter().chain([b().inputs(0..=u64::MAX), b().inputs(i64::MIN..=i64::MIN)]) {
        assert!(matches!(bad.build_insecure(), Err(Error::InvalidParameters(_))));
    }
    Ok(())
}

#[test]
fn the_widest_modulus_adds_and_wraps() -> Result<()> {
    let mut party = Party::new(builder().modulus(1 << 32), 6);
    let (a, b) = (party.encrypt(G1, -1), party.encrypt(G1, 8));
    let sum = party.evaluator.add(&a, &b)?.to_bytes();
    assert_eq!(party.decrypt(&party.scheme.load_ciphertext(&sum[..], u64::MAX)?), 7);
    Ok(())
}

#[test]
fn masks_make_no_promise_of_circuit_privacy() {
    let mut party = Party::new(builder(), 5);
    let bit = party.encrypt(G1, 1);
    assert!(party.evaluator.as_rerandomize().is_none());
    let outcome = party.evaluator.rerandomize(&bit, &mut party.rng);
    assert!(matches!(outcome, Err(Error::Unsupported { .. })));
}

#[test]
fn weak_sets_are_reached_only_on_purpose() -> Result<()> {
    for (name, set) in Bgn2::<Bn254>::named_sets() {
        assert!(name.starts_with("insecure-bn254-"));
        assert_eq!(Bgn2::<Bn254>::named(&name.to_uppercase())?.id(), set.id());
        let error = Bgn2::<Bls12_381>::named(name).unwrap_err().to_string();
        assert!(error.contains("take insecure-bls12-381-bits"), "{error}");
    }
    let job = Requirements::new(PlaintextSpace::modular(256)).with_degree(4).with_depth(3);
    assert!(matches!(Bgn2::<Bls12_381>::plan(&job), Err(Error::Insecure { .. })));
    let job = job.with_degree(4).with_security(126);
    assert!(matches!(Bgn2::<Bn254>::plan(&job), Err(Error::Insecure { .. })));
    assert_eq!(Bgn2::<Bls12_381>::plan(&job)?[0].space(), job.space);
    Ok(())
}

#[test]
fn a_ciphertext_names_its_key_and_its_bound() -> Result<()> {
    let mut party = Party::new(builder().inputs(-9..=9), 7);
    let x = party.encrypt(G1, -4);
    assert_eq!(x.key_id(), party.public.key_id());
    assert_eq!(x.bound(), party.scheme.rehearsal().input_in(G1));
    assert_eq!(party.secret.decrypt(&x)?.values(), [-4]);
    Ok(())
}
