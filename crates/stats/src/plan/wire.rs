//! The stored form of a plan, which heads every file.

use std::ops::RangeInclusive;

use bv_rlwe::BvRlwe;
use bv_rlwe::envelope::{FieldReader, FieldWriter};
use bv_rlwe::prelude::*;
use quintet_lanes::Lanes;

use super::{packs, search};
use crate::{Column, Decimal, Error, Groups, Job, Result, Schema, Weights, limits};

pub(super) const UNSOUND: Error = Error::damaged("its schema and parameters do not fit together");

pub(super) fn encode(schema: &Schema, lanes: &[BvRlwe]) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    fields.u64(schema.max_rows()).u64(schema.min_rows()).u64(schema.max_uploads());
    fields.u32(schema.jobs().fold(0, |code, job| code | job.code())).bool(schema.complete_rows());
    encode_range(&mut fields, schema.weights().scaled_range(), schema.weights().decimals());
    fields.u32(schema.columns().len() as u32);
    for column in schema.columns() {
        encode_range(
            fields.bytes(column.name().as_bytes()),
            column.scaled_range(),
            column.decimals(),
        );
        fields.bool(column.allows_missing());
    }
    fields.bool(schema.groups().is_some());
    if let Some(groups) = schema.groups() {
        fields.bytes(groups.column().as_bytes()).u32(groups.levels().len() as u32);
        groups.levels().iter().fold(&mut fields, |fields, level| fields.bytes(level.as_bytes()));
        fields.bool(groups.allows_missing());
    }
    fields.u32(lanes.len() as u32);
    for lane in lanes {
        fields.bytes(&lane.to_bytes());
    }
    fields.into_bytes()
}

fn encode_range(fields: &mut FieldWriter, scaled: RangeInclusive<i128>, decimals: u32) {
    fields.raw(&scaled.start().to_le_bytes()).raw(&scaled.end().to_le_bytes()).u32(decimals);
}

pub(super) fn decode(bytes: &[u8]) -> Result<(Schema, Lanes)> {
    let mut fields = FieldReader::new(bytes);
    let schema = decode_schema(&mut fields)?;
    let count = at_most(fields.u32()?, Lanes::MOST as u32)?;
    // Keys are held to 128 bits when they are read, and `inspect` describes weak ones too.
    let lanes = (0..count).map(|_| BvRlwe::from_bytes_insecure(fields.bytes()?));
    let lanes = lanes.collect::<bv_rlwe::Result<Vec<_>>>()?;
    fields.finish()?;
    let lanes =
        Some(lanes).filter(|it| it.iter().all(is_within_reach)).and_then(|it| Lanes::new(it).ok());
    Ok((schema, lanes.ok_or(UNSOUND)?))
}

fn decode_schema(fields: &mut FieldReader) -> Result<Schema> {
    let (max_rows, min_rows, max_uploads) = (fields.u64()?, fields.u64()?, fields.u64()?);
    let (code, complete_rows) = (fields.u32()?, fields.bool()?);
    let score = (code & Job::Score.code() != 0).then_some(Job::Score);
    let jobs = [Job::from_code(code & !Job::Score.code()).ok_or(UNSOUND)?].into_iter().chain(score);
    let (min, max, decimals) = decode_range(fields)?;
    let weights = Weights::new(min, max, decimals)?;
    let count = at_most(fields.u32()?, limits::COLUMNS as u32)?;
    let column = |_| {
        let (name, (min, max, decimals)) = (decode_text(fields)?, decode_range(fields)?);
        Ok(Column::new(name, min, max, decimals)?.allow_missing(fields.bool()?))
    };
    let mut schema = Schema::new((0..count).map(column).collect::<Result<_>>()?, max_rows)?
        .with_min_rows(min_rows)?
        .with_max_uploads(max_uploads)?
        .with_jobs(jobs)?
        .with_weights(weights);
    if fields.bool()? {
        let (name, count) = (decode_text(fields)?, at_most(fields.u32()?, limits::LEVELS as u32)?);
        let levels = (0..count).map(|_| decode_text(fields)).collect::<Result<Vec<_>>>()?;
        schema = schema.with_groups(Groups::new(name, levels)?.allow_missing(fields.bool()?))?;
    }
    Ok(if complete_rows { schema.with_complete_rows() } else { schema })
}

fn decode_text<'a>(fields: &mut FieldReader<'a>) -> Result<&'a str> {
    str::from_utf8(fields.bytes()?).map_err(|_| UNSOUND)
}

fn decode_range(fields: &mut FieldReader) -> Result<(Decimal, Decimal, u32)> {
    let ends = [fields.array()?, fields.array()?].map(i128::from_le_bytes);
    let decimals = at_most(fields.u32()?, limits::DECIMALS)?;
    let [min, max] = ends.map(|end| Decimal::new(end, decimals));
    Ok((min, max, decimals))
}

fn at_most(value: u32, most: u32) -> Result<u32> {
    if value <= most { Ok(value) } else { Err(UNSOUND) }
}

/// Whether the planner could have chosen a lane this large. A secret key takes a byte for each
/// coefficient, but loading it builds tables for every prime.
fn is_within_reach(lane: &BvRlwe) -> bool {
    let [.., largest] = search::RING_DEGREES;
    let most_bits = bv_rlwe::modulus_limit(largest, search::SECURITY_BITS);
    lane.ring_degree() <= largest
        && packs::pack_size(lane) <= packs::MOST_PACKED
        && lane.total_modulus_bits() <= most_bits.into()
}
