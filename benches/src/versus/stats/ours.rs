//! Our side of the statistics job.

use std::fs::File;
use std::path::Path;

use anyhow::Result;
use quintet_stats::{InferOptions, Job, Options, Report, Schema, Table};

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
