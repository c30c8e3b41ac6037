//! A party's secret keys together with the roster that it approved.

use std::fmt;

use quintet_traits::envelope::{FieldReader, FieldWriter};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::error::{Error, Fault, Result};
use super::identity::Identity;
use super::message::{self, Place, Unverified};
use super::names::check_label;
use super::roster::Roster;
use super::seal;

/// A party's secret keys, and the roster that it approved. It needs no folder.
#[derive(Clone)]
pub struct Member {
    pub(super) identity: Identity,
    pub(super) index: usize,
    pub(super) roster: Roster,
}

impl Member {
    /// This party's position in the roster.
    pub fn index(&self) -> usize {
        self.index
    }

    /// This party's name.
    pub fn name(&self) -> &str {
        &self.roster.names[self.index]
    }

    /// All the parties.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub(super) fn place<'a>(&self, round: &'a str, sender: usize) -> Place<'a> {
        Place { run: self.roster.fingerprint.0, round: round.as_bytes(), sender }
    }

    /// Encrypts `payload` once for all `readers`, which include this party only if they name it.
    /// The seal is bound to the run, to `topic` and to this party, but is not signed.
    ///
    /// The same generator gives the same bytes. Repeating it for another payload does no harm.
    pub fn seal<R: CryptoRng + ?Sized>(
        &self,
        topic: &str,
        readers: impl IntoIterator<Item = usize>,
        payload: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        check_label(topic)?;
        let keys = &self.roster.keys;
        let key = |reader: usize| Some((reader, &keys.get(reader)?.sealing));
        let readers: Option<Vec<_>> = readers.into_iter().map(key).collect();
        let context = self.place(topic, self.index).to_bytes();
        let sealed = readers.and_then(|readers| seal::seal(&context, &readers, payload, rng));
        sealed.ok_or_else(|| Error::Invalid("a reader has no key to seal to".into()))
    }

    /// Opens what `sender` sealed under `topic`.
    pub fn unseal(
        &self,
        topic: &str,
        sender: usize,
        sealed: &[u8],
    ) -> Result<Zeroizing<Vec<u8>>, Fault> {
        let context = self.place(topic, sender).to_bytes();
        seal::unseal(&context, self.index, &self.identity.sealing_pair().0, sealed)
    }

    /// At most what [`seal`](Self::seal) or [`write_letter`](Self::write_letter) adds to a payload.
    pub fn sealing_overhead(readers: usize) -> u64 {
        seal::overhead(readers) as u64 + message::OVERHEAD
    }

    /// Seals `payload` and signs the seal, to be carried outside the folder.
    pub fn write_letter<R: CryptoRng + ?Sized>(
        &self,
        topic: &str,
        readers: impl IntoIterator<Item = usize>,
        payload: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        let sealed = self.seal(topic, readers, payload, rng)?;
        Ok(self.place(&letter_round(topic), self.index).sign(&self.identity, &sealed))
    }

    /// Gives a letter's sender and payload.
    pub fn open_letter(
        &self,
        topic: &str,
        letter: &[u8],
    ) -> Result<(usize, Zeroizing<Vec<u8>>), Fault> {
        let letter = Unverified::parse(letter)?;
        let sender = letter.place.sender;
        let letter = letter.at(&self.place(&letter_round(topic), sender))?;
        letter.verify(self.roster.keys.get(sender).ok_or(Fault::Forged)?)?;
        Ok((sender, self.unseal(topic, sender, letter.body)?))
    }

    /// The stored form, which is secret and has no envelope of its own.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let write = |fields: &mut FieldWriter<'_>| {
            self.roster.write(fields.raw(&*self.identity.0).u32(self.index as u32));
        };
        let mut fields = FieldWriter::with_capacity(FieldWriter::count(write) as usize);
        write(&mut fields);
        fields.into_bytes().into()
    }

    /// Checks and restores what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        let mut fields = FieldReader::new(bytes);
        let (identity, index) = (Identity(fields.array()?.into()), fields.u32()? as usize);
        let roster = Roster::read(&mut fields)?;
        fields.finish()?;
        match roster.keys.get(index) == Some(&identity.public()) {
            true => Ok(Self { identity, index, roster }),
            false => Err(Fault::damaged("its party is not in its roster")),
        }
    }
}

/// No round has a slash, so a letter cannot pass for a message.
fn letter_round(topic: &str) -> String {
    format!("/{topic}")
}

impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Member").field(&self.name()).field(&self.roster).finish()
    }
}
