use std::fs;
use std::path::{Path, PathBuf};

use quintet_folder::{FileSet, Readers};
use quintet_stats::{EvaluationKey, PublicKey, SecretKey};

use super::is_standard_stream;
use crate::failure::{About, Failure, Result};

const NAMES: [&str; 3] = ["secret.key", "public.key", "evaluation.key"];

/// Where the three keys go. They appear together or not at all, and replace nothing.
pub(crate) struct KeyFolder<'a> {
    path: &'a Path,
}

impl<'a> KeyFolder<'a> {
    /// Refuses a folder that has one of the names already, before any key is made.
    pub(crate) fn reserve(path: &'a Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Err(Failure::new(
                "the three keys cannot go to standard output; give --out the name of a folder",
            ));
        }
        if fs::symlink_metadata(path).is_ok() && !path.is_dir() {
            return Err(Failure::at(path, "this is a file; give --out the name of a folder"));
        }
        let folder = Self { path };
        match folder.paths().iter().find(|path| fs::symlink_metadata(path).is_ok()) {
            Some(taken) => Err(Failure::at(
                taken,
                "this file exists, and keys are never overwritten; choose another --out",
            )),
            None => Ok(folder),
        }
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
