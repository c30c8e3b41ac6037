//! Ciphertexts that may be in a temporary file. It has no name, so it goes when the process does.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use bv_rlwe::{Ciphertext, Parked};

use crate::{Error, Result, RunError};

/// One file, which lasts as long as anything in it.
#[derive(Clone)]
pub(super) struct Spill(Arc<Mutex<File>>);

/// The bytes that one ciphertext was given.
pub(super) struct Extent {
    spill: Spill,
    start: u64,
    size: u64,
}

pub(super) enum Held {
    Memory(Ciphertext),
    Disk(Extent, Parked),
}

impl Spill {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(Arc::new(tempfile::tempfile().map_err(failed)?.into())))
    }

    /// Writes over `old`, which is from this file, if there is room.
    pub(super) fn put(&self, ciphertext: &Ciphertext, old: Option<Extent>) -> Result<Held> {
        let size = ciphertext.parked_size();
        let old = old.filter(|old| old.size >= size);
        let place = old.as_ref().map_or(SeekFrom::End(0), |old| SeekFrom::Start(old.start));
        let (start, parked) = self.at(place, |start, file| Ok((start, ciphertext.park(file)?)))?;
        Ok(Held::Disk(old.unwrap_or(Extent { spill: self.clone(), start, size }), parked))
    }

    #[cfg(test)]
    pub(super) fn size(&self) -> Result<u64> {
        self.at(SeekFrom::End(0), |end, _| Ok(end))
    }

    fn at<T>(
        &self,
        place: SeekFrom,
        work: impl FnOnce(u64, &File) -> bv_rlwe::Result<T>,
    ) -> Result<T> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        work(file.seek(place).map_err(failed)?, &file).map_err(|error| match error {
            bv_rlwe::Error::Io(error) => failed(error),
            other => failed(io::Error::other(other)),
        })
    }
}

impl Held {
    pub(super) fn get(&self) -> Result<Cow<'_, Ciphertext>> {
        match self {
            Self::Memory(ciphertext) => Ok(Cow::Borrowed(ciphertext)),
            Self::Disk(extent, parked) => extent.fetch(parked).map(Cow::Owned),
        }
    }

    /// The ciphertext, and the place on disk that it leaves free.
    pub(super) fn take(self) -> Result<(Ciphertext, Option<Extent>)> {
        match self {
            Self::Memory(ciphertext) => Ok((ciphertext, None)),
            Self::Disk(extent, parked) => Ok((extent.fetch(&parked)?, Some(extent))),
        }
    }

    /// On disk if there is a `spill`, and otherwise in memory.
    pub(super) fn new(
        ciphertext: Ciphertext,
        spill: Option<&Spill>,
        old: Option<Extent>,
    ) -> Result<Self> {
        match spill {
            Some(spill) => spill.put(&ciphertext, old),
            None => Ok(Self::Memory(ciphertext)),
        }
    }

    pub(super) fn move_to(&mut self, spill: &Spill) -> Result<()> {
        if let Self::Memory(ciphertext) = self {
            *self = spill.put(ciphertext, None)?;
        }
        Ok(())
    }
}

impl Extent {
    fn fetch(&self, parked: &Parked) -> Result<Ciphertext> {
        self.spill.at(SeekFrom::Start(self.start), |_, file| parked.fetch(file))
    }
}

fn failed(error: io::Error) -> Error {
    RunError::TemporaryFile { directory: std::env::temp_dir(), reason: error.to_string() }.into()
}
