//! Files whose checksums hold, but that no run could have written.

use bv_rlwe::envelope::{Envelope, FieldWriter, Header, kind};
use bv_rlwe::{BvRlwe, Id, Save, slot_primes};
use quintet_stats::{Error, FileError, SecretKey};

/// Why a secret key is refused that ends after its plan: sums of one column of bits, on one lane.
fn refusal(degree: usize, primes: usize) -> &'static str {
    let modulus = slot_primes(degree, 22).next().unwrap();
    let lane = BvRlwe::custom(degree, modulus).primes_of(primes, 30.0).build_insecure().unwrap();
    let bits = [&0i128.to_le_bytes()[..], &1i128.to_le_bytes(), &0u32.to_le_bytes()].concat();
    let (mut plan, mut payload) = (FieldWriter::default(), FieldWriter::default());
    plan.u64(100).u64(1).u64(1).u32(1).bool(false).raw(&bits);
    plan.u32(1).bytes(b"x").raw(&bits).bool(false).bool(false);
    plan.u32(1).bytes(&lane.to_bytes());
    payload.bytes(&plan.into_bytes());

    let (header, mut file) = (Header::new("stats", kind::SECRET_KEY, Id::NONE, Id::NONE), vec![]);
    Envelope::new(header, payload.into_bytes()).write(&mut file).unwrap();
    match SecretKey::read(&file[..]) {
        Err(Error::File(FileError::Damaged(reason))) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_plan_larger_than_the_planner_makes_is_refused_before_its_keys_are_read() {
    assert_eq!(refusal(16_384, 14), "it ends too early");
    for (degree, primes) in [(16_384, 15), (32_768, 2), (65_536, 96)] {
        assert_eq!(refusal(degree, primes), "its schema and parameters do not fit together");
    }
}
