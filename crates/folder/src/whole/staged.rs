//! A file before it has its name, and the ways to give it one.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::TempPath;

use super::signals::Hold;
use super::system::{self, Readers};

#[derive(Debug)]
pub(crate) struct Staged {
    pub(crate) file: File,
    /// `None` for a file with no name at all.
    hidden: Option<TempPath>,
    /// Released only after the hidden name is gone, since fields are dropped in order.
    _hold: Option<Hold>,
}

impl Staged {
    pub(crate) fn new(folder: &Path, readers: Readers) -> io::Result<Self> {
        match system::create_unnamed(folder, readers) {
            Some(file) => Ok(Self { file, hidden: None, _hold: None }),
            None => Self::under_hidden_name(folder, readers),
        }
    }

    fn under_hidden_name(folder: &Path, readers: Readers) -> io::Result<Self> {
        let _hold = (readers == Readers::Owner).then(Hold::new);
        let (file, hidden) = system::create_hidden(folder, readers)?;
        Ok(Self { file, hidden: Some(hidden), _hold })
    }

    /// Takes the name `path`, unless something has it.
    pub(crate) fn name(&mut self, path: &Path) -> io::Result<()> {
        let Some(hidden) = self.hidden.take() else { return system::link(&self.file, path) };
        hidden.persist_noclobber(path).map_err(|refused| {
            self.hidden = Some(refused.path);
            refused.error
        })
    }

    /// Takes the name `path` from what has it. That is judged once it is out of others' reach,
    /// and gets its name back if `check` refuses.
    pub(crate) fn displace(
        &mut self,
        path: &Path,
        check: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut aside = match self.hidden.take() {
            Some(hidden) => hidden,
            None => system::hidden(folder_of(path), |it| system::link(&self.file, it))?.1,
        };
        swap(&mut aside, path)?;
        let Err(refusal) = check(&aside) else { return aside.close() };
        match swap(&mut aside, path).and_then(|()| system::is_named(&self.file, &aside)) {
            Ok(true) => Err(refusal),
            _ => Err(keep(aside)),
        }
    }
}

/// Swaps the files at the two names.
fn swap(hidden: &mut TempPath, path: &Path) -> io::Result<()> {
    match system::exchange(hidden, path) {
        Err(error) if error.kind() == ErrorKind::Unsupported => swap_in_steps(hidden, path),
        outcome => outcome,
    }
}

/// For an instant, nothing has the name `path`.
fn swap_in_steps(hidden: &mut TempPath, path: &Path) -> io::Result<()> {
    let (_, aside) = system::create_hidden(folder_of(path), Readers::Owner)?;
    fs::rename(path, &aside)?;
    let Err(refused) = std::mem::replace(hidden, aside).persist_noclobber(path) else {
        return Ok(());
    };
    let aside = std::mem::replace(hidden, refused.path);
    Err(aside.persist_noclobber(path).map_or_else(|it| keep(it.path), |()| refused.error))
}

/// Spares a file that is not ours and cannot have its name back.
fn keep(mut aside: TempPath) -> io::Error {
    aside.disable_cleanup(true);
    io::Error::other(format!(
        "another program wrote here at the same time; what was here is now {}",
        aside.display()
    ))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_hidden_file_is_named_refused_and_dropped_like_an_unnamed_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let staged = |text: &str| {
            let mut staged = Staged::under_hidden_name(folder.path(), Readers::Owner).unwrap();
            staged.file.write_all(text.as_bytes()).unwrap();
            staged
        };
        staged("first").name(&path).unwrap();
        assert_eq!(staged("second").name(&path).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert!(staged("third").displace(&path, |_| Err(ErrorKind::Other.into())).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        staged("fourth").displace(&path, |_| Ok(())).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "fourth");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn names_are_swapped_without_the_systems_help() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let ((), mut hidden) = system::hidden(folder.path(), |it| fs::write(it, "new")).unwrap();
        fs::write(&path, "old").unwrap();
        swap_in_steps(&mut hidden, &path).unwrap();
        assert_eq!([&*hidden, &path].map(|it| fs::read_to_string(it).unwrap()), ["old", "new"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
