//! The stored form of a plan, which heads every file.

use bv_rlwe::BvRlwe;
use bv_rlwe::envelope::{FieldReader, FieldWriter};
use bv_rlwe::prelude::*;
use num_integer::Integer;

use super::{Plan, search, work};
use crate::{Column, Decimal, Error, Job, Result, Schema, limits};

const UNSOUND: Error = Error::Damaged("its schema and parameters do not fit together");

pub(super) fn encode(schema: &Schema, lanes: &[BvRlwe]) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    fields.u64(schema.max_rows()).u64(schema.max_uploads()).u32(schema.widest_job().code());
    fields.u32(schema.columns().len() as u32);
    for column in schema.columns() {
        let (min, max) = column.scaled_range().into_inner();
        fields.bytes(column.name().as_bytes()).raw(&min.to_le_bytes()).raw(&max.to_le_bytes());
        fields.u32(column.decimals()).bool(column.allows_missing());
    }
    fields.u32(lanes.len() as u32);
    for lane in lanes {
        fields.bytes(&lane.to_bytes());
    }
    fields.into_bytes()
}

pub(super) fn decode(bytes: &[u8]) -> Result<Plan> {
    let mut fields = FieldReader::new(bytes);
    let schema = decode_schema(&mut fields).map_err(|error| match error {
        Error::Schema(_) => UNSOUND,
        other => other,
    })?;
    let count = at_most(fields.u32()?, search::MAX_LANES as u32)?;
    let lanes = (0..count).map(|_| BvRlwe::from_bytes(fields.bytes()?));
    let lanes = lanes.collect::<bv_rlwe::Result<Vec<_>>>()?;
    fields.finish()?;
    if !fits(&schema, &lanes) {
        return Err(UNSOUND);
    }
    Plan::assemble(schema, lanes, bytes.into())
}

fn decode_schema(fields: &mut FieldReader) -> Result<Schema> {
    let (max_rows, max_uploads, job) =
        (fields.u64()?, fields.u64()?, Job::from_code(fields.u32()?)?);
    let count = at_most(fields.u32()?, limits::COLUMNS as u32)?;
    let column = |_| {
        let name = str::from_utf8(fields.bytes()?).map_err(|_| UNSOUND)?;
        let ends = [fields.array()?, fields.array()?].map(i128::from_le_bytes);
        let decimals = at_most(fields.u32()?, limits::DECIMALS)?;
        let [min, max] = ends.map(|end| Decimal::new(end, decimals));
        Ok(Column::new(name, min, max, decimals)?.allow_missing(fields.bool()?))
    };
    let columns = (0..count).map(column).collect::<Result<_>>()?;
    Schema::new(columns, max_rows)?.with_max_uploads(max_uploads)?.with_jobs([job])
}

fn at_most(value: u32, most: u32) -> Result<u32> {
    if value <= most { Ok(value) } else { Err(UNSOUND) }
}

/// Whether the lanes have slots to share, and tell apart all the values of every term.
fn fits(schema: &Schema, lanes: &[BvRlwe]) -> bool {
    let moduli: Vec<_> = lanes.iter().map(BvRlwe::plaintext_modulus).collect();
    let is_sound = |(index, lane): (usize, &BvRlwe)| {
        lane.space() == bv_rlwe::PlaintextSpace::modular(moduli[index])
            && [lane.ring_degree(), lanes[0].ring_degree()] == [lane.slots(); 2]
            && moduli[..index].iter().all(|earlier| earlier.gcd(&moduli[index]) == 1)
    };
    let needs = work::needs(schema, schema.widest_job());
    lanes.iter().enumerate().all(is_sound) && work::unfinished(&needs, &moduli).next().is_none()
}
