//! The file, or the standard output, that `--out` names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use quintet_folder::{Draft, Readers};

use super::is_standard_stream;
use super::replacing::{Product, Replacing, unreadable};
use crate::failure::{About, Failure, Result};
use crate::terminal::{self, shown};

/// An output that nobody sees until it is whole. Dropping it leaves everything as it was.
pub(crate) struct Output {
    /// What a failed write is blamed on.
    place: PathBuf,
    product: Product,
    sink: Sink,
    size: u64,
    /// Kept here because a library that reads and writes cannot say which of the two failed.
    write_error: Option<io::Error>,
}

enum Sink {
    File(Draft, Replacing),
    /// Holds standard output back, since a table can be refused at its last row.
    Spool(File),
}

impl Output {
    /// Starts `product` at `path`, if that would replace none of `inputs` and nothing that
    /// `replacing` spares.
    pub(crate) fn create(
        path: &Path,
        product: Product,
        replacing: Replacing,
        inputs: &[&Path],
    ) -> Result<Self> {
        let (place, sink) = if is_standard_stream(path) {
            if product != Product::Text && io::stdout().is_terminal() {
                return Err(Failure::new(
                    "standard output is a terminal, and this output is not text; redirect it, or \
                     give --out the name of a file",
                ));
            }
            let folder = tempfile::env::temp_dir();
            let spool = tempfile::tempfile_in(&folder).about(&folder)?;
            (folder, Sink::Spool(spool))
        } else {
            (path.into(), Sink::File(draft(path, product, replacing, inputs)?, replacing))
        };
        Ok(Self { place, product, sink, size: 0, write_error: None })
    }

    /// `path` as it follows the word "Wrote".
    pub(crate) fn shown(path: &Path) -> String {
        if is_standard_stream(path) { "to standard output".into() } else { shown(path) }
    }

    /// Runs `write` and, if it succeeds, publishes the output. Gives its outcome and the size.
    pub(crate) fn fill<T>(
        mut self,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, u64)> {
        let outcome = write(&mut self);
        self.write_error.map_or(Ok(()), Err).about(&self.place)?;
        let value = outcome?;
        match self.sink {
            Sink::File(draft, replacing) => {
                draft.publish_over(|old| replacing.check(old, self.product)).about(&self.place)?
            }
            Sink::Spool(mut spool) => {
                spool.rewind().about(&self.place)?;
                send(spool)?;
            }
        }
        Ok((value, self.size))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::File(draft, _) => draft.write_all(bytes),
            Sink::Spool(spool) => spool.write_all(bytes),
        };
        written.map_err(|error| self.write_error.insert(error).kind())?;
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A reader that leaves early is a failure here, since part of a file is of no use.
fn send(mut spool: File) -> Result<()> {
    let (mut out, name) = (io::stdout(), Path::new("standard output"));
    if out.is_terminal() {
        return terminal::print(io::read_to_string(spool).about(name)?.trim_end());
    }
    io::copy(&mut spool, &mut out).and_then(|_| out.flush()).about(name)
}

/// Refuses before the work what publishing would refuse after it.
fn draft(path: &Path, product: Product, replacing: Replacing, inputs: &[&Path]) -> Result<Draft> {
    let target = resolve(path)?;
    if target.exists() {
        if let Some(input) = inputs.iter().find(|input| is_read_from(input, &target)) {
            let reason = format!("writing here would replace the input {}", shown(input));
            return Err(refusal(path, &reason));
        }
        let old = File::open(&target).map_err(unreadable);
        old.and_then(|old| replacing.check(old, product)).about(path)?;
    }
    Draft::new(target, Readers::Anyone).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Failure::at(path, "its folder does not exist; create that first"),
        _ => refusal(path, &format!("cannot write here: {error}")),
    })
}

fn is_read_from(input: &Path, target: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).map(|it| (it.dev(), it.ino()))
    };
    #[cfg(not(unix))]
    let identity = fs::canonicalize;
    let input = if is_standard_stream(input) { Path::new("/dev/stdin") } else { input };
    matches!((identity(input), identity(target)), (Ok(a), Ok(b)) if a == b)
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
