//! The bytes that files take. `plan` is a stored plan.

use bv_rlwe::envelope::Envelope;

use super::section;

const ID_BYTES: usize = 16;

/// A key file, from the sizes of its lanes' keys.
pub(crate) fn key_size(plan: &[u8], lanes: impl Iterator<Item = u64>) -> u64 {
    let with_length = |bytes: u64| 8 + bytes;
    Envelope::OVERHEAD + with_length(plan.len() as u64) + lanes.map(with_length).sum::<u64>()
}

/// A chunk of `ciphertexts` that take `bytes` together.
pub(crate) fn chunk_size(ciphertexts: usize, bytes: u64) -> u64 {
    section::size(8, ciphertexts) + bytes
}

/// An upload without its chunks.
pub(crate) fn upload_frame_size(plan: &[u8]) -> u64 {
    section::size(ID_BYTES + 8 + plan.len(), 0) + section::size(0, 0)
}

/// A result without the totals themselves.
pub(crate) fn result_frame_size(plan: &[u8], totals: usize, sections: usize) -> u64 {
    let more_sections = sections.saturating_sub(1) as u64;
    upload_frame_size(plan) + section::size(4 + 8, totals) + more_sections * section::size(0, 0)
}
