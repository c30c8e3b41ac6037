//! Parameter sets chosen by their values.

use std::marker::PhantomData;

use quintet_traits::{Interval, PlaintextSpace, Result};

use super::Settings;
use crate::{Bgn2, Curve};

/// Chooses the plaintexts, and how long a decryption may take. It starts with bits.
///
/// Both curves rate below 128 bits, so it ends in [`build_insecure`](Self::build_insecure) and has
/// no `build`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<C: Curve> {
    pub(super) space: PlaintextSpace,
    search_bits: u32,
    pairs: u32,
    curve: PhantomData<C>,
}

impl<C: Curve> Builder<C> {
    /// Exact integers, with inputs from `range`. They reach degree 2, and have proofs.
    pub fn inputs(self, range: impl Into<Interval>) -> Self {
        Self { space: PlaintextSpace::exact(range), ..self }
    }

    /// Residues modulo a number from 2 to 2^32. They reach degree 4 if it is small enough: a
    /// product of level 2 takes about 2 log2(modulus) + 2 search bits, and one of level 4 half as
    /// many again.
    pub fn modulus(self, modulus: u64) -> Self {
        Self { space: PlaintextSpace::modular(modulus), ..self }
    }

    /// A logarithm is sought among at most 2^`bits` values: 40 unless set, and 44 at most.
    /// Decryption pays only for the range that a ciphertext has.
    pub fn search_bits(self, bits: u32) -> Self {
        Self { search_bits: bits, ..self }
    }

    /// How many products of level 3 or 4 one ciphertext may hold: 4096 unless set, and 65,536 at most.
    pub fn pairs(self, count: u32) -> Self {
        Self { pairs: count, ..self }
    }

    /// The set, at the rating of its curve.
    pub fn build_insecure(self) -> Result<Bgn2<C>> {
        Settings::new::<C>(&self.space, self.search_bits, self.pairs).map(Bgn2::new)
    }
}

impl<C: Curve> Bgn2<C> {
    /// Starts a parameter set.
    pub fn builder() -> Builder<C> {
        Builder::default()
    }
}

impl<C: Curve> Default for Builder<C> {
    fn default() -> Self {
        Self { space: PlaintextSpace::bits(), search_bits: 40, pairs: 4096, curve: PhantomData }
    }
}
