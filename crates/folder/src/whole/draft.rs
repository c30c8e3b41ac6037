//! One file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::signals::Hold;
use super::staged::{Staged, folder_of};
use super::system::{self, Readers};

/// A file that takes its name only when it is published. Writes are not buffered.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    readers: Readers,
    staged: Staged,
}

impl Draft {
    /// Starts the file that is to be `path`, in a folder that exists.
    pub fn new(path: impl AsRef<Path>, readers: Readers) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        Ok(Self { staged: Staged::new(folder_of(&path), readers)?, readers, path })
    }

    /// Names the file, or fails with [`ErrorKind::AlreadyExists`] if anything has that name.
    pub fn publish(mut self) -> io::Result<()> {
        self.staged.file.sync_all()?;
        let _hold = Hold::new();
        self.staged.name(&self.path)?;
        system::sync_folder(folder_of(&self.path), &self.staged.file)
    }

    /// Names the file, and replaces a regular file of that name unless `check` gives an error for it.
    ///
    /// `check` is asked again about the very file that is then removed, so one that took the name
    /// in between is judged too. A file for [`Readers::Anyone`] takes over the old one's permissions.
    pub fn publish_over(mut self, mut check: impl FnMut(File) -> io::Result<()>) -> io::Result<()> {
        self.staged.file.sync_all()?;
        let _hold = Hold::new();
        match self.staged.name(&self.path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let old = open_regular(&self.path)?;
                let metadata = old.metadata()?;
                check(old)?;
                if self.readers == Readers::Anyone {
                    system::inherit_access(&self.staged.file, &metadata)?;
                }
                self.staged.displace(&self.path, |old| check(open_regular(old)?))?;
            }
            outcome => outcome?,
        }
        system::sync_folder(folder_of(&self.path), &self.staged.file)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staged.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.file.flush()
    }
}

fn open_regular(path: &Path) -> io::Result<File> {
    match fs::symlink_metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::new(ErrorKind::AlreadyExists, "this is not a regular file")),
    }
}
