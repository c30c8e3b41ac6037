//! A holder's private folder: its keys, its state in the exchange, and its record of releases.

use std::path::{Path, PathBuf};

use quintet_folder::{FileSet, Readers, State};
use quintet_stats::{EvaluationKey, Id, PublicKey, ShareKey};

use super::key_folder::{NAMES, SHARE, check_place, exists, refuse_taken, taken};
use crate::failure::{About, Failure, Result};

/// Under this name the state notes which keys it made.
const MADE: &str = "key";

pub(crate) struct HolderFolder<'a> {
    path: &'a Path,
}

impl<'a> HolderFolder<'a> {
    /// Refuses a folder with keys that no earlier run of this exchange can have left.
    pub(crate) fn reserve(path: &'a Path) -> Result<Self> {
        check_place(path)?;
        let folder = Self { path };
        refuse_taken(path, &NAMES[..1])?;
        if !exists(&folder.state()) {
            folder.refuse_keys()?;
        }
        Ok(folder)
    }

    fn refuse_keys(&self) -> Result<()> {
        refuse_taken(self.path, &[SHARE, NAMES[1], NAMES[2]])
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.path.join("state")
    }

    /// Those of the share, the public key and the evaluation key.
    pub(crate) fn paths(&self) -> [PathBuf; 3] {
        [SHARE, NAMES[1], NAMES[2]].map(|name| self.path.join(name))
    }

    /// The share, if an earlier run with this state wrote it.
    pub(crate) fn finished(&self, state: &State) -> Result<Option<ShareKey>> {
        let Some(made) = state.record(MADE)? else { return self.refuse_keys().map(|()| None) };
        let [path, ..] = self.paths();
        if !exists(&path) {
            return Ok(None);
        }
        let key = ShareKey::read(super::open(&path)?).about(&path)?;
        let is_own = *made == key.id().to_bytes() && key.holder() == state.name();
        if is_own { Ok(Some(key)) } else { Err(taken(&path)) }
    }

    /// Writes those of the three keys that are missing, and says which. The others must be this run's.
    pub(crate) fn complete(&self, state: &State, key: &ShareKey) -> Result<[bool; 3]> {
        state.keep_record(MADE, &key.id().to_bytes())?;
        let (folder, [share, public, evaluation]) = (self.path, self.paths());
        let missing = [&share, &public, &evaluation].map(|path| !exists(path));
        let expect = |path, found: quintet_stats::Result<Id>| match found.about(path)? == key.id() {
            true => Ok(()),
            false => Err(taken(path)),
        };
        let mut set = FileSet::new(folder).about(folder)?;
        if missing[0] {
            key.write(set.add(SHARE, Readers::Owner).about(folder)?).about(folder)?;
        }
        if missing[1] {
            let file = set.add(NAMES[1], Readers::Anyone).about(folder)?;
            key.public_key().write(file).about(folder)?;
        } else {
            expect(&public, PublicKey::read(super::open(&public)?).map(|it| it.id()))?;
        }
        if missing[2] {
            let file = set.add(NAMES[2], Readers::Anyone).about(folder)?;
            key.evaluation_key().write(file).about(folder)?;
        } else {
            expect(&evaluation, EvaluationKey::read(super::open(&evaluation)?).map(|it| it.id()))?;
        }
        set.publish().about(folder).map(|()| missing)
    }
}

/// Where the holder of `key` records its releases. A link to the key leads to the same record.
pub(crate) fn record_beside(key: &Path) -> Result<PathBuf> {
    if super::length(key)?.is_none() {
        return Err(Failure::at(
            key,
            "the key must be a file, since releases are recorded beside it",
        ));
    }
    Ok(key.canonicalize().about(key)?.with_file_name("released"))
}
