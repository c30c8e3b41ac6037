//! The shared laws, on both of the paper's schemes.

use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, Builder, KeyUse, RecryptMethod};
use quintet_conformance::{conformance, worked};

fn weak() -> Builder {
    BatchDghv::builder().security(12)
}

fn named() -> BatchDghv {
    BatchDghv::named("insecure-test").unwrap()
}

fn movable() -> BatchDghv {
    let keys = weak().key(KeyUse::MoveSlots).key(KeyUse::Permute(vec![2, 0, 1, 5, 4, 3]));
    keys.slots(6).recrypt(RecryptMethod::FiveProducts).build_insecure().unwrap()
}

conformance!(carry_save: BatchDghv, named(), movable(), cases = 12);
conformance!(five_products: BatchDghv, movable(), named(), cases = 12);
conformance!(residues: BatchDghv, weak().moduli([10; 4]).depth(2).build_insecure().unwrap(), named());
conformance!(per_slot: BatchDghv, weak().moduli([7, 2, 1 << 40, 9i64]).depth(2).build_insecure().unwrap(), named());
conformance!(exact: BatchDghv, weak().inputs(i128::MIN..=i128::MAX).depth(1).terms(9).build_insecure().unwrap(), named());

worked!(answers: BatchDghv, security = 12);

#[test]
fn the_noise_is_uniform() {
    let scheme = weak().moduli([10]).build_insecure().unwrap();
    quintet_conformance::distribution::assert_secret_noise_is_uniform(
        &scheme,
        10,
        scheme.settings().rho(),
    );
}

quintet_conformance::builder!(the_builder_is_like_the_others: BatchDghv::builder().modulus(10).slots(3), security = 16);
