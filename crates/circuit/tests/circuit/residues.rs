//! Circuits on bits, modulo a prime that has slots.

use batch_dghv::BatchDghv;
use bv_rlwe::BvRlwe;
use dghv::Dghv;
use quintet_circuit::{Bit, Builder, Circuit, Planner};
use quintet_traits::PlaintextSpace;
use quintet_traits::prelude::*;
use rand::RngExt;

use crate::planning::random_circuit;
use crate::{run, seeded};

fn on_three_bits(output: for<'a> fn([Bit<'a>; 3]) -> Bit<'a>) -> Circuit {
    let builder = Builder::new();
    builder.output(output([(); 3].map(|()| builder.bit())));
    builder.finish().unwrap()
}

/// A deep set with 32 slots, far too small to be secure.
fn tiny() -> BvRlwe {
    BvRlwe::custom(32, 193).primes_of(40, 29.0).special_primes_of(1, 29.0).build_insecure().unwrap()
}

#[test]
fn bv_rlwe_takes_many_instances_of_bits_at_the_cost_of_two() {
    let builder = Builder::new();
    let (a, b) = (builder.word(3), builder.word(3));
    builder.output(a.less_than(&b).select(&b, &a));
    let maximum = builder.finish().unwrap();
    let plan = |count| Planner::new().instances(count).plan::<BvRlwe>(&maximum).unwrap();
    assert_eq!(plan(1).scheme().space(), PlaintextSpace::bits());
    let (two, many) = (plan(2), plan(8192));
    assert_eq!(many.scheme().space(), PlaintextSpace::modular(65_537));
    assert_eq!((two.scheme().id(), two.counts()), (many.scheme().id(), many.counts()));
    let instances: Vec<_> = (0..64).map(|it| [it / 8, it % 8]).collect();
    let expected: Vec<_> = instances.iter().map(|[a, b]| [(*a.max(b)).into()]).collect();
    assert_eq!(run(&many, &instances), expected);
}

#[test]
fn random_circuits_stay_right_under_another_modulus() {
    let (rng, scheme) = (&mut seeded(), tiny());
    for _ in 0..40 {
        let circuit = random_circuit(25, rng);
        let instances: Vec<_> = (0..13).map(|_| [rng.random::<u8>()]).collect();
        let plan = Planner::new().instances(13).plan_on(&circuit, &scheme).unwrap();
        assert_eq!(run(&plan, &instances), circuit.evaluate(&instances).unwrap());
    }
}

#[test]
fn a_choice_a_carry_and_a_constant_take_the_products_of_their_polynomials() {
    let cases = [
        (on_three_bits(|[a, b, _]| a ^ b), 1),
        (on_three_bits(|[a, b, c]| (c & (a ^ b)) ^ b), 1),
        (on_three_bits(|[a, b, c]| ((a ^ c) & (b ^ c)) ^ c), 2),
        (on_three_bits(|[a, b, _]| !(a ^ b ^ a ^ b)), 0),
        (on_three_bits(|[a, b, c]| a.permute(&[1, 0, 3, 2, 5, 4, 7, 6]) ^ b ^ c), 2),
    ];
    let instances: Vec<_> = (0..8).map(|it| [it & 1, it >> 1 & 1, it >> 2]).collect();
    for (circuit, products) in cases {
        let plan = Planner::new().instances(8).plan_on(&circuit, &tiny()).unwrap();
        assert_eq!(plan.counts().products, products);
        assert_eq!(run(&plan, &instances), circuit.evaluate(&instances).unwrap());
    }
}

#[test]
fn a_scheme_with_slots_for_bits_keeps_to_bits() {
    let (circuit, planner) = (on_three_bits(|[a, b, _]| a ^ b), Planner::new().security(12));
    let plan = planner.instances(2).plan::<BatchDghv>(&circuit).unwrap();
    assert_eq!((plan.scheme().space(), plan.counts().products), (PlaintextSpace::bits(), 0));
    let refusal = planner.instances(2).plan::<Dghv>(&circuit).unwrap_err().to_string();
    assert!(refusal.contains("one bit"), "{refusal}");
}

#[test]
fn a_circuit_that_its_xors_make_too_deep_is_refused_with_that_reason() {
    let builder = Builder::new();
    builder.output(builder.word(400).bits().iter().fold(Bit::from(false), |sum, &bit| sum ^ bit));
    let (parity, planner) = (builder.finish().unwrap(), Planner::new().instances(2));
    let set = BvRlwe::named("n4096").unwrap();
    // Recrypt would do, but at 128 bits only.
    for refusal in [planner.security(192).plan::<BvRlwe>(&parity), planner.plan_on(&parity, &set)] {
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains("an XOR costs a product"), "{refusal}");
    }
}

#[test]
fn a_ripple_adder_gains_one_product_in_a_row_for_each_carry() {
    let builder = Builder::new();
    let (a, b) = (builder.word(12), builder.word(12));
    let pairs = a.bits().iter().zip(b.bits());
    builder.output(pairs.fold(Bit::from(false), |c, (&a, &b)| ((a ^ c) & (b ^ c)) ^ c));
    let plan = Planner::new().instances(2).plan::<BvRlwe>(&builder.finish().unwrap()).unwrap();
    assert!(plan.scheme().depth() <= Some(13), "{plan:?}");
}
