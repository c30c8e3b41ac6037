//! The shared laws, on both schemes.

use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_conformance::conformance;
use quintet_conformance::distribution::assert_secret_noise_is_uniform;

fn paper(depth: u32) -> LeveledInteger {
    LeveledInteger::builder().security(16).depth(depth).build_insecure().unwrap()
}

fn invariant(depth: u32) -> ScaleInvariant {
    ScaleInvariant::builder().security(20).depth(depth).build_insecure().unwrap()
}

conformance!(repaired: LeveledInteger, paper(2), paper(1), cases = 48);
conformance!(shallow: ScaleInvariant, invariant(1), invariant(2), cases = 48);
conformance!(deep: ScaleInvariant, invariant(12), invariant(2), cases = 48);

#[test]
fn the_noise_is_uniform() {
    let (paper, invariant) = (paper(1), invariant(1));
    assert_secret_noise_is_uniform(&paper, 1, paper.settings().rho());
    assert_secret_noise_is_uniform(&invariant, 2, invariant.settings().rho());
}

quintet_conformance::builder!(the_repaired_builder_is_like_the_others: LeveledInteger::builder(), security = 16);
quintet_conformance::builder!(the_invariant_builder_is_like_the_others: ScaleInvariant::builder(), security = 20);
