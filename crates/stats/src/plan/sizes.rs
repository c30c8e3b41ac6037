//! Sizes on disk and in memory, known before anything is encrypted.

use bv_rlwe::Bound;
use bv_rlwe::prelude::*;

use super::work::Work;
use super::{Plan, search};
use crate::format::sizes;
use crate::{Options, Result};

/// A batch of this size stays in the processor's cache while its products are taken.
const BATCH_BYTES: u64 = 24 << 20;
const MAX_BATCH_CHUNKS: u64 = 16;

/// The bytes that each key takes when stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeySizes {
    /// The analyst's key.
    pub secret: u64,
    /// The owners' key.
    pub public: u64,
    /// The server's key.
    pub evaluation: u64,
}

impl Plan {
    /// Exactly how large the three key files are.
    pub fn key_sizes(&self) -> Result<KeySizes> {
        let lanes = self.parameter_sets().map(|lane| lane.sizes(&lane.key_options()));
        let lanes = lanes.collect::<bv_rlwe::Result<Vec<_>>>()?;
        let size = |part: fn(&bv_rlwe::Sizes) -> u64| {
            sizes::key_size(self.stored(), lanes.iter().map(part))
        };
        Ok(KeySizes {
            secret: size(|sizes| sizes.secret_key),
            public: size(|sizes| sizes.public_key),
            evaluation: size(|sizes| sizes.evaluation_key),
        })
    }

    /// Exactly how large an upload of `rows` rows is.
    pub fn upload_size(&self, rows: u64) -> u64 {
        let chunk = sizes::chunk_size(self.full_work().inputs.len(), self.chunk_size());
        let chunks = rows.div_ceil(self.rows_per_chunk() as u64);
        chunk.saturating_mul(chunks).saturating_add(sizes::upload_frame_size(self.stored()))
    }

    /// The most bytes that a result takes.
    pub fn result_size(&self, options: &Options) -> Result<u64> {
        let packs = self.packs(&self.work(options.job(self.schema())?));
        let sections = packs.len().div_ceil(self.packs_per_tile());
        let mut bytes = sizes::result_frame_size(self.stored(), packs.len(), sections);
        for pack in packs {
            let sums = pack.iter().map(|sum| self.widest_sum(sum.lane, sum.what.degree()));
            bytes += self.pack_bytes(pack[0].lane, &sums.collect::<bv_rlwe::Result<Vec<_>>>()?)?;
        }
        Ok(bytes)
    }

    /// The bytes of one stored total that packs `sums`.
    pub(super) fn pack_bytes(&self, lane: usize, sums: &[Bound]) -> bv_rlwe::Result<u64> {
        search::total_size(&self.lane(lane).rehearsal(), sums, self.revealed())
    }

    /// For each lane, the memory of one part of a fresh ciphertext, which has a 32-bit word for
    /// each coefficient and prime.
    pub(super) fn part_sizes(&self) -> Vec<u64> {
        let primes = |lane: &bv_rlwe::BvRlwe| lane.rehearsal().input().level();
        let size = |lane: &bv_rlwe::BvRlwe| lane.ring_degree() * primes(lane) * size_of::<u32>();
        self.parameter_sets().map(|lane| size(lane) as u64).collect()
    }

    /// The bytes of one chunk's ciphertexts.
    pub(crate) fn chunk_size(&self) -> u64 {
        let sizes = self.ciphertext_sizes();
        self.full_work().inputs.iter().map(|input| sizes[input.lane]).sum()
    }

    /// About the bytes of all running sums. A product has three parts to a fresh ciphertext's two.
    pub(crate) fn sums_size(&self, work: &Work) -> u64 {
        let sizes = self.ciphertext_sizes();
        work.sums
            .iter()
            .map(|sum| sizes[sum.lane] * (2 + u64::from(sum.what.1.is_some())) / 2)
            .sum()
    }

    /// How many rows are encrypted at a time.
    pub(crate) fn rows_per_batch(&self) -> usize {
        self.rows_in(BATCH_BYTES) as usize
    }

    fn rows_in(&self, bytes: u64) -> u64 {
        (bytes / self.chunk_size()).clamp(1, MAX_BATCH_CHUNKS) * self.rows_per_chunk() as u64
    }

    /// How many rows' worth of chunks the server keeps before it folds them into the running sums.
    /// For a wide table the sums dwarf a chunk, and a short one then never needs them all at once.
    pub(crate) fn rows_per_fold(&self, work: &Work) -> u64 {
        let chunks = self.sums_size(work) / 4 / self.chunk_size();
        // Groups are folded one after the other, so each has the cache to itself.
        let cached = self.rows_in(BATCH_BYTES * self.schema().group_count() as u64);
        (chunks * self.rows_per_chunk() as u64).max(cached)
    }
}
