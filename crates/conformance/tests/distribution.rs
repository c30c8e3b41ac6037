//! The statistical checks, against a sound sampler and against slightly faulty ones.

use chacha20::ChaCha8Rng;
use quintet_conformance::distribution::assert_uniform;
use rand::{RngExt, SeedableRng};

/// Checks digits of which about one in `rarity` comes from `fault`, which sees those before it.
fn check(rarity: u32, fault: fn(&[i64]) -> i64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut samples = Vec::new();
    for index in 0..1 << 16 {
        let is_faulty = index > 16 && rng.random_range(0..rarity) == 0;
        samples.push(if is_faulty { fault(&samples) } else { rng.random_range(0..8) });
    }
    assert_uniform(&samples, 0..8);
}

#[test]
fn a_sound_sampler_passes() {
    check(u32::MAX, |_| unreachable!("this seed draws no fault"));
}

#[test]
#[should_panic(expected = "the values are biased")]
fn a_favoured_value() {
    check(64, |_| 3);
}

#[test]
#[should_panic(expected = "outside its range")]
fn a_stray_value() {
    check(10_000, |_| 8);
}

#[test]
#[should_panic(expected = "never reached")]
fn a_missing_end() {
    assert_uniform(&[0, 1, 2, 1, 0], 0..4);
}

#[test]
#[should_panic(expected = "the pairs are biased")]
fn a_neighbour_that_follows_from_the_last() {
    check(16, |before| before[before.len() - 1] ^ 3);
}

#[test]
#[should_panic(expected = "8 apart correlate")]
fn a_lane_that_repeats() {
    check(32, |before| before[before.len() - 8]);
}
