//! A site's values, kept between the rounds of one process. Reading them back takes a small part of
//! the time that parsing the table does.
//!
//! They wait in a temporary file that has no name, under a key that only this process holds.

use std::io::{self, Read, Seek, Write};
use std::sync::{Mutex, PoisonError};

use bv_rlwe::rand_core::{CryptoRng, Rng};
use quintet_analysis::{Batch, MISSING};
use quintet_lanes::Streams;
use quintet_table::Cancellation;
use rayon::prelude::*;
use tempfile::SpooledTempFile;

/// A block is written once it has this many values.
const BLOCK_VALUES: usize = 1 << 16;
/// Less than this stays in memory.
const MEMORY_BYTES: usize = 1 << 20;
const WORD: usize = size_of::<u64>();

pub(crate) struct Kept {
    masks: Streams,
    columns: usize,
    store: Mutex<Store>,
}

struct Store {
    file: SpooledTempFile,
    blocks: Vec<Block>,
    failure: Option<io::Error>,
}

#[derive(Clone, Copy)]
struct Block {
    bytes: usize,
    rows: usize,
    dropped: u64,
}

impl Kept {
    pub(crate) fn new<R: CryptoRng + ?Sized>(columns: usize, rng: &mut R) -> Self {
        let store =
            Store { file: SpooledTempFile::new(MEMORY_BYTES), blocks: Vec::new(), failure: None };
        Self { masks: Streams::new(rng), columns, store: Mutex::new(store) }
    }

    /// Adds `batch` to a thread's `pending` rows, and writes those once they fill a block.
    pub(crate) fn gather(&self, pending: &mut Batch, batch: &Batch) {
        pending.columns.resize(self.columns, Vec::new());
        pending.columns.iter_mut().zip(&batch.columns).for_each(|(all, more)| all.extend(more));
        pending.dropped += batch.dropped;
        if pending.columns.iter().map(Vec::len).sum::<usize>() >= BLOCK_VALUES {
            self.write(pending);
        }
    }

    /// Empties `pending` into a block. A failure shows when the rows are read back.
    pub(crate) fn write(&self, pending: &mut Batch) {
        let Some(rows) = pending.columns.first().map(Vec::len) else { return };
        let mut bytes = Vec::new();
        pending.columns.iter_mut().for_each(|values| pack(&std::mem::take(values), &mut bytes));
        bytes.resize(bytes.len().next_multiple_of(WORD) + WORD, 0);
        let block =
            Block { bytes: bytes.len(), rows, dropped: std::mem::take(&mut pending.dropped) };
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        self.mask(store.blocks.len(), &mut bytes);
        store.blocks.push(block);
        if store.failure.is_none() {
            store.failure = store.file.write_all(&bytes).err();
        }
    }

    fn mask(&self, block: usize, bytes: &mut [u8]) {
        let mut stream = self.masks.get(block as u64);
        for word in bytes.as_chunks_mut::<WORD>().0 {
            *word = (u64::from_le_bytes(*word) ^ stream.next_u64()).to_le_bytes();
        }
    }

    /// Adds every row to totals, about one for each thread.
    pub(crate) fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync + Send,
        add: impl Fn(&mut T, &Batch) + Sync + Send,
        cancellation: &Cancellation,
    ) -> io::Result<Vec<T>> {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        let Store { file, blocks, failure } = &mut *store;
        if let Some(error) = failure {
            return Err(io::Error::new(error.kind(), error.to_string()));
        }
        file.rewind()?;
        let read = blocks.iter().enumerate().map(|(number, &block)| {
            if cancellation.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let mut bytes = vec![0; block.bytes];
            file.read_exact(&mut bytes).map(|()| (number, block, bytes))
        });
        let totals = read.par_bridge().try_fold(start, |mut total, read| {
            let (number, Block { rows, dropped, .. }, mut bytes) = read?;
            self.mask(number, &mut bytes);
            let mut rest = &bytes[..];
            let columns = (0..self.columns).map(|_| unpack(&mut rest, rows)).collect();
            add(&mut total, &Batch { columns, dropped });
            Ok(total)
        });
        totals.collect()
    }
}

/// A base, a width, and then each value's distance above the base, which is 0 for a missing one.
fn pack(values: &[i64], bytes: &mut Vec<u8>) {
    let present = || values.iter().copied().filter(|&it| it != MISSING);
    let base = present().min().map_or(0, |least| least - 1);
    let width = present().max().map_or(0, |most| most.abs_diff(base).ilog2() as usize / 8 + 1);
    bytes.extend(base.to_le_bytes().into_iter().chain([width as u8]));
    for &value in values {
        let distance = if value == MISSING { 0 } else { value.abs_diff(base) };
        bytes.extend(distance.to_le_bytes());
        bytes.truncate(bytes.len() - WORD + width);
    }
}

/// Reads whole words, for which a block has a spare one at its end.
fn unpack(bytes: &mut &[u8], rows: usize) -> Vec<i64> {
    let word =
        |at: usize| u64::from_le_bytes(*bytes[at..].first_chunk().expect("there is a spare word"));
    let (base, width) = (word(0).cast_signed(), usize::from(bytes[WORD]));
    let mask = ((1u128 << (8 * width)) - 1) as u64;
    let value = |row: usize| match word(WORD + 1 + row * width) & mask {
        0 => MISSING,
        distance => base.wrapping_add_unsigned(distance),
    };
    let values = (0..rows).map(value).collect();
    *bytes = &bytes[WORD + 1 + rows * width..];
    values
}

#[cfg(test)]
mod tests {
    use bv_rlwe::rand_core::SeedableRng;
    use quintet_analysis::limits::MAGNITUDE;

    use super::*;

    #[test]
    fn every_row_comes_back_and_none_is_stored_in_the_clear() {
        let row =
            |at: i64| [at, [MAGNITUDE, -MAGNITUDE, MISSING][at as usize % 3], MISSING, 7, at % 256];
        let (kept, mut pending) =
            (Kept::new(5, &mut rand::rngs::StdRng::seed_from_u64(1)), Batch::default());
        for start in (0..100_000).step_by(1000) {
            let column = |column: usize| (start..start + 1000).map(|at| row(at)[column]).collect();
            kept.gather(&mut pending, &Batch { columns: (0..5).map(column).collect(), dropped: 2 });
        }
        kept.write(&mut pending);
        for _ in 0..2 {
            let add = |(rows, dropped): &mut (Vec<[i64; 5]>, u64), batch: &Batch| {
                let read = |at| std::array::from_fn(|column| batch.columns[column][at]);
                rows.extend((0..batch.columns[0].len()).map(read));
                *dropped += batch.dropped;
            };
            let (rows, dropped): (Vec<_>, Vec<_>) =
                kept.fold(Default::default, add, &Cancellation::new()).unwrap().into_iter().unzip();
            let mut rows = rows.concat();
            rows.sort();
            assert!(
                rows.into_iter().eq((0..100_000).map(row)) && dropped.iter().sum::<u64>() == 200
            );
        }
        let (mut file, mut stored) = (kept.store.into_inner().unwrap().file, Vec::new());
        file.rewind().and_then(|()| file.read_to_end(&mut stored)).unwrap();
        assert!(file.is_rolled() && stored.windows(8).all(|it| it != [1; 8] && it != [0; 8]));
    }
}
