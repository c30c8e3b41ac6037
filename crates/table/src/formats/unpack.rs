//! Holds what a file unpacks to within the limits.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};

use flate2::read::MultiGzDecoder;

use crate::{Error, Result, limits};

/// The bytes that a file may still unpack to.
#[derive(Clone, Copy)]
pub(super) struct Allowance(pub(super) u64);

impl Allowance {
    pub(super) fn for_size(packed: u64) -> Self {
        Self(packed.saturating_mul(limits::UNPACKED_RATIO).max(limits::UNPACKED_BYTES))
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or(Error::UnpacksTooFar)?;
        Ok(())
    }
}

pub(super) struct Gzip<R> {
    /// What `Take` has let through is the packed size so far.
    decoder: MultiGzDecoder<io::Take<R>>,
    unpacked: u64,
}

impl<R: Read> Gzip<R> {
    pub(super) fn new(packed: R) -> Self {
        Self { decoder: MultiGzDecoder::new(packed.take(u64::MAX)), unpacked: 0 }
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof => {
                io::Error::other(Error::unreadable("gzip", error))
            }
            _ => error,
        })?;
        self.unpacked += read as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        Allowance::for_size(packed).spend(self.unpacked).map_err(io::Error::other)?;
        Ok(read)
    }
}

/// Copies a pipe to a temporary file that has no name, so that it can be read more than once.
pub fn spool(pipe: impl Read) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut pipe.take(limits::SPOOLED_BYTES + 1), &mut file)? > limits::SPOOLED_BYTES {
        return Err(Error::PipeTooLong);
    }
    file.rewind()?;
    Ok(file)
}
