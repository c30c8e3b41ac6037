//! Three parties and their folder.

use std::fs;
use std::path::{Path, PathBuf};

use quintet_folder::{Error, Fault, Fingerprint, Folder, Party, Result, Session, Terms, Wait};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::TempDir;

pub(crate) const NAMES: [&str; 3] = ["Ada", "St. Mary's / 東京", "../CON"];

pub(crate) fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

pub(crate) struct Run {
    root: TempDir,
    seed: u64,
    pub(crate) folder: Folder,
}

impl Run {
    pub(crate) fn new(seed: u64) -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { folder: Folder::new(root.path().join("folder")), root, seed }
    }

    /// Everyone has joined and approved.
    pub(crate) fn approved(seed: u64) -> (Self, [Session; 3]) {
        let run = Self::new(seed);
        (0..3).for_each(|party| drop(run.join(party).unwrap()));
        let fingerprint = run.fingerprint();
        let sessions = [0, 1, 2].map(|party| run.session(party, Some(fingerprint)).unwrap());
        (run, sessions)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub(crate) fn state(&self, party: usize) -> PathBuf {
        self.path(&format!("state-{party}"))
    }

    pub(crate) fn enter(&self, party: usize) -> Result<Party> {
        let rng = &mut rng(3 * self.seed + party as u64);
        let terms = Terms::new("test", &NAMES, b"content", rng)?;
        Party::enter(&self.folder, &self.state(party), NAMES[party], Some(&terms), rng)
    }

    pub(crate) fn join(&self, party: usize) -> Result<Party> {
        let entered = self.enter(party)?;
        entered.join(&[party as u8]).map(|()| entered)
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.join(0).unwrap().assemble(1).unwrap().fingerprint()
    }

    pub(crate) fn session(&self, party: usize, given: Option<Fingerprint>) -> Result<Session> {
        let party = self.join(party)?;
        let assembly = party.assemble(1)?;
        party.approve(&assembly, given)
    }

    pub(crate) fn file(&self, round: &str, party: usize) -> PathBuf {
        self.folder.message_path(&self.folder.terms().unwrap(), round, party)
    }
}

pub(crate) fn contents(directory: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(directory).unwrap().map(|it| it.unwrap().path());
    let mut files: Vec<_> = paths.map(|it| (it.clone(), fs::read(it).unwrap())).collect();
    files.sort();
    files
}

#[track_caller]
pub(crate) fn awaited<T: std::fmt::Debug>(outcome: Result<T>) -> Vec<String> {
    match outcome {
        Err(Error::Waiting(Wait::Messages { parties, .. })) => parties,
        other => panic!("nobody is awaited: {other:?}"),
    }
}

#[track_caller]
pub(crate) fn refused<T: std::fmt::Debug>(outcome: Result<T>, file: &Path) -> Fault {
    match outcome {
        Err(Error::Refused { path, fault }) if path == file => fault,
        other => panic!("{} is not refused: {other:?}", file.display()),
    }
}
