//! The memory that an aggregation takes, and whether the system will give it.

use std::hint::black_box;

use bv_rlwe::prelude::*;

use super::Plan;
use super::work::{Place, Work};
use crate::format::kinds::SECTION_OBJECTS;
use crate::terms::Term;
use crate::{Error, Options, Result, RunError};

/// The program, and the tables of its transforms.
const BASE_BYTES: u64 = 16 << 20;
/// Address space that an allocator sets aside beyond what it hands out.
const SLACK_BYTES: u64 = 64 << 20;

/// Estimates, in bytes, for the parts of one aggregation.
pub(crate) struct Memory {
    pub(crate) chunks_per_fold: usize,
    /// One chunk's ciphertexts, and those that are derived from them.
    inputs: u64,
    derived: u64,
    sums: u64,
    /// What passes through while a section is read or written.
    passing: u64,
    /// What is there before the aggregation starts.
    fixed: u64,
}

impl Memory {
    /// `reserve` is what the caller needs for itself meanwhile.
    pub(crate) fn new(plan: &Plan, work: &Work, reserve: u64) -> Self {
        let parts = plan.part_sizes();
        let sum = |it: &Place<Term>| parts[it.lane] * (2 + u64::from(it.what.1.is_some()));
        let section = work.sums.chunks(SECTION_OBJECTS).map(|it| it.iter().map(sum).sum()).max();
        let keys = plan.key_sizes().map_or(0, |sizes| 2 * sizes.evaluation);
        Self {
            chunks_per_fold: plan.rows_per_fold(work) as usize / plan.rows_per_chunk(),
            inputs: plan.chunk_memory(),
            derived: work.derived.iter().map(|it| 2 * parts[it.lane]).sum(),
            sums: work.sums.iter().map(sum).sum(),
            passing: plan.chunk_size() + section.unwrap_or(0) + reserve,
            fixed: BASE_BYTES + keys,
        }
    }

    /// What `chunks`, and perhaps the running sums, take between two folds.
    pub(crate) fn at_rest(&self, chunks: usize, with_sums: bool) -> u64 {
        chunks as u64 * self.inputs + if with_sums { self.sums } else { 0 }
    }

    /// What they take while the chunks are folded in.
    pub(crate) fn at_peak(&self, chunks: usize, with_sums: bool) -> u64 {
        self.at_rest(chunks, with_sums) + chunks as u64 * self.derived + self.passing
    }

    /// Asks the system for room to grow from `held` to `needed`, and then to read one more chunk.
    /// An allocation that failed in the arithmetic would abort the process; this one can fail
    /// gently. Its pages are never touched, so it takes no time.
    pub(crate) fn probe(&self, needed: u64, held: u64) -> Result<()> {
        let more = needed - held + self.inputs + SLACK_BYTES;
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
        let memory = Memory::new(self, &self.work(options.job(self.schema())?), 0);
        // Each upload may end in a chunk that is not full.
        let full = rows.saturating_sub(uploads) / self.rows_per_chunk() as u64;
        let chunks = (full + uploads).min(memory.chunks_per_fold as u64) as usize;
        Ok(memory.fixed + memory.at_peak(chunks, chunks == memory.chunks_per_fold))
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

    /// For each lane, one part of a fresh ciphertext, which has a 32-bit word for each coefficient
    /// and prime.
    fn part_sizes(&self) -> Vec<u64> {
        let primes = |lane: &bv_rlwe::BvRlwe| lane.rehearsal().input().level();
        let size = |lane: &bv_rlwe::BvRlwe| lane.ring_degree() * primes(lane) * size_of::<u32>();
        self.parameter_sets().map(|lane| size(lane) as u64).collect()
    }
}
