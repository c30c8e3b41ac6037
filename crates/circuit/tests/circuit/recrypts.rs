//! Circuits that are too deep for one chain of bv-rlwe's primes.

use bv_rlwe::{BvRlwe, Custom};
use quintet_circuit::{Bit, Builder, Circuit, Planner};
use quintet_traits::KeyUse;
use quintet_traits::prelude::*;
use rand::RngExt;

use crate::planning::{horner, random_circuit};
use crate::{run, seeded};

fn ripple_adder(width: usize) -> Circuit {
    let builder = Builder::new();
    let (a, b, mut carry) = (builder.word(width), builder.word(width), Bit::from(false));
    for (&a, &b) in a.bits().iter().zip(b.bits()) {
        builder.output(a ^ b ^ carry);
        carry = ((a ^ carry) & (b ^ carry)) ^ carry;
    }
    builder.finish().unwrap()
}

/// 32 slots, far too small to be secure.
fn tiny_chain() -> Custom {
    BvRlwe::custom(32, 193).primes_of(12, 30.0).special_primes_of(3, 30.0).primes_per_digit(3)
}

fn tiny() -> BvRlwe {
    tiny_chain().recrypt(&[2, 3]).build_insecure().unwrap()
}

#[test]
fn recrypts_come_before_the_budget_is_too_low_for_them() {
    let (rng, adder) = (&mut seeded(), ripple_adder(64));
    let plan = Planner::new().instances(32).plan_on(&adder, &tiny()).unwrap();
    assert!((2..64).contains(&plan.counts().recrypts), "{plan:?}");
    let mut instances: Vec<[u64; 2]> = (0..32).map(|_| rng.random()).collect();
    instances[0] = [u64::MAX, 1];
    assert_eq!(run(&plan, &instances), adder.evaluate(&instances).unwrap());
    for _ in 0..6 {
        let circuit = random_circuit(200, rng);
        let instances: Vec<_> = (0..13).map(|_| [rng.random::<u8>()]).collect();
        let plan = Planner::new().instances(13).plan_on(&circuit, &tiny()).unwrap();
        assert_eq!(run(&plan, &instances), circuit.evaluate(&instances).unwrap());
    }
}

#[test]
fn recrypt_is_taken_only_where_it_is_cheaper_or_needed() {
    let plan = |width| Planner::new().instances(32_768).plan::<BvRlwe>(&ripple_adder(width));
    let (short, long) = (plan(12).unwrap(), plan(64).unwrap());
    assert!(short.scheme().depth().is_some() && !short.key_options().contains(&KeyUse::Recrypt));
    assert_eq!(long.scheme().id(), BvRlwe::named("n32768").unwrap().id());
    assert!((1..=16).contains(&long.counts().recrypts), "{long:?}");

    // This fits the largest ring too, where its one long chain would make every product dear.
    let (wide, planner) = (horner(32, 400), Planner::new().instances(2));
    let largest = BvRlwe::builder().modulus(786_433).depth(36).build().unwrap();
    assert!(planner.plan_on(&wide, &largest).is_ok());
    let chosen = planner.plan::<BvRlwe>(&wide).unwrap();
    assert!(chosen.counts().recrypts > 0, "{chosen:?}");
}

#[test]
fn a_circuit_that_ends_within_the_reserve_takes_no_recrypt() {
    let recrypts = |scheme, depth| {
        Planner::new().plan_on(&horner(depth, 0), scheme).ok().map(|plan| plan.counts().recrypts)
    };
    let (leveled, set) = (tiny_chain().build_insecure().unwrap(), tiny());
    let deepest = (1..99).take_while(|&depth| recrypts(&leveled, depth).is_some()).count();
    assert_eq!(recrypts(&set, deepest), Some(0));
    assert!(recrypts(&set, deepest + 1) > Some(0));
}

#[test]
#[ignore = "it takes a minute and 6 GB"]
fn a_full_ring_of_64_bit_additions_at_128_bits() {
    let (rng, adder) = (&mut seeded(), ripple_adder(64));
    let plan = Planner::new().instances(32_768).plan::<BvRlwe>(&adder).unwrap();
    let instances: Vec<[u64; 2]> = (0..32_768).map(|_| rng.random()).collect();
    assert!(run(&plan, &instances) == adder.evaluate(&instances).unwrap());
}
