//! The memory and the disk that an aggregation takes, and whether the system will give that memory.

use std::hint::black_box;

use super::Plan;
use super::work::{Place, Work};
use crate::format::kinds::SECTION_OBJECTS;
use crate::terms::Term;
use crate::{Error, Options, Result, RunError};

/// The program, and the tables of its transforms.
const BASE_BYTES: u64 = 16 << 20;
/// Address space that an allocator sets aside beyond what it hands out.
const SLACK_BYTES: u64 = 64 << 20;
/// The factors that are fetched from the disk at once.
pub(crate) const FETCHED_BYTES: u64 = 96 << 20;

/// Estimates, in bytes, for the parts of one aggregation.
pub(crate) struct Memory {
    chunks_per_fold: usize,
    /// One chunk's ciphertexts, and those that are derived from them.
    inputs: u64,
    derived: u64,
    sums: u64,
    /// The sums of one section of a partial result, and those that are completed together.
    section: u64,
    tile: u64,
    /// Finished totals that wait for their turn, if the chunks are on disk.
    waiting: u64,
    /// A chunk as it is read, and what the caller holds.
    passing: u64,
    /// What is there before the aggregation starts.
    fixed: u64,
    /// Past this, chunks and sums go to the disk.
    limit: u64,
}

impl Memory {
    /// `reserve` is what the caller needs for itself meanwhile.
    pub(crate) fn new(plan: &Plan, work: &Work, options: &Options, reserve: u64) -> Self {
        let parts = plan.part_sizes();
        let sum = |it: &Place<Term>| parts[it.lane] * (2 + u64::from(it.what.1.is_some()));
        let largest = |sums: &[Place<Term>], count: usize| {
            sums.chunks(count).map(|it| it.iter().map(sum).sum()).max().unwrap_or(0)
        };
        let keys = plan.key_sizes().map_or(0, |sizes| 2 * sizes.evaluation);
        let tile = plan.packs_per_tile() * plan.totals_per_ciphertext();
        Self {
            chunks_per_fold: plan.rows_per_fold(work) as usize / plan.rows_per_chunk(),
            inputs: plan.chunk_memory(),
            derived: work.derived.iter().map(|it| 2 * parts[it.lane]).sum(),
            sums: work.sums.iter().map(sum).sum(),
            section: largest(&work.sums, SECTION_OBJECTS),
            tile: largest(&work.in_blocks(), tile.max(plan.sums_per_tile())),
            waiting: plan.waiting_size(work),
            passing: plan.chunk_size() + reserve,
            fixed: BASE_BYTES + keys,
            limit: options.spill_limit(),
        }
    }

    /// How many chunks are kept before they are folded into the running sums. On disk each fold
    /// reads and writes all the sums, so it waits until the chunks are as large.
    pub(crate) fn chunks_per_fold(&self, is_on_disk: bool) -> usize {
        let as_large = if is_on_disk { self.sums / (self.inputs + self.derived) } else { 0 };
        self.chunks_per_fold.max(as_large as usize)
    }

    /// What `chunks`, and perhaps the running sums, take between two folds.
    pub(crate) fn at_rest(&self, chunks: usize, with_sums: bool) -> u64 {
        chunks as u64 * self.inputs + if with_sums { self.sums } else { 0 }
    }

    /// What they take while the chunks are folded in.
    pub(crate) fn at_peak(&self, chunks: usize, with_sums: bool) -> u64 {
        let working = if with_sums { self.section } else { self.tile };
        self.at_rest(chunks, with_sums) + chunks as u64 * self.derived + working + self.passing
    }

    /// Whether they may stay in memory.
    pub(crate) fn fits(&self, chunks: usize, with_sums: bool) -> bool {
        self.fixed + self.at_peak(chunks, with_sums) <= self.limit
    }

    /// What it takes once they are on disk, however many there are.
    pub(crate) fn with_disk(&self) -> u64 {
        self.passing + self.inputs.max(self.tile + FETCHED_BYTES + self.waiting)
    }

    /// The most that it takes to get through any number of chunks up to `chunks`, and whether
    /// that needs the disk.
    fn through(&self, chunks: u64) -> (u64, bool) {
        let mut most = 0;
        for kept in 1..=chunks.min(self.chunks_per_fold as u64) as usize {
            let is_due = kept == self.chunks_per_fold;
            if !self.fits(kept, is_due) {
                let arriving = self.at_rest(kept, false) + self.passing;
                return (self.fixed + most.max(arriving).max(self.with_disk()), true);
            }
            most = most.max(self.at_peak(kept, is_due));
        }
        (self.fixed + most, false)
    }

    /// Asks the system for room to grow from `held` to `needed`, and then to read one more chunk.
    /// An allocation that failed in the arithmetic would abort the process; this one can fail
    /// gently. Its pages are never touched, so it takes no time.
    pub(crate) fn probe(&self, needed: u64, held: u64) -> Result<()> {
        let more = needed.saturating_sub(held) + self.inputs + SLACK_BYTES;
        let mut room = Vec::<u8>::new();
        let outcome = room.try_reserve_exact(more.try_into().unwrap_or(usize::MAX));
        black_box(&mut room);
        outcome.map_err(|_| Error::Run(RunError::OutOfMemory { bytes: self.fixed + held + more }))
    }
}

impl Plan {
    /// About the most bytes of memory that the server takes to aggregate `uploads` uploads with
    /// `rows` rows between them. It grows with both at first, and then stays level.
    pub fn server_memory(&self, options: &Options, rows: u64, uploads: u64) -> Result<u64> {
        Ok(self.memory(options)?.through(self.most_chunks(rows, uploads)).0)
    }

    /// The same for the server's [temporary files](Options::spill_above). Small jobs have none.
    pub fn server_disk(&self, options: &Options, rows: u64, uploads: u64) -> Result<u64> {
        let (memory, chunks) = (self.memory(options)?, self.most_chunks(rows, uploads));
        let kept = chunks.min(memory.chunks_per_fold(true) as u64);
        let has_sums = kept == memory.chunks_per_fold(true) as u64;
        let bytes = memory.at_rest(kept as usize, has_sums) + kept * memory.derived;
        Ok(if memory.through(chunks).1 { bytes } else { 0 })
    }

    fn memory(&self, options: &Options) -> Result<Memory> {
        Ok(Memory::new(self, &self.work(options.job(self.schema())?), options, 0))
    }

    /// Each upload may end in a chunk that is not full.
    fn most_chunks(&self, rows: u64, uploads: u64) -> u64 {
        rows.saturating_sub(uploads) / self.rows_per_chunk() as u64 + uploads
    }

    /// What it takes to encrypt: one batch is passed on while the next is made.
    pub(crate) fn encryption_memory(&self) -> u64 {
        let (rows, columns) = (self.rows_per_batch(), self.schema().columns().len());
        let chunks = (rows / self.rows_per_chunk()) as u64;
        2 * (chunks * self.chunk_memory() + (rows * columns * size_of::<i128>()) as u64)
    }

    fn chunk_memory(&self) -> u64 {
        let parts = self.part_sizes();
        self.full_work().inputs.iter().map(|input| 2 * parts[input.lane]).sum()
    }
}
