use bv_rlwe::{Interval, KeyUse, PlaintextSpace, Requirements, Result};

use super::evaluate::Rehearsal;
use super::params::Wide;
use super::plan;

/// Describes a computation, and finds secure lanes for it. Each method means what that of
/// [`bv_rlwe::Builder`] does.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder(Requirements);

impl Wide {
    /// Starts planning, at 128 bits of security.
    pub fn builder() -> Builder {
        Builder(Requirements::new(PlaintextSpace::bits()))
    }
}

impl Builder {
    /// The range of the inputs, which must be given.
    pub fn inputs(mut self, range: impl Into<Interval>) -> Self {
        self.0.space = PlaintextSpace::exact(range);
        self
    }

    /// How many values one ciphertext must hold at least.
    pub fn slots(self, slots: usize) -> Self {
        Self(self.0.with_slots(slots))
    }

    /// The longest chain of products. The default is none.
    pub fn depth(self, depth: u32) -> Self {
        Self(self.0.with_depth(depth))
    }

    /// How many results are added up at the end. There is always room for two.
    pub fn terms(self, terms: u64) -> Self {
        Self(self.0.with_terms(terms))
    }

    /// A range that holds every value on the way, in place of what the depth and terms imply.
    pub fn results(self, range: impl Into<Interval>) -> Self {
        Self(self.0.with_results(range))
    }

    /// Adds a key, and room to use it.
    pub fn key(self, key_use: KeyUse) -> Self {
        Self(self.0.with_key(key_use))
    }

    /// Leaves room to re-randomise the result.
    pub fn rerandomize(self) -> Self {
        Self(self.0.with_rerandomize())
    }

    /// The least rating, which is rounded up to 128, 192 or 256 bits.
    pub fn security(self, bits: u32) -> Self {
        Self(self.0.with_security(bits))
    }

    /// The most bytes that the three keys may take when stored.
    pub fn memory(self, bytes: u64) -> Self {
        Self(self.0.with_memory(bytes))
    }

    /// Lanes for the outlined computation.
    pub fn build(self) -> Result<Wide> {
        self.build_for(|_| Ok(()))
    }

    /// Lanes on which `computation` succeeds, as well as whatever was outlined.
    pub fn build_for(self, computation: impl Fn(&Rehearsal) -> Result<()>) -> Result<Wide> {
        plan::search(&self.0, &computation)
    }
}
