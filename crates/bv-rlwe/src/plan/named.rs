//! Parameter sets with names.

use quintet_traits::Result;
use quintet_traits::internal::find_named;

use super::{Custom, recrypting};
use crate::params::BvRlwe;
use crate::params::settings::SecretDistribution;

type Recipe = fn() -> Custom;

const SETS: [(&str, Recipe); 7] = [
    ("n4096", || tuned(4096, 1).primes_of(3, 26.5).special_primes_of(1, 26.5)),
    ("n8192", || tuned(8192, 2).primes_of(6, 27.5).special_primes_of(2, 24.5)),
    ("n16384", || tuned(16384, 2).primes_of(13, 29.23).special_primes_of(2, 25.0)),
    ("n32768", || with_recrypt(32768, 65_537)),
    ("n65536", || with_recrypt(65536, 786_433)),
    ("insecure-paper-mean", || papers(1024, 1_061_093_377)),
    ("insecure-paper-variance", || papers(2048, 144_115_188_076_060_673)),
];

fn tuned(degree: usize, group: usize) -> Custom {
    BvRlwe::custom(degree, 65_537).primes_per_digit(group)
}

fn with_recrypt(degree: usize, t: u64) -> Custom {
    recrypting::custom(degree, t).expect("the named sets are valid")
}

/// Section 5.2 of the paper.
fn papers(degree: usize, prime: u64) -> Custom {
    let custom = BvRlwe::custom(degree, 1024).primes(&[prime]);
    custom.digit_base(1024).secret(SecretDistribution::Gaussian)
}

/// Finds the primes of this set alone.
pub(crate) fn one(name: &str) -> Result<BvRlwe> {
    find_named(name, SETS)?().build_insecure()
}

pub(crate) fn all() -> Vec<(&'static str, BvRlwe)> {
    let build = |recipe: Recipe| recipe().build_insecure().expect("the named sets are valid");
    SETS.into_iter().map(|(name, recipe)| (name, build(recipe))).collect()
}
