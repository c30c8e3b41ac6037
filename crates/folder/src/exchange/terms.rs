//! What a run is for, and who takes part.

use std::collections::HashSet;
use std::path::Path;

use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter};
use rand_core::CryptoRng;

use super::error::{Error, Fault, Result};
use super::files::{self, SCHEME};
use super::names::{MOST_PARTIES, check_label, check_parties};

const KIND: &str = "terms";
const CONTENT_BYTES: usize = 1 << 24;

/// A purpose, the parties' names, what they are to agree on, and a nonce that sets the run apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    purpose: String,
    parties: Vec<String>,
    content: Vec<u8>,
    nonce: [u8; 32],
}

impl Terms {
    /// Leaves ample room for the names.
    pub(super) const STORED_LIMIT: u64 = CONTENT_BYTES as u64 + (1 << 20);

    /// Terms with a fresh nonce. `purpose` is small letters, digits and hyphens, and `content` at most 16 MiB.
    pub fn new<R: CryptoRng + ?Sized>(
        purpose: &str,
        parties: &[impl AsRef<str>],
        content: &[u8],
        rng: &mut R,
    ) -> Result<Self> {
        let mut nonce = [0; 32];
        rng.fill_bytes(&mut nonce);
        let parties = parties.iter().map(|it| it.as_ref().into()).collect();
        Self { purpose: purpose.into(), parties, content: content.into(), nonce }.checked()
    }

    fn checked(self) -> Result<Self> {
        check_label(&self.purpose)?;
        check_parties(&self.parties)?;
        match self.content.len() <= CONTENT_BYTES {
            true => Ok(self),
            false => Err(Error::Invalid(format!("terms hold at most {CONTENT_BYTES} bytes"))),
        }
    }

    /// What kind of run this is.
    pub fn purpose(&self) -> &str {
        &self.purpose
    }

    /// The names. Elsewhere a party is its position here.
    pub fn parties(&self) -> &[String] {
        &self.parties
    }

    /// What the parties are to agree on.
    pub fn content(&self) -> &[u8] {
        &self.content
    }

    /// A hash of all of it, the nonce included. No other run has the same.
    pub fn digest(&self) -> [u8; 32] {
        blake3::derive_key("quintet folder 1 terms", self.to_envelope().payload())
    }

    /// The position of the party called `name`.
    pub fn position(&self, name: &str) -> Result<usize> {
        let stranger = || Error::NotAParty { name: name.into(), parties: self.parties.clone() };
        self.parties.iter().position(|it| it == name).ok_or_else(stranger)
    }

    /// Refuses a proposal that differs from these terms, held at `path`, in more than the nonce and
    /// the order of the names.
    pub(super) fn admit(&self, proposal: &Self, path: &Path) -> Result<()> {
        let [ours, theirs] = [self, proposal].map(|it| HashSet::<&String>::from_iter(&it.parties));
        let held = if self.purpose != proposal.purpose {
            format!("another purpose: {}", self.purpose)
        } else if ours != theirs {
            format!("other parties: {}", self.parties.join(", "))
        } else if self.content != proposal.content {
            "other settings than these".into()
        } else {
            return Ok(());
        };
        Err(Error::OtherTerms { path: path.into(), held })
    }

    pub(super) fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        fields.bytes(self.purpose.as_bytes());
        write_names(&mut fields, &self.parties);
        fields.bytes(&self.content).raw(&self.nonce);
        files::envelope(KIND, Id::NONE, fields.into_bytes())
    }

    pub(super) fn from_envelope(envelope: &Envelope) -> Result<Self, Fault> {
        let mut fields = envelope.open(SCHEME, KIND)?;
        let (purpose, parties) = (read_text(&mut fields)?, read_names(&mut fields)?);
        let terms =
            Self { purpose, parties, content: fields.bytes()?.into(), nonce: fields.array()? };
        fields.finish()?;
        terms.checked().map_err(|_| Fault::damaged("its terms are not valid"))
    }
}

pub(super) fn write_names(fields: &mut FieldWriter<'_>, names: &[String]) {
    fields.u32(names.len() as u32);
    names.iter().for_each(|name| _ = fields.bytes(name.as_bytes()));
}

pub(super) fn read_names(fields: &mut FieldReader<'_>) -> Result<Vec<String>, Fault> {
    let count = (fields.u32()? as usize).min(MOST_PARTIES + 1);
    let names = (0..count).map(|_| read_text(fields)).collect::<Result<Vec<_>, _>>()?;
    check_parties(&names).map(|()| names).map_err(|_| Fault::damaged("its names are not valid"))
}

fn read_text(fields: &mut FieldReader<'_>) -> Result<String, Fault> {
    String::from_utf8(fields.bytes()?.into()).map_err(|_| Fault::damaged("a name is not UTF-8"))
}
