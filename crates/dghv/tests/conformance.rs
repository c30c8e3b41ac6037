//! The shared laws.

use dghv::prelude::*;
use dghv::{Dghv, RecryptMethod};
use quintet_conformance::conformance;

fn named(name: &str) -> Dghv {
    Dghv::named(name).unwrap()
}

fn carry_save() -> Dghv {
    Dghv::builder().security(12).recrypt(RecryptMethod::CarrySave).build_insecure().unwrap()
}

fn leveled() -> Dghv {
    Dghv::builder().security(16).depth(3).build_insecure().unwrap()
}

conformance!(five_products: Dghv, named("insecure-test"), leveled(), cases = 48);
conformance!(adders: Dghv, carry_save(), leveled(), cases = 48);
conformance!(without_recrypt: Dghv, leveled(), carry_save());

#[test]
fn the_noise_is_uniform() {
    let scheme = named("insecure-test");
    quintet_conformance::distribution::assert_secret_noise_is_uniform(
        &scheme,
        2,
        scheme.settings().rho(),
    );
}

quintet_conformance::builder!(the_builder_is_like_the_others: Dghv::builder(), security = 16);
