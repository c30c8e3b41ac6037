//! Seals, letters, and the keys that open them.

use quintet_folder::{Fault, Member};

use crate::harness::{Run, rng};

const SECRET: &[u8] = b"the third piece";

fn members(seed: u64) -> [Member; 3] {
    Run::approved(seed).1.map(|it| Member::from_bytes(&it.member().to_bytes()).unwrap())
}

#[test]
fn a_seal_opens_for_its_readers_as_its_senders_under_its_topic() {
    let ([a, b, c], [_, stranger, _]) = (members(0), members(1));
    let sealed = a.seal("pieces", [0, 1], SECRET, &mut rng(0)).unwrap();
    assert!(!sealed.windows(SECRET.len()).any(|it| it == SECRET));
    for reader in [&a, &b] {
        assert_eq!(*reader.unseal("pieces", 0, &sealed).unwrap(), SECRET);
    }
    assert!(matches!(c.unseal("pieces", 0, &sealed), Err(Fault::NotAddressed)));
    for (reader, topic, sender) in [(&b, "other", 0), (&b, "pieces", 2), (&stranger, "pieces", 0)] {
        assert!(matches!(reader.unseal(topic, sender, &sealed), Err(Fault::BrokenSeal)));
    }
    assert!(a.seal("pieces", [3], SECRET, &mut rng(0)).is_err());
}

#[test]
fn a_repeated_generator_repeats_a_seal_but_never_its_key() {
    let [a, ..] = members(0);
    let seal = |payload: &[u8], seed| a.seal("pieces", [1], payload, &mut rng(seed)).unwrap();
    let (first, mut nearly) = (seal(&[0; 4000], 0), [0; 4000]);
    assert_eq!(seal(&[0; 4000], 0), first);
    nearly[0] = 1;
    for other in [seal(&nearly, 0), seal(&[0; 4000], 1)] {
        assert!(first.iter().zip(other).filter(|(a, b)| *a == b).count() < 80);
    }
}

#[test]
fn a_letter_names_its_sender_and_cannot_be_changed() {
    let ([a, b, c], [stranger, ..]) = (members(0), members(1));
    let letter = c.write_letter("release", 0..3, SECRET, &mut rng(0)).unwrap();
    assert!((letter.len() - SECRET.len()) as u64 <= Member::sealing_overhead(3));
    assert_eq!(b.open_letter("release", &letter).unwrap(), (2, SECRET.to_vec().into()));
    assert!(matches!(a.open_letter("other", &letter), Err(Fault::Misplaced)));
    assert!(matches!(stranger.open_letter("release", &letter), Err(Fault::OtherRun)));
    for at in (0..130).chain((130..letter.len()).step_by(61)) {
        let changed = [&letter[..at], &[letter[at] ^ 1], &letter[at + 1..]].concat();
        assert!(a.open_letter("release", &changed).is_err());
        assert!(a.open_letter("release", &letter[..at]).is_err());
    }
}

#[test]
fn a_stored_member_must_be_in_its_roster() {
    let [a, ..] = members(0);
    for at in [0, 32, 35] {
        let mut bytes = a.to_bytes();
        bytes[at] ^= 1;
        assert!(Member::from_bytes(&bytes).is_err());
    }
}
