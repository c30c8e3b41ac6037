use std::fs;
use std::path::{Path, PathBuf};

use quintet_folder::{FileSet, Readers};
use quintet_stats::{EvaluationKey, PublicKey, SecretKey};

use super::is_standard_stream;
use crate::failure::{About, Failure, Result};

pub(super) const NAMES: [&str; 3] = ["secret.key", "public.key", "evaluation.key"];
pub(super) const SHARE: &str = "share.key";

/// Where the three keys go. They appear together or not at all, and replace nothing.
pub(crate) struct KeyFolder<'a> {
    path: &'a Path,
}

impl<'a> KeyFolder<'a> {
    /// Refuses a folder that has one of the names already, before any key is made.
    pub(crate) fn reserve(path: &'a Path) -> Result<Self> {
        check_place(path)?;
        refuse_taken(path, &NAMES)?;
        refuse_taken(path, &[SHARE]).map(|()| Self { path })
    }

    /// Those of the secret key, the public key and the evaluation key.
    pub(crate) fn paths(&self) -> [PathBuf; 3] {
        NAMES.map(|name| self.path.join(name))
    }

    pub(crate) fn write(&self, keys: &(SecretKey, PublicKey, EvaluationKey)) -> Result<()> {
        let (path, [secret, public, evaluation]) = (self.path, NAMES);
        let mut set = FileSet::new(path).about(path)?;
        // The secret key is named first, so that nobody can encrypt to a key that was lost.
        keys.0.write(set.add(secret, Readers::Owner).about(path)?).about(path)?;
        keys.1.write(set.add(public, Readers::Anyone).about(path)?).about(path)?;
        keys.2.write(set.add(evaluation, Readers::Anyone).about(path)?).about(path)?;
        set.publish().about(path)
    }
}

pub(super) fn check_place(path: &Path) -> Result<()> {
    if is_standard_stream(path) {
        return Err(Failure::new(
            "the three keys cannot go to standard output; give --out the name of a folder",
        ));
    }
    if exists(path) && !path.is_dir() {
        return Err(Failure::at(path, "this is a file; give --out the name of a folder"));
    }
    Ok(())
}

pub(super) fn refuse_taken(folder: &Path, names: &[&str]) -> Result<()> {
    match names.iter().map(|name| folder.join(name)).find(|path| exists(path)) {
        Some(path) => Err(taken(&path)),
        None => Ok(()),
    }
}

pub(super) fn taken(path: &Path) -> Failure {
    Failure::at(path, "this file exists, and keys are never overwritten; choose another --out")
}

/// A link counts, even one that leads nowhere.
pub(super) fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}
