//! The journal: a message is kept in the state before it appears in the folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use quintet_traits::envelope::Envelope;

use super::error::{Error, Fault, Result};
use super::folder::Folder;
use super::state::State;
use super::{files, private};
use crate::whole::{Draft, Readers};

const PREFIX: &str = "sent.";

#[derive(Debug)]
pub(super) struct Outbox {
    pub(super) folder: Folder,
    pub(super) state: State,
}

impl Outbox {
    fn entry(&self, round: &str) -> PathBuf {
        self.state.path.join(format!("{PREFIX}{round}"))
    }

    pub(super) fn has_sent(&self, round: &str) -> bool {
        self.entry(round).exists()
    }

    pub(super) fn send(&self, round: &str, message: &Envelope) -> Result<()> {
        let entry = self.entry(round);
        match private::read(&entry, |sent| Ok(sent.payload() == message.payload()))? {
            None => _ = files::write_once(&entry, Readers::Owner, message)?,
            Some(true) => {}
            Some(false) => return Err(Error::Changed(round.into())),
        }
        self.deliver(round)
    }

    /// Writes again each message that the folder has lost.
    pub(super) fn restore(&self) -> Result<()> {
        let entries = files::list(&self.state.path)?;
        let rounds = entries.iter().filter_map(|it| it.strip_prefix(PREFIX));
        rounds.filter(|it| super::names::is_label(it)).try_for_each(|round| self.deliver(round))
    }

    fn deliver(&self, round: &str) -> Result<()> {
        let (entry, State { terms, index, .. }) = (self.entry(round), &self.state);
        let bytes = fs::read(&entry).map_err(Error::io(&entry))?;
        let path = self.folder.message_path(terms, round, *index);
        match complete(&path, &bytes)? {
            true => Ok(()),
            false => Err(Error::refused(&path)(Fault::Replaced)),
        }
    }
}

/// Makes the file hold `bytes`, if it is missing or holds their beginning and then only zeros.
/// Says whether it now does.
pub(super) fn complete(path: &Path, bytes: &[u8]) -> Result<bool> {
    let start = |file: File| {
        let mut held = Vec::new();
        file.take(bytes.len() as u64 + 1).read_to_end(&mut held)?;
        if held != bytes && held.len() <= bytes.len() {
            held.truncate(held.iter().rposition(|&it| it != 0).map_or(0, |last| last + 1));
        }
        let other = || io::Error::from(ErrorKind::AlreadyExists);
        bytes.starts_with(&held).then_some(held.len()).ok_or_else(other)
    };
    let write = |old: Option<File>| {
        if old.map(start).transpose()? == Some(bytes.len()) {
            return Ok(());
        }
        let mut draft = Draft::new(path, Readers::Anyone)?;
        draft.write_all(bytes)?;
        draft.publish_over(|old| start(old).map(drop))
    };
    match write(files::open(path)?) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        outcome => outcome.map(|()| true).map_err(Error::io(path)),
    }
}
