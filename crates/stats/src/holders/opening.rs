//! From enough releases to a report.

use std::collections::BTreeSet;
use std::io::Read;

use bv_rlwe::Total;
use rayon::prelude::*;

use super::{Release, ShareKey};
use crate::plan::packs::Pack;
use crate::report::INCONSISTENT;
use crate::{ReleaseError, Report, Result};

impl ShareKey {
    /// Decrypts a result with the releases of at least the threshold's number of holders. This key's
    /// own share does not count unless its release is among them.
    ///
    /// Where two holders have the same piece of the key, their answers must agree.
    pub fn decrypt(&self, result: impl Read, releases: &[Release]) -> Result<Report> {
        self.check_quorum(releases)?;
        let residue = |index: usize, (pack, total): &(Pack, Total)| {
            let shares = releases.iter().map(|it| it.shares.get(index).cloned());
            let shares = shares.collect::<Option<Vec<_>>>().ok_or(INCONSISTENT)?;
            Ok(Vec::from_iter(pack.iter().copied().zip(total.decrypt_packed_with(&shares)?)))
        };
        // Failures wait for the end, where a release for another result can be named.
        let mut residues: Vec<Result<_>> = Vec::new();
        let (claim, digest) = self.read_result(result, |totals| {
            let done = residues.len();
            residues
                .par_extend(totals.par_iter().enumerate().map(|(at, it)| residue(done + at, it)));
        })?;
        if let Some(other) = releases.iter().find(|it| it.result != digest) {
            return Err(ReleaseError::OtherResult { holder: other.holder.clone() }.into());
        }
        let residues = residues.into_iter().collect::<Result<Vec<_>>>()?;
        self.plan().report(claim.job, claim.rows, residues.concat())
    }

    fn check_quorum(&self, releases: &[Release]) -> Result<(), ReleaseError> {
        let mut holders = BTreeSet::new();
        if let Some(again) = releases.iter().find(|it| !holders.insert(&it.holder)) {
            return Err(ReleaseError::SameHolder { holder: again.holder.clone() });
        }
        let (given, needed) =
            (holders.len(), self.plan().committee().map_or(0, |it| it.threshold()));
        if given >= needed {
            return Ok(());
        }
        let others = self.roster().names().iter().filter(|it| !holders.contains(it));
        Err(ReleaseError::TooFewReleases { given, needed, others: others.cloned().collect() })
    }
}
