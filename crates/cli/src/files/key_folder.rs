use std::fs::{self, File};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use quintet_stats::{EvaluationKey, PublicKey, SecretKey};
use tempfile::{Builder, TempPath};

use crate::failure::{About, Failure, Result};

const NAMES: [&str; 3] = ["secret.key", "public.key", "evaluation.key"];
const STAGING_PREFIX: &str = ".quintet-";

/// Where the three keys go. They appear together or not at all, and replace nothing.
pub(crate) struct KeyFolder<'a> {
    path: &'a Path,
}

impl<'a> KeyFolder<'a> {
    /// Refuses a folder that has one of the names already, before any key is made.
    pub(crate) fn reserve(path: &'a Path) -> Result<Self> {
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
        if self.path.is_dir() {
            return publish(self.stage(self.path, keys)?, self.path);
        }
        // A new folder is filled under another name, so that one rename publishes all three.
        let target = std::path::absolute(self.path).about(self.path)?;
        let parent = target.parent().unwrap_or(&target);
        fs::create_dir_all(parent).map_err(|error| {
            Failure::at(self.path, format_args!("cannot make this folder: {error}"))
        })?;
        let staged = self.stage(parent, keys)?;
        let mut folder =
            Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent).about(self.path)?;
        publish(staged, folder.path())?;
        fs::rename(&folder, &target).about(self.path)?;
        folder.disable_cleanup(true);
        Ok(())
    }

    /// Writes the keys under hidden names. None gets its name until all are whole, so a process
    /// that is killed while it writes leaves nothing.
    fn stage(
        &self,
        folder: &Path,
        keys: &(SecretKey, PublicKey, EvaluationKey),
    ) -> Result<[TempPath; 3]> {
        let [secret, public, evaluation] = [
            self.unnamed(folder, 0o600, |file| keys.0.write(file))?,
            self.unnamed(folder, 0o666, |file| keys.1.write(file))?,
            self.unnamed(folder, 0o666, |file| keys.2.write(file))?,
        ];
        let name =
            |(file, path): (AtomicWriteFile, _)| file.commit().about(self.path).map(|()| path);
        Ok([name(secret)?, name(public)?, name(evaluation)?])
    }

    fn unnamed(
        &self,
        folder: &Path,
        #[cfg_attr(not(unix), allow(unused_variables))] mode: u32,
        write: impl FnOnce(&File) -> quintet_stats::Result<()>,
    ) -> Result<(AtomicWriteFile, TempPath)> {
        let mut options = AtomicWriteFile::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
        let opened = Builder::new().prefix(STAGING_PREFIX).make_in(folder, |it| options.open(it));
        let (file, path) = opened.about(self.path)?.into_parts();
        write(&file).about(self.path)?;
        file.sync_all().about(self.path)?;
        Ok((file, path))
    }
}

/// Names the files and, if one name turns out to be taken, removes those that came before it.
fn publish(staged: [TempPath; 3], folder: &Path) -> Result<()> {
    let paths = NAMES.map(|name| folder.join(name));
    for (index, (file, path)) in staged.into_iter().zip(&paths).enumerate() {
        if let Err(refused) = file.persist_noclobber(path) {
            paths[..index].iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(refused.error).about(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_taken_at_the_last_moment_undoes_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let staged = NAMES.map(|_| Builder::new().tempfile_in(&folder).unwrap().into_temp_path());
        let taken = folder.path().join("evaluation.key");
        fs::write(&taken, "another run's").unwrap();
        assert!(publish(staged, folder.path()).is_err());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(taken).unwrap(), "another run's");
    }
}
