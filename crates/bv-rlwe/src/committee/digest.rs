//! The hashes that masks, commitments, floods and identities come from. Formats depend on them.

use quintet_traits::Id;
use zeroize::Zeroizing;

use crate::params::Params;
use crate::ring::Row;

pub(super) type Digest = [u8; 32];

/// BLAKE3, kept apart by purpose. It is wiped, since some inputs are secret.
pub(super) struct Hash(Zeroizing<blake3::Hasher>);

impl Hash {
    pub(super) fn new(purpose: &str) -> Self {
        Self(Zeroizing::new(blake3::Hasher::new_derive_key(&format!("quintet bv-rlwe {purpose}"))))
    }

    /// Takes a field whose length the purpose and the earlier fields fix.
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(bytes);
        self
    }

    pub(super) fn number(&mut self, number: usize) -> &mut Self {
        self.bytes(&(number as u64).to_le_bytes())
    }

    /// Takes the hash of each row, in stored order and as little-endian words of four bytes. BLAKE3
    /// is fastest on a whole input of such a length.
    pub(super) fn poly(&mut self, params: &Params, poly: &[Row]) -> &mut Self {
        for (row, field) in poly.iter().zip(params.fields()) {
            let mut stored = field.to_stored_order(row);
            stored.narrow_mut().iter_mut().for_each(|word| *word = word.to_le());
            self.bytes(blake3::hash(bytemuck::cast_slice(stored.narrow())).as_bytes());
        }
        self
    }

    pub(super) fn finish(&self) -> Digest {
        self.0.finalize().into()
    }
}

pub(super) fn id_of(digest: &Digest) -> Id {
    Id::from_bytes(std::array::from_fn(|at| digest[at]))
}
