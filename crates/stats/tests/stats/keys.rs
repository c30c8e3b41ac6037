//! Keys that someone has swapped or weakened on their way to an owner.

use bv_rlwe::envelope::{Envelope, FieldWriter, Header, kind};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Id, slot_primes};
use quintet_stats::{EvaluationKey, Options, PublicKey, SecretKey, Table, inspect};

use crate::study::{Study, assert_refused, rng, schema, written};

fn stored(header: Header, payload: Vec<u8>) -> Vec<u8> {
    written(|out| Ok(Envelope::new(header, payload).write(out)?)).unwrap()
}

/// The three keys for sums of one column of bits, on a ring of degree 1024.
fn weak_keys() -> [Vec<u8>; 3] {
    let modulus = slot_primes(1024, 22).next().unwrap();
    let lane = BvRlwe::custom(1024, modulus).primes_of(4, 30.0).build_insecure().unwrap();
    let bits = [&0i128.to_le_bytes()[..], &1i128.to_le_bytes(), &0u32.to_le_bytes()].concat();
    let mut plan = FieldWriter::default();
    plan.u64(100).u64(1).u64(1).u32(1).bool(false).raw(&bits);
    plan.u32(1).bytes(b"x").raw(&bits).bool(false).bool(false);
    plan.u32(1).bytes(&lane.to_bytes());
    let plan = plan.into_bytes();
    let (secret, public, evaluator) = lane.generate_keys(&mut rng(1)).unwrap();
    let ids = [Id::of("stats", &plan), public.key_id()];
    let key = Id::of("stats", &ids.map(Id::to_bytes).concat());
    let file = |kind, lane: Vec<u8>| {
        let mut payload = FieldWriter::default();
        payload.bytes(&plan).bytes(&lane);
        stored(Header::new("stats", kind, ids[0], key), payload.into_bytes())
    };
    [
        file(kind::SECRET_KEY, secret.to_bytes()),
        file(kind::PUBLIC_KEY, public.to_bytes()),
        file(kind::EVALUATION_KEY, evaluator.to_bytes()),
    ]
}

#[test]
fn weak_keys_are_refused_and_inspect_says_why() {
    let [secret, public, evaluation] = weak_keys();
    assert_refused(SecretKey::read(&secret[..]), &["need 128 bits"]);
    assert_refused(PublicKey::read(&public[..]), &["need 128 bits"]);
    assert_refused(EvaluationKey::read(&evaluation[..]), &["need 128 bits"]);

    let (key, table) = (PublicKey::read_insecure(&public[..]).unwrap(), Table::new(&b"x\n1\n"[..]));
    let upload = written(|out| key.encrypt(table, out, &Options::new(), &mut rng(2)).map(drop));
    let [_, sound, _] = Study::new(&schema(9, false), 3).key_files();
    for (file, is_weak) in [(public, true), (upload.unwrap(), true), (sound, false)] {
        let description = inspect(&file[..]).unwrap();
        assert_eq!(description.facts().iter().any(|(label, _)| *label == "refused"), is_weak);
    }
}

#[test]
fn the_fingerprint_tells_a_swapped_key_that_has_the_right_identity() {
    let [ours, theirs] = [1, 2].map(|seed| Study::new(&schema(9, false), seed));
    let [own, other] =
        [&ours, &theirs].map(|it| Envelope::read(&it.key_files()[1][..], u64::MAX).unwrap());
    let [mut own_fields, mut other_fields] =
        [&own, &other].map(|it| it.open("stats", kind::PUBLIC_KEY).unwrap());
    let mut payload = FieldWriter::default();
    payload.bytes(own_fields.bytes().unwrap());
    other_fields.bytes().unwrap();
    while own_fields.remaining() > 0 {
        let [own, other] = [&mut own_fields, &mut other_fields]
            .map(|it| Envelope::read(it.bytes().unwrap(), u64::MAX).unwrap());
        let lane = if own_fields.remaining() == 0 { &other } else { &own };
        payload.bytes(&stored(own.header().clone(), lane.payload().into()));
    }
    let swapped = PublicKey::read(&stored(own.header().clone(), payload.into_bytes())[..]).unwrap();
    assert_eq!(swapped.id(), ours.public.id());
    assert_ne!(swapped.fingerprint(), ours.public.fingerprint());

    let printed = ours.public.fingerprint().to_string();
    assert_eq!(printed.split(' ').map(str::len).collect::<Vec<_>>(), [4; 8]);
    assert!(inspect(&ours.key_files()[1][..]).unwrap().facts().contains(&("fingerprint", printed)));
}
