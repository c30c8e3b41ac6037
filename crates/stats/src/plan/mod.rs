//! From a schema to encryption parameters.

pub(crate) mod memory;
mod search;
mod sizes;
mod wire;
pub(crate) mod work;

use std::fmt;
use std::sync::Arc;

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Id, Security};

pub use sizes::KeySizes;

use crate::{Error, Job, Result, Schema, files, limits};
use work::{Need, Output, Work};

const SHRINK: &str =
    "use fewer columns or groups, ask for complete rows, or leave covariance out of `jobs`";

/// A schema with the 128-bit parameters that serve it. Cloning one is cheap.
///
/// Totals that are too wide for one plaintext modulus are split over several, each with its own
/// parameter set. A column is encrypted only under those that its totals need.
#[derive(Clone)]
pub struct Plan(Arc<Shared>);

struct Shared {
    schema: Schema,
    lanes: Vec<BvRlwe>,
    work: Work,
    ciphertext_sizes: Vec<u64>,
    stored: Vec<u8>,
    id: Id,
}

impl Plan {
    /// Finds the cheapest parameters under which no total of `schema` can wrap or drown in noise.
    pub fn new(schema: &Schema) -> Result<Self> {
        let needs = checked_needs(schema)?;
        let lanes = search::choose(schema, &needs)?;
        let stored = wire::encode(schema, &lanes);
        Self::assemble(schema.clone(), &needs, lanes, stored)
    }

    /// The schema that the plan serves.
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// One parameter set for each plaintext modulus.
    pub fn parameter_sets(&self) -> impl ExactSizeIterator<Item = &BvRlwe> {
        self.0.lanes.iter()
    }

    /// The security of the weakest parameter set.
    pub fn security(&self) -> Security {
        let weaker = |a: Security, b: Security| if b.bits() < a.bits() { b } else { a };
        self.parameter_sets().map(BvRlwe::security).fold(self.lane(0).security(), weaker)
    }

    /// How many rows share one ciphertext. An upload's size grows in steps of this many rows.
    pub fn rows_per_chunk(&self) -> usize {
        self.lane(0).slots()
    }

    /// Refuses stored parameters that are weaker than any which are planned.
    pub(crate) fn check_security(&self) -> Result<()> {
        let security = self.security();
        let is_strong = security.bits() >= search::SECURITY_BITS.into();
        if is_strong { Ok(()) } else { Err(Error::Insecure { security }) }
    }

    fn assemble(
        schema: Schema,
        needs: &[Need],
        lanes: Vec<BvRlwe>,
        stored: Vec<u8>,
    ) -> Result<Self> {
        let sizes = lanes.iter().map(|lane| lane.ciphertext_size(&lane.rehearsal().input()));
        let ciphertext_sizes = sizes.collect::<bv_rlwe::Result<_>>()?;
        let work = work_for(&schema, needs, &lanes);
        let id = Id::of(files::APPLICATION, &stored);
        Self(Arc::new(Shared { schema, lanes, work, ciphertext_sizes, stored, id })).within_limits()
    }

    fn within_limits(self) -> Result<Self> {
        let (chunk, sums) = (self.chunk_size(), self.sums_size(self.full_work()));
        let can_keep_rows = self.schema().max_rows() <= self.rows_per_fold(self.full_work());
        let (what, bytes, limit) = if chunk > limits::CHUNK_BYTES {
            ("one chunk of rows", chunk, limits::CHUNK_BYTES)
        } else if sums > limits::SERVER_BYTES && !can_keep_rows {
            ("the server's sums", sums, limits::SERVER_BYTES)
        } else {
            return Ok(self);
        };
        let (bytes, limit) = (bytes.div_ceil(1 << 30), limit >> 30);
        Err(Error::Schema(format!(
            "{what} would take {bytes} GiB, past the limit of {limit} GiB; lower `max_rows`, \
             {SHRINK}"
        )))
    }

    pub(crate) fn from_stored(bytes: &[u8]) -> Result<Self> {
        wire::decode(bytes)
    }

    pub(crate) fn stored(&self) -> &[u8] {
        &self.0.stored
    }

    pub(crate) fn id(&self) -> Id {
        self.0.id
    }

    pub(crate) fn lane(&self, lane: usize) -> &BvRlwe {
        &self.0.lanes[lane]
    }

    /// The work of all the schema's jobs, which decides what an upload holds.
    pub(crate) fn full_work(&self) -> &Work {
        &self.0.work
    }

    pub(crate) fn work(&self, job: Job) -> Work {
        work_for(self.schema(), &work::totals(self.schema(), job), &self.0.lanes)
    }

    /// The most totals that one result reveals, which sets how heavily each is flooded.
    pub(crate) fn revealed(&self) -> u64 {
        self.full_work().sums.len() as u64
    }
}

fn checked_needs(schema: &Schema) -> Result<Vec<Need>> {
    let needs = work::needs(schema);
    let per_group = needs.iter().filter(|(output, _)| matches!(output, Output::Total(_))).count();
    match per_group * schema.group_count() {
        totals if totals > limits::TOTALS => Err(Error::Schema(format!(
            "a result would have {totals} totals, past the limit of {}; {SHRINK}",
            limits::TOTALS
        ))),
        _ => Ok(needs),
    }
}

fn work_for(schema: &Schema, needs: &[Need], lanes: &[BvRlwe]) -> Work {
    let moduli: Vec<_> = lanes.iter().map(BvRlwe::plaintext_modulus).collect();
    Work::new(schema, needs, &moduli, schema.group_count())
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shared { schema, lanes, .. } = &*self.0;
        f.debug_struct("Plan").field("schema", schema).field("parameter_sets", lanes).finish()
    }
}
