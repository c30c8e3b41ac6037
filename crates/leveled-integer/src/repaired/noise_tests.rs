//! The noise bounds, against figures worked by hand.

use quintet_agcd::{Construction, Magnitude, NoiseBound};

use super::LeveledIntegerSettings;
use crate::secret::Shape;

const TINY: LeveledIntegerSettings =
    LeveledIntegerSettings { shape: Shape { rho: 3, eta: 40, gamma: 50 }, tau: 10, width: 8 };

/// A noise of up to 8, and a rounding.
const SAMPLE: u32 = 9;
/// For each term of a sum, x0 and its noise may be taken away twice.
const REDUCTION: u32 = 16;

#[track_caller]
fn assert_size(noise: Magnitude, expected: u32) {
    assert_eq!(noise.bits().exp2().round(), f64::from(expected));
}

#[test]
fn an_encryption_may_sum_and_reduce_every_zero_and_the_one() {
    assert_size(TINY.plain_noise(), SAMPLE);
    assert_size(TINY.secret_noise(), SAMPLE);
    assert_size(TINY.public_noise(), 11 * (SAMPLE + REDUCTION));
}

#[test]
fn sums_and_multiples_pay_for_reducing_each_term() {
    let a = Magnitude::of(100);
    assert_size(TINY.sum_noise(a, Magnitude::of(7)), 107 + 2 * REDUCTION);
    assert_size(TINY.scaled_noise(a, 5), 500 + 5 * REDUCTION);
    assert_size(TINY.plain_product_noise(a, None), 100 + REDUCTION);
}

#[test]
fn a_product_weighs_each_noise_by_the_digits_of_the_other_factor_and_the_key_by_both() {
    // 50 bits make 7 digits below 256.
    let digits = 7 * 256;
    let pairs = [(100, 7), (3, 5)].map(|(a, b)| (Magnitude::of(a), Magnitude::of(b)));
    let key = digits * digits * (SAMPLE + REDUCTION);
    assert_size(TINY.product_noise(&pairs), digits * 115 + 2 * key);
}

#[test]
fn the_limit_is_just_under_a_quarter_of_the_least_square() {
    // The least p is 2^39.
    assert!((75.999..76.0).contains(&TINY.limit_bits()));
}
