//! The noise of encryption, and the limit on it.

use quintet_agcd::{Construction, NoiseBound};

use super::*;

fn fresh_sizes(settings: &Settings) -> [u64; 3] {
    [settings.secret_noise(), settings.plain_noise(), settings.public_noise()]
        .map(|noise| size(noise.bits()))
}

#[test]
fn fresh_noise_is_that_of_the_slot_with_the_largest_modulus() {
    let element = 7 * 16;
    let message = 3 * 7 * element;
    assert_eq!(fresh_sizes(&tiny([3, 7, 5])), [element, message, message + 11 * 64 * element]);
}

#[test]
fn section_4_adds_louder_zeros_and_a_spike_for_each_slot() {
    // Here rho' is 9 and alpha' is 11. A slot meets its own spike, and the noise of all three.
    let (element, message) = (2 * 16, 3 * 2 * 32);
    let (zeros, spikes) = (11 * 64 * 2 * 256, 2048 * (1024 + 3 * element));
    let settings = Settings { margin: Some(5), ..tiny([2; 3]) };
    assert_eq!(fresh_sizes(&settings), [element, message, message + zeros + spikes]);
}

#[test]
fn the_limit_is_just_under_half_of_the_least_prime_whatever_the_moduli() {
    assert!((61.999..62.0).contains(&tiny([3, 7, 5]).limit_bits()));
}
