//! Which totals of a result share a ciphertext.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, KeyOptions, KeyUse};

use super::Plan;
use super::work::{Place, Work};
use crate::Result;
use crate::format::kinds::SECTION_OBJECTS;
use crate::terms::Term;

/// The sums of a pack are all in memory at once, and one thread packs them.
pub(super) const MOST_PACKED: usize = 64;
/// A result of this size is packed no further. It is judged before packing has had its room,
/// which can take one prime more in three.
const SMALL_RESULT_BYTES: u64 = 3_000_000;
/// What a byte of result is worth in bytes of key, which is made once and goes to one party.
const RESULT_WEIGHT: u64 = 16;
/// About the bytes of the sums that are completed together.
const TILE_BYTES: u64 = 160 << 20;

/// Sums of one lane, in the order in which one stored total holds them.
pub(crate) type Pack = Vec<Place<Term>>;

/// How many totals a lane packs: as many as it has keys for.
pub(super) fn pack_size(lane: &BvRlwe) -> usize {
    let count = |it: &KeyUse| if let KeyUse::Unpack(count) = it { *count } else { 1 };
    lane.key_options().uses().map(count).fold(1, usize::max)
}

impl Plan {
    /// The size of pack that would suit this plan, which has none. Each doubling halves the result,
    /// and takes one more key in each lane that still has several ciphertexts.
    pub(super) fn best_pack_size(&self) -> Result<usize> {
        let (work, mut lanes) = (self.full_work(), Vec::new());
        for (lane, set) in self.parameter_sets().enumerate() {
            let Some(degree) = work.packable_degree(lane) else { continue };
            let keys = |options| set.sizes(&options).map(|it| it.evaluation_key);
            let key = keys(KeyOptions::none().with(KeyUse::Unpack(2)))? - keys(KeyOptions::none())?;
            let total = self.pack_bytes(lane, &[self.widest_sum(lane, degree)?])?;
            lanes.push((work.sums_in(lane) as u64, total, key));
        }
        let result = |size: u64| -> u64 {
            lanes.iter().map(|(count, total, _)| count.div_ceil(size) * total).sum()
        };
        let is_enough = |&size: &u64| {
            let keys: u64 = lanes.iter().filter(|lane| lane.0 > size).map(|lane| lane.2).sum();
            result(size) <= SMALL_RESULT_BYTES
                || (result(size) - result(2 * size)) * RESULT_WEIGHT <= keys
        };
        let mut sizes = (0..MOST_PACKED.ilog2()).map(|bits| 1 << bits);
        Ok(sizes.find(is_enough).map_or(MOST_PACKED, |size| size as usize))
    }

    /// The most totals of a result that share one ciphertext.
    pub fn totals_per_ciphertext(&self) -> usize {
        self.parameter_sets().map(pack_size).fold(1, usize::max)
    }

    /// A result's stored totals, in order.
    pub(crate) fn packs(&self, work: &Work) -> Vec<Pack> {
        if self.totals_per_ciphertext() == 1 {
            return work.singles();
        }
        let sums = work.in_blocks();
        let lanes = sums.chunk_by(|a, b| a.lane == b.lane);
        lanes.flat_map(|it| it.chunks(pack_size(self.lane(it[0].lane)))).map(Vec::from).collect()
    }

    /// Single totals are finished in blocks but stored in sorted order, so up to one
    /// [band](Place::band) of them waits. This is about its bytes.
    pub(super) fn waiting_size(&self, work: &Work) -> u64 {
        if self.totals_per_ciphertext() > 1 {
            return 0;
        }
        let bands = work.sums.chunk_by(|a, b| a.band() == b.band());
        let Some(band @ [.., last]) = bands.max_by_key(|it| it.len()) else { return 0 };
        let sum = self.widest_sum(last.lane, last.what.degree());
        band.len() as u64 * sum.and_then(|it| self.pack_bytes(last.lane, &[it])).unwrap_or(0)
    }

    /// How many packs are completed together, and stored in one section.
    pub(crate) fn packs_per_tile(&self) -> usize {
        match self.totals_per_ciphertext() {
            1 => SECTION_OBJECTS,
            size => (self.sums_per_tile() / size).clamp(2, SECTION_OBJECTS),
        }
    }

    /// How many sums are in memory while chunks from the disk are added to them.
    pub(crate) fn sums_per_tile(&self) -> usize {
        let product = 3 * self.part_sizes().into_iter().max().unwrap_or(1);
        (TILE_BYTES / product).max(1) as usize
    }
}
