//! The one container for every stored object.
//!
//! | bytes | field |
//! |---|---|
//! | 8 | `QUINTET` and a zero byte |
//! | 2 | format version |
//! | 16 | scheme: ASCII, padded with zeros |
//! | 16 | kind: ASCII, padded with zeros |
//! | 16 | parameter identity |
//! | 16 | key identity |
//! | 8 | length of the payload |
//! | 6 | the start of the BLAKE3 hash of the fields above |
//! | length | payload |
//! | 32 | the BLAKE3 hash of everything above |
//!
//! Integers are little-endian. The hashes detect damage; they do not authenticate.

mod header;
mod reader;
mod stream;
mod writer;

use std::fmt;
use std::io::{Read, Write};

use zeroize::Zeroize;

pub use header::{FORMAT_VERSION, Header, kind};
#[doc(hidden)]
pub use {
    reader::{FieldReader, FieldSource, Fields, Source},
    stream::{read_streamed, write_streamed},
    writer::FieldWriter,
};

use crate::{Error, Result};
use header::{Checksum, fill};
use reader::CUT_SHORT;
pub(crate) use writer::BLOCK_BYTES;

/// The payload buffer starts no larger than this, whatever the header claims.
const FIRST_ALLOCATION: u64 = 1 << 24;

/// A header and a payload, whole in memory. The payload of a secret key, or of a part of one, is wiped on drop.
pub struct Envelope {
    header: Header,
    payload: Vec<u8>,
}

impl Envelope {
    /// The bytes that an envelope adds to its payload.
    pub const OVERHEAD: u64 = header::OVERHEAD;

    /// Wraps `payload`.
    pub fn new(header: Header, payload: Vec<u8>) -> Self {
        Self { header, payload }
    }

    /// What the envelope says it holds.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The contents.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// The bytes that [`write`](Self::write) writes.
    pub fn stored_size(&self) -> u64 {
        Self::OVERHEAD + self.payload.len() as u64
    }

    /// The payload's fields, if this is an object of `scheme` and of `kind`.
    #[doc(hidden)]
    pub fn open(&self, scheme: &str, kind: &str) -> Result<FieldReader<'_>> {
        self.header.expect(scheme, kind).map(|()| FieldReader::new(&self.payload))
    }

    /// Writes the envelope.
    pub fn write(&self, mut writer: impl Write) -> Result<()> {
        let header = self.header.to_bytes(self.payload.len() as u64);
        writer.write_all(&header)?;
        writer.write_all(&self.payload)?;
        let checksum = Checksum::default().update(&header).update(&self.payload).finalize();
        Ok(writer.write_all(checksum.as_bytes())?)
    }

    /// Reads one envelope of at most `limit` bytes, and nothing after it.
    pub fn read(mut reader: impl Read, limit: u64) -> Result<Self> {
        let (header, length, mut hasher) = Header::read(&mut reader, limit)?;
        let payload = Vec::with_capacity(length.min(FIRST_ALLOCATION) as usize);
        let mut envelope = Self { header, payload };
        reader.by_ref().take(length).read_to_end(&mut envelope.payload)?;
        if envelope.payload.len() as u64 != length {
            return Err(CUT_SHORT);
        }
        stream::check_end(&mut reader, hasher.update(&envelope.payload)).map(|()| envelope)
    }

    /// [Reads](Self::read) an envelope that must be the last thing in `reader`.
    pub fn read_whole(mut reader: impl Read, limit: u64) -> Result<Self> {
        let envelope = Self::read(&mut reader, limit)?;
        Self::expect_end(reader)?;
        Ok(envelope)
    }

    /// Refuses a reader that has anything left.
    #[doc(hidden)]
    pub fn expect_end(mut reader: impl Read) -> Result<()> {
        match fill(&mut reader, &mut [0])? {
            0 => Ok(()),
            _ => Err(Error::Damaged("more bytes follow its end")),
        }
    }
}

impl Drop for Envelope {
    fn drop(&mut self) {
        if matches!(self.header.kind(), kind::SECRET_KEY | kind::KEY_SHARE | kind::KEY_PIECES) {
            self.payload.zeroize();
        }
    }
}

impl fmt::Debug for Envelope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Envelope").field("header", &self.header).finish_non_exhaustive()
    }
}
