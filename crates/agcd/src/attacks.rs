//! What the known attacks cost, as base-2 logarithms of processor cycles.
//!
//! These are rough models that lean towards the attacker. The papers' labels are higher, since they
//! count the attacks of their day.

use std::f64::consts::{E, LN_2, PI};

use libm::{log, log2, sqrt};
use quintet_traits::Security;

use crate::arith::FACTOR_BITS;

/// The root Hermite factor that LLL reaches in practice, in bits.
const LLL_BITS: f64 = 0.03;

/// The cheapest of the attacks.
pub fn cheapest(attacks: impl IntoIterator<Item = Security>) -> Security {
    let cheapest = attacks.into_iter().min_by(|a, b| a.bits().total_cmp(&b.bits()));
    cheapest.expect("every scheme has an attack")
}

/// One modular product of integers of this length, by fast transforms.
fn product(bits: f64) -> f64 {
    let bits = bits.max(64.0);
    log2(bits * log2(bits) / 2.0)
}

/// The products modulo an exact x0 that a search of the noise takes: the square root of the range
/// (Chen and Nguyen, 2012). With several primes, finding any one will do.
pub fn noise_search_products(rho: u64, primes: usize) -> f64 {
    ((rho as f64 - log2(primes as f64)) / 2.0).max(0.0)
}

/// Searching the noise of one sample, given an exact multiple of the secret.
pub fn noise_search(rho: u64, gamma: u64, primes: usize) -> Security {
    Security::new(noise_search_products(rho, primes) + product(gamma as f64), "noise search")
}

/// The same where x0 has noise too, which takes the whole range (Coron, Naccache and Tibouchi, 2012).
pub fn noisy_search(rho: u64, gamma: u64) -> Security {
    Security::new(rho as f64 + product(gamma as f64), "noise search")
}

/// Reducing a lattice of one long column to a root Hermite factor of `2^quality`.
///
/// Recursive LLL (Ryan and Heninger, 2023) is taken as one product of whole entries for each pair of
/// rows. Beyond LLL's reach, BKZ with sieving comes on top.
fn reduction(dimension: f64, entry_bits: f64, quality: f64) -> f64 {
    let lll = 2.0 * log2(dimension.max(1.0)) + product(entry_bits);
    if quality >= LLL_BITS {
        return lll;
    }
    let reaches = |block: u64| {
        let block = block as f64;
        (log2(PI * block) / block + log2(block / (2.0 * PI * E))) / (2.0 * block - 2.0) <= quality
    };
    let block = crate::least(50, reaches).map_or(f64::INFINITY, |block| block as f64);
    lll.max(0.292 * block + 16.4 + log2(8.0 * dimension))
}

/// Finding vectors orthogonal to the noise of t samples (Galbraith, Gebregiyorgis and Murphy, 2016).
/// It works once `(gamma - rho) / t + t log2(d) < secret_bits - rho`, for a root Hermite factor d.
pub fn orthogonal_lattice(rho: u64, secret_bits: u64, gamma: u64) -> Security {
    let (gap, length) =
        (secret_bits.saturating_sub(rho).max(1) as f64, gamma.saturating_sub(rho).max(1) as f64);
    let quality = (gap * gap / (4.0 * length)).min(LLL_BITS);
    let dimension = (gap - sqrt((gap * gap - 4.0 * quality * length).max(0.0))) / (2.0 * quality);
    Security::new(reduction(dimension, gamma as f64, quality), "the orthogonal lattice")
}

/// Finding a prime factor of `eta` bits in an exact x0 with elliptic curves (Lenstra, 1987).
pub fn factoring(eta: u64, gamma: u64) -> Security {
    let size = eta as f64 * LN_2;
    Security::new(
        sqrt(2.0 * size * log(size)) / LN_2 + product(gamma as f64),
        "elliptic-curve factoring",
    )
}

/// Splitting an exact x0 at its shortest primes: the secret ones, or all those of the cofactor, which
/// leaves the secret.
pub fn splitting(eta: u64, gamma: u64) -> Security {
    factoring(eta.min(FACTOR_BITS), gamma)
}

/// Trying every prime of `eta` bits where the secret is its square, so that the noise may be longer
/// than the prime. A remainder tree shares the long division among the guesses.
pub fn guessing(eta: u64) -> Security {
    let eta = eta as f64;
    Security::new(eta - 1.0 - log2(eta * LN_2) + product(2.0 * eta), "guessing the prime")
}

/// Solving one equation of `gamma` bits for `terms` unknowns of `unknown_bits` by lattice reduction
/// (Lagarias and Odlyzko, 1985). The attacker keeps only as many of its bits as LLL needs.
fn knapsack(terms: u64, unknown_bits: u64, gamma: u64) -> f64 {
    let (terms, unknown) = (terms as f64, terms as f64 * unknown_bits as f64);
    let quality = (gamma as f64 - unknown) / (terms * terms);
    if quality <= 0.0 {
        return f64::INFINITY;
    }
    reduction(terms, (unknown + LLL_BITS * terms * terms).min(gamma as f64), quality)
}

/// The fewest bits of a secret selection that LLL alone cannot find from an equation of `gamma` bits.
pub fn selection_beyond_lll(gamma: u64) -> u64 {
    sqrt(gamma as f64 / LLL_BITS) as u64 + 1
}

/// Recovering the random weights of a public-key encryption, and so its message. It applies only
/// where they have fewer bits in all than the ciphertext.
pub fn encryption_knapsack(terms: u64, weight_bits: u64, gamma: u64) -> Security {
    let guessing = terms as f64 * weight_bits as f64 / 2.0;
    Security::new(
        knapsack(terms, weight_bits, gamma).min(guessing),
        "the knapsack of an encryption",
    )
}

/// Finding the secret selection among `terms` public numbers, of which there are `2^choice_bits`: by
/// meeting in the middle or by a lattice. The sum is as good as known, since it is almost zero.
pub fn subset_sum(terms: u64, choice_bits: f64, gamma: u64) -> Security {
    Security::new(
        knapsack(terms, 0, gamma).min(choice_bits.max(0.0) / 2.0),
        "subset sum on the key",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lattice_dimension_solves_its_condition() {
        // At these lengths the least dimension is 150, and LLL is enough.
        let expected = 2.0 * log2(150.0) + product(160_000.0);
        assert!((orthogonal_lattice(16, 1088, 160_000).bits() - expected).abs() < 0.02);
    }

    #[test]
    fn longer_integers_are_never_weaker() {
        let costs = (12..40).map(|bits| orthogonal_lattice(40, 1000, 1 << bits).bits());
        assert!(costs.clone().is_sorted() && costs.clone().next_back() > Some(256.0));
        assert!((2..20).map(|bits| subset_sum(1 << bits, 1e4, 1 << 20).bits()).is_sorted());
    }
}
