//! The hash by which a holder compares results, and to which a release is bound.

use std::io::Read;

use bv_rlwe::{Id, Save, Total};
use rayon::prelude::*;

use super::ShareKey;
use crate::files::{Body, Contents, Head, Piece};
use crate::format::kinds::RESULT;
use crate::plan::packs::Pack;
use crate::report::INCONSISTENT;
use crate::{Job, Result};

pub(super) type Digest = [u8; 32];

/// What a result says of itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub(super) uploads: Id,
    pub(super) job: Job,
    pub(super) rows: u64,
}

/// Covers a claim and each total's contents, but not how a file frames them.
pub(super) struct Hasher(blake3::Hasher);

impl Hasher {
    pub(super) fn new(claim: Claim) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("quintet stats 1 result");
        hasher.update(&claim.uploads.to_bytes()).update(&claim.job.code().to_le_bytes());
        hasher.update(&claim.rows.to_le_bytes());
        Self(hasher)
    }

    /// Takes what [`of_total`] gave.
    pub(super) fn add(&mut self, total: &Digest) {
        self.0.update(total);
    }

    pub(super) fn finish(&self) -> Digest {
        self.0.finalize().into()
    }
}

pub(super) fn of_total(total: &Total) -> Digest {
    blake3::hash(total.to_envelope().payload()).into()
}

impl ShareKey {
    /// Reads a result to its end, and lends `visit` its totals in order.
    pub(super) fn read_result(
        &self,
        result: impl Read,
        mut visit: impl FnMut(&[(Pack, Total)]),
    ) -> Result<(Claim, Digest)> {
        let (head, reader) = Head::read(result, &[RESULT], "a result", (self.plan(), self.id()))?;
        let Contents::Result { job, rows } = head.contents else { return Err(INCONSISTENT) };
        let claim = Claim { uploads: head.id, job, rows };
        let mut body = Body::new(head, reader, Some(self.evaluation_key().lane_ids()));
        let mut hasher = Hasher::new(claim);
        while let Some(piece) = body.next()? {
            let Piece::Totals(totals) = piece else { return Err(INCONSISTENT) };
            let digests: Vec<_> = totals.par_iter().map(|(_, total)| of_total(total)).collect();
            digests.iter().for_each(|it| hasher.add(it));
            visit(&totals);
        }
        Ok((claim, hasher.finish()))
    }
}
