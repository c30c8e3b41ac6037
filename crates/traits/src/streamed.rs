//! Large objects, which are stored and loaded without a copy of their payload, also inside others.

use std::io::{self, Read, Write};

use crate::envelope::{
    BLOCK_BYTES, Envelope, FieldSource, FieldWriter, Fields, Header, Source, read_streamed,
    write_streamed,
};
use crate::{Id, Load, Result, Save, Security};

/// An object that goes to and from a stream field by field. It gets [`Save`] and [`Load`] from this.
pub trait Streamed: Sized {
    /// The scheme in its header.
    const SCHEME: &'static str;
    /// The kind in its header.
    const KIND: &'static str;

    /// The identities of its parameters and of its key.
    fn identities(&self) -> [Id; 2];

    /// Writes the payload, the same at every call.
    fn write_payload(&self, fields: &mut FieldWriter<'_>);

    /// Reads and checks a payload whose checksum may yet fail.
    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self>;

    /// See [`Load::rating_to_check`].
    fn rating(&self) -> Option<Security>;
}

fn header<T: Streamed>(object: &T) -> Header {
    let [parameters, key] = object.identities();
    Header::new(T::SCHEME, T::KIND, parameters, key)
}

impl<T: Streamed> Save for T {
    fn to_envelope(&self) -> Envelope {
        // All the room at once, since growing would leave a copy of a secret behind.
        let room = self.stored_size() - Envelope::OVERHEAD;
        let mut fields = FieldWriter::with_capacity(room as usize);
        self.write_payload(&mut fields);
        Envelope::new(header(self), fields.into_bytes())
    }

    fn save(&self, writer: impl Write) -> Result<()> {
        write_streamed(writer, &header(self), |fields| self.write_payload(fields))
    }

    fn stored_size(&self) -> u64 {
        Envelope::OVERHEAD + FieldWriter::count(|fields| self.write_payload(fields))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.stored_size() as usize);
        self.save(&mut bytes).expect("writing to a Vec cannot fail");
        bytes
    }
}

impl<T: Streamed> Load for T {
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(T::SCHEME, T::KIND)?;
        let object = T::read_payload(envelope.header(), &mut fields)?;
        fields.finish().map(|()| object)
    }

    fn load_next_insecure(reader: impl Read, limit: u64) -> Result<Self> {
        read_streamed(reader, limit, |header, fields| {
            header.expect(T::SCHEME, T::KIND)?;
            T::read_payload(header, fields)
        })
    }

    fn rating_to_check(&self) -> Option<Security> {
        self.rating()
    }
}

impl FieldWriter<'_> {
    /// Another object's stored form, as [`bytes`](Self::bytes).
    pub fn object(&mut self, object: &impl Save) -> &mut Self {
        let size = object.stored_size();
        if self.u64(size).wants(size) {
            object.save(Inside(&mut *self)).expect("a field writer keeps its failures for the end");
        }
        self
    }
}

impl<S: Source + ?Sized> Fields<S> {
    /// See [`FieldWriter::object`]. The caller sees to its rating.
    pub fn object_insecure<T: Load>(&mut self) -> Result<T> {
        let length = self.length()?;
        T::load_insecure(Inside(self).take(length as u64), u64::MAX)
    }
}

/// A payload, as the stream of an object inside it.
struct Inside<F>(F);

impl Write for Inside<&mut FieldWriter<'_>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.raw(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<S: Source + ?Sized> Read for Inside<&mut Fields<S>> {
    /// A failure looks like the end here, and the outer envelope reports its cause.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.0.remaining()).min(BLOCK_BYTES);
        self.0.lend(count).unwrap_or_default().read(buffer)
    }
}
