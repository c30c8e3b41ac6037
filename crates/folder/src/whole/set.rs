//! Files that appear together.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::signals::Hold;
use super::staged::{Staged, folder_of};
use super::system::{self, Readers};

/// New files in one folder. They are published all or none, and replace nothing.
///
/// No system names several files in one step. They take their names in the order in which they were
/// added, so SIGKILL or a power cut in that instant can leave just the first ones, each whole.
#[derive(Debug)]
pub struct FileSet {
    folder: PathBuf,
    files: Vec<(PathBuf, Staged)>,
}

impl FileSet {
    /// Starts a set in `folder`. If that is missing, it is made when the set is published.
    pub fn new(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { folder: std::path::absolute(folder)?, files: Vec::new() })
    }

    /// Starts the file called `name`, and lends it for writing.
    pub fn add(&mut self, name: &str, readers: Readers) -> io::Result<&File> {
        let nearest = self.folder.ancestors().find(|it| it.exists()).unwrap_or(&self.folder);
        self.files.push((self.folder.join(name), Staged::new(nearest, readers)?));
        Ok(&self.files[self.files.len() - 1].1.file)
    }

    /// Names the files. If one name is taken, the error is [`io::ErrorKind::AlreadyExists`].
    pub fn publish(mut self) -> io::Result<()> {
        self.files.iter().try_for_each(|(_, staged)| staged.file.sync_all())?;
        let missing: Vec<_> = self.folder.ancestors().take_while(|it| !it.exists()).collect();
        let _hold = Hold::new();
        let mut named = Vec::new();
        let outcome = fs::create_dir_all(&self.folder).and_then(|()| {
            for (path, staged) in &mut self.files {
                staged.name(path)?;
                named.push((&*path, &staged.file));
            }
            let Some((_, file)) = named.first() else { return Ok(()) };
            let mut changed = missing.iter().map(|it| folder_of(it)).chain([&*self.folder]);
            changed.try_for_each(|folder| system::sync_folder(folder, file))
        });
        if outcome.is_err() {
            named.iter().rev().for_each(|(path, _)| drop(fs::remove_file(path)));
            missing.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        outcome
    }
}
