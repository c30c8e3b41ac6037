//! The shared folder, as anyone can see it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use quintet_traits::envelope::Envelope;

use super::error::{Error, Fault, Result, Wait};
use super::files;
use super::message;
use super::names::{is_first_message, message_file, parse_message_file, terms_file};
use super::terms::Terms;
use crate::whole::Readers;

/// A directory that every party can read and write, or a copy of one.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

/// The names, sizes and times of a folder's files. While it stays the same, nothing has arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp(BTreeSet<(String, u64, Option<SystemTime>)>);

impl Folder {
    /// Touches nothing. A missing directory is made when terms are proposed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The terms, or [`Wait::Terms`].
    pub fn terms(&self) -> Result<Terms> {
        let path = self.terms_path();
        let envelope = files::read(&path, Terms::STORED_LIMIT)?.ok_or(Wait::Terms)?;
        Terms::from_envelope(&envelope).map_err(Error::refused(&path))
    }

    /// Writes `proposal` unless the folder has terms, and gives those that hold. They may differ
    /// from it only in their nonce and in the order of the names.
    pub fn propose(&self, proposal: &Terms) -> Result<Terms> {
        if files::open(&self.terms_path())?.is_none() {
            // Files can arrive in any order, and others' messages show that terms are on their way.
            if files::list(&self.0)?.iter().any(|it| is_first_message(it)) {
                return Err(Wait::Terms.into());
            }
            self.create()?;
            files::write_once(&self.terms_path(), Readers::Anyone, &proposal.to_envelope())?;
        }
        let terms = self.terms()?;
        terms.admit(proposal, &self.0).map(|()| terms)
    }

    /// For each round, the parties that have a file for it. Only the files' names are read.
    pub fn sent(&self, terms: &Terms) -> Result<BTreeMap<String, BTreeSet<usize>>> {
        let mut rounds = BTreeMap::<String, BTreeSet<_>>::new();
        for file in files::list(&self.0)? {
            if let Some((round, sender)) = parse_message_file(&file, terms.parties()) {
                rounds.entry(round.into()).or_default().insert(sender);
            }
        }
        Ok(rounds)
    }

    /// A cheap look at the folder, for polling. Take it before the run that ends in waiting.
    pub fn stamp(&self) -> Result<Stamp> {
        let describe = |name: String| {
            let metadata = fs::metadata(self.0.join(&name)).ok()?;
            Some((name, metadata.len(), metadata.modified().ok()))
        };
        Ok(Stamp(files::list(&self.0)?.into_iter().filter_map(describe).collect()))
    }

    /// Sleeps until the folder may differ from `stamp`, or until it `is_cancelled`.
    pub fn await_change(&self, stamp: &Stamp, is_cancelled: impl Fn() -> bool) -> Result<()> {
        const POLL: Duration = Duration::from_millis(200);
        // A file can change while its size and time stay the same.
        const PATIENCE: Duration = Duration::from_secs(30);
        let started = Instant::now();
        thread::sleep(POLL);
        while self.stamp()? == *stamp && started.elapsed() < PATIENCE && !is_cancelled() {
            thread::sleep(POLL);
        }
        Ok(())
    }

    /// The file of `sender`'s message in `round`, to name in an error.
    ///
    /// # Panics
    /// If `sender` is not a position in `terms`.
    pub fn message_path(&self, terms: &Terms, round: &str, sender: usize) -> PathBuf {
        self.0.join(message_file(round, sender, &terms.parties()[sender]))
    }

    /// Whether `path` is the folder or lies in it, through any links. Neither need exist.
    pub fn contains(&self, path: &Path) -> Result<bool> {
        Ok(resolve(path)?.starts_with(resolve(&self.0)?))
    }

    pub(super) fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.0).map_err(Error::io(&self.0))
    }

    pub(super) fn terms_path(&self) -> PathBuf {
        self.0.join(terms_file())
    }

    /// Opens each sender's message, whose body has at most `limit` bytes. A bad one is refused even
    /// while others are awaited.
    pub(super) fn gather<T>(
        &self,
        terms: &Terms,
        round: &str,
        senders: impl IntoIterator<Item = usize>,
        limit: u64,
        open: impl Fn(usize, &Envelope) -> Result<T, Fault>,
    ) -> Result<Vec<T>> {
        let limit = limit.saturating_add(Envelope::OVERHEAD + message::OVERHEAD);
        let (mut opened, mut parties) = (Vec::new(), Vec::new());
        for sender in senders {
            let unknown = || Error::Invalid(format!("there is no party {sender}"));
            let name = terms.parties().get(sender).ok_or_else(unknown)?;
            let path = self.message_path(terms, round, sender);
            match files::read(&path, limit)? {
                Some(it) => opened.push(open(sender, &it).map_err(Error::refused(&path))?),
                None => parties.push(name.clone()),
            }
        }
        match parties.is_empty() {
            true => Ok(opened),
            false => Err(Wait::Messages { round: round.into(), parties }.into()),
        }
    }
}

/// Where `path` will be once its missing directories are made.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).map_err(Error::io(path))?.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            part => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    Ok(resolved)
}
