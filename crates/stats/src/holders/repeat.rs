//! A holder answers only for totals that it has worked out itself.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Read, Write};
use std::path::Path;

use bv_rlwe::{Id, Total};

use super::ShareKey;
use super::digest::{self, Claim, Digest, Hasher};
use super::record::Record;
use crate::format::kinds::UPLOAD;
use crate::plan::packs::Pack;
use crate::{Aggregator, Options, ReleaseError, Result};

/// A holder's own run of the aggregation that gave a result.
pub struct Repeat<'a> {
    key: &'a ShareKey,
    claim: Claim,
    digest: Digest,
    aggregator: Aggregator<'a>,
    uploads: Vec<(Id, u64)>,
    /// Each upload's identity and each chunk's mark, with the upload that it belongs to.
    marks: BTreeMap<Id, Id>,
}

impl ShareKey {
    /// Reads `result`, and starts to repeat its aggregation. That is the only way to release it:
    /// whoever could have any ciphertext answered could read an upload, or the share itself.
    ///
    /// The result says whether it has covariance, so `options` need not.
    pub fn repeat<'a>(&'a self, result: impl Read, options: &Options<'a>) -> Result<Repeat<'a>> {
        let (claim, digest) = self.read_result(result, |_| {})?;
        let aggregator = self.evaluation_key().aggregator_of(claim.job, options)?;
        let (uploads, marks) = Default::default();
        Ok(Repeat { key: self, claim, digest, aggregator, uploads, marks })
    }
}

impl Repeat<'_> {
    /// Adds an upload, which the holder must know to be its owner's. A partial result is refused,
    /// since it could hold anything.
    #[expect(clippy::should_implement_trait, reason = "this can fail, and takes any reader")]
    pub fn add(mut self, upload: impl Read) -> Result<Self> {
        let before = self.aggregator.rows();
        let (upload, marks) = self.aggregator.add_file(upload, &[UPLOAD], "an upload")?;
        let (rows, least) = (self.aggregator.rows() - before, self.key.plan().schema().min_rows());
        if rows < least {
            return Err(ReleaseError::TooFewRows { rows, least }.into());
        }
        // A sender chooses its identity, and must not be able to pass it off as a chunk's mark.
        let name = Id::of("stats released upload", &upload.to_bytes());
        for mark in marks.into_iter().chain([name]) {
            if let Some(original) = self.marks.insert(mark, upload) {
                return Err(ReleaseError::CopiedUpload { upload, original }.into());
            }
        }
        self.uploads.push((upload, rows));
        Ok(self)
    }

    /// The identity and the rows of each upload so far.
    pub fn uploads(&self) -> &[(Id, u64)] {
        &self.uploads
    }

    /// Writes the holder's release, if the result is the sum of two or more uploads that were added.
    ///
    /// `record` is a directory, to be kept with the key, in which each released set of uploads is
    /// noted before its release is written. A set that has an upload in common with another there
    /// is refused. The same set again gives the same bytes.
    pub fn release(self, record: &Path, out: impl Write) -> Result<()> {
        let Self { key, claim, digest, aggregator, marks, .. } = self;
        let (uploads, rows) = (aggregator.uploads(), aggregator.rows());
        if (aggregator.uploads_id(), rows) != (claim.uploads, claim.rows) {
            return Err(
                ReleaseError::OtherUploads { uploads, rows, claimed_rows: claim.rows }.into()
            );
        }
        if uploads < 2 {
            return Err(ReleaseError::OneUpload.into());
        }
        let record = Record { directory: record, key };
        record.check(&marks)?;

        let (mut hasher, mut shares) = (Hasher::new(claim), Vec::new());
        // The bound of our own total is the plan's.
        let answer = |pack: &Pack, total: Total| {
            let share =
                key.lanes[pack[0].lane].share_total(&total, total.bound(), key.plan().revealed());
            Ok((digest::of_total(&total), share?))
        };
        aggregator.finish_bare(answer, |answers| {
            for (total, share) in answers {
                hasher.add(&total);
                shares.push(share);
            }
            Ok(())
        })?;
        if hasher.finish() != digest {
            return Err(ReleaseError::NotTheSum.into());
        }
        record.note(&marks)?;
        key.write_release(&digest, claim.job, &shares, out)
    }
}

impl fmt::Debug for Repeat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repeat").field("uploads", &self.uploads).finish_non_exhaustive()
    }
}
