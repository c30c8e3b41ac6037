//! Each sampler against its distribution.

use std::f64::consts::PI;

use chacha20::ChaCha8Rng;
use quintet_conformance::distribution::{assert_follows, assert_uniform};
use rand::SeedableRng;

use super::sample::{GAUSSIAN_LIMIT, GAUSSIAN_VARIANCE, Sampler, TERNARY_VARIANCE, uniform};
use super::tests::PAPERS_WIDE_PRIME;
use super::{Balanced, Field};
use crate::slot_primes;

const COUNT: usize = 1 << 18;

fn sampler() -> Sampler {
    Sampler::new(&mut ChaCha8Rng::seed_from_u64(7))
}

fn values(polynomial: &Balanced) -> Vec<i64> {
    (0..COUNT).map(|at| polynomial.get(at)).collect()
}

/// The noise bounds take this figure on trust.
fn assert_variance(samples: &[i64], expected: f64) {
    let found = samples.iter().map(|it| it * it).sum::<i64>() as f64 / samples.len() as f64;
    assert!((found / expected - 1.0).abs() < 0.01, "{found} against {expected}");
}

#[test]
fn secrets_are_uniform_and_ternary() {
    let secret = values(&sampler().ternary(COUNT));
    assert_uniform(&secret, -1..2);
    assert_variance(&secret, TERNARY_VARIANCE);
}

#[test]
fn errors_are_gaussian_of_width_8() {
    let (errors, limit) = (values(&sampler().gaussian(COUNT)), GAUSSIAN_LIMIT as i64);
    let chance = |x: i64| (-PI * (x * x) as f64 / 64.0).exp() / 8.0;
    assert_follows(&errors, (-limit..=limit).map(|x| (x, chance(x))));
    assert_variance(&errors, GAUSSIAN_VARIANCE);
    // Each of these is expected about eight times.
    assert!(errors.contains(&-13) && errors.contains(&13));
    assert!((limit + 1..99).map(|x| 2.0 * chance(x)).sum::<f64>().log2() < -63.0);
}

#[test]
fn floods_are_uniform_in_every_digit() {
    let sampler = &mut sampler();
    assert_uniform(&values(&sampler.flood(COUNT, 3)), -8..8);
    for bits in [29, 30, 31, 60, 100] {
        let flood = sampler.flood(COUNT / 4, bits);
        let wide: Vec<i128> = match bits {
            ..30 => (0..COUNT / 4).map(|at| flood.get(at).into()).collect(),
            _ => flood.wide_values().collect(),
        };
        assert_uniform(&wide.iter().map(|it| (it >> (bits - 3)) as i64).collect::<Vec<_>>(), -8..8);
        // The lowest bits, and those on both sides of each seam between digits.
        for shift in [0, 28, 58, 88].into_iter().filter(|shift| shift + 4 <= bits) {
            let window: Vec<_> = wide.iter().map(|it| (it >> shift & 15) as i64).collect();
            assert_uniform(&window, 0..16);
        }
    }
}

#[test]
fn draws_below_a_limit_are_uniform() {
    let sampler = &mut sampler();
    assert_uniform(&(0..COUNT).map(|_| sampler.below(17) as i64).collect::<Vec<_>>(), 0..17);
    // The remainder of one word would favour the first third of this range by half.
    let thirds: Vec<_> = (0..COUNT).map(|_| (sampler.below(3 << 62) >> 62) as i64).collect();
    assert_uniform(&thirds, 0..3);
}

/// Rows of one seed, in stored order, with neighbouring polynomials and rows taking turns.
fn masks(field: &Field, count: usize) -> Vec<u64> {
    let seed = sampler().seed();
    let row = |index| field.to_stored_order(&uniform(field, &seed, index / 2, index % 2));
    let rows: Vec<_> = (0..count / field.degree()).map(row).collect();
    let word = |at: usize| {
        let (group, within) = (at / (4 * field.degree()), at % (4 * field.degree()));
        field.word(&rows[4 * group + within % 4], within / 4)
    };
    (0..count).map(word).collect()
}

#[test]
fn masks_are_uniform_and_independent_between_rows() {
    let residues = masks(&Field::new(32, 193), 4 * COUNT);
    assert_uniform(&residues.iter().map(|&it| it as i64).collect::<Vec<_>>(), 0..193);
    // Just above a power of two half the draws are rejected, and just below one hardly any.
    let primes = [65_537, slot_primes(2048, 30).next().unwrap(), PAPERS_WIDE_PRIME];
    for prime in primes {
        let words = masks(&Field::new(2048, prime), COUNT);
        let part =
            |cut: &dyn Fn(u64) -> u64| words.iter().map(|&it| cut(it) as i64).collect::<Vec<_>>();
        assert_uniform(&part(&|word| 16 * word / prime), 0..16);
        assert_uniform(&part(&|word| word % 16), 0..16);
    }
}
