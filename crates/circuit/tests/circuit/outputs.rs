//! Shrinking and re-randomising what a run gives.

use bv_rlwe::BvRlwe;
use dghv::Dghv;
use quintet_circuit::{Builder, Circuit, Plan, Planner, Result};
use quintet_traits::prelude::*;

use crate::seeded;

fn product() -> Result<Circuit> {
    let builder = Builder::new();
    builder.output(builder.int(0..=99) * builder.int(0..=99));
    builder.finish()
}

#[test]
fn outputs_shrink_on_the_planners_set_and_on_another_if_asked() -> Result<()> {
    let builder = Builder::new();
    let (x, y) = (builder.int(0..=9), builder.int(0..=9));
    builder.output(x + y);
    builder.output(x * y * y * y);
    let circuit = builder.finish()?;
    let stored = |plan: Plan<BvRlwe>| -> Result<u64> {
        let rng = &mut seeded();
        let (secret, public, evaluator) = plan.generate_keys(rng)?;
        let outputs = plan.run(&evaluator, plan.encrypt(&public, &[[8, 9]], rng)?)?;
        assert_eq!(plan.decrypt(&secret, &outputs)?, [[17.into(), 5832.into()]]);
        Ok(outputs[0].stored_size())
    };
    let deep = BvRlwe::builder().inputs(0..=9).results(0..=10_000).depth(4).build()?;
    let cheapest = || Planner::new().plan(&circuit);
    assert!(stored(cheapest()?)? < stored(cheapest()?.with_shrinking(false))?);
    let chosen = || Planner::new().plan_on(&circuit, &deep);
    assert!(stored(chosen()?.with_shrinking(true))? < stored(chosen()?)?);
    Ok(())
}

#[test]
fn a_plan_leaves_room_to_rerandomise_only_if_asked() -> Result<()> {
    let (circuit, rng) = (product()?, &mut seeded());
    let plan = Planner::new().rerandomize().plan::<BvRlwe>(&circuit)?;
    let (secret, public, evaluator) = plan.generate_keys(rng)?;
    let outputs = plan.run(&evaluator, plan.encrypt(&public, &[[98, 99]], rng)?)?;
    let first = plan.rerandomize(&evaluator, &outputs, rng)?;
    let second = plan.rerandomize(&evaluator, &outputs, rng)?;
    assert_eq!(plan.decrypt(&secret, &first)?, [[9702.into()]]);
    assert!(first[0].to_bytes() != second[0].to_bytes());
    assert!(first[0].stored_size() < outputs[0].stored_size());

    let tight = Planner::new().plan::<BvRlwe>(&circuit)?;
    let refusal = tight.rerandomize(&evaluator, &outputs, rng).unwrap_err().to_string();
    assert!(refusal.contains("Planner::rerandomize"), "{refusal}");
    assert!(Planner::new().rerandomize().plan_on(&circuit, tight.scheme()).is_err());
    Ok(())
}

#[test]
fn a_scheme_that_cannot_rerandomise_says_so_when_planning() -> Result<()> {
    let builder = Builder::new();
    builder.output(!builder.bit());
    let (circuit, planner) = (builder.finish()?, Planner::new().security(12).rerandomize());
    let set = Dghv::named("insecure-test")?;
    for refusal in [planner.plan::<Dghv>(&circuit), planner.plan_on(&circuit, &set)] {
        assert!(refusal.unwrap_err().to_string().contains("re-randomis"));
    }
    Ok(())
}
