//! The laws of every scheme, on each kind of plaintext and each curve.

use bgn2::{Bgn2, Bls12_381, Bn254, Builder, Curve};
use quintet_conformance::{conformance, worked};

/// Tight limits, since the laws compute right up to them and decrypt at every step.
fn tight<C: Curve>(choose: fn(Builder<C>) -> Builder<C>) -> Bgn2<C> {
    choose(Bgn2::builder().search_bits(24).pairs(6)).build_insecure().unwrap()
}

conformance!(bits: Bgn2<Bn254>, tight(|it| it), tight(|it| it.modulus(3)), cases = 12);
conformance!(integers: Bgn2<Bn254>, tight(|it| it.inputs(-40..=90)), tight(|it| it), cases = 12);
conformance!(residues: Bgn2<Bls12_381>, tight(|it| it.modulus(10)), tight(|it| it), cases = 8);

worked!(answers: Bgn2<Bn254>, security = 100);

quintet_conformance::builder!(the_builder_is_like_the_others: Bgn2::<Bn254>::builder().inputs(0..=200_000), security = 100);
