use std::fmt;
use std::sync::Arc;

use bv_rlwe::prelude::*;
use bv_rlwe::{Bound, BvRlwe, Id, Security};
use quintet_lanes::Lanes;

use super::search;
use super::work::{self, Need, Work};
use crate::format::kinds::APPLICATION;
use crate::{Committee, Error, FileError, Job, Result, Schema, score_terms};

/// A schema with the 128-bit parameters that serve it. Cloning one is cheap.
///
/// Totals that are too wide for one plaintext modulus are split over several, each with its own
/// parameter set. A column is encrypted only under those that its totals need.
#[derive(Clone)]
pub struct Plan(Arc<Shared>);

struct Shared {
    schema: Schema,
    lanes: Lanes,
    work: Work,
    ciphertext_sizes: Vec<u64>,
    stored: Vec<u8>,
    id: Id,
}

impl Plan {
    /// The schema that the plan serves.
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// One parameter set for each plaintext modulus.
    pub fn parameter_sets(&self) -> impl ExactSizeIterator<Item = &BvRlwe> {
        self.lanes().sets().iter()
    }

    /// Who shares the key, if the plan is [for several holders](Self::shared).
    pub fn committee(&self) -> Option<Committee> {
        self.lane(0).committee()
    }

    /// The security of the weakest parameter set.
    pub fn security(&self) -> Security {
        self.lanes().security()
    }

    /// How many rows share one ciphertext. An upload's size grows in steps of this many rows.
    pub fn rows_per_chunk(&self) -> usize {
        self.lane(0).slots()
    }

    /// Refuses stored parameters that are weaker than any which are planned.
    pub(crate) fn check_security(&self) -> Result<()> {
        let security = self.security();
        let is_strong = security.bits() >= search::SECURITY_BITS.into();
        if is_strong { Ok(()) } else { Err(Error::File(FileError::Insecure { security })) }
    }

    pub(super) fn assemble(
        schema: Schema,
        needs: &[Need],
        lanes: Lanes,
        stored: Vec<u8>,
    ) -> Result<Self> {
        let sizes = lanes.sets().iter().map(|lane| lane.ciphertext_size(&lane.rehearsal().input()));
        let ciphertext_sizes = sizes.collect::<bv_rlwe::Result<_>>()?;
        let work = work_for(&schema, needs, &lanes);
        let id = Id::of(APPLICATION, &stored);
        Ok(Self(Arc::new(Shared { schema, lanes, work, ciphertext_sizes, stored, id })))
    }

    pub(crate) fn stored(&self) -> &[u8] {
        &self.0.stored
    }

    pub(crate) fn id(&self) -> Id {
        self.0.id
    }

    /// The bytes of a fresh ciphertext in each lane.
    pub(crate) fn ciphertext_sizes(&self) -> &[u64] {
        &self.0.ciphertext_sizes
    }

    /// The lane of each ciphertext that scores have for a chunk: the score's residues, which rows
    /// have none if any can lack one, and the line's residues.
    pub(crate) fn reply_lanes(&self) -> Vec<usize> {
        let (work, gaps) = (self.full_work(), score_terms::masks(self.schema()).next().map(|_| 0));
        (0..work.score_lanes).chain(gaps).chain(0..work.line_lanes).collect()
    }

    pub(crate) fn lanes(&self) -> &Lanes {
        &self.0.lanes
    }

    pub(crate) fn lane(&self, lane: usize) -> &BvRlwe {
        &self.lanes().sets()[lane]
    }

    /// The work of all the schema's jobs, which decides what an upload holds.
    pub(crate) fn full_work(&self) -> &Work {
        &self.0.work
    }

    pub(crate) fn work(&self, job: Job) -> Work {
        work_for(self.schema(), &work::totals(self.schema(), job), &self.0.lanes)
    }

    /// The bound on a running sum of products of `degree` inputs, over all the rows that are allowed.
    pub(crate) fn widest_sum(&self, lane: usize, degree: u32) -> bv_rlwe::Result<Bound> {
        search::rehearse(self.schema(), &self.lane(lane).rehearsal(), degree)
    }

    /// The most totals that one result reveals, which sets how heavily each is flooded.
    pub(crate) fn revealed(&self) -> u64 {
        self.full_work().sums.len() as u64
    }
}

fn work_for(schema: &Schema, needs: &[Need], lanes: &Lanes) -> Work {
    let moduli: Vec<_> = lanes.sets().iter().map(BvRlwe::plaintext_modulus).collect();
    Work::new(schema, needs, &moduli, schema.group_count())
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shared { schema, lanes, .. } = &*self.0;
        f.debug_struct("Plan")
            .field("schema", schema)
            .field("parameter_sets", &lanes.sets())
            .finish()
    }
}
