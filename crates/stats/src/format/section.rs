//! A file as a chain of sections.
//!
//! A section is one envelope and the stored objects that follow it. The envelope's payload is the
//! checksum of the previous section's envelope, the length and checksum of each object, and then
//! the section's own fields. So whatever is reordered, dropped or taken from another file shows,
//! while the objects can still be checked and unpacked in parallel.

use std::io::{Read, Write};

use bv_rlwe::Id;
use bv_rlwe::envelope::{Envelope, FieldReader, FieldWriter, Header};

use super::kinds::{APPLICATION, CHUNK, END, MAX_ENVELOPE_BYTES, SCORED, SUMS, TOTALS};
use crate::{Error, FileError, Result};

type Checksum = [u8; 32];

const OUT_OF_PLACE: Error = Error::damaged("a part is missing, out of order or from another file");
const CUT_SHORT: Error = Error::damaged("it ends too early");

/// The bytes of a section, without its objects' own.
pub(super) fn size(fields: usize, objects: usize) -> u64 {
    Envelope::OVERHEAD
        + (size_of::<Checksum>() + 4 + objects * (8 + size_of::<Checksum>()) + fields) as u64
}

/// The checksum that ends a stored envelope.
fn checksum(stored: &[u8]) -> Checksum {
    stored.last_chunk().copied().unwrap_or_default()
}

pub(crate) struct SectionWriter<W> {
    out: W,
    plan: Id,
    key: Id,
    previous: Checksum,
}

impl<W: Write> SectionWriter<W> {
    pub(crate) fn new(out: W, plan: Id, key: Id) -> Self {
        Self { out, plan, key, previous: Checksum::default() }
    }

    /// Each of `objects` is a stored envelope.
    pub(crate) fn write(&mut self, kind: &str, fields: &[u8], objects: &[Vec<u8>]) -> Result<()> {
        let mut payload = FieldWriter::default();
        payload.raw(&self.previous).u32(objects.len() as u32);
        for object in objects {
            payload.u64(object.len() as u64).raw(&checksum(object));
        }
        payload.raw(fields);
        let mut stored = Vec::new();
        let header = Header::new(APPLICATION, kind, self.plan, self.key);
        Envelope::new(header, payload.into_bytes()).write(&mut stored)?;
        self.previous = checksum(&stored);
        self.out.write_all(&stored)?;
        Ok(objects.iter().try_for_each(|object| self.out.write_all(object))?)
    }

    pub(crate) fn chunk(&mut self, rows: u64, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(CHUNK, &rows.to_le_bytes(), ciphertexts)
    }

    pub(crate) fn scored(&mut self, rows: u64, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(SCORED, &rows.to_le_bytes(), ciphertexts)
    }

    pub(crate) fn sums(&mut self, ciphertexts: &[Vec<u8>]) -> Result<()> {
        self.write(SUMS, &[], ciphertexts)
    }

    pub(crate) fn totals(&mut self, totals: &[Vec<u8>]) -> Result<()> {
        self.write(TOTALS, &[], totals)
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.write(END, &[], &[])?;
        Ok(self.out.flush()?)
    }
}

/// A section whose objects are not read yet.
pub(crate) struct Section {
    envelope: Envelope,
    objects: Vec<(u64, Checksum)>,
    fields_start: usize,
}

impl Section {
    fn open(envelope: Envelope, previous: Checksum) -> Result<Self> {
        let mut fields = FieldReader::new(envelope.payload());
        if fields.array()? != previous {
            return Err(OUT_OF_PLACE);
        }
        let objects = (0..fields.u32()?).map(|_| Ok((fields.u64()?, fields.array()?)));
        let objects = objects.collect::<Result<_>>()?;
        let fields_start = envelope.payload().len() - fields.remaining();
        Ok(Self { envelope, objects, fields_start })
    }

    pub(crate) fn kind(&self) -> &str {
        self.envelope.header().kind()
    }

    pub(crate) fn is_end(&self) -> bool {
        self.kind() == END
    }

    pub(crate) fn fields(&self) -> FieldReader<'_> {
        FieldReader::new(&self.envelope.payload()[self.fields_start..])
    }

    /// Tells these objects from any others, whatever file they are in.
    pub(crate) fn mark(&self) -> Id {
        Id::of("stats chunk", &Vec::from_iter(self.objects.iter().flat_map(|it| it.1)))
    }

    pub(crate) fn object_count(&self) -> usize {
        self.objects.len()
    }
}

/// Counts what passes through, and remembers the last checksum's worth of it.
struct Tracked<R> {
    inner: R,
    bytes: u64,
    tail: Checksum,
}

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = self.inner.read(buffer)?;
        let fresh = read.min(self.tail.len());
        self.tail.rotate_left(fresh);
        self.tail[size_of::<Checksum>() - fresh..].copy_from_slice(&buffer[read - fresh..read]);
        self.bytes += read as u64;
        Ok(read)
    }
}

pub(crate) struct SectionReader<R> {
    input: Tracked<R>,
    previous: Checksum,
    buffers: Vec<Vec<u8>>,
}

impl<R: Read> SectionReader<R> {
    /// Reads the first envelope, which may turn out to be of any kind.
    pub(crate) fn start(input: R) -> Result<(Self, Envelope)> {
        let mut input = Tracked { inner: input, bytes: 0, tail: Checksum::default() };
        let first = Envelope::read(&mut input, MAX_ENVELOPE_BYTES)?;
        Ok((Self { previous: input.tail, input, buffers: Vec::new() }, first))
    }

    /// The first envelope as a section.
    pub(crate) fn head(first: Envelope) -> Result<Section> {
        Section::open(first, Checksum::default())
    }

    pub(crate) fn next(&mut self) -> Result<Section> {
        let envelope = Envelope::read(&mut self.input, MAX_ENVELOPE_BYTES).map_err(as_damage)?;
        if envelope.header().scheme() != APPLICATION {
            return Err(OUT_OF_PLACE);
        }
        Section::open(envelope, std::mem::replace(&mut self.previous, self.input.tail))
    }

    /// The stored objects of the section that was read last, each of at most `limit` bytes.
    /// [`open_object`] finishes checking them.
    pub(crate) fn objects(&mut self, section: &Section, limit: u64) -> Result<&[Vec<u8>]> {
        self.buffers.resize_with(section.objects.len(), Vec::new);
        for (buffer, &(length, expected)) in self.buffers.iter_mut().zip(&section.objects) {
            if length > limit {
                return Err(Error::damaged("a part is larger than its parameters allow"));
            }
            buffer.resize(length as usize, 0);
            self.input.read_exact(buffer).map_err(|error| match error.kind() {
                std::io::ErrorKind::UnexpectedEof => CUT_SHORT,
                _ => error.into(),
            })?;
            if checksum(buffer) != expected {
                return Err(OUT_OF_PLACE);
            }
        }
        Ok(&self.buffers)
    }

    /// Checks that nothing follows, and gives the file's size.
    pub(crate) fn finish(&mut self) -> Result<u64> {
        Envelope::expect_end(&mut self.input)?;
        Ok(self.input.bytes)
    }
}

pub(crate) fn open_object(stored: &[u8]) -> Result<Envelope> {
    Envelope::read_whole(stored, stored.len() as u64).map_err(as_damage)
}

/// Past a sound first envelope, anything unreadable is damage rather than some other kind of file.
fn as_damage(error: bv_rlwe::Error) -> Error {
    match error.into() {
        error @ (Error::Io(_) | Error::File(FileError::Damaged(_))) => error,
        _ => Error::damaged("a part does not start as it should"),
    }
}
