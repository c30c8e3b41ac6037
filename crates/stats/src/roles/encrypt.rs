//! The owners' part.

use std::io::{Read, Write};
use std::ops::Range;

use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Ciphertext, Id};
use quintet_lanes::Streams;
use rayon::prelude::*;

use crate::disclosure::Guard;
use crate::files::{Contents, Head};
use crate::plan::work::Place;
use crate::table::{Batch, MISSING, Rows};
use crate::terms::Factor;
use crate::{Options, Progress, PublicKey, Result, Table, TableSummary, limits};

impl PublicKey {
    /// Checks `table` against the schema and writes it to `out` as an upload for the server.
    ///
    /// A table is refused if its totals would single out fewer rows than the schema's
    /// [`min_rows`](crate::Schema::min_rows). After an error, what was written lacks its last rows
    /// and its end, and is refused by every reader.
    pub fn encrypt<R: CryptoRng + ?Sized>(
        &self,
        table: Table<impl Read>,
        out: impl Write,
        options: &Options,
        rng: &mut R,
    ) -> Result<TableSummary> {
        let plan = self.plan().clone();
        let id = options.upload_id(self.id()).unwrap_or_else(|| Id::random(rng));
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
        let (size, streams) = (self.plan().rows_per_batch(), Streams::new(rng));
        let mut rows = Rows::open(table, self.plan().schema())?;
        let mut guard = Guard::new(self.plan().schema());
        let (mut clear, mut encrypted) = (rows.next(size)?, Vec::new());
        let (mut chunks_started, mut rows_done) = (0, 0);
        let mut pass_on = |chunks: Vec<(u64, Vec<T>)>| {
            chunks.into_iter().try_for_each(|(rows, chunk)| {
                rows_done += rows;
                take(rows, chunk).and_then(|()| options.report(Progress::Rows(rows_done)))
            })
        };
        while clear.len() > 0 {
            // One batch is encrypted while this thread passes on the last and reads the next.
            let (batch, mut outcome) = (clear, Ok(Vec::new()));
            clear = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    outcome = self.encrypt_batch(&batch, chunks_started, &streams, &prepare)
                });
                pass_on(encrypted)?;
                guard.add(&batch);
                rows.next(size)
            })?;
            encrypted = outcome?;
            chunks_started += encrypted.len() as u64;
        }
        // The last batch waits for the verdict, so no row of a short table leaves if it is refused.
        let summary = guard.judge(rows.finish()?)?;
        pass_on(encrypted).map(|()| summary)
    }

    fn encrypt_batch<T: Send>(
        &self,
        batch: &Batch,
        first_chunk: u64,
        streams: &Streams,
        prepare: &(impl Fn(Ciphertext) -> T + Sync),
    ) -> Result<Vec<(u64, Vec<T>)>> {
        let (inputs, slots) = (&self.plan().full_work().inputs, self.plan().rows_per_chunk());
        let span = |chunk: usize| chunk * slots..batch.len().min((chunk + 1) * slots);
        let encrypt = |task: usize| {
            let input = inputs[task % inputs.len()];
            let key = self.lane(input.lane);
            let modulus = key.scheme().plaintext_modulus();
            let values = slot_values(batch, span(task / inputs.len()), input, modulus);
            let mut rng = streams.get(first_chunk * inputs.len() as u64 + task as u64);
            Ok(prepare(key.encrypt(&key.scheme().encode(&values)?, &mut rng)?))
        };
        let chunks = batch.len().div_ceil(slots);
        let tasks = (0..chunks * inputs.len()).into_par_iter().with_max_len(1);
        let mut encrypted = tasks.map(encrypt).collect::<Result<Vec<_>>>()?.into_iter();
        let chunk = |at| (span(at).len() as u64, encrypted.by_ref().take(inputs.len()).collect());
        Ok((0..chunks).map(chunk).collect())
    }
}

fn slot_values(batch: &Batch, span: Range<usize>, input: Place<Factor>, modulus: u64) -> Vec<i64> {
    let residue = |&cell: &i128| match i64::try_from(cell) {
        Ok(value) => value,
        Err(_) if cell == MISSING => 0,
        Err(_) => (cell % i128::from(modulus)) as i64,
    };
    let mut values = Vec::with_capacity(span.len());
    match input.what {
        Factor::Line => return batch.lines(span).flatten().map(|&line| line as i64).collect(),
        Factor::Member => {
            values.resize(limits::LEVELS + 1, 0);
            batch.groups(span).flatten().for_each(|&group| values[usize::from(group)] += 1);
            return values;
        }
        Factor::Mask(column) => batch.column(column, span.clone()).for_each(|cells| {
            values.extend(cells.iter().map(|&cell| i64::from(cell != MISSING)));
        }),
        Factor::Value(column) | Factor::Square(column) => batch
            .column(column, span.clone())
            .for_each(|cells| values.extend(cells.iter().map(residue))),
    }
    for (value, &group) in values.iter_mut().zip(batch.groups(span).flatten()) {
        *value *= i64::from(usize::from(group) == input.group);
    }
    values
}
