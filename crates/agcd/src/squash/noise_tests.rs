//! The noise of recrypt, against its circuits run on the largest residues that a key can have.

use rug::Integer;

use super::*;
use crate::SlotLayout;
use crate::arith::{Modulus, log2};

/// The first box has 3 numbers and the others 5, which makes 73. The key's noise is up to 8.
fn squashing(method: RecryptMethod) -> Squashing {
    Squashing { slots: 3, box_size: 5, rho: 3, method }
}

/// So long that nothing is reduced, and the circuits compute on residues as they would modulo p.
fn roomy() -> Modulus {
    Modulus::new((Integer::from(1) << 2048u32) + 1u32)
}

#[test]
fn the_adders_reach_their_bound_when_every_element_is_at_its_largest() {
    let squashing = squashing(RecryptMethod::CarrySave);
    let bits_of_box = |size: u32| vec![Integer::from(size * 2 * 8); 5];
    let boxes = [3].into_iter().chain([5; 14]).map(bits_of_box).collect();
    let reached = log2(&carry_save::top_bit(&squashing, boxes, &roomy()));
    assert!((squashing.noise().bits() - reached).abs() < 1e-9, "{reached}");
}

#[test]
fn the_binomial_all_but_reaches_its_bound_when_every_term_is_at_its_least() {
    let least_sum = Integer::from(73 * -16 * 32 * 8);
    let reached = log2(&(least_sum + 8u32).binomial(16));
    let slack = squashing(RecryptMethod::FiveProducts).noise().bits() - reached;
    assert!((0.0..0.002).contains(&slack), "{slack}");
}

#[test]
fn the_limit_is_just_under_half_of_the_least_prime_or_a_thirty_second_with_recrypt() {
    let limit =
        |squashing| SlotLayout { slots: 3, rho: 3, eta: 101, gamma: 4096, squashing }.limit_bits();
    assert!((98.999..99.0).contains(&limit(None)));
    assert!((94.999..95.0).contains(&limit(Some(squashing(RecryptMethod::CarrySave)))));
}

#[test]
fn the_least_secret_has_twenty_bits_to_spare_after_a_product_of_recrypted_values() {
    let squashing = squashing(RecryptMethod::FiveProducts);
    let spare = Squashing::limit_bits(squashing.least_eta()) - 2.0 * squashing.noise().bits();
    assert!((20.0..21.0).contains(&spare), "{spare}");
}
