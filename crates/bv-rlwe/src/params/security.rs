//! How hard a ring and a modulus are to attack.

use std::f64::consts::{E, PI};

use libm::{log2, sqrt};
use quintet_traits::Security;

use super::settings::SPARSE_WEIGHT;
use crate::ring::LEAST_DEGREE;
use crate::ring::sample::{GAUSSIAN_VARIANCE, TERNARY_VARIANCE};

/// The ratings that the table covers.
pub(crate) const LEVELS: [u32; 3] = [128, 192, 256];

/// The most bits of modulus at each level, for a ternary secret and classical attacks, from the
/// Security Guidelines for Implementing Homomorphic Encryption (2024).
const TABLE: [(usize, [u32; 3]); 7] = [
    (1024, [26, 0, 0]),
    (2048, [53, 36, 27]),
    (4096, [106, 73, 56]),
    (8192, [214, 147, 114]),
    (16384, [430, 297, 230]),
    (32768, [868, 597, 462]),
    (65536, [1747, 1199, 929]),
];

/// The most bits of modulus at 128 bits for a secret of weight 32, with the rotated hybrid attack of
/// ePrint 2026/279 counted. They are from the tables of jdumezy/sparse-key-estimate, commit 44e1068.
const SPARSE_TABLE: [(usize, u32); 2] = [(32768, 164), (65536, 349)];

pub(crate) fn rated_degrees() -> impl Iterator<Item = usize> {
    TABLE.iter().map(|(degree, _)| *degree)
}

/// The most bits that all the primes together may have for a rating of `security_bits` or more, or 0 if no
/// modulus gives that at this ring degree.
pub fn modulus_limit(ring_degree: usize, security_bits: u32) -> u32 {
    let level = LEVELS.iter().position(|&level| level >= security_bits);
    let row = TABLE.iter().find(|(rated, _)| *rated == ring_degree);
    row.zip(level).map_or(0, |((_, limits), level)| limits[level])
}

/// The table's level where one applies, and otherwise an estimate that stays below them all.
///
/// A Gaussian secret is wider than a ternary one, so the same rating errs on its safe side.
pub(crate) fn rate(degree: usize, modulus_bits: f64) -> Security {
    match LEVELS.iter().rfind(|&&level| modulus_bits <= modulus_limit(degree, level).into()) {
        Some(&level) => Security::new(level.into(), "lattice attacks, by the 2024 guidelines"),
        None => Security::new(
            estimate(degree, modulus_bits).min(f64::from(LEVELS[0] - 1)),
            "the primal lattice attack, estimated",
        ),
    }
}

/// The same for recrypt's sparse secret.
pub(crate) fn rate_sparse(degree: usize, modulus_bits: f64) -> Security {
    if SPARSE_TABLE.iter().any(|&(rated, limit)| rated == degree && modulus_bits <= limit.into()) {
        return Security::new(LEVELS[0].into(), "hybrid attacks on recrypt's sparse secret");
    }
    let bits = sparse_estimate(degree, modulus_bits).min(f64::from(LEVELS[0] - 1));
    Security::new(bits, "guessing zeros of recrypt's sparse secret, estimated")
}

/// The attacker guesses a share of the places that holds every nonzero one, at the square root of the
/// cost, and attacks that smaller dimension.
fn sparse_estimate(degree: usize, modulus_bits: f64) -> f64 {
    let cost = |halvings: u32| {
        f64::from(halvings) * SPARSE_WEIGHT as f64 / 2.0
            + estimate(degree >> halvings, modulus_bits)
    };
    (0..=(degree / LEAST_DEGREE).ilog2()).map(cost).fold(f64::INFINITY, f64::min)
}

/// The table also weighs dual and hybrid attacks, which cost up to 9% fewer bits than the primal one.
fn estimate(degree: usize, modulus_bits: f64) -> f64 {
    0.91 * primal_attack_bits(degree, modulus_bits)
}

/// The cost of BKZ with sieving, at the least block size that finds the planted short vector.
fn primal_attack_bits(degree: usize, modulus_bits: f64) -> f64 {
    const LEAST_BLOCK: usize = 50;
    let n = degree as f64;
    let error_bits = log2(GAUSSIAN_VARIANCE) / 2.0;
    // The secret's coordinates are stretched to the size of the errors.
    let stretch_bits = error_bits - log2(TERNARY_VARIANCE) / 2.0;
    let deficit = n * (modulus_bits - stretch_bits);
    let cost = |block: usize| {
        let block = block as f64;
        let root_hermite =
            (log2(PI * block) / block + log2(block / (2.0 * PI * E))) / (2.0 * block - 2.0);
        let dimension = sqrt(deficit / root_hermite).max(n);
        let reach = (2.0 * block - dimension) * root_hermite + modulus_bits - deficit / dimension;
        (error_bits + log2(block) / 2.0 <= reach)
            .then(|| 0.292 * block + 16.4 + log2(8.0 * dimension))
    };
    if cost(LEAST_BLOCK).is_some() {
        // Sieving's cost model does not reach this low; plain lattice reduction does the job.
        return 3.0 * log2(n);
    }
    (LEAST_BLOCK..=2 * degree).find_map(cost).unwrap_or(f64::INFINITY).min(n * log2(3.0) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_stays_just_below_the_table() {
        for (degree, limits) in TABLE {
            for (level, limit) in LEVELS.into_iter().zip(limits).filter(|(_, limit)| *limit > 0) {
                let share = estimate(degree, limit.into()) / f64::from(level);
                assert!((0.9..=1.0).contains(&share), "{degree}: {share}");
                assert_eq!(rate(degree, limit.into()).bits(), f64::from(level));
                assert!(rate(degree, f64::from(limit) + 0.1).bits() < level.into());
            }
        }
    }

    #[test]
    fn a_sparse_secret_rates_128_bits_only_within_its_table() {
        for (degree, limit) in SPARSE_TABLE {
            assert_eq!(rate_sparse(degree, limit.into()).bits(), 128.0);
            assert!((80.0..127.0).contains(&rate_sparse(degree, f64::from(limit) + 0.1).bits()));
        }
        assert!(rate_sparse(16384, 74.0).bits() < 128.0 && rate(16384, 74.0).bits() == 256.0);
    }

    #[test]
    fn the_table_matches_its_source() {
        let Some(data) = std::env::var_os("QUINTET_TEST_DATA") else {
            return eprintln!("skipped: QUINTET_TEST_DATA is not set");
        };
        let source = std::fs::read_to_string(std::path::Path::new(&data).join("rlwe-security.csv"));
        let parse = |line: &str| line.split(',').map(|cell| cell.parse().unwrap_or(0)).collect();
        let rows: Vec<Vec<u32>> = source.unwrap().lines().map(parse).collect();
        for (degree, [a, b, c]) in TABLE {
            assert!(rows.contains(&vec![degree as u32, a, b, c]), "{degree}");
        }
    }
}
