use std::io::Read;

use bv_rlwe::rand_core::CryptoRng;

use super::sums::Sums;
use crate::plan::packs::Pack;
use crate::{Options, Plan, Report, Result, Schema, Table};

/// Plays every role in one process: makes keys, encrypts `table` under the public one, computes on
/// the ciphertexts and decrypts the totals. The rows stream, and nothing is stored but a large job's
/// [temporary files](Options::spill_above).
///
/// The caller holds the rows already, so the schema's `min_rows` does not apply.
pub fn summarize<R: CryptoRng + ?Sized>(
    table: Table<impl Read>,
    schema: &Schema,
    options: &Options,
    rng: &mut R,
) -> Result<Report> {
    let job = options.job(schema)?;
    let schema = schema.clone().with_jobs([job])?.with_max_uploads(1)?.with_min_rows(1)?;
    let plan = Plan::unpacked(&schema)?;
    let (secret, public, evaluation) = plan.generate_keys(rng)?;
    let mut sums = Sums::new(&evaluation, job, options, plan.encryption_memory())?;
    let add = |rows, chunk| sums.add_chunk(rows, chunk);
    let summary = public.encrypt_chunks(table, options, rng, |ciphertext| ciphertext, add)?;
    let mut residues = Vec::new();
    let keep = |batch: Vec<Vec<_>>| {
        residues.extend(batch.concat());
        Ok(())
    };
    sums.finish(rng, |pack: &Pack, total| secret.residues(pack, &total), keep)?;
    plan.report(job, summary.rows(), residues)
}
