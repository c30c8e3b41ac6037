//! A release as a file: one holder's decryption shares, signed, and sealed to all the holders.

use std::fmt;
use std::io::{Read, Write};

use bv_rlwe::committee::DecryptionShare;
use bv_rlwe::envelope::{Envelope, FieldReader, FieldWriter, Header};
use bv_rlwe::rand_core::SeedableRng;
use chacha20::ChaCha20Rng;
use zeroize::Zeroizing;

use super::ShareKey;
use super::digest::Digest;
use crate::format::kinds::{APPLICATION, MAX_ENVELOPE_BYTES, RELEASE, check_kind};
use crate::format::section::open_object;
use crate::{Error, FileError, Job, Plan, ReleaseError, Result};

const MALFORMED: Error = Error::damaged("its shares do not fit the plan, or are not its signer's");

/// One holder's answer for one result, unsealed. Enough of them [give the figures](ShareKey::decrypt).
pub struct Release {
    pub(super) holder: String,
    pub(super) result: Digest,
    /// One for each of the result's stored totals.
    pub(super) shares: Vec<DecryptionShare>,
}

impl Release {
    /// The holder who signed it.
    pub fn holder(&self) -> &str {
        &self.holder
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Release").field("holder", &self.holder).finish_non_exhaustive()
    }
}

impl ShareKey {
    pub(super) fn write_release(
        &self,
        result: &Digest,
        job: Job,
        shares: &[DecryptionShare],
        mut out: impl Write,
    ) -> Result<()> {
        let mut payload = FieldWriter::default();
        shares.iter().fold(payload.raw(result).u32(job.code()), |fields, it| fields.object(it));
        // A seal depends on its payload too, so a generator that is always the same is safe.
        let seed = blake3::derive_key("quintet stats 1 release", &self.member.to_bytes());
        let (rng, holders) = (&mut ChaCha20Rng::from_seed(seed), 0..self.roster().names().len());
        let letter =
            self.member.write_letter(RELEASE, holders, &Zeroizing::new(payload.into_bytes()), rng);
        let letter =
            letter.map_err(|_| Error::damaged("its roster has a key that takes no seal"))?;

        let mut fields = FieldWriter::default();
        fields.bytes(self.plan().stored()).bytes(&letter);
        let header = Header::new(APPLICATION, RELEASE, self.plan().id(), self.id());
        Envelope::new(header, fields.into_bytes()).write(&mut out)?;
        Ok(out.flush()?)
    }

    /// Checks that `file` is a release by one of this key's holders, and unseals it.
    pub fn open_release(&self, mut file: impl Read) -> Result<Release> {
        let envelope = Envelope::read(&mut file, MAX_ENVELOPE_BYTES)?;
        check_kind(envelope.header(), &[RELEASE], "a release")?;
        Envelope::expect_end(file)?;
        let (expected, found) = (self.id(), envelope.header().key());
        let [plan, letter] = parts(&envelope)?;
        if found != expected || plan != self.plan().stored() {
            return Err(FileError::OtherKey { expected, found }.into());
        }
        let opened = self.member.open_letter(RELEASE, letter);
        let (sender, payload) = opened.map_err(|fault| ReleaseError::Forged(fault.to_string()))?;

        let mut fields = FieldReader::new(&payload);
        let (result, job) = (fields.array()?, Job::from_code(fields.u32()?));
        let job = job.filter(|&it| self.plan().schema().serves(it)).ok_or(MALFORMED)?;
        let share = |lane| {
            let share =
                self.plan().lane(lane).open_decryption_share(&open_object(fields.bytes()?)?)?;
            if share.holder() == sender { Ok(share) } else { Err(MALFORMED) }
        };
        let packs = self.plan().packs(&self.plan().work(job));
        let shares = packs.iter().map(|it| it[0].lane).map(share).collect::<Result<_>>()?;
        fields.finish()?;
        Ok(Release { holder: self.roster().names()[sender].clone(), result, shares })
    }
}

/// All of a release that can be read without a key.
pub(crate) fn plan_of_release(envelope: &Envelope) -> Result<Plan> {
    Plan::from_stored(parts(envelope)?[0])
}

/// The stored plan, and the sealed letter.
fn parts(envelope: &Envelope) -> Result<[&[u8]; 2]> {
    let mut fields = envelope.open(APPLICATION, RELEASE)?;
    let parts = [fields.bytes()?, fields.bytes()?];
    Ok(fields.finish().map(|()| parts)?)
}
