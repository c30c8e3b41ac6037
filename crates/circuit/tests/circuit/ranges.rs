//! Each integer input keeps the range that was declared for it.

use batch_dghv::BatchDghv;
use bgn2::{Bgn2, Bn254};
use bv_rlwe::BvRlwe;
use quintet_circuit::{Builder, Planner};
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Interval};

use crate::{run, seeded};

#[test]
fn two_flags_times_a_large_number_need_no_more_room_than_the_number() {
    let builder = Builder::new();
    builder.output(builder.int(0..=1) * builder.int(0..=1) * builder.int(0..=2_000_000));
    let (circuit, rng) = (builder.finish().unwrap(), &mut seeded());
    let plan = Planner::new().instances(2).plan::<BvRlwe>(&circuit).unwrap();
    let (secret, public, evaluator) = plan.generate_keys(rng).unwrap();
    let inputs = plan.encrypt(&public, &[[1, 1, 2_000_000], [1, 0, 7]], rng).unwrap();
    let outputs = plan.run(&evaluator, inputs).unwrap();
    assert_eq!(outputs[0].range(), Some(&Interval::new(0, 2_000_000)));
    assert_eq!(plan.decrypt(&secret, &outputs).unwrap(), [[2_000_000.into()], [BigInt::ZERO]]);
    assert!(plan.encrypt(&public, &[[2, 1, 1]], rng).is_err());

    let plan = Planner::new().security(12).plan::<BatchDghv>(&circuit).unwrap();
    assert_eq!(run(&plan, &[[1, 1, 2_000_000]]), [[2_000_000.into()]]);
}

#[test]
fn bgn2_searches_only_the_range_that_a_result_can_have() {
    let builder = Builder::new();
    builder.output(builder.int(-1..=1) * builder.int(0..=100_000_000));
    let plan = Planner::new().security(12).plan::<Bgn2<Bn254>>(&builder.finish().unwrap()).unwrap();
    assert_eq!(run(&plan, &[[-1, 99_999_999]]), [[(-99_999_999).into()]]);
}
