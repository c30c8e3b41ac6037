use std::io::{self, Read};

use super::reader::FieldReader;
use super::writer::FieldWriter;
use crate::{Error, Id, Result};

/// Wiped on drop, since it holds the last block that it was given.
pub(super) type Checksum = zeroize::Zeroizing<blake3::Hasher>;

/// The version of the format that this release writes, and the latest that it reads.
pub const FORMAT_VERSION: u16 = 1;

/// The header and the checksum.
pub(super) const OVERHEAD: u64 = (HEADER_BYTES + blake3::OUT_LEN) as u64;

const HEADER_BYTES: usize = 88;
const MAGIC: [u8; 8] = *b"QUINTET\0";
const NAME_BYTES: usize = 16;
const CHECK_BYTES: usize = 6;

/// The kinds of object that every scheme stores. A crate may add its own.
pub mod kind {
    /// A parameter set.
    pub const PARAMETERS: &str = "parameter set";
    /// A secret key.
    pub const SECRET_KEY: &str = "secret key";
    /// One holder's share of a secret key.
    pub const KEY_SHARE: &str = "key share";
    /// What a dealer gives one holder for its share.
    pub const KEY_PIECES: &str = "key pieces";
    /// A public key.
    pub const PUBLIC_KEY: &str = "public key";
    /// An evaluator's keys.
    pub const EVALUATION_KEY: &str = "evaluation key";
    /// A ciphertext.
    pub const CIPHERTEXT: &str = "ciphertext";
}

/// What an envelope holds, and to which parameters and key it belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    version: u16,
    scheme: String,
    kind: String,
    parameters: Id,
    key: Id,
}

impl Header {
    /// A header in the current format.
    ///
    /// # Panics
    /// If `scheme` or `kind` is not 1 to 16 printable ASCII characters.
    pub fn new(scheme: &str, kind: &str, parameters: Id, key: Id) -> Self {
        assert!(is_name(scheme.as_bytes()) && is_name(kind.as_bytes()), "not a name for a header");
        Self { version: FORMAT_VERSION, scheme: scheme.into(), kind: kind.into(), parameters, key }
    }

    /// The format version.
    pub fn version(&self) -> u16 {
        self.version
    }

    /// The name of the scheme, or of the application, that wrote the object.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The [kind] of object.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The identity of the parameters.
    pub fn parameters(&self) -> Id {
        self.parameters
    }

    /// The identity of the key, or [`Id::NONE`].
    pub fn key(&self) -> Id {
        self.key
    }

    /// Refuses an object that is not of `scheme` and of `kind`.
    #[doc(hidden)]
    pub fn expect(&self, scheme: &str, kind: &str) -> Result<()> {
        if (self.scheme(), self.kind()) == (scheme, kind) {
            return Ok(());
        }
        let found = format!("{} {}", self.scheme, self.kind);
        Err(Error::WrongObject { expected: format!("{scheme} {kind}"), found })
    }

    pub(super) fn to_bytes(&self, length: u64) -> Vec<u8> {
        let mut fields = FieldWriter::with_capacity(HEADER_BYTES);
        fields.raw(&MAGIC).raw(&self.version.to_le_bytes());
        for name in [&self.scheme, &self.kind] {
            fields.raw(name.as_bytes()).raw(&[0; NAME_BYTES][name.len()..]);
        }
        fields.id(self.parameters).id(self.key).u64(length);
        let mut bytes = fields.into_bytes();
        let check = blake3::hash(&bytes);
        bytes.extend_from_slice(&check.as_bytes()[..CHECK_BYTES]);
        bytes
    }

    /// Gives the header, the payload's length and the checksum so far, if the envelope is within `limit`.
    pub(super) fn read(reader: &mut impl Read, limit: u64) -> Result<(Self, u64, Checksum)> {
        let mut bytes = [0; HEADER_BYTES];
        let filled = fill(reader, &mut bytes)?;
        if !MAGIC.starts_with(&bytes[..filled.min(MAGIC.len())]) {
            return Err(Error::NotQuintet);
        }
        let mut fields = FieldReader::new(&bytes[..filled]);
        fields.raw(MAGIC.len())?;
        // A later version may lay out the rest differently, so this comes before the check.
        let version = u16::from_le_bytes(fields.array()?);
        if version > FORMAT_VERSION {
            return Err(Error::NewerFormat { found: version, supported: FORMAT_VERSION });
        }
        let (scheme, kind) = (fields.raw(NAME_BYTES)?, fields.raw(NAME_BYTES)?);
        let (parameters, key, length) = (fields.id()?, fields.id()?, fields.u64()?);
        let check = blake3::hash(&bytes[..HEADER_BYTES - CHECK_BYTES]);
        let intact = fields.raw(CHECK_BYTES)? == &check.as_bytes()[..CHECK_BYTES];
        let (true, Some(scheme), Some(kind)) =
            (intact && version > 0, read_name(scheme), read_name(kind))
        else {
            return Err(Error::Damaged("its header was altered"));
        };
        let stored = length.saturating_add(OVERHEAD);
        if stored > limit {
            return Err(Error::TooLarge { what: "the stored object", bytes: stored, limit });
        }
        let mut hasher = Checksum::default();
        hasher.update(&bytes);
        Ok((Self { version, scheme, kind, parameters, key }, length, hasher))
    }
}

fn is_name(bytes: &[u8]) -> bool {
    (1..=NAME_BYTES).contains(&bytes.len()) && bytes.iter().all(|byte| (b' '..=b'~').contains(byte))
}

fn read_name(padded: &[u8]) -> Option<String> {
    let name = str::from_utf8(padded).ok()?.trim_end_matches('\0');
    is_name(name.as_bytes()).then(|| name.into())
}

/// Reads until `buffer` is full or the input ends, and says how much was read.
pub(super) fn fill(reader: &mut impl Read, mut buffer: &mut [u8]) -> io::Result<usize> {
    let wanted = buffer.len() as u64;
    io::copy(&mut reader.take(wanted), &mut buffer).map(|copied| copied as usize)
}
