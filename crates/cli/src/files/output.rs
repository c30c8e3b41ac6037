use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use quintet_traits::Error;
use quintet_traits::envelope::{Envelope, kind};

use super::OBJECT_LIMIT;
use crate::failure::{About, Failure, Result};
use crate::terminal::shown;

const KEYS: [&str; 3] = [kind::SECRET_KEY, kind::PUBLIC_KEY, kind::EVALUATION_KEY];
const UPLOAD: &str = "upload";
const PARTIAL: &str = "partial result";

/// A file that takes its name only once it is whole. Dropping it leaves the folder as it was.
pub(crate) struct Output<'a> {
    path: &'a Path,
    /// Which kind of the server's inputs this is, if any.
    kind: Option<&'static str>,
    file: AtomicWriteFile,
    /// Kept here because a library that reads and writes cannot say which of the two failed.
    write_error: Option<io::Error>,
}

impl<'a> Output<'a> {
    /// Starts a file that may replace neither one of `inputs`, nor a key, an upload or a
    /// partial result.
    pub(crate) fn create(path: &'a Path, inputs: &[&Path]) -> Result<Self> {
        Self::start(path, inputs, None)
    }

    /// As [`create`](Self::create), but an earlier upload may be replaced.
    pub(crate) fn create_upload(path: &'a Path, inputs: &[&Path]) -> Result<Self> {
        Self::start(path, inputs, Some(UPLOAD))
    }

    /// As [`create`](Self::create), but an earlier partial result may be replaced.
    pub(crate) fn create_partial(path: &'a Path, inputs: &[&Path]) -> Result<Self> {
        Self::start(path, inputs, Some(PARTIAL))
    }

    fn start(path: &'a Path, inputs: &[&Path], kind: Option<&'static str>) -> Result<Self> {
        let target = resolve(path)?;
        let is_target = |input: &&&Path| fs::canonicalize(input).is_ok_and(|it| it == target);
        if let Some(input) = inputs.iter().find(is_target) {
            return Err(refusal(
                path,
                &format!("writing here would replace the input {}", shown(input)),
            ));
        }
        check_replaceable(path, kind)?;
        let file = AtomicWriteFile::open(target).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                Failure::at(path, "its folder does not exist; create that first")
            }
            _ => refusal(path, &format!("cannot write here: {error}")),
        })?;
        Ok(Self { path, kind, file, write_error: None })
    }

    /// Runs `write` and, if it succeeds, publishes the file. Gives its outcome and the file's size.
    pub(crate) fn fill<T>(
        mut self,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, u64)> {
        let outcome = write(&mut self);
        self.write_error.map_or(Ok(()), Err).about(self.path)?;
        let (value, size) = (outcome?, self.file.metadata().about(self.path)?.len());
        // The work may have taken long enough for a key to have been put there.
        check_replaceable(self.path, self.kind)?;
        self.file.commit().about(self.path)?;
        Ok((value, size))
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write_all(bytes).map(|()| bytes.len());
        written.map_err(|error| self.write_error.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn refusal(path: &Path, reason: &str) -> Failure {
    Failure::at(path, format_args!("{reason}; choose another --out"))
}

/// The file that `path` leads to, so that a link is written through and a device is left alone.
fn resolve(path: &Path) -> Result<PathBuf> {
    if path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
        Err(Failure::at(path, "this is a folder; give --out the name of a file"))
    } else if fs::symlink_metadata(path).is_err() {
        Ok(path.into())
    } else if path.is_file() {
        fs::canonicalize(path).about(path)
    } else {
        Err(refusal(path, "this is not a regular file"))
    }
}

/// Judges by the contents, since a key may have any name.
fn check_replaceable(path: &Path, new_kind: Option<&str>) -> Result<()> {
    if !fs::metadata(path).is_ok_and(|it| it.len() > 0) {
        return Ok(());
    }
    let first = File::open(path).map_err(Error::Io).and_then(|it| Envelope::read(it, OBJECT_LIMIT));
    match first.as_ref().map(|envelope| envelope.header().kind()) {
        Ok(kind) if KEYS.contains(&kind) => {
            Err(refusal(path, "this file holds a key, and keys are never overwritten"))
        }
        // `--out *.upload`, with the result's name forgotten, would lose the first owner's rows.
        Ok(UPLOAD) if new_kind != Some(UPLOAD) => {
            Err(refusal(path, "this file holds an upload, which only another upload may replace"))
        }
        Ok(PARTIAL) if new_kind != Some(PARTIAL) => {
            Err(refusal(path, "this file holds a partial result, which only another may replace"))
        }
        Ok(_) | Err(Error::NotQuintet) => Ok(()),
        Err(error) => Err(Failure::at(
            path,
            format_args!(
                "this file cannot be read ({error}) and might be a key; delete it yourself, or \
                 choose another --out"
            ),
        )),
    }
}
