use std::io::{Read, Write};

use crate::Result;
use crate::envelope::Envelope;

/// An object that can be stored.
pub trait Save {
    /// The stored form.
    fn to_envelope(&self) -> Envelope;

    /// Writes the stored form.
    fn save(&self, writer: impl Write) -> Result<()> {
        self.to_envelope().write(writer)
    }

    /// The stored form as bytes. For a secret key, wiping them is up to the caller.
    fn to_bytes(&self) -> Vec<u8> {
        let envelope = self.to_envelope();
        let mut bytes = Vec::with_capacity(envelope.stored_size() as usize);
        envelope.write(&mut bytes).expect("writing to a Vec cannot fail");
        bytes
    }
}

/// An object that can be restored from its stored form alone.
pub trait Load: Sized {
    /// Checks and opens the stored form.
    fn from_envelope(envelope: &Envelope) -> Result<Self>;

    /// Reads a file that holds this one object, refusing it if it is larger than `limit` bytes.
    fn load(reader: impl Read, limit: u64) -> Result<Self> {
        Self::from_envelope(&Envelope::read_whole(reader, limit)?)
    }

    /// Restores what [`Save::to_bytes`] gave.
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::load(bytes, u64::MAX)
    }
}
