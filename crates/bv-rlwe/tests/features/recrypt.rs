//! Recrypt, as its users see it.

use bv_rlwe::committee::Committee;
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Custom, Error, Evaluator, KeyOptions, KeyUse};

use crate::support::{Bench, tiny};

fn recrypting(t: u64) -> Custom {
    let keys = [KeyUse::Recrypt, KeyUse::MoveSlots];
    tiny(t).primes_of(22, 30.0).recrypt(&[3, 3]).keys(KeyOptions::from_iter(keys))
}

#[test]
fn the_named_sets_go_on_at_128_bits_and_make_no_keys_unasked() {
    for (name, slots, between) in [("n32768", 32_768, 6), ("n65536", 65_536, 20)] {
        let scheme = BvRlwe::named(name).unwrap();
        assert_eq!((scheme.security().bits(), scheme.slots()), (128.0, slots));
        assert_eq!((scheme.depth(), scheme.depth_between_recrypts()), (None, Some(between)));
        assert!(!scheme.key_options().contains(&KeyUse::Recrypt));
        assert_eq!(BvRlwe::from_bytes(&scheme.to_bytes()).unwrap().id(), scheme.id());
    }
    assert_eq!(BvRlwe::named("n16384").unwrap().depth_between_recrypts(), None);
}

#[test]
fn the_builder_plans_recrypt_or_says_why_not() {
    let builder = BvRlwe::builder().key(KeyUse::Recrypt);
    let planned = builder.clone().modulus(65_537).depth(5).build().unwrap();
    assert_eq!(planned.id(), BvRlwe::named("n32768").unwrap().id());
    assert!(planned.key_options().contains(&KeyUse::Recrypt));
    assert!(builder.clone().inputs(0..=1).build().unwrap().rehearsal().as_recrypt().is_some());

    let modular = builder.clone().modulus(65_537);
    let refusals = [
        (builder.modulus(2), "such as 65537"),
        (modular.clone().depth(9), "too much noise"),
        (modular.clone().security(192), "128 bits, and no higher"),
        (modular.committee(Committee::new(2, 2).unwrap()), "a committee"),
    ];
    for (builder, cause) in refusals {
        let refusal = builder.build().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_custom_set_that_cannot_recrypt_is_refused() {
    let refusals = [
        (recrypting(257 * 641), "one prime"),
        (recrypting(2), "one prime"),
        (recrypting(65_537).recrypt(&[3, 2]), "6 in all"),
        (recrypting(65_537).recrypt(&[6, 0]), "1 to 8 layers"),
        (recrypting(65_537).primes_of(2, 30.0), "more than 2 primes"),
        (recrypting(65_537).primes_of(22, 18.0), "6 bits wider"),
        (tiny(65_537).keys(KeyOptions::none().with(KeyUse::Recrypt)), "not made for it"),
    ];
    for (custom, cause) in refusals {
        let refusal = custom.build_insecure().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    // The table rates this ring and modulus, but not a sparse secret in it.
    let custom = BvRlwe::custom(16_384, 65_537).primes_of(5, 30.0);
    assert!(custom.clone().build().is_ok());
    assert!(matches!(custom.recrypt(&[7, 7]).build(), Err(Error::Insecure { .. })));
}

#[test]
fn every_kind_of_content_comes_through() {
    let bench = Bench::new(recrypting(65_537).inputs(-9..=9).build_insecure().unwrap());
    let Bench { scheme, evaluator, .. } = &bench;
    let x = bench.encrypt(&[-9, 4, 7]);
    let all = [
        evaluator.tensor(&x, &x).unwrap(),
        evaluator.sum_slots(&x).unwrap(),
        bench.seal(scheme.encode_coefficients(&[1, -2, 3])),
        bench.seal(scheme.encode_integer(-1000, -1000..=1000)),
    ];
    for before in &all {
        let after = evaluator.recrypt(before).unwrap();
        assert_eq!(bench.open(&after).values(), bench.open(before).values());
        assert_eq!(after.range(), before.range());
    }
    // The partial sums in the unused slots are still known to be there.
    let sum = evaluator.recrypt(&all[1]).unwrap();
    assert_eq!(bench.values(evaluator.pad(&sum, 3)), [2, 0, 0]);
}

#[test]
fn a_value_past_the_floor_decrypts_and_is_refused() {
    let bench = Bench::new(recrypting(65_537).build_insecure().unwrap());
    let (evaluator, mut x) = (&bench.evaluator, bench.encrypt(&[5, 6]));
    while x.bound().level() > 1 {
        x = evaluator.mod_switch(&x).unwrap();
        assert_eq!(bench.open(&x).values(), [5, 6]);
        match evaluator.recrypt(&x) {
            Ok(fresh) => {
                assert!(evaluator.can_recrypt(&x) && bench.open(&fresh).values() == [5, 6])
            }
            Err(error) => {
                assert!(!evaluator.can_recrypt(&x) && error.to_string().contains("sooner"))
            }
        }
        assert_eq!(evaluator.can_recrypt(&x), x.bound().level() >= 3, "{x:?}");
    }
}

#[test]
fn keys_can_be_added_later_and_stored() {
    let bench = Bench::new(recrypting(65_537).keys(KeyOptions::none()).build_insecure().unwrap());
    let (mut evaluator, x) = (bench.evaluator.clone(), bench.encrypt(&[8, 9]));
    assert!(matches!(evaluator.recrypt(&x), Err(Error::MissingKey(KeyUse::Recrypt))));
    let options = KeyOptions::none().with(KeyUse::Recrypt);
    // Each has a sparse secret of its own.
    for _ in 0..2 {
        let further = bench.secret.generate_evaluator(&options, &mut *bench.rng.borrow_mut());
        let stored = further.unwrap().to_bytes();
        assert_eq!(stored.len() as u64, bench.scheme.sizes(&options).unwrap().evaluation_key);
        evaluator.add_keys(&Evaluator::from_bytes_insecure(&stored).unwrap()).unwrap();
        assert_eq!(bench.values(evaluator.recrypt(&x)), [8, 9]);
    }
    assert!(evaluator.keys().contains(&KeyUse::Recrypt));
}

#[test]
fn a_compact_upload_expands_to_its_values() {
    let bench = Bench::new(recrypting(65_537).inputs(-40..=40).build_insecure().unwrap());
    let (scheme, rng) = (&bench.scheme, &mut *bench.rng.borrow_mut());
    for count in [1, 33, 64] {
        let values = Vec::from_iter((-30..).take(count));
        let compact = bench.secret.encrypt_compact(&scheme.encode(&values).unwrap(), rng).unwrap();
        let stored = compact.to_bytes();
        assert!(matches!(
            scheme.load_ciphertext(&stored[..], 1000),
            Err(Error::WrongObject { .. })
        ));
        let expanded =
            bench.evaluator.expand(&scheme.load_compact(&stored[..], 1000).unwrap()).unwrap();
        assert_eq!(bench.open(&expanded).values(), values);
        assert_eq!(expanded.noise_bits(), bench.evaluator.recrypt(&expanded).unwrap().noise_bits());
    }
    assert!(bench.secret.encrypt_compact(&scheme.encode_coefficients(&[1]).unwrap(), rng).is_err());
}
