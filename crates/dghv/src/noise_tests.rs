//! The noise bounds, against figures worked by hand on a set small enough for that.

use quintet_agcd::{Construction, Magnitude, NoiseBound, SlotLayout};

use crate::Settings;

const TINY: Settings = Settings {
    layout: SlotLayout { slots: 1, rho: 3, eta: 64, gamma: 4096, squashing: None },
    beta: 5,
    alpha: 4,
    blinding: 7,
};

fn size(noise: Magnitude) -> f64 {
    noise.bits().exp2().round()
}

#[test]
fn fresh_noise_covers_every_term_of_an_encryption_at_its_largest() {
    assert_eq!(size(TINY.plain_noise()), 1.0);
    // Twice a noise of up to 8.
    assert_eq!(size(TINY.secret_noise()), 16.0);
    // Twice the sum of a blinding of 128 and 25 terms, each a weight of 16 times two noises of 8.
    assert_eq!(size(TINY.public_noise()), 51_456.0);
}

#[test]
fn residues_add_and_multiply_as_integers_do() {
    let [a, b, c] = [100, 7, 3].map(Magnitude::of);
    assert_eq!(size(TINY.sum_noise(a, b)), 107.0);
    assert_eq!(size(TINY.scaled_noise(a, 5)), 500.0);
    assert_eq!(size(TINY.product_noise(&[(a, b), (b, c)])), 721.0);
    assert_eq!(size(TINY.plain_product_noise(a, None)), 100.0);
}

#[test]
fn the_limit_is_just_under_half_of_the_least_prime() {
    assert!((61.999..62.0).contains(&TINY.limit_bits()));
}
