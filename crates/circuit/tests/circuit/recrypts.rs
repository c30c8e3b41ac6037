//! Circuits that are too deep for one chain of bv-rlwe's primes.

use bv_rlwe::BvRlwe;
use quintet_circuit::{Bit, Builder, Circuit, Planner};
use quintet_traits::KeyUse;
use quintet_traits::prelude::*;
use rand::RngExt;

use crate::planning::random_circuit;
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

/// 32 slots and few products between recrypts, far too small to be secure.
fn tiny() -> BvRlwe {
    BvRlwe::custom(32, 193).primes_of(11, 30.0).recrypt(&[2, 3]).build_insecure().unwrap()
}

#[test]
fn recrypts_come_before_the_budget_is_too_low_for_them() {
    let (rng, adder) = (&mut seeded(), ripple_adder(64));
    let plan = Planner::new().instances(32).plan_on(&adder, &tiny()).unwrap();
    assert!((4..64).contains(&plan.counts().recrypts), "{plan:?}");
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
    let builder = Builder::new();
    let (a, b) = (builder.word(200), builder.word(200));
    let products: Vec<_> = a.bits().iter().zip(b.bits()).map(|(&a, &b)| a & b).collect();
    products.iter().for_each(|&bit| builder.output(bit));
    builder.output(products[..26].windows(2).fold(products[0], |x, it| (x ^ it[0]) & it[1]));
    let (wide, planner) = (builder.finish().unwrap(), Planner::new().instances(2));
    let largest = BvRlwe::builder().modulus(786_433).depth(30).build().unwrap();
    assert!(planner.plan_on(&wide, &largest).is_ok());
    assert!(planner.plan::<BvRlwe>(&wide).unwrap().counts().recrypts > 0);
}

#[test]
#[ignore = "it takes a minute and 6 GB"]
fn a_full_ring_of_64_bit_additions_at_128_bits() {
    let (rng, adder) = (&mut seeded(), ripple_adder(64));
    let plan = Planner::new().instances(32_768).plan::<BvRlwe>(&adder).unwrap();
    let instances: Vec<[u64; 2]> = (0..32_768).map(|_| rng.random()).collect();
    assert!(run(&plan, &instances) == adder.evaluate(&instances).unwrap());
}
