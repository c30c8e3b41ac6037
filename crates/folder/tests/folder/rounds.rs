//! What becomes of a message between its sender and its readers.

use std::fs;

use quintet_folder::{Error, FIRST_ROUND, Fault};
use quintet_traits::envelope::Envelope;

use crate::harness::{NAMES, Run, awaited, contents, refused};

#[test]
fn a_round_gives_the_chosen_parties_payloads_or_who_is_awaited() {
    let (_run, [a, b, c]) = Run::approved(0);
    let large = vec![7; 20 << 20];
    a.send("one", &large).unwrap();
    assert_eq!(awaited(b.collect("one", 0..3, 20 << 20)), NAMES[1..]);
    c.send("one", b"").unwrap();
    assert!(b.collect("one", [2, 0], 20 << 20).unwrap() == [vec![], large]);
    assert!(a.has_sent("one") && !a.has_sent("two") && !b.has_sent("one"));
    for round in ["", "../x", "One", FIRST_ROUND] {
        assert!(matches!(a.send(round, b""), Err(Error::Invalid(_))));
    }
    assert!(matches!(a.collect("one", [3], 0), Err(Error::Invalid(_))));
}

#[test]
fn every_beginning_is_awaited_and_every_change_refused() {
    let (run, [a, b, _]) = Run::approved(0);
    a.send("one", b"payload").unwrap();
    let file = run.file("one", 0);
    let bytes = fs::read(&file).unwrap();
    let collect = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        // The third party's absence must not hide a fault.
        b.collect("one", [2, 0], 1000)
    };
    for at in 0..bytes.len() {
        assert_eq!(awaited(collect(&bytes[..at])), [NAMES[2], NAMES[0]]);
        for change in [1, 0x80] {
            refused(
                collect(&[&bytes[..at], &[bytes[at] ^ change], &bytes[at + 1..]].concat()),
                &file,
            );
        }
    }
    refused(collect(&[&bytes[..], &[0]].concat()), &file);
    assert_eq!(awaited(collect(&bytes)), [NAMES[2]]);
}

#[test]
fn a_file_that_got_its_length_first_is_awaited_and_mended() {
    let (run, [a, b, _]) = Run::approved(0);
    a.send("one", &[7; 1000]).unwrap();
    let (file, whole) = (run.file("one", 0), fs::read(run.file("one", 0)).unwrap());
    for copied in [0, 40, 600] {
        let mut bytes = whole.clone();
        bytes[copied..].fill(0);
        fs::write(&file, bytes).unwrap();
        assert_eq!(awaited(b.collect("one", [0], 1000)), NAMES[..1]);
        a.send("one", &[7; 1000]).unwrap();
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
}

#[test]
fn a_newcomer_awaits_terms_that_a_first_message_has_overtaken() {
    let run = Run::new(0);
    drop(run.join(0).unwrap());
    fs::remove_file(run.folder.path().join("terms.quintet")).unwrap();
    assert!(matches!(run.join(1), Err(Error::Waiting(quintet_folder::Wait::Terms))));
    (0..3).for_each(|party| drop(run.join(party).unwrap()));
    assert!(run.session(1, Some(run.fingerprint())).is_ok());
}

#[test]
fn a_change_is_refused_though_its_checksum_is_mended() {
    let (run, [a, b, c]) = Run::approved(0);
    a.send("one", b"payload").unwrap();
    drop(c);
    let c = run.enter(2).unwrap();
    for (round, step) in [("one", 1), (FIRST_ROUND, 37)] {
        let file = run.file(round, 0);
        let sent = Envelope::read(&fs::read(&file).unwrap()[..], u64::MAX).unwrap();
        for at in (0..sent.payload().len()).step_by(step) {
            let mut payload = sent.payload().to_vec();
            payload[at] ^= 1;
            let changed = Envelope::new(sent.header().clone(), payload);
            changed.write(fs::File::create(&file).unwrap()).unwrap();
            match round {
                FIRST_ROUND => refused(c.assemble(1), &file),
                _ => refused(b.collect(round, [0], 7), &file),
            };
        }
    }
}

#[test]
fn a_message_is_valid_in_one_place_only() {
    let ((run, [a, b, _]), (other, [stranger, ..])) = (Run::approved(0), Run::approved(1));
    for (session, round) in [(&a, "two"), (&b, "one"), (&stranger, "one")] {
        session.send(round, b"payload").unwrap();
    }
    let file = run.file("one", 0);
    let fault = |source| {
        fs::copy(source, &file).unwrap();
        refused(b.collect("one", [0], 7), &file)
    };
    assert!(matches!(fault(run.file("two", 0)), Fault::Misplaced));
    assert!(matches!(fault(run.file("one", 1)), Fault::Misplaced));
    assert!(matches!(fault(other.file("one", 0)), Fault::OtherRun));

    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert!(matches!(refused(b.collect("one", [0], 7), &file), Fault::NotAFile));
}

#[test]
fn a_message_past_the_limit_is_refused_by_its_header() {
    let (run, [a, b, _]) = Run::approved(0);
    a.send("one", &[0; 2000]).unwrap();
    let file = run.file("one", 0);
    fs::File::options().write(true).open(&file).unwrap().set_len(100).unwrap();
    let fault = refused(b.collect("one", [0], 1000), &file);
    assert!(matches!(fault, Fault::Unreadable(quintet_traits::Error::TooLarge { .. })));
}

#[test]
fn an_emptied_folder_gets_the_same_messages_again_and_no_others() {
    let (run, sessions) = Run::approved(0);
    sessions.into_iter().for_each(|it| it.send("one", b"first").unwrap());
    let before = contents(run.folder.path());
    fs::remove_dir_all(run.folder.path()).unwrap();
    assert!(matches!(run.enter(1).unwrap().join(b"other"), Err(Error::Changed(_))));
    (0..3).for_each(|party| drop(run.enter(party).unwrap()));
    assert_eq!(contents(run.folder.path()), before);

    let session = run.session(0, None).unwrap();
    fs::remove_file(run.file("one", 0)).unwrap();
    assert!(matches!(session.send("one", b"second"), Err(Error::Changed(_))));
    fs::write(run.file("one", 0), b"QUIN").unwrap();
    session.send("one", b"first").unwrap();
    assert_eq!(contents(run.folder.path()), before);
}
