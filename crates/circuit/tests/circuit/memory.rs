use bv_rlwe::BvRlwe;
use quintet_circuit::{Builder, Circuit, Error, Planner};
use quintet_traits::prelude::*;

/// The AND of `inputs` bits, `outputs` times over.
fn conjunction(inputs: usize, outputs: usize) -> Circuit {
    let builder = Builder::new();
    let all = builder.word(inputs).equals(&builder.constant(inputs, -1));
    (0..outputs).for_each(|_| builder.output(all));
    builder.finish().unwrap()
}

#[test]
fn a_limit_that_the_cheapest_set_meets_does_not_change_the_plan() {
    let circuit = conjunction(64, 1);
    let free = Planner::new().plan::<BvRlwe>(&circuit).unwrap();
    let inputs = 64 * free.scheme().ciphertext_memory(&free.scheme().rehearsal().input());
    let within = |bytes| Planner::new().memory(bytes).plan::<BvRlwe>(&circuit);
    assert_eq!(within(inputs).unwrap().scheme().id(), free.scheme().id());
    let error = within(inputs - 1).unwrap_err();
    assert!(
        matches!(error, Error::Memory { what: "the encrypted inputs", bytes, .. } if bytes == inputs),
        "{error}"
    );
}

#[test]
fn planning_itself_is_held_to_the_limit() {
    let builder = Builder::new();
    builder.output(&builder.word(32) * &builder.word(32));
    let (circuit, set) = (builder.finish().unwrap(), dghv::Dghv::named("insecure-test").unwrap());
    let error = Planner::new().memory(1 << 20).plan_on(&circuit, &set).unwrap_err();
    assert!(matches!(error, Error::Memory { what: "planning", .. }), "{error}");
}

#[test]
fn every_copy_of_an_output_counts() {
    let plan = |outputs| Planner::new().plan::<BvRlwe>(&conjunction(2, outputs)).unwrap();
    let [one, many] = [1, 1001].map(|outputs| plan(outputs).memory().unwrap().needed);
    let least_ciphertext = 2 * 4 * plan(1).scheme().ring_degree() as u64;
    assert!(many - one >= 1000 * least_ciphertext, "{one} and {many}");
}
