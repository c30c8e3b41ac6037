//! Every operation of `Wide`, on lanes that hold sums of products of two `u32`.

use quintet_benches::operations::{Fixture, Group, criterion};
use quintet_benches::seeded_rng;
use quintet_lanes::prelude::*;
use quintet_lanes::{KeyUse, Result, Wide};

/// How many values the changes of length work on.
const WIDTH: usize = 16;

fn main() -> Result<()> {
    let builder = Wide::builder().inputs(0..=u32::MAX).depth(1).terms(1 << 16).slots(8192);
    let builder = builder.key(KeyUse::Rotate(1)).key(KeyUse::MoveSlots).rerandomize();
    let scheme = builder.clone().build()?;
    let fixture = Fixture::new(scheme.clone(), scheme.key_options())?;
    let Fixture { public, evaluator, values, x, y, .. } = &fixture;
    let short = public.encrypt(&scheme.encode(&values[..WIDTH])?, &mut seeded_rng())?;
    let reversal: Vec<usize> = (0..WIDTH).rev().collect();

    let mut criterion = criterion();
    let mut group = Group::new::<Wide>(&mut criterion, "u32");
    fixture.time_all(&mut group);
    group.time("build", || builder.clone().build());
    group.time("sum_slots", || evaluator.sum_slots(x));
    group.time("dot", || evaluator.dot(x, y));
    group.time("pad", || evaluator.pad(&short, 2 * WIDTH));
    group.time("slice", || evaluator.slice(x, WIDTH..2 * WIDTH));
    group.time("gather_16", || evaluator.gather(x, &reversal));
    group.time("replicate_16", || evaluator.replicate(&short, WIDTH));
    drop(group);
    criterion.final_summary();
    Ok(())
}
