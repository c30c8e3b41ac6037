//! The chains of primes that recrypt runs on.

use quintet_traits::{Error, Result};

use super::custom::{Custom, Primes};
use crate::params::settings::{BOTTOM_LEVEL, bits_of};
use crate::params::{BvRlwe, security};

/// The bottom modulus holds t times a rounded phase. That takes primes this much wider than t.
const BOTTOM_EXTRA_BITS: f64 = 6.0;

/// Widths matter: chains near these give up to two products fewer between recrypts.
struct Recipe {
    degree: usize,
    /// The count and the bits of the primes above the bottom ones.
    chain: &'static [(usize, f64)],
    /// The same of the special primes. A digit has as many.
    special: (usize, f64),
    layers: &'static [u8],
}

const RECIPES: [Recipe; 2] = [
    Recipe {
        degree: 32_768,
        chain: &[(14, 30.0), (13, 27.0)],
        special: (2, 27.0),
        layers: &[4, 5, 6],
    },
    Recipe { degree: 65_536, chain: &[(51, 30.0)], special: (6, 28.0), layers: &[5, 5, 6] },
];

/// The set with recrypt in this ring, at 128 bits.
pub(super) fn custom(degree: usize, t: u64) -> Result<Custom> {
    let reason = "it takes a prime plaintext modulus below 2^24 that gives slots at degree 32768 or \
                  65536, such as 65537 or 786433";
    let refusal = || Error::Unsupported { operation: "recrypt", reason };
    let Recipe { chain, special: (group, special_bits), layers, .. } =
        *RECIPES.iter().find(|it| it.degree == degree).ok_or_else(refusal)?;
    let bottom = (BOTTOM_LEVEL, libm::log2(t as f64) + BOTTOM_EXTRA_BITS);
    let mut primes = Vec::new();
    for &(count, bits) in [bottom].iter().chain(chain).chain(&[(group, special_bits)]) {
        Primes::Sized { count, bits }.append_to(&mut primes, degree, t).map_err(|_| refusal())?;
    }
    // A larger t has wider bottom primes, which may cost the top one.
    while bits_of(&primes) > security::modulus_limit(degree, security::LEVELS[0]).into() {
        primes.remove(primes.len() - group - 1);
    }
    let (ordinary, special) = primes.split_at(primes.len() - group);
    let custom = BvRlwe::custom(degree, t).primes(ordinary).special_primes(special);
    let custom = custom.primes_per_digit(group).recrypt(layers);
    custom.settings()?.check().map_err(|_| refusal()).map(|()| custom)
}
