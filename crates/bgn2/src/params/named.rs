//! Parameter sets with names.

use quintet_traits::Result;
use quintet_traits::internal::find_named;

use crate::{Bgn2, Curve};

impl<C: Curve> Bgn2<C> {
    /// One of the [named sets](Self::named_sets), in any letter case.
    ///
    /// A name is `insecure-CURVE-VALUES`. CURVE is `bn254` or `bls12-381`, to match the type. VALUES
    /// is `bits`, `bytes` (residues modulo 256) or `integers` (exact, with inputs of 16 bits and a sign).
    pub fn named(name: &str) -> Result<Self> {
        find_named(name, Self::named_sets())
    }

    /// Every [named](Self::named) set on this curve.
    pub fn named_sets() -> Vec<(&'static str, Self)> {
        let start = Self::builder;
        let sets = [start(), start().modulus(256), start().inputs(-65_535..=65_535)];
        let sets = sets.map(|it| it.build_insecure().expect("the named sets are valid"));
        C::SET_NAMES.into_iter().zip(sets).collect()
    }
}
