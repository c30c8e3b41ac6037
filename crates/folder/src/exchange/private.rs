//! The files of a state, which only their owner can read.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, FieldReader, kind};

use super::error::{Error, Fault, Result};
use super::files::{self, SCHEME};
use crate::whole::Readers;

pub(super) fn lock(state: &Path) -> Result<File> {
    let (path, mut options) = (state.join("lock"), File::options());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.create(true).append(true).open(&path);
    file.and_then(|file| file.lock().map(|()| file)).map_err(Error::io(&path))
}

pub(super) fn remove(path: &Path) -> Result<()> {
    let spare = |error: io::Error| (error.kind() == ErrorKind::NotFound).then_some(()).ok_or(error);
    fs::remove_file(path).or_else(spare).map_err(Error::io(path))
}

/// Stored as a secret key, since such an envelope is wiped. A file that exists stays as it is.
pub(super) fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    let envelope = files::envelope(kind::SECRET_KEY, Id::NONE, bytes.into());
    files::write_once(path, Readers::Owner, &envelope).map(drop)
}

/// Parses what [`keep`] wrote.
pub(super) fn recall<T>(
    path: &Path,
    parse: impl FnOnce(&mut FieldReader<'_>) -> Result<T, Fault>,
) -> Result<Option<T>> {
    read(path, |envelope| {
        let mut fields = envelope.open(SCHEME, kind::SECRET_KEY)?;
        let parsed = parse(&mut fields)?;
        Ok(fields.finish().map(|()| parsed)?)
    })
}

/// Nothing arrives here slowly, so a file that is cut short is damaged.
pub(super) fn read<T>(
    path: &Path,
    parse: impl FnOnce(&Envelope) -> Result<T, Fault>,
) -> Result<Option<T>> {
    let damaged = |fault| Error::DamagedState { path: path.into(), fault };
    match files::read(path, u64::MAX) {
        Ok(Some(envelope)) => parse(&envelope).map(Some).map_err(damaged),
        Ok(None) if path.exists() => Err(damaged(Fault::damaged("it is cut short"))),
        Err(Error::Refused { fault, .. }) => Err(damaged(fault)),
        other => other.map(|_| None),
    }
}
