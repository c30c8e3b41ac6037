//! The ways to get a plan, and the limits that all are held to.

use bv_rlwe::BvRlwe;
use quintet_lanes::Lanes;

use super::work::{self, Need, Output};
use super::{Plan, search, wire};
use crate::{Committee, Error, Job, Result, Schema, SchemaError, limits};

const SHRINK: &str =
    "use fewer columns or groups, ask for complete rows, or leave covariance out of `jobs`";

impl Plan {
    /// Finds the cheapest parameters under which no total of `schema` can wrap or drown in noise.
    pub fn new(schema: &Schema) -> Result<Self> {
        Self::choose(schema, None)
    }

    /// The same for a key that `committee` shares. The server adds no flood, and the holders' floods
    /// have room. A schema that allows scores is refused.
    pub fn shared(schema: &Schema, committee: Committee) -> Result<Self> {
        if schema.serves(Job::Score) {
            return Err(SchemaError::SharedScores.into());
        }
        Self::choose(schema, Some(committee))
    }

    /// For totals that are decrypted where they are made, so that their size does not matter.
    pub(crate) fn unpacked(schema: &Schema) -> Result<Self> {
        Self::packing(schema, None, 1)
    }

    fn choose(schema: &Schema, committee: Option<Committee>) -> Result<Self> {
        let unpacked = Self::packing(schema, committee, 1)?;
        match unpacked.best_pack_size()? {
            1 => Ok(unpacked),
            // At the very limits, packing's few bits may not fit.
            size => Ok(Self::packing(schema, committee, size).unwrap_or(unpacked)),
        }
    }

    fn packing(schema: &Schema, committee: Option<Committee>, pack_size: usize) -> Result<Self> {
        let needs = checked_needs(schema)?;
        let lanes = search::choose(schema, &needs, committee, pack_size)?;
        let stored = wire::encode(schema, &lanes);
        Self::assemble(schema.clone(), &needs, Lanes::new(lanes)?, stored)?.within_limits()
    }

    pub(crate) fn from_stored(bytes: &[u8]) -> Result<Self> {
        let open = || {
            let (schema, lanes) = wire::decode(bytes)?;
            let needs = checked_needs(&schema)?;
            let moduli: Vec<_> = lanes.sets().iter().map(BvRlwe::plaintext_modulus).collect();
            let committee = lanes.sets()[0].committee();
            if work::unfinished(&needs, &moduli).next().is_some()
                || lanes.sets().iter().any(|lane| lane.committee() != committee)
                || committee.is_some() && schema.serves(Job::Score)
            {
                return Err(wire::UNSOUND);
            }
            Self::assemble(schema, &needs, lanes, bytes.into())?.within_limits()
        };
        open()
            .map_err(|error| if matches!(error, Error::Schema(_)) { wire::UNSOUND } else { error })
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
        Err(Error::schema(format!(
            "{what} would take {bytes} GiB, past the limit of {limit} GiB; lower `max_rows`, \
             {SHRINK}"
        )))
    }
}

fn checked_needs(schema: &Schema) -> Result<Vec<Need>> {
    let needs = work::needs(schema);
    let per_group = needs.iter().filter(|(output, _)| matches!(output, Output::Total(_))).count();
    match per_group * schema.group_count() {
        totals if totals > limits::TOTALS => Err(Error::schema(format!(
            "a result would have {totals} totals, past the limit of {}; {SHRINK}",
            limits::TOTALS
        ))),
        _ => Ok(needs),
    }
}
