//! What a party keeps to itself.

use std::{fs, thread};

use quintet_folder::{Error, Party, State, Terms};
use rand::Rng;

use crate::harness::{NAMES, Run, contents, rng};

#[test]
fn a_state_inside_the_folder_is_refused_before_anything_is_written() {
    let run = Run::new(0);
    let terms = Terms::new("test", &NAMES, b"", &mut rng(0)).unwrap();
    let refuse = |state| {
        let outcome = Party::enter(&run.folder, &run.path(state), "Ada", Some(&terms), &mut rng(0));
        assert!(matches!(outcome, Err(Error::StateInFolder(_))), "{state}");
    };
    ["folder", "folder/a/b", "missing/../folder/a"].into_iter().for_each(refuse);
    assert!(!run.folder.path().exists());
    #[cfg(unix)]
    {
        fs::create_dir(run.folder.path()).unwrap();
        std::os::unix::fs::symlink(run.folder.path(), run.path("link")).unwrap();
        refuse("link/a");
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_state() {
    use std::os::unix::fs::PermissionsExt;
    let (run, [a, ..]) = Run::approved(0);
    a.state().keep_record("table", b"digest").unwrap();
    for path in contents(&run.state(0)).into_iter().map(|it| it.0).chain([run.state(0)]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o77, 0, "{path:?}");
    }
}

#[test]
fn a_state_serves_one_party_in_one_run() {
    let ((run, _), (other, _)) = (Run::approved(0), Run::approved(1));
    let enter = |run: &Run, state, name| Party::enter(&run.folder, state, name, None, &mut rng(0));
    let state = run.state(0);
    assert!(matches!(enter(&run, &state, NAMES[1]), Err(Error::OtherParty { .. })));
    assert!(matches!(enter(&other, &state, NAMES[0]), Err(Error::OtherRun { .. })));
    assert!(matches!(State::open(run.folder.path()), Err(Error::NoState(_))));
}

#[test]
fn randomness_repeats_until_the_seed_is_erased() {
    let run = Run::new(0);
    let draw = |party, label| Ok(run.enter(party)?.state().rng(label)?.next_u64());
    let first = draw(0, "a").unwrap();
    assert_eq!(draw(0, "a").unwrap(), first);
    assert!(draw(0, "b").unwrap() != first && draw(1, "a").unwrap() != first);
    (0..2).for_each(|_| State::open(run.state(0)).unwrap().erase_seed().unwrap());
    assert!(matches!(draw(0, "a"), Err(Error::SeedErased(_))));
}

#[test]
fn a_record_is_written_once_and_its_damage_is_noticed() {
    let run = Run::new(0);
    run.enter(0).unwrap().state().keep_record("table", b"one").unwrap();
    let state = State::open(run.state(0)).unwrap();
    state.keep_record("table", b"one").unwrap();
    assert!(matches!(state.keep_record("table", b"two"), Err(Error::Changed(_))));
    assert_eq!(*state.record("table").unwrap().unwrap(), b"one");
    assert!(state.record("other").unwrap().is_none());
    fs::write(run.state(0).join("record.table"), b"").unwrap();
    assert!(matches!(state.record("table"), Err(Error::DamagedState { .. })));
}

#[test]
fn of_simultaneous_runs_on_one_state_just_one_is_heard() {
    let run = Run::new(0);
    let attempt = |seed: u8| {
        let rng = &mut rng(seed.into());
        let terms = Terms::new("test", &["Ada"], b"", rng)?;
        Party::enter(&run.folder, &run.state(0), "Ada", Some(&terms), rng)?.join(&[seed])
    };
    let outcomes = thread::scope(|scope| {
        [0, 1, 2, 3].map(|seed| scope.spawn(move || attempt(seed))).map(|it| it.join().unwrap())
    });
    assert_eq!(outcomes.iter().filter(|it| matches!(it, Err(Error::Changed(_)))).count(), 3);
    let heard = outcomes.iter().position(Result::is_ok).unwrap() as u8;
    let party = Party::enter(&run.folder, &run.state(0), "Ada", None, &mut rng(9)).unwrap();
    assert_eq!(party.assemble(1).unwrap().payloads(), [[heard]]);
}
