//! The owners' part.

use std::io::{Read, Write};
use std::ops::Range;

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Ciphertext, Id};
use rayon::prelude::*;

use super::randomness::Streams;
use crate::files::{Contents, Head};
use crate::table::{MISSING, Rows};
use crate::terms::Factor;
use crate::{Options, Progress, PublicKey, Result, Table, TableSummary};

impl PublicKey {
    /// Checks `table` against the schema and writes it to `out` as an upload for the server.
    ///
    /// After an error, what was written lacks its end and is refused by every reader.
    pub fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        table: Table<impl Read>,
        out: impl Write,
        options: &Options,
        rng: &mut R,
    ) -> Result<TableSummary> {
        let (plan, id) = (self.plan().clone(), Id::random(rng));
        let mut writer =
            Head { plan, key: self.id(), id, contents: Contents::Upload }.write(out)?;
        let write = |rows, chunk: Vec<_>| writer.chunk(rows, &chunk);
        let summary = self.encrypt_chunks(table, options, rng, |it| it.to_bytes(), write)?;
        writer.finish()?;
        Ok(summary)
    }

    /// Gives `take` each chunk's rows and ciphertexts, in order. `prepare` runs in parallel.
    pub(super) fn encrypt_chunks<T: Send, R: CryptoRng + ?Sized>(
        &self,
        table: Table<impl Read>,
        options: &Options,
        rng: &mut R,
        prepare: impl Fn(Ciphertext) -> T + Sync,
        mut take: impl FnMut(u64, Vec<T>) -> Result<()>,
    ) -> Result<TableSummary> {
        let (plan, streams) = (self.plan(), Streams::new(rng));
        let (inputs, slots) = (&plan.full_work().inputs, plan.rows_per_chunk());
        let (mut rows_done, mut tasks_done) = (0, 0);
        Rows::for_each_batch(table, plan.schema(), plan.rows_per_batch(), |rows, count| {
            let span = |chunk: usize| chunk * slots..count.min((chunk + 1) * slots);
            let encrypt = |task: usize| {
                let (lane, factor) = inputs[task % inputs.len()];
                let key = &self.0.lanes[lane];
                let modulus = key.scheme().plaintext_modulus();
                let values = slot_values(rows, span(task / inputs.len()), factor, modulus);
                let mut rng = streams.get(tasks_done + task as u64);
                Ok(prepare(key.encrypt(&key.scheme().encode(&values)?, &mut rng)?))
            };
            let chunks = count.div_ceil(slots);
            let tasks = (0..chunks * inputs.len()).into_par_iter().with_max_len(1);
            let mut encrypted = tasks.map(encrypt).collect::<Result<Vec<_>>>()?.into_iter();
            tasks_done += encrypted.len() as u64;
            for chunk in 0..chunks {
                take(span(chunk).len() as u64, encrypted.by_ref().take(inputs.len()).collect())?;
            }
            rows_done += count as u64;
            options.report(Progress::Rows(rows_done));
            Ok(())
        })
    }
}

fn slot_values(rows: &Rows, span: Range<usize>, factor: Factor, modulus: u64) -> Vec<i64> {
    let (Factor::Value(column) | Factor::Mask(column) | Factor::Square(column)) = factor;
    let residue = |&cell: &i128| match i64::try_from(cell) {
        Ok(value) => value,
        Err(_) if cell == MISSING => 0,
        Err(_) => (cell % i128::from(modulus)) as i64,
    };
    let mut values = Vec::with_capacity(span.len());
    for cells in rows.column(column, span) {
        match factor {
            Factor::Mask(_) => values.extend(cells.iter().map(|&cell| i64::from(cell != MISSING))),
            _ => values.extend(cells.iter().map(residue)),
        }
    }
    values
}
