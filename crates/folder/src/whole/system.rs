//! What differs between systems.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

const HIDDEN_PREFIX: &str = ".quintet-";

/// Who may read a new file. Outside Unix it takes its folder's permissions either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// Whoever the umask allows.
    Anyone,
    /// Its owner alone, from the moment it is created.
    Owner,
}

impl Readers {
    #[cfg(unix)]
    fn mode(self) -> u32 {
        match self {
            Self::Anyone => 0o666,
            Self::Owner => 0o600,
        }
    }
}

/// Has `create` make a file under an unused hidden name, which is removed on drop.
pub(crate) fn hidden<F>(
    folder: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<(F, TempPath)> {
    Builder::new().prefix(HIDDEN_PREFIX).make_in(folder, create).map(NamedTempFile::into_parts)
}

#[cfg_attr(not(unix), allow(unused_variables))]
pub(crate) fn create_hidden(folder: &Path, readers: Readers) -> io::Result<(File, TempPath)> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, readers.mode());
    hidden(folder, |path| options.write(true).create_new(true).open(path))
}

/// Gives `file` the permissions of the one that it replaces and, where that is allowed, its owners.
pub(crate) fn inherit_access(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    match file.metadata()?.permissions() == old.permissions() {
        true => Ok(()),
        false => file.set_permissions(old.permissions()),
    }
}

/// Whether `path` is a name of `file`. Outside Unix this goes by size and time.
pub(crate) fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    #[cfg(unix)]
    let identity = |it: Metadata| {
        use std::os::unix::fs::MetadataExt;
        (it.dev(), it.ino())
    };
    #[cfg(not(unix))]
    let identity = |it: Metadata| (it.len(), it.modified().ok());
    Ok(identity(file.metadata()?) == identity(fs::symlink_metadata(path)?))
}

/// Puts the names in `folder` on disk. `file` is on the same file system.
pub(crate) fn sync_folder(folder: &Path, file: &File) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|it| it.sync_all()) {
        // A folder that cannot be listed cannot be opened, and some file systems sync no folders.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            sync_around(file)
        }
        outcome => outcome,
    }
}

#[cfg(target_os = "linux")]
pub(crate) use linux::{create_unnamed, exchange, link, sync_around};
#[cfg(not(target_os = "linux"))]
pub(crate) use other::{create_unnamed, exchange, link, sync_around};

#[cfg(target_os = "linux")]
mod linux {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, RenameFlags};
    use rustix::io::Errno;

    use super::{ErrorKind, File, Path, Readers, io};

    /// A file with no name, if the file system has such files and they can be named later.
    pub(crate) fn create_unnamed(folder: &Path, readers: Readers) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(readers.mode())).ok()?.into();
        Path::new(&handle(&file)).exists().then_some(file)
    }

    /// Names a file, unless the name is taken.
    pub(crate) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    /// Swaps two names in one step.
    pub(crate) fn exchange(a: &Path, b: &Path) -> io::Result<()> {
        match rustix::fs::renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE) {
            Err(Errno::INVAL) => Err(ErrorKind::Unsupported.into()),
            outcome => Ok(outcome?),
        }
    }

    pub(crate) fn sync_around(file: &File) -> io::Result<()> {
        Ok(rustix::fs::syncfs(file)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use super::{ErrorKind, File, Path, Readers, io};

    pub(crate) fn create_unnamed(_: &Path, _: Readers) -> Option<File> {
        None
    }

    pub(crate) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn exchange(_: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn sync_around(file: &File) -> io::Result<()> {
        file.sync_all()
    }
}
