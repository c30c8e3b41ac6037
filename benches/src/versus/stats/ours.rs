//! Our side of the statistics job.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use quintet_stats::{InferOptions, Job, Options, Plan, Report, Schema, Table};

use crate::seeded_rng;

/// The schema that `quintet stats --covariance` takes, with `--by` if `is_grouped`.
pub(super) fn infer(path: &Path, is_grouped: bool) -> Result<Schema> {
    let options = InferOptions::new().single_table().jobs([Job::Covariance]);
    let options = if is_grouped { options.by(super::table::ARM) } else { options };
    Ok(Schema::infer(Table::new(File::open(path)?), &options)?.schema)
}

/// Plans, makes keys, reads, encrypts, aggregates and decrypts, on the current rayon pool.
pub(super) fn summarize(path: &Path, schema: &Schema) -> Result<Report> {
    let (table, options) = (Table::new(File::open(path)?), Options::new().covariance(true));
    Ok(quintet_stats::summarize(table, schema, &options, &mut seeded_rng())?)
}

/// The same by separate roles: the owner writes `upload`, and the server reads it and writes `result`.
pub(super) fn pass_files(
    path: &Path,
    schema: &Schema,
    [upload, result]: [&Path; 2],
) -> Result<Report> {
    let (rng, options) = (&mut seeded_rng(), Options::new().covariance(true));
    let (secret, public, evaluation) = Plan::new(schema)?.generate_keys(rng)?;
    let mut out = BufWriter::new(File::create(upload)?);
    public.encrypt(Table::new(File::open(path)?), &mut out, &options, rng)?;
    out.flush()?;

    let aggregator = evaluation.aggregator(&options)?.add(BufReader::new(File::open(upload)?))?;
    let mut out = BufWriter::new(File::create(result)?);
    aggregator.finish(&mut out, rng)?;
    out.flush()?;
    Ok(secret.decrypt(BufReader::new(File::open(result)?))?)
}
