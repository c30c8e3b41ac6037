//! Holders who take turns, and keep nothing between them but their states.

use std::fs;

use bv_rlwe::committee::Committee;
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, KeyOptions, KeyUse};
use quintet_folder::{Fingerprint, Folder, Party, Terms, Wait};
use quintet_holders::{Error, KeyMaking, Keys, ROUNDS, Result};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::TempDir;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Equal lanes but for their keys: `products` says which have one for products.
fn making(threshold: usize, products: &[bool]) -> KeyMaking {
    let lane = BvRlwe::custom(64, 257).primes_of(6, 30.0).special_primes_of(1, 30.0);
    let lane = lane.committee(Committee::new(3, threshold).unwrap()).build_insecure().unwrap();
    let rotation = || KeyOptions::none().with(KeyUse::Rotate(1));
    let options = |&has: &bool| if has { rotation().with(KeyUse::Multiply) } else { rotation() };
    KeyMaking::new(products.iter().map(|it| (lane.clone(), options(it)))).unwrap()
}

struct Run(TempDir, KeyMaking);

impl Run {
    /// Everyone has joined.
    fn new(making: KeyMaking) -> (Self, Fingerprint) {
        let run = Self(tempfile::tempdir().unwrap(), making);
        let [.., Err(Error::Waiting(Wait::Approval(seen)))] =
            [2, 0, 1].map(|it| run.turn(it, None))
        else {
            panic!("the last to join sees no fingerprint")
        };
        (run, seen)
    }

    fn folder(&self) -> Folder {
        Folder::new(self.0.path().join("folder"))
    }

    fn enter(&self, holder: usize) -> Party {
        let (name, rng) = (NAMES[holder], &mut StdRng::seed_from_u64(holder as u64));
        let terms = Terms::new("test", &NAMES, b"", rng).unwrap();
        Party::enter(&self.folder(), &self.0.path().join(name), name, Some(&terms), rng).unwrap()
    }

    fn turn(&self, holder: usize, approved: Option<Fingerprint>) -> Result<Keys> {
        let joined = self.1.join(self.enter(holder), NAMES[holder].as_bytes(), 1)?;
        assert_eq!(joined.extras(), NAMES.map(str::as_bytes));
        let (session, keys) = joined.make_keys(approved)?;
        session.state().erase_seed()?;
        Ok(keys)
    }

    fn finish(&self, approved: Fingerprint) -> Vec<Keys> {
        for holder in [0, 1, 2, 0, 1, 2] {
            assert!(matches!(self.turn(holder, Some(approved)), Ok(_) | Err(Error::Waiting(_))));
        }
        (0..3).map(|holder| self.turn(holder, None).unwrap()).collect()
    }
}

/// The last holders open what the first one's keys computed.
fn assert_keys_work(keys: &[Keys], threshold: usize, products: &[bool]) {
    for (lane, &has_product) in products.iter().enumerate() {
        let (public, evaluator) = (&keys[0].public[lane], &keys[1].evaluators[lane]);
        let plain = public.scheme().encode(&Vec::from_iter((0..64).map(|it| it % 4))).unwrap();
        let x = public.encrypt(&plain, &mut StdRng::seed_from_u64(0)).unwrap();
        let y = evaluator.rotate(&x, 1).unwrap();
        let z = if has_product { evaluator.mul(&x, &y) } else { evaluator.add(&x, &y) };
        let z = evaluator.for_release(&z.unwrap(), 64).unwrap();
        let share = |it: &Keys| it.shares[lane].share(&z, z.bound(), 64).unwrap();
        let opened = z.decrypt_with(&Vec::from_iter(keys[3 - threshold..].iter().map(share)));
        let expected = if has_product { [0, 2, 6, 0] } else { [1, 3, 5, 3] };
        assert_eq!(opened.unwrap().values()[..4], expected);
    }
}

#[test]
fn keys_made_in_turns_or_in_one_process_compute_and_open() {
    for (threshold, products) in [(2, &[false, true, true][..]), (3, &[true]), (3, &[false])] {
        let (run, fingerprint) = Run::new(making(threshold, products));
        let keys = run.finish(fingerprint);
        assert_keys_work(&keys, threshold, products);
        assert!(keys[0].public.windows(2).all(|it| it[0].key_id() != it[1].key_id()));

        let sent = run.folder().sent(&run.folder().terms().unwrap()).unwrap();
        let senders = ROUNDS.map(|round| sent.get(round).map_or(0, |it| it.len()));
        assert_eq!(senders, [3, threshold, if products.contains(&true) { threshold } else { 0 }]);
        let together = run.1.in_one_process(&mut StdRng::seed_from_u64(0)).unwrap();
        assert_keys_work(&together, threshold, products);
    }
}

#[test]
fn a_lost_folder_is_filled_again_after_the_seeds_are_gone() {
    let (run, fingerprint) = Run::new(making(2, &[true]));
    let stored = |keys: Vec<Keys>| Vec::from_iter(keys.iter().map(|it| it.shares[0].to_bytes()));
    let before = stored(run.finish(fingerprint));
    fs::remove_dir_all(run.folder().path()).unwrap();
    assert_eq!(stored(run.finish(fingerprint)), before);
    let changed = run.1.join(run.enter(0), b"z", 1);
    assert!(matches!(changed, Err(Error::Folder(quintet_folder::Error::Changed(_)))));
}

#[test]
fn a_signed_message_that_is_not_the_dealers_own_is_named() {
    for round in [1, 2] {
        let (run, fingerprint) = Run::new(making(2, &[true]));
        for holder in [1, 0].into_iter().skip(2 - round) {
            run.turn(holder, Some(fingerprint)).unwrap_err();
        }
        let party = run.enter(1);
        let assembly = party.assemble(u64::MAX).unwrap();
        let copier = party.approve(&assembly, Some(fingerprint)).unwrap();
        let copied = copier.collect(ROUNDS[round], [0], u64::MAX).unwrap();
        copier.send(ROUNDS[round], &copied[0]).unwrap();
        let Err(Error::FalseMessage { path, .. }) = run.turn(0, None) else { panic!() };
        assert_eq!(path, copier.message_path(ROUNDS[round], 1));
    }
}

#[test]
fn lanes_need_one_committee() {
    let plain = BvRlwe::named("n4096").unwrap();
    assert!(KeyMaking::new([(plain, KeyOptions::none())]).is_err());
    assert!(KeyMaking::new([]).is_err());
}
