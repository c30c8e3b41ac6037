//! Envelopes on disk, which may be missing or still arriving.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, Header};

use super::error::{Error, Fault, Result};
use crate::whole::{Draft, Readers};

/// Stands in a header where a scheme's name would.
pub(super) const SCHEME: &str = "folder";

pub(super) fn envelope(kind: &str, run: Id, payload: Vec<u8>) -> Envelope {
    Envelope::new(Header::new(SCHEME, kind, run, Id::NONE), payload)
}

/// `None` if the file is missing, or is just the beginning of an envelope.
pub(super) fn read(path: &Path, limit: u64) -> Result<Option<Envelope>> {
    let Some(file) = open(path)? else { return Ok(None) };
    let mut reader = Watched { file, has_ended: false };
    let outcome = match Envelope::read(&mut reader, limit) {
        Err(quintet_traits::Error::Damaged(_)) if reader.has_ended => return Ok(None),
        Err(_) if ends_in_zeros(&reader.file).map_err(Error::io(path))? => return Ok(None),
        outcome => outcome.and_then(|it| Envelope::expect_end(reader).map(|()| it)),
    };
    outcome.map(Some).map_err(|error| match error {
        quintet_traits::Error::Io(error) => Error::io(path)(error),
        error => Error::refused(path)(error.into()),
    })
}

/// Some copiers set a file's length first. No checksum is all zeros.
fn ends_in_zeros(mut file: &File) -> io::Result<bool> {
    let mut checksum = [1; blake3::OUT_LEN];
    if let Some(start) = file.metadata()?.len().checked_sub(checksum.len() as u64) {
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut checksum)?;
    }
    Ok(checksum == [0; blake3::OUT_LEN])
}

/// Looks first, since opening a pipe would block.
pub(super) fn open(path: &Path) -> Result<Option<File>> {
    match fs::metadata(path).and_then(|it| it.is_file().then(|| File::open(path)).transpose()) {
        Ok(None) => Err(Error::refused(path)(Fault::NotAFile)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map_err(Error::io(path)),
    }
}

/// Writes the file unless its name is taken, and says whether it did.
pub(super) fn write_once(path: &Path, readers: Readers, envelope: &Envelope) -> Result<bool> {
    match draft(path, readers, envelope).and_then(Draft::publish) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        outcome => outcome.map(|()| true).map_err(Error::io(path)),
    }
}

fn draft(path: &Path, readers: Readers, envelope: &Envelope) -> io::Result<Draft> {
    let mut draft = Draft::new(path, readers)?;
    envelope.write(&mut draft).map(|()| draft).map_err(|error| match error {
        quintet_traits::Error::Io(error) => error,
        error => io::Error::other(error),
    })
}

/// The names in a directory that are text. A missing directory has none.
pub(super) fn list(directory: &Path) -> Result<Vec<String>> {
    let names = |entries: fs::ReadDir| {
        let names = entries.map(|entry| entry.map(|it| it.file_name().into_string().ok()));
        names.filter_map(io::Result::transpose).collect()
    };
    match fs::read_dir(directory).and_then(names) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        outcome => outcome.map_err(Error::io(directory)),
    }
}

/// Notes whether its reader was asked for more than the file holds.
struct Watched {
    file: File,
    has_ended: bool,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.has_ended |= count == 0 && !buffer.is_empty();
        Ok(count)
    }
}
