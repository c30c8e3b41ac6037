//! The planner falls back on nothing, and says what stopped it.

use bv_rlwe::committee::Committee;
use bv_rlwe::prelude::*;
use bv_rlwe::{Builder, BvRlwe, Error, KeyUse, slot_primes};

fn cause(builder: Builder) -> String {
    builder.build().unwrap_err().to_string()
}

#[track_caller]
fn assert_says(message: &str, wanted: &[&str]) {
    assert!(wanted.iter().all(|it| message.contains(it)), "{message}");
}

#[test]
fn a_refused_plan_names_its_cause() {
    let too_deep = cause(BvRlwe::builder().modulus(65_537).depth(60));
    assert!(too_deep.contains("fewer products") && !too_deep.contains("greater"), "{too_deep}");
    for (modulus, depth) in [(257, 0), (12_289, 3)] {
        let no_slots = cause(BvRlwe::builder().modulus(modulus).depth(depth).slots(8));
        assert_says(&no_slots, &["`slot_primes`"]);
    }
    let slip = BvRlwe::builder().inputs(0..=9).build_for(|it| it.scheme().encode(&[10]).map(drop));
    assert!(matches!(slip, Err(Error::ValueOutOfRange { .. })), "{slip:?}");
    assert_says(&cause(BvRlwe::builder().inputs(i64::MAX - 1..=i64::MAX)), &["64 bits"]);
    let shared = BvRlwe::builder().modulus(65_537).committee(Committee::new(2, 2).unwrap());
    let never = cause(shared.key(KeyUse::Recrypt));
    assert!(never.ends_with("sparse secret") && !never.contains("degree"), "{never}");
    let wide = slot_primes(4096, 64).next().unwrap();
    assert_says(&cause(BvRlwe::builder().modulus(wide)), &["below 2^60"]);
}

#[test]
fn slots_are_lost_only_on_request() {
    let builder = BvRlwe::builder().modulus(65_537);
    assert_eq!(builder.clone().depth(21).build().unwrap().slots(), 32_768);
    let refusal = cause(builder.clone().depth(22));
    assert_says(&refusal, &["`slot_primes(65536", "`slots(1)`", "degree 32768", "noise"]);
    assert_eq!(builder.depth(22).slots(1).build().unwrap().slots(), 1);
    assert_says(&cause(BvRlwe::builder().modulus(12_289).depth(3)), &["one slot only"]);
    for never in [2, 257] {
        let scheme = BvRlwe::builder().modulus(never).depth(3).build().unwrap();
        assert_eq!(scheme.slots(), 1);
        assert_says(&scheme.encode(&[0, 1]).unwrap_err().to_string(), &["no slots"]);
    }
}

#[test]
fn noise_is_not_blamed_on_the_slots() {
    let builder = BvRlwe::builder().modulus(65_537);
    let doubling = builder.clone().build_for(|it| {
        (0..1000).try_fold(it.input(), |x, _| it.add(&x, &it.rotate(&x, 1)?)).map(drop)
    });
    for refusal in
        [doubling.unwrap_err().to_string(), cause(builder.depth(22).key(KeyUse::Rotate(1)))]
    {
        assert_says(&refusal, &["degree 32768", "too much noise"]);
        assert!(!refusal.contains("slots"), "{refusal}");
    }
}

#[test]
fn the_step_that_is_out_of_reach_is_named() {
    let deepest = BvRlwe::builder().modulus(40_961).depth(1).slots(2);
    assert_says(&cause(deepest.rerandomize()), &["re-randomising has too much noise"]);
}

#[test]
fn no_setting_is_dropped_in_silence() {
    let (exact, modular) = (BvRlwe::builder().inputs(0..=9), BvRlwe::builder().modulus(65_537));
    for both in [exact.clone().modulus(65_537), modular.clone().inputs(0..=9)] {
        assert_says(&cause(both), &["give only one"]);
    }
    assert_says(&cause(modular.results(0..=99)), &["`results` needs `inputs`"]);
    assert!(exact.inputs(0..=99).build().unwrap().encode(&[99]).is_ok());
}
