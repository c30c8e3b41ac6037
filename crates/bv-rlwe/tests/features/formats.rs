//! Stored objects are the same bytes on every machine.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error};

use crate::support::Bench;

#[test]
fn seeded_outputs_are_pinned() {
    let digests = ["n4096", "insecure-paper-variance"].map(|name| {
        let bench = Bench::new(BvRlwe::named(name).unwrap());
        let plaintext = bench.scheme.encode(&[7]).unwrap();
        let seeded = bench.secret.encrypt(&plaintext, &mut *bench.rng.borrow_mut()).unwrap();
        let product = bench.evaluator.mul(&seeded, &bench.seal(Ok(plaintext))).unwrap();
        let keys = [bench.secret.to_bytes(), bench.public.to_bytes(), bench.evaluator.to_bytes()];
        let all = [keys.concat(), seeded.to_bytes(), product.to_bytes()].concat();
        blake3::hash(&all).to_hex()[..16].to_owned()
    });
    assert_eq!(digests, ["1e657bc5343b5d60", "597ada6c9b860767"]);
}

#[test]
fn a_false_range_is_caught_when_it_shows() {
    let bench = Bench::new(BvRlwe::builder().inputs(0..=100).build().unwrap());
    let envelope = bench.encrypt(&[90]).to_envelope();
    let mut payload = envelope.payload().to_vec();
    const RANGE_END_AT: usize = 57;
    assert_eq!(std::mem::replace(&mut payload[RANGE_END_AT], 50), 100);
    let altered = bv_rlwe::envelope::Envelope::new(envelope.header().clone(), payload);
    let outcome = bench.secret.decrypt(&bench.scheme.open_ciphertext(&altered).unwrap());
    assert!(matches!(outcome, Err(Error::Damaged(_))));
}
