//! A signed payload, and the one place where it is valid.

use quintet_traits::Id;
use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter};

use super::error::Fault;
use super::files::{self, SCHEME};
use super::identity::{Identity, PublicKeys, SIGNATURE_BYTES};
use super::names::NAME_BYTES;

const KIND: &str = "message";

/// At most what the fields add to a body.
pub(super) const OVERHEAD: u64 = (32 + 8 + 1 + NAME_BYTES + 4 + SIGNATURE_BYTES + 8) as u64;

/// Everything that a signature binds a body to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place<'a> {
    /// The digest of the terms for a first message, and after that the fingerprint.
    pub(super) run: [u8; 32],
    pub(super) round: &'a [u8],
    pub(super) sender: usize,
}

impl<'a> Place<'a> {
    fn write(&self, fields: &mut FieldWriter<'_>) {
        fields.raw(&self.run).bytes(self.round).u32(self.sender as u32);
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let mut fields = FieldWriter::default();
        self.write(&mut fields);
        fields.into_bytes()
    }

    fn digest(&self, body: &[u8]) -> [u8; 32] {
        let mut hasher = blake3::Hasher::new_derive_key("quintet folder 1 message");
        hasher.update(&self.to_bytes()).update(body).finalize().into()
    }

    /// The same arguments give the same bytes.
    pub(super) fn sign(&self, identity: &Identity, body: &[u8]) -> Vec<u8> {
        let mut fields = FieldWriter::with_capacity(OVERHEAD as usize + body.len());
        self.write(&mut fields);
        fields.raw(&identity.sign(&self.digest(body))).bytes(body);
        fields.into_bytes()
    }

    pub(super) fn envelope(&self, identity: &Identity, body: &[u8]) -> Envelope {
        files::envelope(KIND, self.run_id(), self.sign(identity, body))
    }

    fn run_id(&self) -> Id {
        Id::of(SCHEME, &self.run)
    }

    /// The message in `envelope`, if it says that it belongs here.
    pub(super) fn find<'e>(&self, envelope: &'e Envelope) -> Result<Unverified<'e>, Fault> {
        let header = envelope.header();
        header.expect(SCHEME, KIND)?;
        if (header.parameters(), header.key()) != (self.run_id(), Id::NONE) {
            return Err(Fault::OtherRun);
        }
        Unverified::parse(envelope.payload())?.at(self)
    }
}

/// A message whose signature has yet to be checked.
pub(super) struct Unverified<'a> {
    pub(super) place: Place<'a>,
    signature: [u8; SIGNATURE_BYTES],
    pub(super) body: &'a [u8],
}

impl<'a> Unverified<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut fields = FieldReader::new(bytes);
        let (run, round, sender) = (fields.array()?, fields.bytes()?, fields.u32()? as usize);
        let (signature, body) = (fields.array()?, fields.bytes()?);
        fields.finish()?;
        Ok(Self { place: Place { run, round, sender }, signature, body })
    }

    pub(super) fn at(self, place: &Place<'_>) -> Result<Self, Fault> {
        match self.place {
            found if found.run != place.run => Err(Fault::OtherRun),
            found if found != *place => Err(Fault::Misplaced),
            _ => Ok(self),
        }
    }

    /// Gives the digest that was signed.
    pub(super) fn verify(&self, sender: &PublicKeys) -> Result<[u8; 32], Fault> {
        let digest = self.place.digest(self.body);
        sender.verify(&digest, &self.signature).map(|()| digest)
    }
}
