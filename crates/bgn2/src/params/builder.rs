//! Parameter sets chosen by their values.

use std::marker::PhantomData;

use quintet_traits::internal::require_secure;
use quintet_traits::{HomomorphicScheme, Interval, PlaintextSpace, Requirements, Result};

use super::plan::plan;
use crate::{Bgn2, Curve};

/// Chooses the plaintexts, and how long a decryption may take. It starts with bits.
///
/// Both curves rate below 128 bits, so it ends in [`build_insecure`](Self::build_insecure).
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<C: Curve> {
    job: Requirements,
    search_bits: Option<u32>,
    pairs: Option<u32>,
    curve: PhantomData<C>,
}

impl<C: Curve> Builder<C> {
    pub(crate) fn for_job(job: Requirements) -> Self {
        Self { job, search_bits: None, pairs: None, curve: PhantomData }
    }

    fn map(self, change: impl FnOnce(Requirements) -> Requirements) -> Self {
        Self { job: change(self.job), ..self }
    }

    fn space(mut self, space: PlaintextSpace) -> Self {
        self.job.space = space;
        self
    }

    /// Exact integers, with inputs from `range`. They reach degree 2, and have proofs.
    pub fn inputs(self, range: impl Into<Interval>) -> Self {
        self.space(PlaintextSpace::exact(range))
    }

    /// Residues modulo a number from 2 to 2^32. They reach degree 4 if it is small enough: a
    /// product of level 2 takes about 2 log2(modulus) + 2 search bits, and one of level 4 half as
    /// many again.
    pub fn modulus(self, modulus: u64) -> Self {
        self.space(PlaintextSpace::modular(modulus))
    }

    /// The longest chain of products that must fit: at most 2, or 1 for exact integers.
    pub fn depth(self, depth: u32) -> Self {
        self.map(|it| it.with_depth(depth))
    }

    /// How many results are added up after the last product.
    pub fn terms(self, terms: u64) -> Self {
        self.map(|it| it.with_terms(terms))
    }

    /// A range that holds every exact value on the way, in place of what the depth and terms imply.
    pub fn results(self, range: impl Into<Interval>) -> Self {
        self.map(|it| it.with_results(range))
    }

    /// The least rating. The curve alone decides the rating, so this can only refuse.
    pub fn security(self, bits: u32) -> Self {
        self.map(|it| it.with_security(bits))
    }

    /// The most bytes that the three keys may take when stored.
    pub fn memory(self, bytes: u64) -> Self {
        self.map(|it| it.with_memory(bytes))
    }

    /// A logarithm is sought among at most 2^`bits` values, and 44 is the most. Unless set it is 40,
    /// or 44 where that is too few. Decryption pays only for the range that a ciphertext has.
    pub fn search_bits(self, bits: u32) -> Self {
        Self { search_bits: Some(bits), ..self }
    }

    /// How many products of level 3 or 4 one ciphertext may hold, and 65,536 is the most. Unless set
    /// it is 4096, or the most where the usual limits are too low.
    pub fn pairs(self, count: u32) -> Self {
        Self { pairs: Some(count), ..self }
    }

    /// The set, unless it rates below 128 bits, as it does on both curves.
    pub fn build(self) -> Result<Bgn2<C>> {
        let scheme = self.build_insecure()?;
        require_secure(scheme.security(), "build_insecure").map(|()| scheme)
    }

    /// The set, at the rating of its curve.
    pub fn build_insecure(self) -> Result<Bgn2<C>> {
        plan(&self.job, self.search_bits, self.pairs)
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
        Self::for_job(Requirements::new(PlaintextSpace::bits()).with_security(0))
    }
}
