//! Envelopes whose payload is never in memory as a whole.

use std::io::{self, Read, Write};
use std::ops::Range;

use zeroize::Zeroizing;

use super::header::{Checksum, Header};
use super::reader::{CUT_SHORT, FieldSource, Fields, Source};
use super::writer::{BLOCK_BYTES, FieldWriter};
use crate::{Error, Result};

/// Writes an envelope. `payload` is called twice, first only to count, and must do the same each time.
pub fn write_streamed(
    writer: impl Write,
    header: &Header,
    payload: impl Fn(&mut FieldWriter<'_>),
) -> Result<()> {
    let header = header.to_bytes(FieldWriter::count(&payload));
    let mut out = Hashing { writer, hasher: Checksum::default() };
    FieldWriter::stream(&mut out, |fields| payload(fields.raw(&header)))?;
    Ok(out.writer.write_all(out.hasher.finalize().as_bytes())?)
}

/// Reads one envelope of at most `limit` bytes, and nothing after it.
///
/// `parse` sees bytes that are not yet checked, so it must do nothing but build its result. That, or
/// its error, comes back only once the checksum holds, and it must have read every field.
pub fn read_streamed<T, E: From<Error>>(
    mut reader: impl Read,
    limit: u64,
    parse: impl FnOnce(&Header, &mut FieldSource<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let (header, length, hasher) = Header::read(&mut reader, limit)?;
    let (buffer, held) = (Zeroizing::default(), 0..0);
    let mut fields =
        Fields(Incoming { reader, hasher, unread: length, buffer, held, failure: None });
    let outcome = parse(&header, &mut fields).and_then(|it| Ok(fields.finish().map(|()| it)?));
    fields.0.verify()?;
    outcome
}

/// Fills `buffer`, and takes an early end for damage.
fn read_all(reader: &mut impl Read, buffer: &mut [u8]) -> Result<()> {
    reader.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof if error.get_ref().is_none() => CUT_SHORT,
        _ => error.into(),
    })
}

/// Reads the checksum that ends an envelope, and compares it with what was hashed.
pub(super) fn check_end(reader: &mut impl Read, hasher: &blake3::Hasher) -> Result<()> {
    let mut checksum = [0; blake3::OUT_LEN];
    read_all(reader, &mut checksum)?;
    if hasher.finalize() == checksum {
        Ok(())
    } else {
        Err(Error::Damaged("its checksum does not match"))
    }
}

struct Hashing<W> {
    writer: W,
    hasher: Checksum,
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).inspect(|&count| _ = self.hasher.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

struct Incoming<R> {
    reader: R,
    hasher: Checksum,
    /// How much of the payload is still in the reader.
    unread: u64,
    buffer: Zeroizing<Vec<u8>>,
    /// The part of the buffer that was read but not yet lent.
    held: Range<usize>,
    /// Kept here, since a parser may put an error of its own in its place.
    failure: Option<Error>,
}

impl<R: Read> Incoming<R> {
    /// Reads until `count` bytes are held. The buffer grows only as bytes arrive.
    fn hold(&mut self, count: usize) -> Result<()> {
        self.buffer.copy_within(self.held.clone(), 0);
        self.held = 0..self.held.len();
        while self.held.end < count {
            let filled = self.held.end;
            if filled == self.buffer.len() {
                let size = (2 * filled).min(count).max(BLOCK_BYTES).min(self.remaining());
                let mut larger = Zeroizing::new(vec![0; size]);
                larger[..filled].copy_from_slice(&self.buffer);
                self.buffer = larger;
            }
            let end = self.buffer.len().min(self.remaining());
            read_all(&mut self.reader, &mut self.buffer[filled..end])?;
            self.hasher.update(&self.buffer[filled..end]);
            (self.held.end, self.unread) = (end, self.unread - (end - filled) as u64);
        }
        Ok(())
    }

    /// Reads whatever the parser left, so that damage is not taken for the fault that it caused.
    fn verify(mut self) -> Result<()> {
        while self.remaining() > 0 && self.lend(self.remaining().min(BLOCK_BYTES)).is_ok() {}
        self.failure.map_or_else(|| check_end(&mut self.reader, &self.hasher), Err)
    }
}

impl<R: Read> Source for Incoming<R> {
    fn remaining(&self) -> usize {
        usize::try_from(self.unread).unwrap_or(usize::MAX).saturating_add(self.held.len())
    }

    fn lend(&mut self, count: usize) -> Result<&[u8]> {
        if (self.held.len() + 1..=self.remaining()).contains(&count) && self.failure.is_none() {
            self.failure = self.hold(count).err();
        }
        if count > self.held.len() || self.failure.is_some() {
            return Err(CUT_SHORT);
        }
        self.held.start += count;
        Ok(&self.buffer[self.held.start - count..self.held.start])
    }
}
