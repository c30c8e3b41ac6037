//! The shared laws, on planned sets, on the paper's, and on tiny ones that afford many more cases.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Custom, KeyOptions, KeyUse, SecretDistribution, slot_primes};
use quintet_conformance::{conformance, worked};

fn named(name: &str) -> BvRlwe {
    BvRlwe::named(name).unwrap()
}

fn tiny(plaintext_modulus: u64) -> Custom {
    let reversal = KeyUse::Permute((0..64).rev().collect());
    let keys = [KeyUse::Multiply, KeyUse::MoveSlots, KeyUse::Rotate(7), reversal];
    BvRlwe::custom(64, plaintext_modulus).primes_of(9, 30.0).keys(KeyOptions::from_iter(keys))
}

fn tiny_modular() -> BvRlwe {
    tiny(257).special_primes_of(2, 25.0).primes_per_digit(2).build_insecure().unwrap()
}

fn tiny_exact() -> BvRlwe {
    let two_primes = slot_primes(64, 20).take(2).product();
    tiny(two_primes).inputs(-5..=9).primes_per_digit(3).build_insecure().unwrap()
}

fn tiny_bits() -> BvRlwe {
    let custom = BvRlwe::custom(32, 2).primes_of(4, 22.0).special_primes_of(1, 12.0).digit_base(3);
    custom.secret(SecretDistribution::Gaussian).build_insecure().unwrap()
}

fn tiny_wide_slots() -> BvRlwe {
    tiny(slot_primes(64, 60).next().unwrap()).special_primes_of(1, 30.0).build_insecure().unwrap()
}

fn tiny_recrypt() -> BvRlwe {
    let custom = BvRlwe::custom(32, 193).primes_of(11, 30.0).special_primes_of(3, 30.0);
    let keys = KeyOptions::none().with(KeyUse::Recrypt);
    custom.primes_per_digit(3).recrypt(&[2, 3]).keys(keys).build_insecure().unwrap()
}

fn planned() -> BvRlwe {
    BvRlwe::builder().inputs(-100..=100).depth(1).key(KeyUse::Rotate(1)).build().unwrap()
}

conformance!(modular: BvRlwe, tiny_modular(), tiny_exact(), cases = 96);
conformance!(exact: BvRlwe, tiny_exact(), tiny_modular(), cases = 96);
conformance!(bits: BvRlwe, tiny_bits(), tiny_modular(), cases = 96);
conformance!(recrypt: BvRlwe, tiny_recrypt(), tiny_modular());
conformance!(wide_slots: BvRlwe, tiny_wide_slots(), tiny_modular());
conformance!(papers: BvRlwe, named("insecure-paper-variance"), named("insecure-paper-mean"), cases = 8);
conformance!(secure: BvRlwe, planned(), named("n4096"), cases = 6);

worked!(answers: BvRlwe, security = 128);

quintet_conformance::builder!(the_builder_is_like_the_others: BvRlwe::builder().inputs(0..=9), security = 128);
