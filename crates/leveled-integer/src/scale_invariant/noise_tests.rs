//! The bounds on the error and the multiple, against figures worked by hand.

use quintet_agcd::{Construction, Magnitude, NoiseBound};

use super::{Noise, ScaleInvariantSettings};
use crate::secret::Shape;

/// Four times a word's range. Counted in these, every term of a conversion shows in a double.
const UNIT: f64 = (1u128 << 66) as f64;

/// Noise of up to 64, ciphertexts of 16 words, 3 zeros and 5 fractions.
fn with_eta(eta: u64) -> ScaleInvariantSettings {
    ScaleInvariantSettings { shape: Shape { rho: 6, eta, gamma: 1000 }, tau: 3, theta: 5 }
}

fn noise(error: f64, multiple: u64) -> Noise {
    Noise { error: Magnitude::from_bits(error.log2()), multiple: Magnitude::of(multiple) }
}

#[track_caller]
fn assert_close(found: Noise, expected: Noise) {
    let gaps = [found.bits() - expected.bits(), found.multiple.bits() - expected.multiple.bits()];
    assert!(gaps.iter().all(|gap| gap.abs() < 1e-9), "{found:?} is not {expected:?}");
}

#[test]
fn a_fresh_error_is_twice_the_noise_and_one_for_the_bit() {
    let settings = with_eta(259);
    assert_close(settings.secret_noise(), noise(129.0, 1));
    assert_close(settings.plain_noise(), noise(129.0, 1));
    assert_close(settings.public_noise(), noise(2.0 * 3.0 * 64.0 * 64f64.exp2() + 129.0, 1));
}

#[test]
fn sums_and_multiples_grow_the_multiple_as_well_as_the_error() {
    let (settings, a) = (with_eta(259), noise(100.0, 7));
    assert_close(settings.sum_noise(a, noise(30.0, 4)), noise(130.0, 11));
    assert_close(settings.scaled_noise(a, 5), noise(500.0, 35));
}

#[test]
fn a_conversion_pays_for_its_key_and_for_the_words_that_it_leaves_out() {
    // Three words for each fraction make 15 elements of noise 65. They leave out 67 bits of p, so
    // a window's last bit is worth 4 units, and each of the 5 windows may be 34 short.
    assert_close(with_eta(259).conversion_noise(), noise((975.0 + 680.0) * UNIT, 11));
    // One more bit of p takes a fourth word, and then only the key's 20 elements show.
    assert_close(with_eta(260).conversion_noise(), noise(1300.0 * UNIT, 11));
}

#[test]
fn products_cross_each_error_with_the_other_multiple_and_share_one_conversion() {
    let (a, b) = (noise(3.0 * UNIT, 7), noise(5.0 * UNIT, 4));
    let crossed = f64::from((3 * 4 + 5 * 7 + 3) + (5 * 4 + 5 * 4 + 5));
    let expected = noise((crossed + 1300.0) * UNIT, 11);
    assert_close(with_eta(260).product_noise(&[(a, b), (b, b)]), expected);
}

#[test]
fn the_error_must_stay_under_half_of_the_least_prime() {
    assert!((256.999..257.0).contains(&with_eta(259).limit_bits()));
}
