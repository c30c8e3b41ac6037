//! Terms, first messages and approval.

use std::collections::BTreeSet;
use std::fs;

use quintet_folder::{Error, FIRST_ROUND, Fault, Fingerprint, Party, Terms, Wait};

use crate::harness::{NAMES, Run, awaited, contents, refused, rng};

#[test]
fn whoever_comes_last_sees_the_fingerprint_that_the_others_then_see() {
    let mut fingerprints = BTreeSet::new();
    for [first, second, last] in [[0, 1, 2], [1, 2, 0], [2, 1, 0]] {
        let run = Run::new(0);
        assert_eq!(awaited(run.session(first, None)).len(), 2);
        assert_eq!(awaited(run.session(second, None)), [NAMES[last]]);
        let Err(Error::Waiting(Wait::Approval(seen))) = run.session(last, None) else { panic!() };
        let assembly = run.enter(first).unwrap().assemble(1).unwrap();
        assert_eq!(
            (assembly.fingerprint(), assembly.payloads()),
            (seen, &[[0], [1], [2]].map(Vec::from)[..])
        );
        assert_eq!(seen.to_string().to_uppercase().parse(), Ok(seen));
        fingerprints.insert(seen.to_bytes());
    }
    assert_eq!(fingerprints.len(), 3);
}

#[test]
fn approval_takes_the_right_fingerprint_and_is_needed_once() {
    let run = Run::new(0);
    (0..3).for_each(|party| drop(run.join(party).unwrap()));
    let wrong: Fingerprint = "0".repeat(64).parse().unwrap();
    assert!(matches!(run.session(0, Some(wrong)), Err(Error::OtherFingerprint { .. })));
    assert!(!run.enter(0).unwrap().has_approved());
    run.session(0, Some(run.fingerprint())).unwrap();
    assert_eq!(run.session(0, None).unwrap().member().roster().names(), NAMES);
    assert!(matches!(run.session(0, Some(wrong)), Err(Error::OtherFingerprint { .. })));
    assert!(matches!(run.session(1, None), Err(Error::Waiting(Wait::Approval(_)))));
}

#[test]
fn a_party_cannot_be_replaced_after_approval() {
    let (run, _) = Run::approved(0);
    let (file, elsewhere) = (run.file(FIRST_ROUND, 1), run.path("elsewhere"));
    let enter = || Party::enter(&run.folder, &elsewhere, NAMES[1], None, &mut rng(99));
    assert!(matches!(enter(), Err(Error::NameTaken { .. })));
    fs::remove_file(&file).unwrap();
    enter().unwrap().join(&[1]).unwrap();
    for party in 0..3 {
        assert!(matches!(refused(run.session(party, None), &file), Fault::Replaced));
    }
}

#[test]
fn later_terms_may_differ_only_in_the_order_of_names() {
    let run = Run::new(0);
    let propose = |purpose, names: &[&str], content: &[u8]| {
        run.folder.propose(&Terms::new(purpose, names, content, &mut rng(names[0].len() as u64))?)
    };
    let held = propose("test", &["a", "bb"], b"x").unwrap();
    assert_eq!(propose("test", &["bb", "a"], b"x").unwrap(), held);
    for other in [
        propose("other", &["a", "bb"], b"x"),
        propose("test", &["a", "bb", "c"], b"x"),
        propose("test", &["a", "bb"], b"y"),
    ] {
        assert!(matches!(other, Err(Error::OtherTerms { .. })));
    }
    let stranger = Party::enter(&run.folder, &run.state(0), "c", None, &mut rng(0));
    assert!(matches!(stranger, Err(Error::NotAParty { .. })));
    assert!(!run.state(0).exists());
}

#[test]
fn terms_that_are_arriving_are_awaited_and_altered_ones_refused() {
    let run = Run::new(0);
    assert!(matches!(run.folder.terms(), Err(Error::Waiting(Wait::Terms))));
    run.enter(0).unwrap();
    let [(path, bytes)] = &contents(run.folder.path())[..] else { panic!() };
    for at in 0..bytes.len() {
        fs::write(path, &bytes[..at]).unwrap();
        assert!(matches!(run.enter(1), Err(Error::Waiting(Wait::Terms))));
        fs::write(path, [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat()).unwrap();
        refused(run.enter(1), path);
    }
}

#[test]
fn names_that_could_mislead_are_refused() {
    let long = "x".repeat(65);
    for name in ["", "ada", " b", "b,c", "b\n", "\u{1b}[2J", "b\u{202e}", &long] {
        let terms = Terms::new("test", &["Ada", name], b"", &mut rng(0));
        assert!(matches!(terms, Err(Error::Invalid(_))), "{name:?}");
    }
}

#[test]
fn anyone_sees_who_has_sent_what_among_strays() {
    let (run, sessions) = Run::approved(0);
    sessions[1].send("sums-1", b"").unwrap();
    let names = contents(run.folder.path()).into_iter().map(|it| it.0);
    assert!(names.map(|it| it.file_name().unwrap().to_owned()).eq([
        "join.1-ada.quintet",
        "join.2-st-mary-s.quintet",
        "join.3-con.quintet",
        "sums-1.2-st-mary-s.quintet",
        "terms.quintet"
    ]));

    let stamp = run.folder.stamp().unwrap();
    assert_eq!(run.folder.stamp().unwrap(), stamp);
    for stray in [
        "sums-1.1-ada (conflicted copy).quintet",
        "sums-1.1-ada.quintet.part",
        "Copy of sums-1.1-ada.quintet",
        "sums-1.4-eve.quintet",
        "sums-1.0.quintet",
        ".DS_Store",
    ] {
        fs::write(run.folder.path().join(stray), "stray").unwrap();
    }
    assert_ne!(run.folder.stamp().unwrap(), stamp);
    let sent = run.folder.sent(&run.folder.terms().unwrap()).unwrap();
    assert_eq!(sent, [("join".into(), [0, 1, 2].into()), ("sums-1".into(), [1].into())].into());
    assert_eq!(awaited(sessions[0].collect("sums-1", 0..2, 0)), [NAMES[0]]);
}
