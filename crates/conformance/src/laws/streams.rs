use std::io::{self, Read};

use quintet_traits::prelude::*;
use quintet_traits::{Error, Result};

use crate::Suite;
use crate::suite::seeded;

/// The header's own check ends here.
const PAYLOAD_OFFSET: usize = 88;

/// Objects that were saved one after another load one after another, each to its last byte.
pub fn objects_follow_each_other_in_a_stream<S: HomomorphicScheme>(suite: &Suite<S>) {
    fn put(object: &impl Save, file: &mut Vec<u8>) {
        let (start, mut whole) = (file.len(), Vec::new());
        object.save(&mut *file).and(object.to_envelope().write(&mut whole)).expect("saving");
        assert!(file[start..] == whole, "`save` and `to_envelope` differ");
        assert_eq!(object.stored_size(), whole.len() as u64, "wrong stored size");
    }
    fn next<T: Load + Save>(stream: &mut &[u8]) -> Vec<u8> {
        T::load_next_insecure(stream, u64::MAX).expect("the next object").to_bytes()
    }
    let (party, mut file) = (&suite.own, Vec::new());
    put(&party.evaluator, &mut file);
    put(&party.fresh(&mut seeded(80)).ciphertext, &mut file);
    put(&party.secret, &mut file);
    put(&party.scheme, &mut file);
    put(&party.public, &mut file);
    let stream = &mut &file[..];
    let loaded = [
        next::<S::Evaluator>(stream),
        party.scheme.load_next_ciphertext(&mut *stream, u64::MAX).expect("a ciphertext").to_bytes(),
        next::<S::SecretKey>(stream),
        next::<S>(stream),
        next::<S::PublicKey>(stream),
    ];
    assert!(loaded.concat() == file && stream.is_empty(), "the stream changed its objects");
    assert!(matches!(S::load_next_insecure(stream, u64::MAX), Err(Error::Damaged(_))));
}

/// Whatever a changed or missing byte does to a key's fields, it is called damage. A reader or a
/// writer that fails is called that.
pub fn streams_report_their_faults<S: HomomorphicScheme>(suite: &Suite<S>) {
    check_faults(&suite.own.secret);
    check_faults(&suite.own.public);
    check_faults(&suite.own.evaluator);
}

fn check_faults<T: Load + Save>(key: &T) {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk failed"))
        }
    }
    let load = |reader: &mut dyn Read| T::load_insecure(reader, u64::MAX).map(drop);
    let is_damage = |outcome: &Result<()>| matches!(outcome, Err(Error::Damaged(_)));
    let bytes = key.to_bytes();
    let late = [bytes.len() / 2, bytes.len() - 33, bytes.len() - 1];
    for position in (PAYLOAD_OFFSET..PAYLOAD_OFFSET + 32).chain(late) {
        let mut flipped = bytes.clone();
        flipped[position] ^= 0x81;
        let outcomes = [load(&mut &flipped[..]), load(&mut &bytes[..position])];
        assert!(outcomes.iter().all(is_damage), "damage at {position} gave {outcomes:?}");
    }
    for position in late {
        let read = load(&mut bytes[..position].chain(Failing));
        let outcomes = [read, key.save(&mut vec![0; position][..])];
        assert!(matches!(outcomes, [Err(Error::Io(_)), Err(Error::Io(_))]), "{outcomes:?}");
    }
}
